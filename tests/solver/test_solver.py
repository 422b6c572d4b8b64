import copy
from fractions import Fraction

import pytest
from boards import positions, stored
from hypothesis import given, settings

import minelab
from minelab import ImpossiblePosition, MinelabError, Position, probabilities
from minelab.solver.brute import all_layouts, brute_force
from minelab.solver.logic import proved_cells


def solved(text, mines=None):
    return probabilities(Position.parse(text, mines=mines))


@settings(max_examples=600)
@given(positions(spoil=True))
def test_the_sweep_equals_brute_force(position):
    if layouts := all_layouts(position):
        assert probabilities(position) == brute_force(position)
        assert probabilities(position).layouts == len(layouts)
    else:
        for solver in (probabilities, brute_force):
            with pytest.raises(ImpossiblePosition):
                solver(position)


@settings(max_examples=200)
@given(positions())
def test_logic_proves_only_what_is_true(position):
    chances = brute_force(position.without_total())
    assert all(chances[cell] == mine for cell, mine in proved_cells(position).items())


def test_logic_uses_overlapping_clues():
    assert proved_cells(Position.parse("?????/?121?")) == solved("?????/?121?")


@pytest.mark.parametrize("name", ["played", "hard"])
def test_the_stored_positions_come_out_right(name):
    for line, position in stored(name):
        chances = probabilities(position)
        values = list(chances.values())
        assert list(chances) == position.unknown
        assert (values.count(0), values.count(1)) == (line["safe"], line["certain"]), line["name"]
        for row, col, chance in line["probes"]:
            assert chances[row, col] == pytest.approx(chance, abs=1e-12), line["name"]


def test_the_minesweepr_example():
    rows = [row.ljust(10, "?") for row in ["001", "002", "003", "002", "112", *[""] * 5]]
    chances = solved("/".join(rows), 10)
    expected = dict.fromkeys(chances, Fraction(6, 77)) | {(5, 1): Fraction(71, 77)}
    expected |= dict.fromkeys([(1, 3), (2, 3), (3, 3)], 1)
    expected |= dict.fromkeys([(0, 3), (4, 3), (5, 2)], 0)
    assert chances == expected


def test_the_zomis_example():
    chances = solved("????/?13?/????/????", 6)
    assert chances.layouts == 66
    assert {chances[3, col] for col in range(4)} == {Fraction(45, 66)}


def test_huge_counts_stay_exact():
    chances = solved("/".join(["1" + "?" * 99, *["?" * 100] * 99]), 2000)
    assert {chances.pop(cell) for cell in [(0, 1), (1, 0), (1, 1)]} == {Fraction(1, 3)}
    assert set(chances.values()) == {Fraction(1999, 9996)}


def test_the_total_matters():
    third = Fraction(1, 3)
    assert list(solved("?1?1???", 1).values()) == [0, 1, 0, 0, 0]
    assert list(solved("?1?1???", 2).values()) == [third, 2 * third, third, third, third]
    assert set(solved("?1?1???").values()) == {Fraction(1, 2)}
    with pytest.raises(ImpossiblePosition):
        solved("?1?1???", 5)


def test_a_chain_of_deductions_may_be_as_long_as_the_board():
    chances = solved("1?" * 2000)
    assert list(chances.values()) == [1, 0] * 1000


def test_chances_print_as_a_grid():
    assert repr(solved("?1F/???")) == "  0 [1] [F]\n  0   0   0"
    assert repr(solved("1?/??")) == "[1] 1/3\n1/3 1/3"


def test_the_solver_asks_for_a_position():
    with pytest.raises(MinelabError, match="game.position"):
        probabilities(minelab.Game(2, 2, 1))


@pytest.mark.parametrize(
    ("board", "action"),
    [
        ([[0, -1], [-1, -1]], [0, 0, 1]),
        ([[1, -1]], [1, 0, 1]),
        ([[-1, -1]], [0, 0, 0]),
        ([[1, -2]], [2, -1, -1]),
        ([[-1, 0, 1, -1]], [1, 0, 3]),  # a mine comes before an earlier safe cell
        ([[-2, 1, -1, -1]], [0, 0, 2]),
        ([[2, -1, -1], [-1, -1, -1]], [0, 0, 2]),  # 1/2 beats 2/3
    ],
)
def test_the_next_action(board, action):
    before = copy.deepcopy(board)
    assert minelab.nextMinesweeperAction(board) == minelab.next_minesweeper_action(board) == action
    assert board == before


def test_the_next_action_refuses_an_inconsistent_board_even_with_no_unknown_cell():
    with pytest.raises(ImpossiblePosition):
        minelab.next_minesweeper_action([[1, 0]])
