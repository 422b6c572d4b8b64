"""Every way in which minelab says no."""

from collections.abc import Iterable


class MinelabError(ValueError):
    """A refusal. The message says what is wrong, where, and what to do."""


class ImpossiblePosition(MinelabError):
    """No layout fits the position. `clues` holds the opened cells that clash, if any do."""

    def __init__(self, message: str, clues: Iterable[tuple[int, int]] = ()) -> None:
        super().__init__(message)
        self.clues = tuple(sorted(clues))


class TooHard(MinelabError):
    """An exact answer needs more work than `max_work` allows."""
