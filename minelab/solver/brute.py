"""The definition of the answer, as code: try every layout. It checks the fast solver."""

from fractions import Fraction
from itertools import combinations

from minelab.errors import ImpossiblePosition
from minelab.grid import Cell, Layout
from minelab.position import Position
from minelab.solver.clues import agrees, clues_of, mines_left
from minelab.solver.work import MAX_WORK, Work


def all_layouts(position: Position, *, max_work: int = MAX_WORK) -> list[Layout]:
    """Every way to put mines on the unknown cells that agrees with the numbers and the total."""
    cells, clues, left = position.unknown, clues_of(position).values(), mines_left(position)
    Work(max_work).spend(2 ** len(cells))
    sizes = [size for size in range(len(cells) + 1) if left in (None, size)]
    layouts = (frozenset(mines) for size in sizes for mines in combinations(cells, size))
    return [layout for layout in layouts if agrees(layout, clues)]


def brute_force(position: Position, *, max_work: int = MAX_WORK) -> dict[Cell, Fraction]:
    """Each unknown cell's share of the layouts that put a mine on it."""
    layouts = all_layouts(position, max_work=max_work)
    if not layouts:
        raise ImpossiblePosition("No layout fits this position. Check the numbers and the total.")
    return {
        cell: Fraction(sum(cell in layout for layout in layouts), len(layouts))
        for cell in position.unknown
    }
