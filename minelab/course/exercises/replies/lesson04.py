"""The answers to the predictions of lesson 04."""

from minelab.course.pictures import picture, side_by_side
from minelab.course.predictions import Reply


def callbacks_in_a_loop() -> Reply:
    return Reply(
        answer="column 2",
        why="There are three functions, but only one variable called `col`. A function looks its "
        "variables up when it runs, and not when it is defined. By then the loop is over and "
        "`col` is 2. On a Minesweeper board, every button would open the bottom right cell.",
    )


def moved_mine() -> Reply:
    return Reply(
        answer="On the left",
        why="The mine starts on the left, in the middle or on the right, and the last of those is "
        "moved to the left. So the left cell has it in two deals out of three, which is not "
        "fair.",
        then=side_by_side(
            [
                picture("???", "Dealt on the left", mines=[(0, 0)]),
                picture("???", "Dealt in the middle", mines=[(0, 1)]),
                picture("???", "Dealt on the right, and moved", mines=[(0, 0)]),
            ]
        ),
    )
