"""Every way in which minelab says no."""

import operator
import reprlib
import sys
import traceback
from collections.abc import Iterable
from enum import Enum
from typing import Any


class Remedy(Enum):
    """A way out that each front end offers under a name of its own."""

    MORE_WORK = "Pass a higher {max_work}, if you have the time and the memory."
    LIFT_FLAGS = "Check the flags, or leave them out with {lift_flags}."


class MinelabError(ValueError):
    """A refusal. The message says what is wrong, where, and what to do.

    Given a `cell` or a `limit`, `problem` is a template with a place for it, such as `{cell}`.
    """

    def __init__(
        self,
        problem: str = "",
        *,
        cell: tuple[int, int] | None = None,
        limit: int | None = None,
        remedy: Remedy | None = None,
    ) -> None:
        self.problem, self.cell, self.limit, self.remedy = problem, cell, limit, remedy
        super().__init__(self.words())

    def words(
        self,
        *,
        cell: object = None,
        max_work: str = "max_work",
        lift_flags: str = "--ignore-flags or position.without_flags()",
    ) -> str:
        """The message, with a front end's own names for the cell, the limit and the remedy."""
        names = {"cell": cell or self.cell, "max_work": max_work, "lift_flags": lift_flags}
        problem = self.problem
        if self.cell is not None or self.limit is not None:
            problem = problem.format(limit=quote(self.limit), **names)
        return f"{problem} {self.remedy.value.format(**names)}" if self.remedy else problem

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the message and the user's last lines, without any library's."""
        steps = []
        for frame, line in traceback.walk_tb(self.__traceback__):
            package = frame.f_globals.get("__name__", "").partition(".")[0]
            installed = "-packages" in frame.f_code.co_filename
            if not (installed or package == "minelab" or package in sys.stdlib_module_names):
                steps.append((frame, line))
        lines = [f"{type(self).__name__}: {self}"]
        for step in traceback.StackSummary.extract(iter(steps[-3:])):
            inside = f" in {step.name}," if step.name.isidentifier() else ""
            lines.append(f"It happened{inside} at: {step.line}")
        return lines


class ImpossiblePosition(MinelabError):
    """No layout fits the position. `clues` holds the opened cells that clash, if any do."""

    def __init__(
        self, message: str, clues: Iterable[tuple[int, int]] = (), remedy: Remedy | None = None
    ) -> None:
        super().__init__(message, remedy=remedy)
        self.clues = tuple(sorted(clues))


class TooHard(MinelabError):
    """An exact answer needs more work than `max_work` allows. `limit` is that allowance."""


def quote(value: object) -> str:
    """A user's value, cut short enough for a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # Python refuses to print the longest ones
    return reprlib.repr(value)


def whole_number(value: Any, name: str, least: int | None = None) -> int:
    """`value` as a plain int. NumPy's integers pass; True and 2.0 are taken for slips."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None:
        raise MinelabError(f"{name} must be a whole number, not {quote(value)}.")
    if least is not None and number < least:
        raise MinelabError(f"{name} must be {least} or more, not {quote(number)}.")
    return number
