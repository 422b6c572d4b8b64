"""Laying mines, and what opening a cell then shows."""

from collections.abc import Collection, Iterable
from random import Random

from minelab.grid import UNKNOWN, Cell, Layout, all_cells, neighbours
from minelab.position import Position


def shuffled(cells: Iterable[Cell], rng: Random) -> list[Cell]:
    """The cells in a uniformly random order.

    Python promises the same numbers for a seed, in every version, only from `random()`.
    `shuffle` and `sample` may change, and would take every saved seed with them.
    """
    return sorted(cells, key=lambda _: rng.random())


def random_layout(rows: int, cols: int, mines: int, clear: Collection[Cell], rng: Random) -> Layout:
    """One of the layouts that leave `clear` free of mines, each as likely as any other."""
    allowed = [cell for cell in shuffled(all_cells(rows, cols), rng) if cell not in clear]
    return frozenset(allowed[:mines])


def uncover(
    position: Position, layout: Collection[Cell], cells: Iterable[Cell], flood: bool = True
) -> dict[Cell, int]:
    """The numbers that opening these safe cells shows, in order. A 0 opens its neighbours."""
    grid, rows, cols = position.grid, position.rows, position.cols
    shown: dict[Cell, int] = {}
    queue = list(cells)
    for cell in queue:  # the queue grows as we go: recursion would overflow on a big board
        if cell not in shown and grid[cell[0]][cell[1]] == UNKNOWN:
            around = neighbours(cell, rows, cols)
            shown[cell] = len([other for other in around if other in layout])
            if flood and shown[cell] == 0:
                queue += around
    return shown
