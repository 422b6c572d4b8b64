"""A tip names the mistake that was made, and no other."""

import answers_01
import answers_05
import answers_06
import answers_07
import answers_08
import answers_09
import answers_10
import answers_11
import answers_12
import answers_13
import pytest

from minelab.course import check

WRONG = answers_06.WRONG | answers_07.WRONG | answers_08.WRONG | answers_12.WRONG | answers_13.WRONG
BY_NUMBER = [
    ("double_layouts", 0, "just as it is"),
    ("double_layouts", 1, "keeps its old mines"),
    ("every_layout", 0, "set(), is missing"),
    ("mine_shares", 1, "Fraction(a / b)"),
    ("mine_shares", 2, "never a mine"),
    ("car_chance", 0, "He showed a goat"),
    ("car_chance", 1, "not by all six"),
    ("decode_board", 0, "still a clue"),
    ("decode_board", 1, "hold -1, and no others"),
    ("keep_total", 2, "filter object"),
    ("tally_by_mines", 0, "Each of your counts is 1"),
    ("tally_by_mines", 1, "no mines is still a layout"),
    ("weighted_chances", 0, "count each layout once"),
    ("weighted_chances", 1, "negative number"),
    ("bayes_rule", 0, "Those are the weights"),
    ("bayes_rule", 1, "left out the priors"),
    ("bayes_rule", 2, "different orders"),
    ("free_cell_chance", 4, "They share it"),
    ("split_by_number", 0, "Leave out the layouts with a mine on the cell"),
    ("split_by_number", 1, "at a corner"),
    ("split_by_number", 2, "kept only one layout"),
    ("split_by_number", 3, "is empty"),
    ("split_by_number", 4, "its column is too"),
    ("stubborn_wins", 0, "One layout is left"),
    ("most_wins", 0, "adds up the wins"),
    ("most_wins", 1, "a riskier cell"),
    ("most_wins", 2, "not yet winning"),
    ("most_wins", 3, "take the largest"),
    ("most_wins", 4, "order of `cells`"),
    ("is_trap", 0, "share the lowest risk"),
    ("is_trap", 2, "has both"),
    ("another_trap", 5, "keep playing"),
    ("another_trap", 6, "another size"),
    ("needs_guess", 0, "True means"),
    ("needs_guess", 1, "Proof runs out"),
    ("needs_guess", 3, "begin at `first`"),
    ("needs_guess", 4, "ask again"),
    ("move_one_mine", 1, "onto another"),
    ("keep_fair", 0, "needs a guess"),
    ("keep_fair", 1, "mine on the first click"),
    ("fair_chances", 0, "over all the layouts"),
    ("fair_chances", 1, "number of fair layouts"),
]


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
        *((name, WRONG[name][number], tip) for name, number, tip in BY_NUMBER),
    ],
)
def test_the_tip_fits(name, answer, tip):
    result = check(name, answer)
    assert result.status == "failed" and tip in result.message
