"""Whatever release 0.1.0 offered still works. The .json files and saved/ were recorded from it.

Never record them again to make a test pass: users hold these names, files and seeds.
"""

import json
from pathlib import Path

import pytest
from nbclient import NotebookClient
from release import first_edition, observe

from minelab.course import check
from minelab.course.checker.registry import all_exercises

RELEASE = json.loads(Path(__file__).with_name("release.json").read_text(encoding="utf-8"))
BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


@pytest.mark.parametrize("name", RELEASE["names"])
def test_a_name_is_where_it_was_and_takes_the_same_arguments(name):
    before, now = RELEASE["names"][name], observe.parameters(name)
    kinds = {parameter: kind for parameter, kind, _ in now}
    defaults = {parameter: default for parameter, _, default in now}
    for place, (parameter, kind, default) in enumerate(before):
        if kind.startswith("VAR_"):
            assert kind in kinds.values()
            continue
        assert kinds.get(parameter) in (kind, "POSITIONAL_OR_KEYWORD"), parameter
        assert kind not in BY_POSITION or now[place][0] == parameter
        assert default is None or defaults[parameter] == default, parameter
    needed = {p for p, kind, default in now if default is None and not kind.startswith("VAR_")}
    assert needed <= {parameter for parameter, _, _ in before}


@pytest.mark.parametrize("command", RELEASE["flags"])
def test_a_command_has_its_flags(command):
    assert set(RELEASE["flags"][command]) <= set(observe.flags(command))


@pytest.mark.parametrize("game", RELEASE["games"], ids=lambda game: game[0])
def test_a_piped_game_prints_what_it_did(game):
    line, typed, printed = game
    assert observe.output(line, typed) == printed


@pytest.mark.parametrize("line", RELEASE["reports"])
def test_a_json_report_has_its_keys_and_values(line):
    before, now = RELEASE["reports"][line], json.loads(observe.output(line))
    assert {key: now.get(key) for key in before} == before


@pytest.mark.parametrize("name", RELEASE["saved"])
def test_a_saved_file_holds_the_same_board(name):
    assert observe.saved(name) == RELEASE["saved"][name]


@pytest.mark.parametrize("deal", RELEASE["deals"], ids=lambda deal: str(deal[:4]))
def test_a_seed_deals_the_same_board(deal):
    *settings, mines = deal
    assert observe.deal(*settings) == mines


def test_every_exercise_is_in_its_lesson():
    lessons = {name: exercise.lesson for name, exercise in all_exercises().items()}
    assert first_edition.EXERCISES.items() <= lessons.items()


@pytest.mark.slow
@pytest.mark.parametrize("name", first_edition.SOLUTIONS)
def test_a_pasted_solution_passes_by_itself(name):
    names = {}
    exec(first_edition.SOLUTIONS[name], names)
    result = check(name, names[name])
    assert result.status == "passed", result


@pytest.mark.slow
@pytest.mark.parametrize("solved", [False, True], ids=["as shipped", "solved"])
@pytest.mark.parametrize("name", first_edition.NAMES)
def test_an_old_lesson_runs_and_gets_its_verdicts(name, solved, tmp_path):
    notebook = first_edition.notebook(name, solved)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [
        output.data["text/plain"]
        for cell in notebook.cells
        if "exercise" in cell.metadata.get("tags", [])
        for output in cell.outputs
        if "data" in output
    ]
    verdict = "passed" if solved else "not attempted"
    for exercise, lesson in first_edition.EXERCISES.items():
        if name.startswith(lesson):
            assert any(text.startswith(f"{exercise}: {verdict}") for text in shown), shown
