"""How running code is made to end, even inside a bare `except:` that swallows every exception.

A `Halt` sets a trap in each of the learner's frames. If it is caught, the first line of the
handler springs the trap, which raises another from outside that `try`.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

_TRUSTED = sys.stdlib_module_names | {"minelab"}  # whose `finally` blocks must still run


class Stop(BaseException):
    """The code went past a limit. The text says which, as in "took more than 300 MB"."""


@dataclass(eq=False)
class Run:
    """One guarded call. It is being halted once it has an `error`."""

    frame: FrameType
    seconds: float  # of processor time, so that a busy machine fails nobody
    megabytes: float
    error: BaseException | None = None
    flooded: bool = False  # whether it passed the limit on memory
    slowness: int = 1  # Where watching the code slows it, it gets this many times as long.
    lent_seconds: float = 0  # to the guarded calls inside it
    lent_megabytes: float = 0
    began: tuple[float, float] = field(
        default_factory=lambda: (time.process_time(), time.monotonic())
    )
    least_memory: float = float("inf")

    def is_over(self, megabytes_in_use: float = 0) -> bool:
        self.least_memory = min(self.least_memory, megabytes_in_use or self.least_memory)
        worked, waited = time.process_time() - self.began[0], time.monotonic() - self.began[1]
        if megabytes_in_use - self.least_memory > self.megabytes + self.lent_megabytes:
            self.flooded = True
            self.error = self.error or Stop(f"took more than {self.megabytes:g} MB of memory")
        # Code that sleeps uses no processor, so the clock on the wall sets a far looser limit.
        seconds = self.seconds * self.slowness
        if worked > seconds + self.lent_seconds * self.slowness or waited > 5 * seconds + 5:
            self.error = self.error or Stop(f"was still running after {seconds:g} seconds")
        return self.error is not None

    def lend(self, inner: "Run", times: int = 1) -> None:
        if inner.seconds < float("inf"):
            self.lent_seconds += times * inner.seconds
            self.lent_megabytes += times * inner.megabytes


runs: list[Run] = []  # the guarded calls in progress, outermost first


def nap(seconds: float, sleep: Callable[[float], None] = time.sleep) -> None:
    """`time.sleep` in short pieces, since a halt can land only between them."""
    while seconds > 0:
        sleep(min(seconds, 0.05))
        seconds -= 0.05


def hush(report: Callable[[Any], object], lost: object) -> None:
    """A halt may land in a `__del__`, where Python can only report it. The traps still spring,
    so drop the report, which would be printed to the learner or keep their variables alive.
    """
    if not any(run.error for run in runs):
        report(lost)


class Halt(BaseException):
    """Unwinds the stack as far as the outermost run that has an error."""

    def __init__(self) -> None:
        if ending := next((run for run in runs if run.error), None):
            frame: FrameType | None = sys._getframe(1)
            while frame and frame is not ending.frame:
                _set_trap(frame)
                frame = frame.f_back


def _set_trap(frame: FrameType) -> None:
    sys.settrace(sys.gettrace() or (lambda *_: None))  # Without this, f_trace is not called.
    frame.f_trace = _Trap()


class _Trap:
    def __call__(self, frame: FrameType, event: str, arg: object) -> None:
        del self  # or the traceback would keep the trap alive
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if event == "line" and package not in _TRUSTED and any(run.error for run in runs):
            raise BaseException("halted")

    def __del__(self) -> None:
        """When a trace function raises, Python stops tracing and then drops it. Start again."""
        if sys.gettrace() is None and any(run.error for run in runs):
            _set_trap(sys._getframe(1))
