"""The lessons as release 0.1.0 shipped them, and as a learner of that release left them.

first_edition.notebook("05")                      # as shipped, without outputs
first_edition.notebook("05", solved=True)         # with that release's solutions pasted in
first_edition.write(folder, solved={"neighbours"})   # all fifteen files, one exercise done
"""

import ast
import json
from pathlib import Path

import nbformat

_RECORD = json.loads(Path(__file__).with_name("lessons.json").read_text(encoding="utf-8"))
NAMES = list(_RECORD["notebooks"])  # the fifteen file names
EXERCISES = _RECORD["exercises"]  # name -> its lesson, such as "05"
SOLUTIONS = _RECORD["solutions"]  # name -> the text that `solution(name)` gave


def notebook(lesson, solved=False):
    """One lesson, by number or file name.

    `solved` is True, some exercises' names, or a mapping from names to the answers to paste.
    """
    (name,) = (name for name in NAMES if name.startswith(lesson))
    if isinstance(solved, bool):
        solved = SOLUTIONS if solved else {}
    answers = solved if isinstance(solved, dict) else {one: SOLUTIONS[one] for one in solved}
    made = nbformat.reads(json.dumps(_RECORD["notebooks"][name]), as_version=4)
    for cell in made.cells:
        if "exercise" in cell.metadata.get("tags", []):
            cell.source = filled_in(cell.source, answers)
    return made


def write(folder, solved=False):
    """Every lesson, saved in `folder`. Returns their paths."""
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name in NAMES:
        nbformat.write(notebook(name, solved), Path(folder, name))
    return [Path(folder, name) for name in NAMES]


def filled_in(source, answers):
    """The cell with each stub replaced by its answer, if it has one."""
    lines = source.splitlines()
    for node in reversed(ast.parse(source).body):
        if isinstance(node, ast.FunctionDef) and node.name in answers:
            lines[node.lineno - 1 : node.end_lineno] = [answers[node.name]]
    return "\n".join(lines)
