"""Hold a learner's function against an exercise."""

import copy
import dis
import inspect
import json
import os
import traceback
from collections.abc import Callable
from typing import Any

from minelab.course.checker import guard
from minelab.course.checker.answers import Wrong
from minelab.course.checker.feedback import Result, board_of, failure
from minelab.course.checker.registry import Case, Exercise, find
from minelab.course.checker.scorecard import score
from minelab.errors import MinelabError

RESULTS_FILE = "MINELAB_RESULTS"  # `minelab check` names a file in this variable, to collect marks


def check(name: str, function: Callable[..., Any]) -> Result:
    """Try your function on many boards, and show the smallest one on which it goes wrong."""
    try:
        result = _check(find(name), function)
    except MinelabError as error:
        return Result(str(name), "failed", str(error))
    record(result)
    return result


def record(result: Result) -> None:
    if path := os.environ.get(RESULTS_FILE):
        with open(path, "a", encoding="utf-8") as file:
            print(json.dumps([result.name, result.status]), file=file)


def _check(exercise: Exercise, function: Callable[..., Any]) -> Result:
    name = exercise.name
    if not callable(function):
        advice = f'Pass the function itself, without calling it: check("{name}", {name}).'
        return Result(name, "failed", advice)
    untouched = Result(name, "not attempted", "Replace the ... with your code, and run it again.")
    if _is_stub(function):
        return untouched
    cases = sorted(exercise.cases(), key=_size)
    if any(case.step for case in cases):
        try:
            return score(name, cases, lambda case: _try(exercise, function, case))
        except NotImplementedError:
            return untouched
    for case in cases:
        try:
            if (result := _try(exercise, function, case)) is not None:
                return result
        except NotImplementedError:
            return untouched
    return Result(name, "passed", f"Right in all {len(cases)} cases." if cases[1:] else "Right.")


def _try(exercise: Exercise, function: Callable[..., Any], case: Case) -> Result | None:
    """What went wrong in one case, if anything did."""
    if exercise.trial:
        outcome: Result | None = exercise.trial(function, case)
        return outcome

    def answer(candidate: Callable[..., Any]) -> Any:
        args = copy.deepcopy(case.args)
        value = exercise.observe(candidate, *args)
        if value is None and candidate is function and right is not None:
            raise Wrong(
                "Your function printed something but returned nothing. It needs a return."
                if guard.printed()
                else "Your function returned None. Is a return missing?"
            )
        value = None if value is None else exercise.tidy(value)
        for index, (now, before) in enumerate(zip(args, case.args, strict=True)):
            if index not in exercise.may_change and _changed(now, before):
                given = list(inspect.signature(exercise.solution).parameters)[index : index + 1]
                raise Wrong(
                    f"Your function changed the {' '.join(given) or 'input'} that it was given. "
                    "Work on a copy."
                )
        return value

    right = guard.guarded(lambda: answer(exercise.solution), seconds=None)
    yours = []

    def attempt() -> None:
        yours.append(answer(function))
        if exercise.judge:
            exercise.judge(yours[0], case)
        elif yours[0] != right:
            raise Wrong("Your answer differs from the right one.")

    output = guard.Printed()
    try:
        guard.guarded(attempt, guard.SECONDS, output=output)
    except NotImplementedError:
        raise
    except guard.FAULTS as error:
        message = explain(error, function)
        return failure(exercise, case, message, right, *yours, printed=output.getvalue())
    return None


def _changed(now: Any, before: Any) -> bool:
    if isinstance(before, list | dict | set | tuple):
        return bool(now != before)
    return getattr(now, "moves", None) != getattr(before, "moves", None)  # a game


def explain(error: BaseException, function: Callable[..., Any]) -> str:
    """One of `guard.FAULTS`, in plain words."""
    if isinstance(error, Wrong):
        return str(error)
    if isinstance(error, guard.Stop):
        return (
            f"Your function {error}, so it was stopped. "
            "Look for a loop that never ends, or for work that is done again and again."
        )
    if isinstance(error, SystemExit):
        return (
            "Your function called exit() or quit(), which ends all of Python (SystemExit). "
            "To leave only the function, use return."
        )
    if isinstance(error, RecursionError):
        return "Your function called itself too many times (RecursionError). What makes it stop?"
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    lines = [at.line for at in traceback.extract_tb(error.__traceback__) if at.filename == file]
    where = f" It happened at: {lines[-1]}" if lines and lines[-1] else ""
    said = traceback.format_exception_only(error)[0].strip()[:300].rstrip(".")
    if isinstance(error, NameError):
        said += ". Check the spelling, and that you have run the cells above"
    return f"Your function raised {said}.{where}"


def _is_stub(function: Callable[..., Any]) -> bool:
    """Is the body only a docstring, `...` or `pass`? All of them compile to `return None`."""
    return inspect.isfunction(function) and all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE")
        or (step.opname in ("LOAD_CONST", "RETURN_CONST") and step.argval is None)
        for step in dis.get_instructions(function)
    )


def _size(case: Case) -> int:
    looks = board_of(case)
    return len(looks) * len(looks[0]) if looks else 0
