"""The answers to the predictions of lesson 07."""

from minelab.course.predictions import Reply


def order_of_rules() -> Reply:
    return Reply(
        answer=[(0, 3)],
        why="The action is `[1, 0, 3]`. The left cell is safe, and it comes first, but rule 2 is "
        "tried before rule 3. A player might well open the safe cell, but the specification "
        "decides.",
    )


def adding_floats() -> Reply:
    return Reply(
        answer="It is less",
        why="It is 0.49999999999999994, because floats round a little at each step. This cell "
        "would beat an earlier one at 0.5, and the move would be wrong. Rounding the result "
        "is no cure, since that can make a tie of chances that differ. So we compare "
        "Fractions.",
    )
