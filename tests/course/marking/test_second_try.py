import pytest
from handed_in import CHECK, RIGHT, STEPS, WRONG, save, using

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
