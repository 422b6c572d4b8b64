"""Grids to and from text."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from minelab.errors import MinelabError
from minelab.grid import FLAG, UNKNOWN, Grid, Layout

_POSITION = {"?": UNKNOWN, "F": FLAG} | {str(n): n for n in range(9)}
_LAYOUT = {"*": 1, ".": 0, "-": 0}


def _read_rows(text: str, marks: Mapping[str, int]) -> list[list[int]]:
    grid: list[list[int]] = []
    for number, line in enumerate(text.splitlines(), 1):
        for row in re.finditer(r"[^/\s][^/]*", line):
            for column, mark in enumerate(row[0], row.start() + 1):
                if mark not in marks and not mark.isspace():
                    raise MinelabError(
                        f"Line {number}, column {column}: {mark!r} is not a cell. "
                        f"Use {' '.join(marks)}."
                    )
            grid.append([marks[mark] for mark in row[0] if not mark.isspace()])
            if len(grid[-1]) != len(grid[0]):
                raise MinelabError(
                    f"Line {number}, column {row.start() + 1}: this row has {len(grid[-1])} cells "
                    f"and the first has {len(grid[0])}. Make them equally long."
                )
    if not grid:
        raise MinelabError("The text holds no grid. Give at least one row of cells.")
    return grid


def parse_grid(text: str) -> tuple[list[list[int]], int | None]:
    """The grid in a typed position, and its total if a line gives one."""
    total = re.search(r"^ *mines: *([0-9]{1,9}) *$", text, re.MULTILINE)
    if total is None:
        return _read_rows(text, _POSITION), None
    return _read_rows(text.replace(total[0], "", 1), _POSITION), int(total[1])


class Reading(NamedTuple):
    """A position's grid and total, with sentences on the form read and what was assumed."""

    grid: Grid
    mines: int | None
    notes: tuple[str, ...]


def read_position(text: str, *, dialect: Mapping[str, str] | None = None) -> Reading:
    """Read a typed or pasted position."""
    grid, mines = parse_grid(text)
    return Reading(tuple(map(tuple, grid)), mines, ("Read as a typed grid.",))


def parse_layout(text: str) -> tuple[int, int, Layout]:
    """The rows, columns and mines of a layout typed with `*` and `.`."""
    grid = _read_rows(text, _LAYOUT)
    mines = {(r, c) for r, row in enumerate(grid) for c, mine in enumerate(row) if mine}
    return len(grid), len(grid[0]), frozenset(mines)


def format_grid(grid: Grid, mines: int | None) -> str:
    """The text that `parse_grid` reads back."""
    marks = {value: mark for mark, value in _POSITION.items()}
    lines = ["".join(marks[value] for value in row) for row in grid]
    return "\n".join(lines if mines is None else [*lines, f"mines: {mines}"])
