"""Type into a console game, be it a function, a script or any program, and keep its replies."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from tempfile import TemporaryFile
from threading import Thread
from typing import Any

from minelab.course.checker import guard
from minelab.course.checker.checking import explain
from minelab.course.checker.console_steps import PARAPHRASES, Transcript
from minelab.course.marking import script_runner

MOST_OUTPUT = 100_000  # bytes in one run
ENDLESS = "so it was stopped. Look for a loop that never ends."
TOO_MUCH = f"it printed more than {MOST_OUTPUT:,} bytes, {ENDLESS}"


class _NothingLeft(Exception):
    """Every line has been typed."""


def run_function(function: Callable[[], Any], lines: list[str]) -> Transcript:
    output = guard.Printed()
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
    return Transcript(parts, trouble)


def run_script(script: str, seconds: float, lines: list[str]) -> Transcript:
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
                    trouble = TOO_MUCH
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


def run_program(command: list[str], seconds: float, lines: list[str]) -> Transcript:
    """Another language gives no sign that it is reading, so type whenever it has gone quiet."""
    import psutil

    # C and Ruby hold their output back unless it goes to a terminal. Windows has none to lend.
    screen, out = getattr(os, "openpty", os.pipe)()
    printed, reads = bytearray(), [0]

    def listen() -> None:
        with suppress(OSError), open(screen, "rb", buffering=0) as stream:
            while chunk := stream.read(4096):
                printed.extend(chunk[: MOST_OUTPUT - len(printed)])

    listener = Thread(target=listen, daemon=True)
    listener.start()
    with TemporaryFile() as err, open(out, "wb") as stdout:
        process = psutil.Popen(command, stdin=subprocess.PIPE, stdout=stdout, stderr=err, bufsize=0)
        try:
            for line in [*lines, None]:
                trouble = _wait_for_quiet(process, printed, reads[-1], seconds)
                if trouble or process.poll() is not None:
                    break
                reads.append(len(printed))
                with suppress(OSError):  # It may have closed its input.
                    process.stdin.write(b"" if line is None else f"{line}\n".encode())
        finally:
            status = process.poll()
            for member in _family(process):
                with suppress(psutil.Error):
                    member.kill()
            process.communicate()
        err.seek(0)
        said = err.read(MOST_OUTPUT).decode(errors="replace").strip()
    listener.join(seconds)
    parts = [printed[a:b].decode(errors="replace") for a, b in pairwise([*reads, len(printed)])]
    if status and re.search("|".join(PARAPHRASES.values()), f"{parts[-1]} {said[:40]}".lower()):
        parts[-1] += said  # A lost game may end with any status.
    elif status:
        cause = re.search(r"(?im)^\S.*(error|exception|panic).*", said)
        trouble = f"it crashed with status {status}. {cause[0] if cause else said[-200:]}"
    return Transcript(parts, trouble)


def _wait_for_quiet(process: Any, printed: bytearray, start: int, seconds: float) -> str:
    """Wait until the program ends, or neither prints nor works. Return its trouble, if any."""
    deadline, before, quiet = time.monotonic() + seconds, None, 0
    # A program that has not replied yet may be pausing for effect, so it is given longer.
    while process.poll() is None and quiet < (10 if printed[start:].strip() else 75):
        if len(printed) >= MOST_OUTPUT:
            return TOO_MUCH
        if not quiet and time.monotonic() > deadline:
            return f"it was still running after {seconds:g} seconds, {ENDLESS}"
        time.sleep(0.01)
        now = len(printed), _work_done(process)
        before, quiet = now, quiet + 1 if now == before and now[1] is not None else 0
    return ""


def _work_done(process: Any) -> float | None:
    """Its processor time, or None if it is at work or, on a busy machine, waiting its turn."""
    import psutil

    with suppress(psutil.Error):
        family = _family(process)
        threads = [one.id for member in family if psutil.LINUX for one in member.threads()]
        if all(psutil.Process(one).status() not in ("running", "disk-sleep") for one in threads):
            return float(sum(sum(member.cpu_times()[:2]) for member in family))
    return None


def _family(process: Any) -> list[Any]:
    return [] if process.poll() is not None else [process, *process.children(recursive=True)]
