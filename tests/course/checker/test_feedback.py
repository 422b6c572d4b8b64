"""What a failed check shows, and that its boards keep to what the lesson promised."""

import pytest

from minelab.course import check
from minelab.course.checker.registry import find


def test_a_given_dictionary_is_shown_in_the_order_that_caused_the_slip():
    result = check("safest_first", lambda chances: min(chances, key=chances.get))
    assert result.panels[0].text == "chances = {(0, 1): 1/2, (0, 0): 1/2}"


def test_a_long_argument_is_cut_between_its_items():
    result = check("narrow_order", lambda clues: sorted({c for one in clues for c in one.cells}))
    given = result.panels[0].text
    assert given.count("Clue(") == 3
    assert given.endswith("), ... and 8 more]")


@pytest.mark.parametrize("name", ["decide_move", "nextMinesweeperAction", "action_given_total"])
def test_the_interview_boards_are_at_most_four_by_four(name):
    boards = [case.args[0] for case in find(name).cases()]
    assert max(max(len(board), len(board[0])) for board in boards) == 4
