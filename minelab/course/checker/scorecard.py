"""Marks for an exercise that is built in steps, so that a part of it earns credit."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from minelab.course.checker.feedback import Result
from minelab.course.checker.registry import Case


def score(name: str, cases: Iterable[Case], trial: Callable[[Case], Result | None]) -> Result:
    """Mark each step, and explain the first failure. `trial` returns a failure or None."""
    cases = list(cases)
    steps = sorted({case.step for case in cases})
    marks = dict.fromkeys(steps, "not attempted")
    failures = []
    for step in steps:
        results = (trial(case) for case in cases if case.step == step)
        failure = next((result for result in results if result is not None), None)
        marks[step] = "passed" if failure is None else "failed"
        if failure is not None:
            failures.append(replace(failure, message=f"Step {step}: {failure.message}"))
            if step == steps[0]:  # Every other step stands on this one.
                break
    tally = f"{list(marks.values()).count('passed')} of {len(steps)} steps."
    first = failures[0] if failures else Result(name, "passed", "")
    message = f"{tally} {first.message}".strip()
    return replace(first, name=name, message=message, steps=tuple(marks.items()))
