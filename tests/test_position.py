import copy
import pickle
from fractions import Fraction

import numpy as np
import pytest
from boards import positions
from hypothesis import given

from minelab import MinelabError, Position, next_minesweeper_action
from minelab.words import percent


def test_lists_tuples_and_arrays_give_the_same_hashable_position():
    rows = [[1, -1, -2], [0, 2, 8]]
    forms = [rows, tuple(map(tuple, rows)), np.array(rows), list(np.array(rows, dtype=np.int8))]
    assert {Position(form, 3) for form in forms} == {Position.parse("1?F/028", mines=3)}
    assert {type(value) for form in forms for value in Position(form).grid[0]} == {int}
    assert (Position(rows).rows, Position(rows).cols) == (2, 3)


def test_a_position_never_changes():
    rows = [[1, -1]]
    position = Position(rows)
    rows[0][0] = 5
    with pytest.raises(AttributeError):
        position.mines = 1
    assert position.with_cells({(0, 1): -2}).grid == ((1, -2),)
    assert position.grid == ((1, -1),)
    assert pickle.loads(pickle.dumps(position)) == copy.deepcopy(position) == position


@given(positions())
def test_text_reads_back_with_its_total(position):
    assert Position.parse(str(position)) == position
    assert eval(repr(position)) == position


def test_without_flags_keeps_the_total():
    assert Position.parse("F1?", mines=1).without_flags() == Position.parse("?1?", mines=1)


@pytest.mark.parametrize(
    ("grid", "mines", "message"),
    [
        ([], None, "empty"),
        ([[]], None, "empty"),
        ([[1, -1], [-1]], None, "Row 1 has length 1"),
        ([[1, -1], [-1, 9]], None, r"\(1, 1\) is 9"),
        ([[-3]], None, r"\(0, 0\) is -3"),
        ([[0, 1.0]], None, r"\(0, 1\) must be a whole number"),
        ([[0, True]], None, r"\(0, 1\) must be a whole number"),
        ([[0, [1]]], None, r"\(0, 1\) must be a whole number"),
        ([[10**5000]], None, "huge"),
        ([1, -1], None, "list of rows"),
        (None, None, "list of rows"),
        ("1?", None, "Position.parse"),
        ([[-1, -1]], 3, "Too many mines"),
        ([[-1, -1]], -1, "0 or more"),
        ([[-1] * 257] * 256, None, "65,536"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_grid_is_refused_with_its_place(grid, mines, message):
    with pytest.raises(MinelabError, match=message):
        Position(grid, mines)


def test_a_negative_index_does_not_wrap():
    with pytest.raises(MinelabError, match="off the board"):
        Position.parse("1?")[0, -1]


def test_only_proof_is_labelled_as_certain():
    tiny = Fraction(1, 10**400)
    chances = [0, tiny, Fraction(1, 1000), Fraction(1, 3), Fraction(999, 1000), 1 - tiny, 1]
    assert list(map(percent, chances)) == ["0%", "<1%", "<1%", "33%", ">99%", ">99%", "100%"]


@pytest.mark.parametrize("slip", [lambda position: (0, 1) in position, list, sorted])
def test_a_position_used_as_a_list_points_to_its_lists(slip):
    with pytest.raises(MinelabError, match=r"position\.unknown.*position\.grid"):
        slip(Position.parse("1?"))


@pytest.mark.parametrize("wants_rows", [Position, next_minesweeper_action])
def test_a_position_given_for_rows_points_to_its_grid(wants_rows):
    with pytest.raises(MinelabError, match=r"not a Position\. Pass position\.grid"):
        wants_rows(Position.parse("1?"))
