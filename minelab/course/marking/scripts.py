"""A candidate's scorecard, for a function, a Python file or a program in any language."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryFile
from threading import Thread
from types import ModuleType
from typing import IO, Any

from minelab.course.checker import guard
from minelab.course.checker.checking import check, explain, score
from minelab.course.checker.console_steps import PARAPHRASES, Transcript, judge, scenarios
from minelab.course.checker.feedback import Exhibit, Result, readable
from minelab.course.checker.registry import Case
from minelab.course.marking import script_runner
from minelab.course.marking.processes import Child
from minelab.errors import MinelabError, quote

EXERCISE_B = "nextMinesweeperAction"
NEVER_CALLED = "Nothing calls your function: add the line console_game() at the end."
STUCK = "Lesson 14 has the steps, hints and a solution."
MOST_OUTPUT = 100_000  # bytes in one run
ENDLESS = "so it was stopped. Look for a loop that never ends."
TOO_MUCH = f"printed more than {MOST_OUTPUT:,} bytes, {ENDLESS}"
TOO_LONG = "was still running after {:g} seconds, " + ENDLESS


def try_function(function: Callable[[], Any], case: Case) -> Result | None:
    """Play one scenario on a function that uses `input` and `print`."""
    return judge(partial(_run_function, function), case)


def check_command(command: str, *, seconds: float = 5) -> Result:
    """Score the console game that a command starts. It has `seconds` for each reply."""
    try:
        words = [word.strip('"') for word in shlex.split(command, posix=os.name != "nt")]
    except ValueError:
        raise MinelabError(f"The command {quote(command)} has an unclosed quote.") from None
    if not (program := words and shutil.which(words[0])):
        raise MinelabError(f"{quote(command)} does not start with a program that can be found.")
    try:
        return _score_game(command, partial(_run_program, [program, *words[1:]], seconds))
    except OSError as error:
        raise MinelabError(f"{quote(command)} cannot be run: {error.strerror}.") from None


def check_script(path: str | Path, *, seconds: float = 5) -> Result:
    """Score a Python file's console game, its `nextMinesweeperAction`, or both if it has both."""
    if not os.path.isfile(path):
        raise MinelabError(f"There is no file {readable(str(path))}. Check the name and folder.")
    script, source = os.path.abspath(path), Path(path).read_bytes()
    game = _score_game(str(path), partial(_run_script, script, seconds))
    if not game and b"def console_game" in source and source.count(b"console_game") == 1:
        game = replace(game, message=f"{game.message} {NEVER_CALLED}")
    if not re.search(rf"(?m)^[^#\n]*def +{EXERCISE_B}\b".encode(), source):
        return game
    action = replace(_score_action(script, seconds), name=game.name)
    if game.steps[0][1] != "passed":
        return action
    if action.status == "not attempted":
        return game
    both = {"A": game, "B": action}
    return replace(
        action if game else game,
        message=" ".join(f"Exercise {letter}: {one.message}" for letter, one in both.items()),
        steps=tuple((letter + s, mark) for letter, one in both.items() for s, mark in one.steps),
    )


def _score_game(name: str, play: Callable[[list[str]], Transcript]) -> Result:
    result = score(readable(name), list(scenarios()), partial(judge, play))
    return result or replace(result, stuck=STUCK)


def _run_function(function: Callable[[], Any], lines: list[str]) -> Transcript:
    typist, last_words, trouble = guard.Typist(lines), "", ""
    try:
        typist.play(function, guard.SECONDS, keyboard=typist.ask)
    except NotImplementedError:
        raise
    except SystemExit as leaving:
        last_words = leaving.code if isinstance(leaving.code, str) else ""
    except guard.FAULTS as error:
        trouble = explain(error, function, who="it")
    parts = [turn.printed + (turn.prompt or "") for turn in typist.turns]
    if typist.turns[-1].prompt is not None:
        parts.append("")  # Nothing followed the last read.
    parts[-1] += last_words
    return Transcript(parts, trouble)


def _run_script(script: str, seconds: float, lines: list[str]) -> Transcript:
    typed = "".join(f"{line}\n" for line in lines)
    printed, said, status, trouble = _run_python([script_runner.__file__, script], seconds, typed)
    parts = printed.split(script_runner.MARK)
    if status and not trouble:
        if "Traceback (most recent call last)" in said:
            places = re.findall(rf'File "{re.escape(script)}", line (\d+)', said)
            where = f" at line {places[-1]}" if places else ""
            trouble = f"crashed{where}: {said.strip().splitlines()[-1].rstrip('.')}."
        else:
            parts[-1] += said  # as in sys.exit("you lose")
    return Transcript(parts, trouble and f"it {trouble}")


def _run_python(arguments: list[str], seconds: float, typed: str = "") -> tuple[str, str, int, str]:
    """Its standard output and standard error, its status, and the limit that it passed, if any."""
    command = [sys.executable, "-B", "-P", "-u", *arguments]
    env = os.environ | {"PYTHONIOENCODING": "utf-8"}
    # Files and not pipes: neither side can block on one, on any platform.
    with TemporaryFile() as keys, TemporaryFile() as out, TemporaryFile() as err:
        keys.write(typed.encode())
        keys.seek(0)

        def flooded() -> bool:
            return sum(os.fstat(file.fileno()).st_size for file in (out, err)) > MOST_OUTPUT

        deadline, trouble = time.monotonic() + seconds, ""
        with Child(command, stdin=keys, stdout=out, stderr=err, env=env) as child:
            while not trouble and not flooded() and child.running():
                trouble = TOO_LONG.format(seconds) if time.monotonic() > deadline else ""
        return _text(out), _text(err), child.process.returncode, TOO_MUCH if flooded() else trouble


def _text(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read(MOST_OUTPUT).decode(errors="replace")


def _run_program(command: list[str], seconds: float, lines: list[str]) -> Transcript:
    """Another language gives no sign that it is reading, so type whenever it has gone quiet."""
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
        with Child(command, stdin=subprocess.PIPE, stdout=stdout, stderr=err, bufsize=0) as child:
            for line in [*lines, None]:
                trouble = _wait_for_quiet(child, printed, reads[-1], seconds)
                if (status := child.process.poll()) is not None or trouble:
                    break
                reads.append(len(printed))
                with suppress(OSError):  # It may have closed its input.
                    child.process.stdin.write(b"" if line is None else f"{line}\n".encode())
        said = _text(err).strip()
    listener.join(seconds)
    parts = [printed[a:b].decode(errors="replace") for a, b in pairwise([*reads, len(printed)])]
    if status and re.search("|".join(PARAPHRASES.values()), f"{parts[-1]} {said[:40]}".lower()):
        parts[-1] += said  # A lost game may end with any status.
    elif status:
        cause = re.search(r"(?im)^\S.*(error|exception|panic).*", said)
        trouble = f"crashed with status {status}. {cause[0] if cause else said[-200:]}"
    return Transcript(parts, trouble and f"it {trouble}")


def _wait_for_quiet(child: Child, printed: bytearray, start: int, seconds: float) -> str:
    """Wait until the program ends, or neither prints nor works. Return its trouble, if any."""
    deadline, before, quiet = time.monotonic() + seconds, None, 0
    # A program that has not replied yet may be pausing for effect, so it is given longer.
    while quiet < (10 if printed[start:].strip() else 75) and child.running():
        if len(printed) >= MOST_OUTPUT:
            return TOO_MUCH
        now = len(printed), child.work_done()
        before, quiet = now, quiet + 1 if now == before and now[1] is not None else 0
        if not quiet and time.monotonic() > deadline:
            return TOO_LONG.format(seconds)
    return ""


def _score_action(script: str, seconds: float) -> Result:
    """In a process of its own, so that one candidate's file can do nothing to the next one's."""
    printed, _, code, trouble = _run_python(
        ["-m", __name__, script, str(seconds)], 30 + 10 * seconds
    )
    try:
        status, message, panels, steps = json.loads(printed.splitlines()[-1])
    except (IndexError, ValueError):
        trouble = trouble or f"ended Python, with status {code}."
        return Result(EXERCISE_B, "failed", f"It {trouble}", stuck=STUCK)
    panels = tuple(Exhibit(title, readable(text)) for title, text in panels)
    result = Result(EXERCISE_B, status, readable(message), panels, tuple(map(tuple, steps)))
    return result or replace(result, stuck=STUCK)


def _check_action(script: str) -> Result:
    """The file's own trials may fail, loop or wait for input, once the function is defined."""
    names = vars(sys.modules.setdefault("candidate", ModuleType("candidate")))
    names["__file__"] = script
    problem = f"{EXERCISE_B} should be a function at the top level of the file, not indented."

    def load() -> None:
        exec(compile(Path(script).read_bytes(), script, "exec"), names)

    try:
        guard.guarded(load, guard.SECONDS)
    except SyntaxError as error:
        problem = f"The file has a SyntaxError at line {error.lineno}: {error.msg}."
    except guard.FAULTS as error:
        problem = explain(error, load, who="The file")
    if EXERCISE_B not in names:
        return Result(EXERCISE_B, "failed", problem)
    return check(EXERCISE_B, names[EXERCISE_B])


if __name__ == "__main__":
    sys.path.insert(0, os.path.dirname(sys.argv[1]))
    guard.SECONDS = float(sys.argv[2])
    verdict = _check_action(sys.argv[1])
    shown = [panel[:2] for panel in verdict.panels]
    print("\n" + json.dumps([verdict.status, verdict.message, shown, verdict.steps]))
