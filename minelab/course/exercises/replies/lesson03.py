"""The answers to the predictions of lesson 03."""

from minelab.course.pictures import picture
from minelab.course.predictions import Reply


def after_the_flood() -> Reply:
    return Reply(
        answer=[(0, 3), (1, 3)],
        why="No 0 touches the two cells behind the mines, so the flood never proves them safe.",
        then=picture("02??/02??/0111/0000", mines=[(0, 2), (1, 2)], ring=[(0, 3), (1, 3)]),
    )


def first_flood() -> Reply:
    return Reply(
        answer="It goes round in circles",
        why="The first 0 floods its neighbour, the second 0. That one floods its own neighbours, "
        "starting with the first 0. The two call each other until Python gives up. A flood "
        "must also stop at a cell that is already open.",
        then=picture("00??", mines=[(0, 3)], ring=[(0, 0), (0, 1)]),
    )


def more_mines() -> Reply:
    return Reply(
        answer="It rises, and then falls",
        why="At first, extra mines cut one large opening into several. Later they leave hardly "
        "any zeros at all.",
    )
