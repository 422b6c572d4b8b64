"""Three bots that never think past the next click."""

from minelab.bots.dice import any_of
from minelab.grid import Cell
from minelab.position import Position, check_position
from minelab.solver import probabilities, safest_cell


def random_cell(position: Position) -> list[Cell]:
    """Any unknown cell."""
    return any_of(check_position(position).unknown)


def logic(position: Position) -> list[Cell]:
    """Every cell that is proved safe; failing that, any cell that is not a proved mine."""
    chances = probabilities(position)
    proved = [cell for cell, chance in chances.items() if not chance]
    return proved or any_of([cell for cell, chance in chances.items() if chance != 1])


def safest(position: Position) -> list[Cell]:
    """Every cell that is proved safe; failing that, the cell least likely to hold a mine."""
    chances = probabilities(position)
    proved = [cell for cell, chance in chances.items() if not chance]
    guess = None if proved else safest_cell(position, chances)
    return proved if guess is None else [guess]
