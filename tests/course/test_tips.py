"""A tip names the mistake that was made, and no other."""

import answers_01
import answers_05
import answers_09
import pytest

from minelab.course import check


@pytest.mark.parametrize(
    ("name", "answer", "tip"),
    [
        ("count_mines", lambda cell, mines: len(answers_01.square(cell) & mines), "own neighbour"),
        ("read_clue", answers_05.forgets_flags, "lowers the count"),
        ("read_clue", answers_05.flags_among_the_cells, "not among a clue's cells"),
        ("keep_deducing", answers_05.WRONG["keep_deducing"][2], "overlap rule proves more"),
        ("keep_deducing", answers_05.WRONG["keep_deducing"][3], "until a round proves nothing"),
        ("leads_to_clash", lambda *args: answers_05.clashes(*args, count=3), "appears only later"),
        ("convolve_tallies", answers_09.WRONG["convolve_tallies"][0], "Add each to what is"),
        ("convolve_tallies", answers_09.WRONG["convolve_tallies"][1], "layouts multiply"),
        ("one_clue_step", answers_09.WRONG["one_clue_step"][1], "add its whole count"),
        ("sweep_step", answers_09.WRONG["sweep_step"][1], "adds its whole count"),
    ],
)
def test_the_tip_fits(name, answer, tip):
    result = check(name, answer)
    assert result.status == "failed" and tip in result.message
