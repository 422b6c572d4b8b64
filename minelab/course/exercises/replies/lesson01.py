"""The answers to the predictions of lesson 01."""

from minelab.course.pictures import picture
from minelab.course.predictions import Reply


def ringed_clue() -> Reply:
    return Reply(
        answer="1",
        why="Only the mine above it touches it. The board does not wrap around, so the mine at "
        "the far end of its row does not count. Here are all four clues.",
        then=picture("?21/12?", mines=[(0, 0), (1, 2)]),
    )


def shared_dictionary() -> Reply:
    return Reply(
        answer="{(2, 3): 1}",
        why="A function gets the very dictionary that you pass to it, and not a copy. Inside "
        "`store`, `opened` is just another name for `seen`. That is how a move can change the "
        "game.",
    )
