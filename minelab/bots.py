"""Strategies. A bot is a function from a `Position` to a list of cells to open."""

from minelab.grid import Cell
from minelab.position import Position
from minelab.solver import probabilities, safest_cell


def safest(position: Position) -> list[Cell]:
    """Every proved cell; failing that, the cell least likely to hold a mine."""
    chances = probabilities(position)
    proved = [cell for cell, chance in chances.items() if not chance]
    guess = None if proved else safest_cell(position, chances)
    return proved if guess is None else [guess]
