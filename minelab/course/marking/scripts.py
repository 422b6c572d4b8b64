"""A candidate's scorecard, for a function, a Python file or a program in any language."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from minelab.course.checker import guard
from minelab.course.checker.checking import check, explain
from minelab.course.checker.console_steps import Transcript, judge, scenarios
from minelab.course.checker.feedback import Panel, Result, readable
from minelab.course.checker.registry import Case
from minelab.course.checker.scorecard import score
from minelab.course.marking.transcripts import ENDLESS, run_function, run_program, run_script
from minelab.errors import MinelabError, quote

EXERCISE_B = "nextMinesweeperAction"
NEVER_CALLED = "Nothing calls your function: add the line console_game() at the end."
STUCK = "Lesson 14 has the steps, hints and a solution."


def try_function(function: Callable[[], Any], case: Case) -> Result | None:
    """Play one scenario on a function that uses `input` and `print`."""
    return judge(partial(run_function, function), case)


def check_command(command: str, *, seconds: float = 5) -> Result:
    """Score the console game that a command starts. It has `seconds` for each reply."""
    try:
        words = [word.strip('"') for word in shlex.split(command, posix=os.name != "nt")]
    except ValueError:
        raise MinelabError(f"The command {quote(command)} has an unclosed quote.") from None
    if not (program := words and shutil.which(words[0])):
        raise MinelabError(f"{quote(command)} does not start with a program that can be found.")
    try:
        return _score_game(command, partial(run_program, [program, *words[1:]], seconds))
    except OSError as error:
        raise MinelabError(f"{quote(command)} cannot be run: {error.strerror}.") from None


def check_script(path: str | Path, *, seconds: float = 5) -> Result:
    """Score a Python file's console game, its `nextMinesweeperAction`, or both if it has both."""
    if not os.path.isfile(path):
        raise MinelabError(f"There is no file {readable(str(path))}. Check the name and folder.")
    script, source = os.path.abspath(path), Path(path).read_bytes()
    game = _score_game(str(path), partial(run_script, script, seconds))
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
    result = score(readable(name), scenarios(), partial(judge, play))
    return result or replace(result, stuck=STUCK)


def _score_action(script: str, seconds: float) -> Result:
    """In a process of its own, so that one candidate's file can do nothing to the next one's."""
    command = [sys.executable, "-B", "-P", "-m", __name__, script, str(seconds)]
    failed = partial(Result, EXERCISE_B, "failed", stuck=STUCK)
    try:
        done = subprocess.run(command, input=b"", capture_output=True, timeout=30 + 10 * seconds)
        status, message, panels, steps = json.loads(done.stdout.splitlines()[-1])
    except subprocess.TimeoutExpired as late:
        return failed(f"It was still running after {late.timeout:g} seconds, {ENDLESS}")
    except (IndexError, ValueError):
        return failed(f"It ended Python, with status {done.returncode}.")
    panels = tuple(Panel(title, readable(text)) for title, text in panels)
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
