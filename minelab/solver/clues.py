"""A position restated as what its numbers say."""

from collections.abc import Iterable
from typing import NamedTuple

from minelab.grid import FLAG, UNKNOWN, Cell, Layout, all_cells
from minelab.position import Position


class Clue(NamedTuple):
    """Exactly `mines` of these unknown cells hold a mine."""

    cells: frozenset[Cell]
    mines: int

    @property
    def possible(self) -> bool:
        return 0 <= self.mines <= len(self.cells)


def clues_of(position: Position) -> dict[Cell, Clue]:
    """The clue of each opened cell that has something left to say. Flags count as mines."""
    clues = {}
    for row, col in all_cells(position.rows, position.cols):
        number = position.grid[row][col]
        if number >= 0:
            cells = frozenset(position.around((row, col), UNKNOWN))
            mines = number - len(position.around((row, col), FLAG))
            if cells or mines:
                clues[row, col] = Clue(cells, mines)
    return clues


def frontier_of(clues: Iterable[Clue]) -> set[Cell]:
    """The cells that at least one of these clues sees."""
    return {cell for clue in clues for cell in clue.cells}


def mines_left(position: Position) -> int | None:
    """How many mines the unknown cells hold, if the position has a total."""
    return None if position.mines is None else position.mines - len(position.flags)


def agrees(layout: Layout, clues: Iterable[Clue]) -> bool:
    """Would these mines produce every number on the board?"""
    return all(len(layout & clue.cells) == clue.mines for clue in clues)
