"""The answers to the predictions of lesson 02."""

from minelab.course.boards import CROWDED_MINES
from minelab.course.pictures import picture
from minelab.course.predictions import Reply


def typed_move() -> Reply:
    return Reply(
        answer=[(1, 3)],
        why="The player means the second row and the fourth column. Subtract 1 from each number "
        "to get `(1, 3)`. We will do that once, as the text comes in, and count from 0 "
        "everywhere else.",
    )


def counting_moves() -> Reply:
    return Reply(
        answer="No, it can come too early",
        why="A player can type `2,3` twice. That is two safe moves, but the corner is still "
        "unknown. Count the cells that are open, and not the moves.",
        then=picture("????/??8?/????/????", mines=CROWDED_MINES, ring=[(0, 0)]),
    )
