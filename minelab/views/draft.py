"""A position while it is being edited."""

from collections.abc import Mapping
from typing import NamedTuple

from minelab.grid import UNKNOWN, Cell, all_cells
from minelab.position import Position


class Draft(NamedTuple):
    """`cells` may reach beyond `rows` and `cols`, so that a board cut down can grow back."""

    cells: Mapping[Cell, int]
    rows: int
    cols: int
    mines: int | None

    @classmethod
    def of(cls, position: Position) -> "Draft":
        cells = {(r, c): position.grid[r][c] for r, c in all_cells(position.rows, position.cols)}
        return cls(cells, position.rows, position.cols, position.mines)

    @property
    def grid(self) -> list[list[int]]:
        return [[self.shows((r, c)) for c in range(self.cols)] for r in range(self.rows)]

    def shows(self, cell: Cell) -> int:
        return self.cells.get(cell, UNKNOWN)

    def with_cells(self, changes: Mapping[Cell, int]) -> "Draft":
        return self._replace(cells={**self.cells, **changes})
