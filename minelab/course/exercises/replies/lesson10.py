"""The answers to the predictions of lesson 10."""

from minelab.course.predictions import Reply


def half_the_error() -> Reply:
    return Reply(
        answer="400",
        why="Twice the voters is not enough. Each halving of the error takes four times the "
        "sample, as your polls will now show.",
    )


def suspects_caught() -> Reply:
    return Reply(
        answer="1",
        why="Three faulty solvers get all 300 positions exactly right. Passing a test is not the "
        "same as being correct.",
    )
