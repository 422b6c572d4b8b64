"""The answers to the predictions of lesson 13."""

from minelab.course.exercises.lesson13 import FIRST, prove
from minelab.course.pictures import picture, side_by_side
from minelab.course.predictions import Reply
from minelab.position import Position
from minelab.solver.brute import all_layouts


def other_layout() -> Reply:
    return Reply(
        answer="No",
        why="That is the other layout that fits. It shows the same clues all the way, so the "
        "player reaches the same ending, and faces the same guess. A repair has to change "
        "something that the player can see.",
    )


def last_column() -> Reply:
    return Reply(
        answer="5 of 6",
        why="Each unfair deal has one mine beside the clues, and one in the last column. The nudge "
        "moves the first of these to the only empty cell that no clue touches, which is in the "
        "last column too. So all four join the one deal that began that way.",
    )


def fair_dealer() -> Reply:
    opening = Position.parse("01??/13??/????", mines=3)
    return Reply(
        answer="It is a mine",
        why="The two layouts that leave it empty would force a guess later, so a fair dealer "
        "never hands them out.",
        then=side_by_side(
            picture(
                opening,
                "Fair" if prove(3, 4, one, FIRST).status == "won" else "Needs a guess",
                mines=one,
                ring=[(0, 2)],
            )
            for one in all_layouts(opening)
        ),
    )
