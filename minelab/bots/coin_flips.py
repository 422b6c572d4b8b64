"""Find the 50/50s that no later click can settle.

If two cells side by side hold one mine, and every cell that touches just one of them is a mine,
no number will ever tell them apart. The same goes for two mines on a diagonal of a 2x2 square
whose four outer corners are mines. The player must guess there sooner or later, so a guess
there now costs less than its risk suggests, and may show something useful.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from minelab.grid import FLAG, Cell, neighbours
from minelab.position import Position
from minelab.solver.exact import Chances
from minelab.solver.what_if import WhatIf
from minelab.solver.work import Work

# Each shape is two halves that can swap, and how many of its walls may still be in doubt.
_SHAPES = [
    ([(0, 0)], [(0, 1)], 2),
    ([(0, 0)], [(1, 0)], 2),
    ([(0, 0), (1, 1)], [(0, 1), (1, 0)], 4),
]


class CoinFlip(NamedTuple):
    cells: list[Cell]
    walls: list[Cell]  # the unknown cells that have to be mines for it to be one
    layouts: int  # in how many layouts it is one, with any given cell of it a mine


def coin_flips(chances: Chances, frontier: set[Cell], work: Work) -> Iterator[CoinFlip]:
    """The 50/50s that there are, or may be, on the frontier. Proved mines must be flagged."""
    position = chances.position
    corners = sorted({(r - dr, c - dc) for r, c in frontier for dr in (0, 1) for dc in (0, 1)})
    for row, col in corners:
        for one, other, most_walls in _SHAPES:
            mines, safe = ([(row + r, col + c) for r, c in half] for half in (one, other))
            if not all(cell in chances for cell in mines + safe) or frontier.isdisjoint(
                mines + safe
            ):
                continue
            tellers = _tellers(position, mines, safe)
            walls = [cell for cell in tellers if position[cell] != FLAG]
            if len(walls) <= most_walls and all(cell in chances for cell in walls):
                supposed = dict.fromkeys(mines + walls, True) | dict.fromkeys(safe, False)
                if layouts := WhatIf(position, supposed, work).layouts():
                    yield CoinFlip(mines + safe, walls, layouts)


def _tellers(position: Position, mines: list[Cell], safe: list[Cell]) -> list[Cell]:
    """The cells whose number would change if the two halves swapped."""
    change = defaultdict[Cell, int](int)
    for cell in mines + safe:
        for other in neighbours(cell, position.rows, position.cols):
            change[other] += 1 if cell in mines else -1
    return [cell for cell in change if change[cell] and cell not in mines + safe]
