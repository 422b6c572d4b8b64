"""The course's exercises: checks, hints and solutions, and the pictures that lessons share."""

from minelab.course.checker.checking import check
from minelab.course.hints import hint, show_source, solution
from minelab.course.marking.progress import progress
from minelab.course.pictures import picture, side_by_side, stepper

__all__ = [
    "check",
    "hint",
    "picture",
    "progress",
    "show_source",
    "side_by_side",
    "solution",
    "stepper",
]
