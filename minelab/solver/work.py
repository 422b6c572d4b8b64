"""A limit on effort. It counts steps and not seconds, so it gives one answer on any machine."""

from traceback import clear_frames
from types import TracebackType

from minelab.errors import Remedy, TooHard, whole_number

MAX_WORK = 10_000_000  # a unit is at most about a microsecond, and at most about 100 bytes held


class Work:
    """The effort that one call may still spend."""

    def __init__(self, limit: int = MAX_WORK) -> None:
        self.limit = self.left = whole_number(limit, "max_work", least=0)

    def __enter__(self) -> "Work":
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        """Jupyter keeps the last traceback, which would keep a given-up search in memory."""
        if isinstance(error, TooHard | KeyboardInterrupt):
            clear_frames(trace)

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise TooHard(
                "An exact answer needs more work than {max_work}={limit} allows.",
                limit=self.limit,
                remedy=Remedy.MORE_WORK,
            )
