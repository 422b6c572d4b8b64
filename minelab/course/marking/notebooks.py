"""Run handed-in notebooks, and collect what their checks say."""

import csv
import io
import json
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from minelab.course.checker.checking import RESULTS_FILE
from minelab.course.checker.registry import all_exercises


class Report(NamedTuple):
    """One notebook's marks, and why it did not run to its end if it did not."""

    path: str
    marks: dict[str, str]  # exercise -> "passed", "failed", "not attempted" or "not checked"
    problem: str = ""

    @property
    def passed(self) -> int:
        return list(self.marks.values()).count("passed")


class _Client(NotebookClient):
    def output(self, *args: Any, **kwargs: Any) -> None:
        """Keep no output: a loop that prints must not fill the teacher's memory."""


def grade(path: str, seconds: float) -> Report:
    """Run a notebook in a new kernel and an empty folder. Its saved outputs count for nothing."""
    try:
        text = Path(path).read_text(encoding="utf-8-sig")
        cells = nbformat.reads(text, as_version=4).cells  # type: ignore[no-untyped-call]
        sources = [cell.source for cell in cells if cell.cell_type == "code"]
    except OSError as error:
        return Report(path, {}, f"cannot be read: {error.strerror}")
    except Exception:  # nbformat has no one exception for a file that is not a notebook
        return Report(path, {}, "is not a notebook, or is damaged")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        results = Path(folder, ".results")
        results.touch()
        problem = _run(sources, results, seconds)
        marks = _marks(results)
    return Report(path, marks, problem or ("" if marks else "checks no exercise"))


def _run(sources: list[str], results: Path, seconds: float) -> str:
    v4: Any = nbformat.v4
    deadline = time.monotonic() + seconds

    def time_left(cell: object) -> float:
        if deadline <= time.monotonic():
            raise CellTimeoutError("out of time")
        return deadline - time.monotonic()

    try:
        # With no folders to search, the kernel is this Python, which is sure to have minelab.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        client = _Client(
            v4.new_notebook(cells=[v4.new_code_cell(source) for source in sources]),
            km=manager,
            allow_errors=True,
            timeout_func=time_left,
            shutdown_kernel="immediate",
            store_widget_state=False,
        )
        client.log.disabled = True
        env = os.environ | {RESULTS_FILE: str(results)}
        client.execute(cwd=results.parent, env=env, stdout=DEVNULL, stderr=DEVNULL, cleanup_kc=True)
    except CellTimeoutError:
        return f"was stopped after {seconds:g} seconds"
    except DeadKernelError:
        return "ended its kernel"
    except Exception as error:
        return f"could not be run: {type(error).__name__}"
    return ""


def _marks(results: Path) -> dict[str, str]:
    """The last word on each exercise of each lesson that the notebook touched."""
    known, said = all_exercises(), {}
    with suppress(OSError, ValueError, TypeError):  # the notebook could write here too
        for name, status in map(json.loads, results.read_text(encoding="utf-8").splitlines()):
            if name in known and status in ("passed", "failed", "not attempted"):
                said[name] = status
    lessons = {known[name].lesson for name in said}
    return {n: said.get(n, "not checked") for n, one in known.items() if one.lesson in lessons}


def printable(name: str) -> str:
    """A file's name with nothing in it that a terminal or a spreadsheet would act on."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in name)


def as_csv(reports: Sequence[Report]) -> str:
    """A row for each notebook and a column for each exercise."""
    names = [name for name in all_exercises() if any(name in one.marks for one in reports)]
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["notebook", "passed", *names, "problem"])
    for report in reports:
        name = printable(report.path)
        if not (name[:1].isalnum() or name.startswith(("/", "."))):
            name = "'" + name  # to a spreadsheet, a leading = + - or @ starts a formula
        marks = [report.marks.get(exercise, "") for exercise in names]
        writer.writerow([name, report.passed, *marks, report.problem])
    return text.getvalue()
