import nbformat
import pytest
from handed_in import CHECK, RIGHT, STEPS, WRONG, save, using
from release import second_edition

from minelab.course.marking.attempts import learner_answers
from minelab.course.marking.grading import grade_all
from minelab.course.marking.hand_ins import collect

pytestmark = pytest.mark.slow

HEAP = ["import heapq\nsteps = []", f"for step in {STEPS}:\n    heapq.heappush(steps, step)"]
DATACLASS = f"""from dataclasses import dataclass
from typing import ClassVar

@dataclass
class Grid:
    steps: ClassVar[list] = {STEPS}
    size: int
"""
PASS_LIVE = {
    "a heap": [*HEAP, using("steps") + CHECK, "steps = 0"],
    "a dataclass": [DATACLASS, using("Grid(3).steps")],
    "a written module": ["%%writefile mine.py\n" + RIGHT, "from mine import neighbours", CHECK],
    "a written script": ["%%writefile mine.py\n" + RIGHT, "%run mine.py", CHECK],
    "a module's attribute": [
        "%%writefile mine.py\n" + RIGHT,
        'import mine\ncheck("neighbours", mine.neighbours)',
    ],
    "cells that fail": ["1 / 0", "input()", "exit()", "def oops(:", *HEAP, using("steps")],
}


@pytest.fixture
def marks(tmp_path):
    def marks(*sources):
        path = save(tmp_path / "01_the_board.ipynb", *sources)
        (report,) = grade_all(collect([str(path)], tmp_path), seconds=180)
        assert not report.problem
        return report.marks

    return marks


@pytest.mark.parametrize("sources", PASS_LIVE.values(), ids=PASS_LIVE)
def test_marking_gives_the_mark_that_was_earned_live(marks, tmp_path, sources):
    assert marks(*sources)["neighbours"][:2] == ("passed", "")
    assert learner_answers(["neighbours"], tmp_path)["neighbours"].status != "passed"
    assert [path.name for path in tmp_path.iterdir()] == ["01_the_board.ipynb"]


@pytest.mark.parametrize(
    ("sources", "note"),
    [
        (["%%writefile mine.py\n" + WRONG, "from mine import neighbours", CHECK], "Missing"),
        (["steps = 1 / 0", using("steps")], "Cell 2, line 1: ZeroDivisionError"),
        (["import os\nos._exit(1)", WRONG], "Missing"),
    ],
)
def test_a_wrong_answer_still_fails_and_for_its_own_reason(marks, sources, note):
    mark = marks(*sources)["neighbours"]
    assert mark.status == "failed"
    assert note in mark.note and "ModuleNotFoundError" not in mark.note


@pytest.mark.parametrize(("answer", "runs"), [(RIGHT, ""), (WRONG + "reveal = len", "x")])
def test_other_cells_run_once_after_a_failure_and_shell_commands_never(
    marks, tmp_path, answer, runs
):
    log = tmp_path / "log"
    log.touch()
    marks(f"print(end='x', file=open({str(log)!r}, 'a'))", f"!echo shell >> {log}", answer)
    assert log.read_text() == runs


def test_a_whole_lesson_keeps_its_other_marks(tmp_path):
    answers = {
        "board_text": "def board_text(*args):\n    return ''",
        "neighbours": "\n".join([*HEAP, using("steps")]),
        "count_mines": "def count_mines(cell, mines):\n"
        "    return sum(max(abs(r - cell[0]), abs(c - cell[1])) == 1 for r, c in mines)",
    }
    notebook = second_edition.notebook("01", answers)
    notebook.cells.append(nbformat.v4.new_code_cell("sum = 0"))
    nbformat.write(notebook, tmp_path / "ann.ipynb")
    (report,) = grade_all(collect([str(tmp_path)], tmp_path), seconds=180)
    assert {name: mark.status for name, mark in report.marks.items()} == {
        "board_text": "failed",
        "neighbours": "passed",
        "count_mines": "passed",
        "reveal": "not attempted",
        "where_is_the_mine": "not attempted",
    }
