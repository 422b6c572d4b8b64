"""Three bots that never think past the next click, and the dice that they guess with."""

import random
from collections.abc import Sequence
from contextvars import ContextVar

from minelab.grid import Cell
from minelab.position import Position, check_position
from minelab.solver import probabilities, safest_cell

# Any library may draw from the global `random` in the middle of a game, as Dask does whenever it
# sizes a result. So a tournament lends the bots a generator that no other thread can reach.
DICE: ContextVar[random.Random] = ContextVar("dice")


def random_cell(position: Position) -> list[Cell]:
    """Any unknown cell."""
    return _any_of(check_position(position).unknown)


def logic(position: Position) -> list[Cell]:
    """Every cell that is proved safe; failing that, any cell that is not a proved mine."""
    chances = probabilities(position)
    proved = [cell for cell, chance in chances.items() if not chance]
    return proved or _any_of([cell for cell, chance in chances.items() if chance != 1])


def safest(position: Position) -> list[Cell]:
    """Every cell that is proved safe; failing that, the cell least likely to hold a mine."""
    chances = probabilities(position)
    proved = [cell for cell, chance in chances.items() if not chance]
    guess = None if proved else safest_cell(position, chances)
    return proved if guess is None else [guess]


def _any_of(cells: Sequence[Cell]) -> list[Cell]:
    """One of the cells, if there are any. Outside a tournament, the global `random` picks it."""
    return [DICE.get(random).choice(cells)] if cells else []
