"""The answers to the predictions of lesson 00."""

from minelab.course.pictures import picture, side_by_side
from minelab.course.predictions import Reply
from minelab.position import Position
from minelab.solver.brute import all_layouts


def small_board() -> Reply:
    small = Position.parse("????/?12?")
    return Reply(
        answer=[(0, 0), (1, 0)],
        why="The two cells on the left are the safest. There are just six ways to place mines so "
        "that both clues are right, and here they are. Each cell on the left is a mine in "
        "only one of them.",
        then=side_by_side(
            picture(small, mines=layout) for layout in sorted(all_layouts(small), key=sorted)
        ),
    )


def seven_cells() -> Reply:
    return Reply(
        answer="2 in 3",
        why="One mine between the 1s satisfies both of them. That leaves a mine to spare, and two "
        "places to put it. A mine on the far side of each 1 uses up both, so it gives only "
        "one layout.",
        then=side_by_side(
            picture("?1?1???", mines=[(0, a), (0, b)]) for a, b in [(2, 5), (2, 6), (0, 4)]
        ),
    )
