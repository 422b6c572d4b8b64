"""A learner's folder of lessons: fill it, see what it holds, and bring it up to this edition."""
# mypy: allow-untyped-calls

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import compress, count
from pathlib import Path
from sqlite3 import DatabaseError
from typing import NamedTuple

import nbformat
from nbformat.sign import NotebookNotary

from minelab.course.lesson_update import OldWork
from minelab.course.marking import editions
from minelab.course.marking.saved import Notebook, read_notebook
from minelab.errors import MinelabError
from minelab.notation.files import write_file


def fill(folder: Path) -> list[bool]:
    """Copy the lessons that the folder lacks, and say of each lesson whether it was copied."""
    folder.mkdir(parents=True, exist_ok=True)
    copied = [copy_if_missing(lesson, folder / lesson.name) for lesson in editions.lessons()]
    sign([lesson.read_bytes() for lesson in compress(editions.lessons(), copied)])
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
            notary.sign(nbformat.reader.reads(data))
            notary.store.close()


def saved_lessons(folder: Path) -> dict[Path, Notebook]:
    """The folder's copy of each lesson, by the shipped lesson's path, if it can be read."""
    found = {}
    for lesson in editions.lessons():
        with suppress(MinelabError):
            found[lesson] = read_notebook(folder / lesson.name)
    return found


def outdated(saved: dict[Path, Notebook]) -> list[Path]:
    return [one for one in saved if saved[one].edition < editions.EDITION]


def last_worked_on(folder: Path, saved: dict[Path, Notebook]) -> str:
    """The name of the lesson that the learner saved last, or else of the tour."""
    for one in sorted(saved, key=lambda one: (folder / one.name).stat().st_mtime, reverse=True):
        was_run = "version" in saved[one].metadata.get("language_info", {})  # Jupyter adds this
        if was_run or OldWork(saved[one], one.name[:2]).own:
            return one.name
    return editions.TOUR


class Updated(NamedTuple):
    answers: list[str]  # the exercises whose answers are in their cells
    moved: list[str]  # those that were answered here, and that another lesson has now
    notes: list[str]  # the cells whose changed prose or comments were not carried over
    kept: Path  # the old file


def update(path: Path, lesson: Path) -> Updated:
    """Replace an old lesson with the shipped one, and carry the learner's work into it.

    The old file is copied before it is replaced, and each write is whole or nothing, so this can
    be interrupted and run again.
    """
    old, status, after = read_notebook(path), path.stat(), lesson.read_bytes()
    new, exercises = nbformat.reader.reads(after), editions.exercises_of(lesson.name[:2])
    work = OldWork(old, lesson.name[:2])
    works = [work, *former_homes(exercises, old, lesson)]
    answers = [name for one in works if one.own for name in one.carry_answers(new, exercises)]
    if answers or work.own:
        work.carry_the_rest(new)
        after = f"{nbformat.writes(new)}\n".encode()
    name = f"edition-{old.edition}"
    places = (path.parent / (f"{name} ({n})" if n > 1 else name) / path.name for n in count(1))
    kept = next(one for one in places if not one.exists() or one.read_bytes() == old.data)
    kept.parent.mkdir(exist_ok=True)
    write_file(kept, old.data)
    write_file(path, after)
    for one in kept, path:  # so that the lesson last worked on stays the same
        os.utime(one, ns=(status.st_atime_ns, status.st_mtime_ns))
    sign([after])  # The learner's cells come without their outputs.
    return Updated(answers, [*work.answers], work.notes, kept)


def former_homes(exercises: list[str], old: Notebook, lesson: Path) -> Iterator[OldWork]:
    """The learner's other lessons of that edition which had any of these exercises."""
    homes, folder = editions.homes(old.edition), old.path.parent
    for other in editions.lessons():
        if other != lesson and other.name[:2] in map(homes.get, exercises):
            kept = sorted(folder.glob(f"edition-{old.edition}*/{other.name}"), reverse=True)
            for path in [folder / other.name, *kept]:  # It may have been updated already.
                with suppress(MinelabError):
                    if (notebook := read_notebook(path)).edition == old.edition:
                        yield OldWork(notebook, other.name[:2])
                        break
