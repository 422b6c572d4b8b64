"""The lessons' exercise cells. pytest runs each notebook as shipped under strict nbval."""

import ast
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from minelab.course import solution
from minelab.course.checker.checking import RESULTS_FILE
from minelab.course.checker.registry import all_exercises

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("[0-9][0-9]_*.ipynb"))[1:]
each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def names_in(path):
    return [name for name, one in all_exercises().items() if one.lesson == path.name[:2]]


def exercise_cells(notebook):
    return [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", [])]


def filled_in(source):
    """The cell with each stub replaced by its solution."""
    lines = source.splitlines()
    for node in reversed(ast.parse(source).body):
        if isinstance(node, ast.FunctionDef) and node.name in all_exercises():
            lines[node.lineno - 1 : node.end_lineno] = [solution(node.name)]
    return "\n".join(lines)


@each_lesson
def test_every_exercise_is_shipped_as_not_attempted(path):
    cells = exercise_cells(nbformat.read(path, 4))
    shown = "\n".join(out.data["text/plain"] for cell in cells for out in cell.outputs)
    assert sorted(re.findall(r"^(\w+): not attempted", shown, re.M)) == sorted(names_in(path))
    assert len(cells) >= 3


@each_lesson
def test_links_lead_to_lessons(path):
    prose = " ".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "markdown")
    links = re.findall(r"\]\(([^)#]+\.ipynb)", prose)
    assert links
    assert [link for link in links if not path.with_name(link).exists()] == []


@pytest.mark.slow
@each_lesson
def test_the_lesson_runs_with_the_solutions_filled_in(path, tmp_path):
    notebook = nbformat.read(path, 4)
    for cell in exercise_cells(notebook):
        cell.source = filled_in(cell.source)
    nbformat.write(notebook, tmp_path / path.name)
    results = tmp_path / "results.jsonl"
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--nbval-lax", "--nbval-current-env", path.name],
        cwd=tmp_path,
        env=os.environ | {RESULTS_FILE: str(results)},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout[-4000:]
    marks = dict(map(json.loads, results.read_text().splitlines()))
    assert marks == dict.fromkeys(names_in(path), "passed")
