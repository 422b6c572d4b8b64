"""The answers to the predictions of lesson 06."""

from minelab.course.pictures import picture, side_by_side
from minelab.course.predictions import Reply


def two_clues() -> Reply:
    return Reply(
        answer="1 in 3",
        why="It is neither figure, and it is not their average, 3 in 8. Clues cannot be judged "
        "one at a time and then blended. We need a method that uses all of them at once.",
    )


def news() -> Reply:
    return Reply(
        answer="It falls to 0",
        why="The news crosses out the four layouts that have a mine at the top right. These two "
        "are left, and neither has a mine at the top left.",
        then=side_by_side(
            picture("????/?12?", mines=[(0, col), (1, 3)], ring=[(0, 0)]) for col in (1, 2)
        ),
    )


def three_doors() -> Reply:
    return Reply(
        answer="2 in 3",
        why="So you should switch doors. Two doors are left, but they are not equally likely. "
        "Most people find that hard to believe, so do not take it on trust: count it for "
        "yourself below.",
    )
