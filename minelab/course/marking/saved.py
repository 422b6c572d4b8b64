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
    def exercises(self) -> list[str]:
        """Every exercise that this lesson had in this edition, even one that has been deleted."""
        code, known = "\n".join(self.cells), all_exercises()
        checked = known.keys() & CHECKED.findall(code)
        written = known.keys() & re.findall(r"(?m)^def\s+(\w+)", code)
        # Files get renamed and tools strip metadata, so each sign stands in for the one before.
        signs = [str(self._label.get("lesson")), *re.findall(r"(?m)^# (\d\d) ·", self._prose)]
        votes = Counter(known[name].lesson for name in sorted(checked | written))
        signs += [lesson for lesson, _ in votes.most_common(1)]
        signs += [one.name[:2] for one in lessons() if one.stem in self.path.stem]
        own = [sign for sign in signs if exercises_of(sign)][:1]
        numbers = sorted({*own, *(known[name].lesson for name in checked)})
        old = [name for number in numbers for name in exercises_of(number, first_edition=True)]
        new = [name for number in numbers for name in exercises_of(number)]
        is_new = self._label or re.search(r"\bcourse\.(check|your_code)\(", code)
        return new if is_new or (checked | written) & (set(new) - set(old)) else old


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
