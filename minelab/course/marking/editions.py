"""What the lessons hold as they are shipped, in this edition and the first."""

import ast
import json
import re
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from minelab.course.checker.registry import all_exercises
from minelab.course.marking.slices import CHECKED, split
from minelab.errors import MinelabError

TOUR = "00_tour.ipynb"


@cache
def lessons() -> list[Path]:
    """The shipped notebooks: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[2]
    for folder in (package / "notebooks", package.parent / "notebooks"):
        if (folder / TOUR).is_file():
            return sorted(folder.glob("[0-9][0-9]_*.ipynb"))
    raise MinelabError(f"The lessons are missing from {package}. Install minelab again.")


@cache
def _cells(path: Path) -> list[tuple[str, list[str], str]]:
    cells = json.loads(path.read_bytes())["cells"]
    return [(c["cell_type"], c["metadata"].get("tags", []), "".join(c["source"])) for c in cells]


@cache
def _first_edition() -> Any:
    """Its exercises' names, and the fingerprints of its statements. This never changes."""
    return json.loads(Path(__file__).with_name("first_edition.json").read_bytes())


def title(lesson: Path) -> str:
    heading = next(text for kind, _, text in _cells(lesson) if kind == "markdown")
    return heading.splitlines()[0].rpartition("·")[2].strip("# ")


def exercises_of(lesson: str, first_edition: bool = False) -> list[str]:
    names = [name for name, one in all_exercises().items() if one.lesson == lesson]
    if first_edition and lesson.isdigit():  # A teacher's own lesson has a name, and no editions.
        return [name for name in names if name in _first_edition()["exercises"].split()]
    return names


def optional_exercises() -> set[str]:
    cells = [cell for path in lessons() for cell in _cells(path)]
    extras = [text for _, tags, text in cells if {"exercise", "optional"} <= set(tags)]
    return set(CHECKED.findall("\n".join(extras)))


def fingerprint(node: ast.AST) -> str:
    """The same for the same code, whatever its comments, its layout or the version of Python."""
    bare = re.sub(r"""[\s'"()]""", "", ast.unparse(node))
    return f"{zlib.crc32(bare.encode(errors='replace')):08x}"


def is_shipped(node: ast.AST, lesson: str = "") -> bool:
    """Is this statement, just as it stands, in either edition of a lesson, or of any lesson?"""
    paths = [path for path in lessons() if path.name.startswith(lesson)]
    mark = fingerprint(node)
    return any(mark in _shipped(path) for path in paths)


def is_shipped_lesson(cells: Iterable[str]) -> bool:
    """Are these the code cells of a lesson of this edition, with nothing changed?"""
    shipped = ([text for kind, _, text in _cells(path) if kind == "code"] for path in lessons())
    return [*filter(None, cells)] in ([*filter(None, code)] for code in shipped)


@cache
def _shipped(lesson: Path) -> set[str]:
    code = [text for kind, _, text in _cells(lesson) if kind == "code"]
    now = {fingerprint(node) for text in code for _, _, node in split(text) if node}
    return now.union(_first_edition()["statements"].get(lesson.name[:2], "").split())
