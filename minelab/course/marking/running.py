"""Run a slice of a saved notebook, and leave no trace on the page or in the kernel."""

import __future__

import io
import linecache
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, contextmanager, nullcontext, redirect_stderr
from functools import partial
from pathlib import Path
from typing import Any

from minelab.beside import importing_from
from minelab.course.checker import guard
from minelab.course.marking.slices import Statement

SAVED = "<saved code"  # how the file name of such code starts


def run(statements: Sequence[Statement]) -> tuple[dict[str, Any], dict[int, BaseException]]:
    """The names that the statements bind, and the error of each that failed, by its index."""
    names: dict[str, Any] = {"__name__": "__main__", "display": lambda *_, **__: None}
    errors: dict[int, BaseException | None] = {}
    for _ in range(2):  # The second round is for a statement that needs one further down.
        for index, one in enumerate(statements):
            if not isinstance(errors.get(index), guard.Stop):
                errors[index] = prepare(partial(_execute, one, names))
        if not any(isinstance(error, NameError) for error in errors.values()):
            break
    return names, {index: error for index, error in errors.items() if error is not None}


def prepare(execute: Callable[[], None]) -> BaseException | None:
    """Guard one statement, which may be a long preparation, and return its error if it has one."""

    def new_limit() -> int:
        execute()
        return sys.getrecursionlimit()  # The guard puts back the old one.

    try:
        sys.setrecursionlimit(guard.guarded(new_limit, 2.5 * guard.SECONDS))
    except guard.FAULTS as error:
        return error.with_traceback(None)
    return None


def _execute(statement: Statement, names: dict[str, Any]) -> None:
    source = statement.source + "\n"
    file = f"{SAVED} {zlib.crc32(source.encode(errors='replace'))}>"
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)  # for tracebacks
    exec(statement.compiled(file, __future__.annotations.compiler_flag), names)


def fault(statement: Statement, error: BaseException) -> str:
    """Where a statement failed, and why. Cells of every kind count, from 1."""
    line, said = statement.line, f"{type(error).__name__}: {error}"
    if isinstance(error, guard.Stop):
        said = f"it {error}, so it was stopped"
    elif isinstance(error, SyntaxError) and str(error.filename).startswith(SAVED):
        line, said = line + (error.lineno or 1) - 1, f"{type(error).__name__}: {error.msg}"
    return f"Cell {statement.cell + 1}, line {line}: {said[:300].rstrip('.')}."


@contextmanager
def beside(folder: Path) -> Iterator[None]:
    """Work in a notebook's folder, with the modules there as they are now saved."""
    limit = sys.getrecursionlimit()  # which `prepare` lets a statement change
    try:
        with importing_from(folder), chdir(folder):
            yield
    finally:
        sys.setrecursionlimit(limit)


@contextmanager
def unseen() -> Iterator[None]:
    """Drop warnings, displays and plots. The checker's guard drops what is printed."""
    capture = sys.modules.get("IPython.utils.capture")
    displays = capture.capture_output() if capture else nullcontext()
    with redirect_stderr(io.StringIO()), displays, closing_new_figures():
        yield


@contextmanager
def closing_new_figures() -> Iterator[None]:
    """Afterwards, close the figures that were opened with pyplot, which would show them."""

    def figures() -> set[int]:
        pyplot = sys.modules.get("matplotlib.pyplot")
        return set(pyplot.get_fignums()) if pyplot else set()

    before = figures()
    try:
        yield
    finally:
        for number in figures() - before:
            sys.modules["matplotlib.pyplot"].close(number)
