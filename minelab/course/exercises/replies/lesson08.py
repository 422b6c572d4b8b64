"""The answers to the predictions of lesson 08."""

from minelab.course.pictures import picture, side_by_side
from minelab.course.predictions import Reply


def rising_total() -> Reply:
    return Reply(
        answer="It falls",
        why="It falls all the way from 1 to 0. A single mine has to serve both clues, so it lies "
        "between them. Four mines fit only if each clue has a mine of its own.",
        then=side_by_side(
            picture("?1?1???", f"A total of {len(cols)}", mines=[(0, col) for col in cols])
            for cols in ([2], [0, 4, 5, 6])
        ),
    )


def two_layouts() -> Reply:
    return Reply(
        answer="B",
        why="It is whole layouts that are equally likely. A leaves three mines for the bottom "
        "row, which can be placed in 4 ways. B leaves two, which can be placed in these 6 "
        "ways.",
        then=side_by_side(
            picture("????", mines=[(0, a), (0, b)]) for b in range(4) for a in range(b)
        ),
    )


def medical_test() -> Reply:
    return Reply(
        answer="About 8%",
        why="The test is seldom wrong about a healthy person. But there are so many healthy "
        "people that its mistakes far outnumber the people who are ill.",
    )
