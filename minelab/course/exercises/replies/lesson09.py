"""The answers to the predictions of lesson 09."""

from minelab.course.predictions import Reply


def three_copies() -> Reply:
    return Reply(
        answer="8",
        why="No clue sees cells of two copies, so any layout of one goes with any of the others: "
        "2 × 2 × 2. Forty copies would have over a trillion layouts, though each copy is easy "
        "alone.",
    )


def two_beginnings() -> Reply:
    return Reply(
        answer="Neither",
        why="In both, each of the first three columns holds one mine, so every clue needs the "
        "same from the cells that are left. Whatever finishes A also finishes B. Backtracking "
        "does not notice that, and explores the same future twice.",
    )
