"""The answers to the predictions of lesson 12."""

from minelab.course.pictures import picture, side_by_side
from minelab.course.predictions import Reply


def best_click() -> Reply:
    return Reply(
        answer=[(0, 0), (1, 0)],
        why="The two riskiest cells are the best. Each of them wins 1 game in 4, and no cell at "
        "40% wins more than 1 in 5. The rest of the lesson shows why.",
    )


def row_of_three() -> Reply:
    return Reply(
        answer="An end",
        why="An end survives two games, and shows a different number in each. You then know where "
        "the mine is, so you win both. The middle also survives two, but shows 1 in both. You "
        "have to guess again, and win only one of them.",
        then=side_by_side(
            [
                picture("1??", "An end shows 1: solved.", mines=[(0, 1)]),
                picture("0??", "An end shows 0: solved.", mines=[(0, 2)]),
                picture("?1?", "The middle shows 1: guess again."),
            ]
        ),
    )
