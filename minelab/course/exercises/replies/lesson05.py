"""The answers to the predictions of lesson 05."""

from minelab.course.pictures import picture, side_by_side
from minelab.course.predictions import Reply


def overlap() -> Reply:
    return Reply(
        answer=[(0, 3)],
        why="The 2 sees three cells, and shares two of them with the 1. The 1 allows at most one "
        "mine in those two. So the 2 has to find its other mine elsewhere, and only one cell "
        "is left.",
        then=side_by_side(
            picture("?????/?121?", caption, clues=[(1, 1), (1, 2)], ring=cells)
            for caption, cells in [
                ("Only the 1 sees", [(0, 0), (1, 0)]),
                ("Both see", [(0, 1), (0, 2)]),
                ("Only the 2 sees", [(0, 3)]),
            ]
        ),
    )


def supposing() -> Reply:
    return Reply(
        answer=[(1, 3)],
        why="Suppose that it were a mine. The right-hand 1 would clear both cells in column 2. "
        "The 2 would then need mines on both (1, 0) and (1, 1), which is one too many for the "
        "left-hand 1.",
    )
