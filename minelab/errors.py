"""Every way in which minelab says no."""

import operator
import reprlib
from collections.abc import Iterable
from typing import Any


class MinelabError(ValueError):
    """A refusal. The message says what is wrong, where, and what to do."""


class ImpossiblePosition(MinelabError):
    """No layout fits the position. `clues` holds the opened cells that clash, if any do."""

    def __init__(self, message: str, clues: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(message)
        self.clues = tuple(sorted(clues))


class TooHard(MinelabError):
    """An exact answer needs more work than `max_work` allows."""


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
