from fractions import Fraction

from minelab import Position, probabilities
from minelab.solver import next_action, safest_cell


def safest(text, mines=None):
    position = Position.parse(text, mines=mines)
    return safest_cell(position, probabilities(position))


def test_the_next_action_takes_the_first_of_equal_cells_in_whatever_order_they_come():
    cells = [(1, 0), (0, 2), (0, 1), (1, 1)]
    assert next_action(dict.fromkeys(cells, Fraction(1, 3))) == [0, 0, 1]
    assert next_action(dict.fromkeys(cells, Fraction(1))) == [1, 0, 1]


def test_of_equal_guesses_the_safest_has_the_fewest_undecided_neighbours():
    assert safest("1???/????", 3) == (1, 0)  # (0, 1) and (1, 1) have four, and it has two


def test_proved_neighbours_do_not_count_against_a_guess():
    assert safest("????1") == (0, 0)
    assert safest("1????") == (0, 2)


def test_of_cells_that_are_equal_in_every_way_the_safest_is_the_first():
    assert safest("???/???/???", 2) == (0, 0)
    assert safest("?0?") == (0, 0)
