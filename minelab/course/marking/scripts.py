"""Play a learner's console game, be it a script or a function, and score it by step."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from minelab.course.checker import guard
from minelab.course.checker.checking import explain
from minelab.course.checker.console_steps import Transcript, judge, scenarios
from minelab.course.checker.feedback import Result, readable
from minelab.course.checker.registry import Case
from minelab.course.checker.scorecard import score
from minelab.course.marking import script_runner
from minelab.errors import MinelabError

MOST_OUTPUT = 100_000  # bytes in one run
ENDLESS = "so it was stopped. Look for a loop that never ends."


def check_script(path: str | Path, *, seconds: float = 5) -> Result:
    """Play a script on the practice board several times, each for at most `seconds`."""
    name = readable(str(path))
    if not os.path.isfile(path):
        raise MinelabError(f"There is no file {name}. Check the name and folder.")
    script = os.path.abspath(path)
    result = score(
        name, scenarios(), lambda case: judge(_run_script(script, case.args[0], seconds), case)
    )
    return result or replace(result, stuck="Lesson 14 has the steps, hints and a solution.")


def _run_script(script: str, lines: list[str], seconds: float) -> Transcript:
    # Files and not pipes: neither side can block on one, on any platform.
    with TemporaryFile() as typed, TemporaryFile() as out, TemporaryFile() as err:
        typed.write("".join(f"{line}\n" for line in lines).encode())
        typed.seek(0)
        command = [sys.executable, "-B", "-P", "-u", script_runner.__file__, script]
        env = os.environ | {"PYTHONIOENCODING": "utf-8"}
        process = subprocess.Popen(command, stdin=typed, stdout=out, stderr=err, env=env)
        deadline, trouble = time.monotonic() + seconds, ""
        try:
            while not trouble and process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.02)
                if sum(os.fstat(file.fileno()).st_size for file in (out, err)) > MOST_OUTPUT:
                    trouble = f"it printed more than {MOST_OUTPUT:,} bytes, {ENDLESS}"
                elif process.returncode is None and time.monotonic() > deadline:
                    trouble = f"it was still running after {seconds:g} seconds, {ENDLESS}"
        finally:
            process.kill()
            process.wait()
        out.seek(0)
        err.seek(0)
        printed, said = (file.read(MOST_OUTPUT).decode(errors="replace") for file in (out, err))
    parts = printed.split(script_runner.MARK)
    if process.returncode and not trouble:
        if "Traceback (most recent call last)" in said:
            places = re.findall(rf'File "{re.escape(script)}", line (\d+)', said)
            where = f" at line {places[-1]}" if places else ""
            trouble = f"it crashed{where}: {said.strip().splitlines()[-1].rstrip('.')}."
        else:
            parts[-1] += said  # as in sys.exit("you lose")
    return Transcript(parts, trouble)


class _NothingLeft(Exception):
    """Every line has been typed."""


def try_function(function: Callable[[], Any], case: Case) -> Result | None:
    """Play one scenario on a function that uses `input` and `print`."""
    lines, output = case.args[0], guard.Printed()
    reads: list[int] = []  # how much had been printed at each call of `input`

    def type_line(prompt: object = "") -> str:
        print(prompt, end="")
        reads.append(output.tell())
        if len(reads) > len(lines):
            guard.abort(_NothingLeft())
        return str(lines[len(reads) - 1])

    trouble = ""
    try:
        guard.guarded(function, guard.SECONDS, output=output, keyboard=type_line)
    except NotImplementedError:
        raise
    except _NothingLeft:
        pass
    except SystemExit as leaving:
        output.write(leaving.code if isinstance(leaving.code, str) else "")
    except guard.FAULTS as error:
        trouble = explain(error, function, who="it")
    text = output.getvalue()
    parts = [text[start:end] for start, end in pairwise([0, *reads, len(text)])]
    return judge(Transcript(parts, trouble), case)
