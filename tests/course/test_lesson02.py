"""Lesson 02: what its checks do beyond the tips in answers_02.py."""

from answers_02 import bare_except_game, prompting_game

from minelab.course import check
from minelab.course.checker.answers import lenient


def test_a_bare_except_does_not_turn_the_end_of_the_script_into_an_endless_loop():
    result = check("game_to_win", bare_except_game)
    assert "asks again, with no lines left" in str(result) and "running" not in result.message


def test_the_first_edition_asked_for_no_first_board_and_no_complaint():
    def bare(*args):
        prompting_game(*args, first_board=False, again="Move? ")

    assert check("game_to_win", bare).status == "failed"
    with lenient():  # as when it is marked
        assert check("game_to_win", bare)
    live_page = {"read_move": print, "prompting_game": prompting_game}
    assert check("game_to_win", type(bare)(bare.__code__, live_page))
