"""A learner's saved notebook: its code, and which lesson and edition it is."""

import json
import re
from collections import Counter
from functools import cached_property, lru_cache
from pathlib import Path

from minelab.course.checker.registry import all_exercises
from minelab.course.marking.editions import exercises_of, lessons
from minelab.course.marking.slices import CHECKED, Page
from minelab.errors import MinelabError


class Notebook:
    """`cells` has the source of every cell in order, and "" for one that is not code."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        try:
            data = json.loads(path.read_bytes())
            cells = [(cell["cell_type"], "".join(cell["source"])) for cell in data["cells"]]
            self._label = dict(data.get("metadata", {}).get("minelab", {}))
        except OSError as error:
            raise MinelabError(f"cannot be read: {error.strerror}") from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise MinelabError("is not a notebook, or is damaged") from None
        self.cells = tuple(text if kind == "code" else "" for kind, text in cells)
        self._prose = "\n".join(text for kind, text in cells if kind == "markdown")

    @property
    def page(self) -> Page:
        return _page(self.cells)

    @cached_property
    def _mentioned(self) -> tuple[set[str], set[str]]:
        """The names that are checked as exercises, and those that are defined as functions."""
        code = "\n".join(self.cells)
        return set(CHECKED.findall(code)), set(re.findall(r"(?m)^def\s+(\w+)", code))

    @cached_property
    def lessons(self) -> list[str]:
        """Its own lesson first, and then any other that it checks, or a teacher's that it does."""
        known = all_exercises()
        checked, written = (sorted(known.keys() & names) for names in self._mentioned)
        # Files get renamed and tools strip metadata, so each sign stands in for the one before.
        signs = [str(self._label.get("lesson")), *re.findall(r"(?m)^# (\d\d) ·", self._prose)]
        votes = Counter(known[name].lesson for name in sorted({*checked, *written}))
        signs += [lesson for lesson, _ in votes.most_common(1)]
        signs += [one.name[:2] for one in lessons() if one.stem in self.path.stem]
        found = [sign for sign in signs if exercises_of(sign)][:1]
        found += [known[name].lesson for name in checked]
        return list(dict.fromkeys(found + [lesson for lesson in votes if not lesson.isdigit()]))

    @cached_property
    def first_edition(self) -> bool:
        added = {name for lesson in self.lessons for name in exercises_of(lesson)}
        added -= {name for lesson in self.lessons for name in exercises_of(lesson, True)}
        new_calls = re.search(r"\bcourse\.(check|your_code)\(", "\n".join(self.cells))
        return not (self._label or new_calls or added & set.union(*self._mentioned))

    @cached_property
    def exercises(self) -> list[str]:
        """Every exercise that its lessons had in its edition, even one that has been deleted."""
        return [name for one in self.lessons for name in exercises_of(one, self.first_edition)]


_page = lru_cache(maxsize=64)(Page)  # An autosave changes the file, but seldom its code.


def read_notebook(path: Path) -> Notebook:
    """A `MinelabError` from here ends a sentence that starts with the file's name."""
    return _read(path.absolute(), stamp(path))


@lru_cache(maxsize=64)
def _read(path: Path, stamp: object) -> Notebook:
    return Notebook(path)


def stamp(path: Path) -> object:
    """Something that changes when the file does."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
