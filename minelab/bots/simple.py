"""Three bots that never think past the next click."""

import random

from minelab.grid import Cell
from minelab.position import Position, check_position
from minelab.solver import probabilities, safest_cell


def random_cell(position: Position) -> list[Cell]:
    """Any unknown cell."""
    cells = check_position(position).unknown
    return [random.choice(cells)] if cells else []


def logic(position: Position) -> list[Cell]:
    """Every cell that is proved safe; failing that, any cell that is not a proved mine."""
    chances = probabilities(position)
    proved = [cell for cell, chance in chances.items() if not chance]
    if proved:
        return proved
    guesses = [cell for cell, chance in chances.items() if chance != 1]
    return [random.choice(guesses)] if guesses else []


def safest(position: Position) -> list[Cell]:
    """Every cell that is proved safe; failing that, the cell least likely to hold a mine."""
    chances = probabilities(position)
    proved = [cell for cell, chance in chances.items() if not chance]
    guess = None if proved else safest_cell(position, chances)
    return proved if guess is None else [guess]
