"""A position while it is being edited."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from PIL import Image

from minelab.coach.cuts import DENSITY
from minelab.grid import UNKNOWN, Cell, Grid, all_cells
from minelab.position import Position
from minelab.screenshots import BoardNotRead, read_screenshot

_FIT_THE_BOX = "Drag the corners of the grid onto those of the board, and set Rows and Columns."
_MANY_DOUBTS = (
    "This picture reads poorly. Check that the grid fits the board and compare every cell, "
    "or bring a larger, sharper PNG."
)


class Shot(NamedTuple):
    """The picture that a draft was read from. It has no `groups` if the reading failed."""

    image: Image.Image
    box: Sequence[int]
    sized: bool  # the user gave the rows and columns
    notes: Sequence[str]
    groups: Sequence[Sequence[Cell]] = ()


class Draft(NamedTuple):
    """`cells` may reach beyond `rows` and `cols`, so that a board cut down can grow back."""

    cells: Mapping[Cell, int]
    rows: int
    cols: int
    mines: int | None
    cut: frozenset[str] = frozenset()
    density: Fraction = DENSITY
    shot: Shot | None = None
    doubts: frozenset[Cell] = frozenset()

    @classmethod
    def of(cls, position: Position) -> "Draft":
        cells = {(r, c): position.grid[r][c] for r, c in all_cells(position.rows, position.cols)}
        return cls(cells, position.rows, position.cols, position.mines)

    @property
    def grid(self) -> Grid:
        return tuple(tuple(self.shows((r, c)) for c in range(self.cols)) for r in range(self.rows))

    def shows(self, cell: Cell) -> int:
        return self.cells.get(cell, UNKNOWN)

    def with_cells(self, changes: Mapping[Cell, int]) -> "Draft":
        return self._replace(
            cells={**self.cells, **changes}, doubts=self.doubts.difference(changes)
        )

    def with_grid(self, position: Position) -> "Draft":
        """Another grid, with the same total, cut and density."""
        return Draft.of(position)._replace(mines=self.mines, cut=self.cut, density=self.density)

    def with_picture(
        self, image: Image.Image, box: Sequence[int] | None = None, *size: int
    ) -> "Draft":
        """What a picture shows. If that cannot be read: unknown cells, and a box to drag."""
        rows, cols = size or (None, None)
        try:
            found = read_screenshot(image, box=box, rows=rows, cols=cols)
        except BoardNotRead as error:
            if not error.reading:
                box = box or error.box or (0, 0, *image.size)
                rows, cols = rows or error.rows or self.rows, cols or error.cols or self.cols
                shot = Shot(image, box, bool(size), (error.reason, _FIT_THE_BOX))
                return self._replace(cells={}, rows=rows, cols=cols, shot=shot, doubts=frozenset())
            found = replace(error.reading, notes=(_MANY_DOUBTS, *error.reading.notes))
        shot = Shot(image, found.box, bool(size), found.notes, found.groups)
        return self.with_grid(found.position)._replace(shot=shot, doubts=frozenset(found.doubts))

    def look_alikes(self, cell: Cell) -> dict[Cell, int]:
        """The changes that would make the cells that look like this one agree with it."""
        groups, value = self.shot.groups if self.shot else (), self.shows(cell)
        alike = next((group for group in groups if cell in group), ())
        return {other: value for other in alike if self.shows(other) != value}
