"""A tip names the mistake that was made, and no other."""

import answers_01
import answers_05
import answers_06
import answers_09
import answers_10
import answers_11
import pytest

from minelab.course import check


@pytest.mark.parametrize(
    ("name", "answer", "tip"),
    [
        ("count_mines", lambda cell, mines: len(answers_01.square(cell) & mines), "own neighbour"),
        ("count_mines", answers_01.count_on_a_small_board, "Do not assume a size"),
        ("neighbours", answers_01.neighbours_one_too_far, "the last row is rows - 1"),
        ("neighbours", answers_01.WRONG["neighbours"][1], "own neighbour"),
        ("read_clue", answers_05.forgets_flags, "lowers the count"),
        ("read_clue", answers_05.flags_among_the_cells, "not among a clue's cells"),
        ("keep_deducing", answers_05.WRONG["keep_deducing"][2], "overlap rule proves more"),
        ("keep_deducing", answers_05.WRONG["keep_deducing"][3], "until a round proves nothing"),
        ("leads_to_clash", lambda *args: answers_05.clashes(*args, count=3), "appears only later"),
        ("keep_fitting", answers_06.WRONG["keep_fitting"][0], "after the loop over the clues"),
        ("backtrack_layouts", answers_09.never_tests_the_last_cell, "even when no cell is left"),
        ("convolve_tallies", answers_09.WRONG["convolve_tallies"][0], "Add each to what is"),
        ("convolve_tallies", answers_09.WRONG["convolve_tallies"][1], "layouts multiply"),
        ("one_clue_step", answers_09.WRONG["one_clue_step"][1], "add its whole count"),
        ("sweep_step", answers_09.WRONG["sweep_step"][1], "adds its whole count"),
        ("poll_results", answers_10.WRONG["poll_results"][0], "Ask no voter twice"),
        ("poll_results", answers_10.WRONG["poll_results"][2], "divided by the 4 who were asked"),
        ("poll_results", answers_10.WRONG["poll_results"][4], "Draw a new sample"),
        ("estimate_chances", answers_10.WRONG["estimate_chances"][0], "not by all the deals"),
        ("estimate_chances", answers_10.WRONG["estimate_chances"][1], "counts twice"),
        ("disagreements", answers_10.WRONG["disagreements"][0], "Close is not equal"),
        ("disagreements", answers_10.WRONG["disagreements"][1], "leaves a cell out"),
        ("disagreements", answers_10.WRONG["disagreements"][2], "Do not stop at the first"),
        ("disagreements", answers_10.trusts_the_fast_solver, "Compare with `brute_force`"),
        ("disagreements", answers_10.WRONG["disagreements"][4], "You found none"),
        ("disagreements", answers_10.WRONG["disagreements"][5], "You kept them all"),
        ("estimate_chances", answers_10.WRONG["estimate_chances"][2], "clues of `position`"),
        ("sole_wins", answers_11.WRONG["sole_wins"][3], "counts for neither"),
        ("careful_bot", answers_11.WRONG["careful_bot"][3], "the total proves"),
        ("usual_range", answers_11.WRONG["usual_range"][0], "in order first"),
        ("usual_range", answers_11.WRONG["usual_range"][2], "-1 - cut"),
        ("sole_wins", answers_11.WRONG["sole_wins"][0], "counts for neither"),
        ("win_interval", answers_11.WRONG["win_interval"][2], "not percentages"),
        ("paired_gap", answers_11.WRONG["paired_gap"][0], "negative just when"),
    ],
)
def test_the_tip_fits(name, answer, tip):
    result = check(name, answer)
    assert result.status == "failed" and tip in result.message
