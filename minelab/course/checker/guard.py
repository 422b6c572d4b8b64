"""Run a learner's code so that it can neither hang the kernel nor flood the page."""

import builtins
import ctypes
import io
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from threading import Event, Thread
from typing import Any
from unittest.mock import patch

from minelab.course.checker.answers import Wrong

SECONDS = 4.0  # for one call; the solutions need a small part of that


class Stop(BaseException):
    """Raised inside code that has run too long. `except Exception` does not catch it."""


class _Printed(io.StringIO):
    """Keeps the start of what is printed."""

    def write(self, text: str) -> int:
        return super().write(text) if self.tell() < 100_000 else len(text)


def printed() -> str:
    """What the guarded code has printed so far. For use inside it."""
    return sys.stdout.getvalue() if isinstance(sys.stdout, _Printed) else ""


def guarded(work: Callable[[], Any], seconds: float | None) -> Any:
    """Return or raise what `work()` does. If it takes too long, end it and raise `Stop`.

    Windows has no alarm signal, so the work runs in a thread, and Python is asked to raise an
    exception there. A bare `except:` can swallow one, so they are sent until one gets through.
    """
    results: list[Any] = []
    errors: list[BaseException] = []
    done = Event()

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        done.set()

    thread = Thread(target=_quietly, args=[run], daemon=True)
    with redirect_stdout(_Printed()), patch.object(builtins, "input", _no_input):
        thread.start()
        try:
            in_time = done.wait(seconds)
        finally:
            for _ in range(200):
                if done.is_set() or not thread.is_alive():
                    break
                target = ctypes.c_ulong(thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(target, ctypes.py_object(Stop))
                done.wait(0.005)
    if not in_time:
        raise Stop
    if errors:
        raise errors[0]
    return results[0]


def _quietly(run: Callable[[], None]) -> None:
    try:  # noqa: SIM105 (a late Stop can land anywhere, even in a context manager)
        run()
    except Stop:
        pass


def _no_input(prompt: object = "") -> str:
    raise Wrong("Your function called input(), but nobody is typing. Use its arguments.")
