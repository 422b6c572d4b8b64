"""A learner's folder of lessons: fill it, see what it holds, and bring it up to this edition."""
# mypy: allow-untyped-calls

import os
from contextlib import suppress
from itertools import compress, count
from pathlib import Path
from sqlite3 import DatabaseError
from typing import Any

import nbformat
from nbformat.sign import NotebookNotary

from minelab.course.lesson_update import carry, own_cells
from minelab.course.marking.editions import TOUR, lessons
from minelab.notation.files import write_file


def fill(folder: Path) -> list[bool]:
    """Copy the lessons that the folder lacks, and say of each lesson whether it was copied."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = [copy_if_missing(lesson, folder / lesson.name) for lesson in lessons()]
    sign([lesson.read_bytes() for lesson in compress(lessons(), copied)])
    return copied


def copy_if_missing(source: Path, target: Path) -> bool:
    """Copy a file unless `target` is taken, and say whether it was copied."""
    try:
        file = target.open("xb")  # "x" refuses to touch anything that is already there.
    except FileExistsError:
        return False
    try:
        with file:
            file.write(source.read_bytes())
    except BaseException:
        target.unlink()  # Half a lesson would pass for the learner's work next time.
        raise
    return True


def sign(notebooks: list[bytes]) -> None:
    """Tell Jupyter to trust these outputs, which must be minelab's own. It can do without."""
    with suppress(OSError, DatabaseError):
        for data in notebooks:
            notary = NotebookNotary()
            notary.sign(parsed(data))
            notary.store.close()


def parsed(data: bytes) -> Any:
    return nbformat.convert(nbformat.reader.reads(data), 4)


def saved_lessons(folder: Path) -> dict[Path, Any]:
    """The folder's copy of each lesson, by the shipped lesson's path, if it can be read."""
    found = {}
    for lesson in lessons():
        with suppress(Exception):  # nbformat raises many kinds for a damaged file
            found[lesson] = parsed((folder / lesson.name).read_bytes())
    return found


def edition(notebook: Any) -> int:
    return int(notebook.metadata.get("minelab", {}).get("edition", 1))


def outdated(saved: dict[Path, Any]) -> list[Path]:
    return [one for one in saved if edition(saved[one]) < edition(parsed(one.read_bytes()))]


def last_worked_on(folder: Path, saved: dict[Path, Any]) -> str:
    """The name of the lesson that the learner saved last, or else of the tour."""
    for one in sorted(saved, key=lambda one: (folder / one.name).stat().st_mtime, reverse=True):
        was_run = "version" in saved[one].metadata.get("language_info", {})  # Jupyter adds this
        if was_run or own_cells(saved[one], one.name[:2]):
            return one.name
    return TOUR


def update(path: Path, lesson: Path) -> tuple[list[str], Path]:
    """Replace an old lesson. Returns the answers that were carried, and where the old file is.

    The old file is copied before it is replaced, and each write is whole or nothing, so this can
    be interrupted and run again.
    """
    before, status, after = path.read_bytes(), path.stat(), lesson.read_bytes()
    old, new, answers = parsed(before), parsed(after), []
    if own_cells(old, lesson.name[:2]):
        answers = carry(old, new, lesson.name[:2])
        after = f"{nbformat.writes(new)}\n".encode()
    name = f"edition-{edition(old)}"
    places = (path.parent / (f"{name} ({n})" if n > 1 else name) / path.name for n in count(1))
    kept = next(one for one in places if not one.exists() or one.read_bytes() == before)
    kept.parent.mkdir(exist_ok=True)
    write_file(kept, before)
    write_file(path, after)
    for one in kept, path:  # so that the lesson last worked on stays the same
        os.utime(one, ns=(status.st_atime_ns, status.st_mtime_ns))
    sign([after])  # The learner's cells come without their outputs.
    return answers, kept
