"""Run a learner's code so that it can neither hang the kernel, end it, nor flood the page.

The code runs in the caller's thread, at full speed, while a second thread watches the clock and
the memory. Only Python code can be stopped: one long call, such as a huge `sum`, ends first.
"""

import builtins
import gc
import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from dis import opmap
from functools import partial
from itertools import cycle
from math import inf
from threading import Event, RLock, Thread, get_ident
from types import FrameType
from typing import Any, NamedTuple, NoReturn
from unittest.mock import patch

from minelab.course.checker.answers import Wrong
from minelab.course.checker.halting import Halt, Run, hush, nap, runs
from minelab.course.checker.halting import Stop as Stop

SECONDS = 4.0  # of processor time, for one call; the solutions need a small part of that
MEGABYTES = 300  # that one call may add to the kernel's memory
FAULTS = (Exception, SystemExit, Stop)  # all that faulty code can make `guarded` raise

_one_thread = RLock()  # `print` and `input` belong to every thread, so guards take turns
_ticks = cycle(range(90))
_JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])  # `while True: pass` has no lines in 3.11


class Printed(io.StringIO):
    """Keeps the start of what is printed, and passes it on to `echo`."""

    def __init__(self, echo: io.StringIO | None = None) -> None:
        super().__init__()
        self.echo = echo

    def write(self, text: str) -> int:
        if self.echo:
            self.echo.write(text)
        super().write(text[: max(0, 100_000 - self.tell())])
        return len(text)


def printed() -> str:
    """What the guarded code has printed so far, without standard error. For use inside it."""
    return sys.stdout.getvalue() if isinstance(sys.stdout, Printed) else ""


def running_shell() -> Any:
    """The IPython that runs this code, if one does. IPython is not imported just to ask."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def abort(error: BaseException) -> NoReturn:
    """Make the innermost `guarded` raise this error at once, past any bare `except:`."""
    runs[-1].error = error
    raise Halt


def _no_input(prompt: object = "") -> str:
    abort(Wrong("Your function called input(), but nobody is typing. Use its arguments."))


def guarded(
    work: Callable[[], Any],
    seconds: float | None,
    *,
    output: Printed | None = None,
    keyboard: Callable[..., str] = _no_input,
) -> Any:
    """Return or raise what `work()` does. If it takes too long or too much memory, raise `Stop`.

    With no `seconds` there are no limits. What it prints, on either stream, goes to `output`.
    `input` calls `keyboard`, and `exit` raises SystemExit. Guards may nest, and what an inner
    one wastes before it is stopped does not count against those around it.
    """
    with _one_thread, _stand_ins(output, keyboard):
        run, done = Run(sys._getframe(), inf if seconds is None else seconds, MEGABYTES), Event()
        depth, tracer, deepest = len(runs), sys.gettrace(), sys.getrecursionlimit()
        if any(outer.is_over() for outer in runs):
            raise Halt
        for outer in runs:
            outer.lend(run)
        try:
            try:
                runs.append(run)
                if seconds is not None:
                    _watch(run, done)
                result = _apart(work)
            finally:
                del runs[depth:], run.frame  # This comes first, and no Halt is sent after it.
                done.set()
                if sys.gettrace() is not tracer and not any(outer.error for outer in runs):
                    sys.settrace(tracer)
                sys.setrecursionlimit(deepest)
                if not isinstance(run.error, Stop):
                    for outer in runs:
                        outer.lend(run, -1)
        except BaseException:
            if run.error is None:
                raise
    if run.error is None:
        return result
    # Out here, no traceback holds the code's variables. An outer run would pay for the time.
    if run.flooded or (isinstance(run.error, Stop) and not runs):
        gc.collect()
    raise run.error


class Turn(NamedTuple):
    """What a game printed, and the prompt that came next. There is none once it has ended."""

    printed: str
    prompt: str | None


class _NoLinesLeft(BaseException):
    """Ends a game that asks for more than there is to type."""


class Typist:
    """Types lines into a game that calls `ask`. Turn n follows the typing of n lines."""

    def __init__(self, lines: Iterable[str], echo: io.StringIO | None = None) -> None:
        self.turns: list[Turn] = []
        self._waiting, self._output = iter(lines), Printed(echo)

    def ask(self, prompt: object = "") -> str:
        self._end_turn(str(prompt))
        if (line := next(self._waiting, None)) is None:
            abort(_NoLinesLeft())
        return line

    def play(self, game: Callable[[], object], seconds: float | None, **options: Any) -> None:
        """Run the game with `guarded`. If that raises, `turns` still has all that was printed."""
        try:
            guarded(game, seconds, output=self._output, **options)
        except _NoLinesLeft:
            return
        except FAULTS:
            self._end_turn(None)
            raise
        self._end_turn(None)

    def _end_turn(self, prompt: str | None) -> None:
        self.turns.append(Turn(self._output.getvalue(), prompt))
        self._output.truncate(self._output.seek(0))


def _apart(work: Callable[[], Any]) -> Any:
    """Call `work` inside a generator, which has its own record of the exception being handled.

    A halt can leave that record set, and every later traceback would then begin with it.
    """

    def outcome() -> Iterator[tuple[Any, StopIteration | None]]:
        try:
            yield work(), None
        except StopIteration as error:  # A generator would turn this into a RuntimeError.
            yield None, error

    result, error = next(outcome())
    if error:
        raise error
    return result


@contextmanager
def _stand_ins(output: Printed | None, keyboard: Callable[..., str]) -> Iterator[None]:
    with ExitStack() as stack:
        stack.enter_context(redirect_stdout(Printed(output)))
        stack.enter_context(redirect_stderr(Printed(output)))
        for name, stand_in in ("input", keyboard), ("exit", sys.exit), ("quit", sys.exit):
            stack.enter_context(patch.object(builtins, name, stand_in, create=True))
        stack.enter_context(patch("time.sleep", nap))
        stack.enter_context(patch("sys.unraisablehook", partial(hush, sys.unraisablehook)))
        if shell := running_shell():
            # A notebook has an `exit` of its own, which raises nothing and then ends the kernel.
            stack.enter_context(patch.object(type(shell.exiter), "__call__", sys.exit))
        yield


def _watch(run: Run, done: Event) -> None:
    """Have the run halted when it passes a limit."""
    try:
        from ctypes import c_ulong, py_object, pythonapi

        from psutil import Process

        send = pythonapi.PyThreadState_SetAsyncExc
        thread, halt = c_ulong(get_ident()), py_object(Halt)

        def patrol() -> None:
            while not done.wait(0.01) and run in runs:
                if run.is_over(Process().memory_info().rss / 1e6):
                    room = sys.getrecursionlimit() + 50  # Traps need it, in an endless recursion.
                    if run in runs:  # Threads cannot switch between a test and the call under it.
                        sys.setrecursionlimit(room)
                    if run in runs:
                        send(thread, halt)
                    done.wait(1)  # One is nearly always enough.

        Thread(target=patrol, daemon=True).start()
    except (ImportError, RuntimeError):  # Pyodide has neither psutil nor threads.
        run.slowness = 4
        sys.settrace(_each_line)


def _each_line(frame: FrameType, event: str, arg: object) -> Any:
    """With no thread to watch it, the code looks at the clock itself."""
    if event == "call":
        if frame.f_globals is globals():
            return None
        frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code
    if next(_ticks) == 0:
        with suppress(ValueError):  # At the limit this function would fail too, and be dropped.
            sys._getframe(sys.getrecursionlimit() - 100)
            abort(RecursionError("maximum recursion depth exceeded"))
        if any(run.is_over() for run in runs):
            raise Halt
    return _each_line
