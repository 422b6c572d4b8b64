"""The notebooks that learners hold, of every released edition, still run and keep their marks."""

import re
from pathlib import Path

import lessons
import pytest

from minelab.course import check, progress
from minelab.course.checker.registry import all_exercises
from release import EDITIONS, observe

each_edition = pytest.mark.parametrize("edition", EDITIONS, ids=str)
with_extras = pytest.mark.parametrize("edition", [one for one in EDITIONS if one.EXTRAS], ids=str)

# The ways in which a learner may have left an edition: with which answers pasted in.
STATES = {
    f"{edition}, {state}": (edition, answers)
    for edition in EDITIONS
    for state, answers in [
        ("as shipped", {}),
        ("solved", edition.SOLUTIONS),
        ("with the worked versions", edition.WORKED),
    ]
    if answers or state == "as shipped"
}


def verdicts(edition, answers, lesson):
    return {
        name: "passed" if name in answers else "not attempted"
        for name, number in edition.EXERCISES.items()
        if lesson.startswith(number)
    }


@each_edition
def test_every_lesson_has_its_file_name_and_its_exercises(edition):
    assert set(edition.NAMES) <= {path.name for path in lessons.PATHS}
    now = {name: exercise.lesson for name, exercise in all_exercises().items()}
    assert edition.EXERCISES.items() <= now.items()


@pytest.mark.slow
@pytest.mark.parametrize(
    "edition, name", [(one, name) for one in EDITIONS for name in one.SOLUTIONS], ids=str
)
def test_a_pasted_solution_passes_by_itself(edition, name):
    names = {}
    exec(edition.SOLUTIONS[name], names)
    result = check(name, names[name])
    assert result.status == "passed", result


@pytest.mark.slow
@pytest.mark.parametrize(
    "state, lesson", [(state, name) for state, (one, _) in STATES.items() for name in one.NAMES]
)
def test_an_old_lesson_runs_and_gets_its_verdicts(state, lesson, tmp_path):
    edition, answers = STATES[state]
    edition.write(tmp_path, answers)  # Later lessons run the answers saved in earlier ones.
    notebook = edition.notebook(lesson, answers)
    shown = lessons.run(notebook, tmp_path)

    cells = lessons.tagged(notebook, "exercise")
    checks = [one.data["text/plain"] for cell in cells for one in cell.outputs if "data" in one]
    found = re.findall(r"^(\w+): (passed|failed|not attempted)", "\n".join(checks), re.M)
    assert dict(found) == verdicts(edition, answers, lesson), checks
    if answers == edition.SOLUTIONS:
        # The solver borrows the exercises that a later edition added, and only those.
        borrowed = re.findall(r"(\w+) \(lesson", " ".join(re.findall("Borrowed.*", shown)))
        assert edition.EXERCISES.keys().isdisjoint(borrowed)


@pytest.mark.slow
@pytest.mark.parametrize("state", STATES)
def test_marking_gives_the_same_marks_out_of_the_same_maximum(state, tmp_path):
    """An extra is worth a point like any other, and a later edition's exercises are not asked."""
    edition, answers = STATES[state]
    edition.write(tmp_path / "ann", answers)

    rows, students = observe.tables(tmp_path, "ann", "--lessons", "1-14")

    expected = {f"ann/{name}": verdicts(edition, answers, name) for name in edition.NAMES[1:]}
    marks = {
        Path(row["notebook"]).as_posix(): {n: row[n] for n in all_exercises() if row.get(n)}
        for row in rows
    }
    assert marks == expected
    (ann,) = students
    for lesson, names in expected.items():
        number = Path(lesson).name[:2]
        assert int(ann[f"{number} points"]) == len(names.keys() & answers)
        assert int(ann[f"{number} maximum"]) == len(names)
    assert int(ann["total maximum"]) == len(edition.EXERCISES)


@pytest.mark.slow
@with_extras
def test_the_map_sends_no_one_back_to_an_extra(edition, tmp_path):
    needed = edition.EXERCISES.keys() - edition.EXTRAS
    edition.write(tmp_path, needed)
    shown = progress(tmp_path)
    assert {name for name, mark in shown.marks.items() if mark == "passed"} == needed
    assert not edition.EXTRAS.intersection(re.findall(r"Go on with (\w+)", repr(shown)))


@with_extras
def test_the_map_asks_for_what_was_no_extra(edition, tmp_path):
    """This also holds the words that the test above looks for."""
    edition.write(tmp_path)
    assert f"Go on with {next(iter(edition.EXERCISES))}" in repr(progress(tmp_path))


@pytest.mark.parametrize(
    ("edition", "mark"), [(EDITIONS[0], "passed"), (EDITIONS[1], "failed")], ids=str
)
def test_only_the_first_edition_lets_a_game_loop_omit_the_first_board(edition, mark, tmp_path):
    loop = """def game_loop(rows, cols, mines, ask):
    opened = {}
    while True:
        cell = parse_move(ask("row,col: "), rows, cols)
        if cell is not None:
            if not reveal(cell, mines, opened):
                return
            print(board_text(rows, cols, mines, opened))"""
    edition.write(tmp_path, {"parse_move": edition.SOLUTIONS["parse_move"], "game_loop": loop})
    assert progress(tmp_path).marks["game_loop"] == mark


@each_edition
def test_an_old_console_game_needs_no_board_after_a_loss(edition, tmp_path):
    game = edition.SOLUTIONS["console_game"].replace("Type two numbers", "Try again")
    edition.write(tmp_path, {"console_game": game})
    assert progress(tmp_path).marks["console_game"] == "passed"
    exec(game, names := {})
    assert "the last board was not printed" in check("console_game", names["console_game"]).message
