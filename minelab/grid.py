"""Cells, their neighbours, and the checks that keep both on the board."""

from functools import lru_cache
from itertools import product
from typing import Any

from minelab.errors import MinelabError, quote, whole_number

Cell = tuple[int, int]  # (row, col), from 0
Grid = tuple[tuple[int, ...], ...]  # UNKNOWN, FLAG, or the number on an opened cell
Layout = frozenset[Cell]  # where the mines are

UNKNOWN = -1
FLAG = -2
MAX_CELLS = 65_536


@lru_cache(maxsize=8)
def all_cells(rows: int, cols: int) -> tuple[Cell, ...]:
    """Every cell of a board, row by row."""
    return tuple(product(range(rows), range(cols)))


def neighbours(cell: Cell, rows: int, cols: int) -> list[Cell]:
    """The cells of the board that touch this one, diagonals included, row by row."""
    row, col = cell
    return [
        (r, c)
        for r in (row - 1, row, row + 1)
        if 0 <= r < rows
        for c in (col - 1, col, col + 1)
        if 0 <= c < cols and (r != row or c != col)
    ]


def check_size(rows: int, cols: int) -> tuple[int, int]:
    """The size as plain ints, if a board can have it."""
    rows = whole_number(rows, "The number of rows", least=1)
    cols = whole_number(cols, "The number of columns", least=1)
    if rows * cols > MAX_CELLS:
        raise MinelabError(
            f"A board of {quote(rows)} by {quote(cols)} is over the limit of {MAX_CELLS:,} cells. "
            "Use a smaller one."
        )
    return rows, cols


def as_cell(pair: Any, rows: int, cols: int) -> Cell:
    """The cell, if it is on the board. A negative index never wraps around."""
    try:
        row, col = pair
    except (TypeError, ValueError):
        raise MinelabError(f"A cell is a pair (row, col), not {quote(pair)}.") from None
    row, col = whole_number(row, "The row"), whole_number(col, "The column")
    if not (0 <= row < rows and 0 <= col < cols):
        raise MinelabError(
            f"({quote(row)}, {quote(col)}) is off the board. "
            f"Rows run from 0 to {rows - 1} and columns from 0 to {cols - 1}."
        )
    return row, col


def distance(a: Cell, b: Cell) -> int:
    """How many steps from neighbour to neighbour lead from one cell to the other."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def format_grid(grid: Grid, mines: int | None) -> str:
    """A grid and its total as text, which `Position.parse` reads back."""
    marks = {UNKNOWN: "?", FLAG: "F"}
    lines = ["".join(marks.get(value) or str(value) for value in row) for row in grid]
    return "\n".join(lines if mines is None else [*lines, f"mines: {mines}"])
