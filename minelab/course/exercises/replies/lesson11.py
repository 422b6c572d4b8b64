"""The answers to the predictions of lesson 11."""

from minelab.course.predictions import Reply


def batches() -> Reply:
    return Reply(
        answer="7",
        why="The best batch has 18 wins and the worst has 11, so they are 7 apart. Luck alone did "
        "that. A lead of 3 over your friend says very little about whose bot is better.",
    )


def first_click() -> Reply:
    return Reply(
        answer="A corner",
        why="A corner has only three neighbours, so it is the likeliest cell to show a 0, and a 0 "
        "opens more cells at no risk. Run the next block to measure it.",
    )
