"""Positions and layouts to and from text and bytes, all as plain data.

`lines` cuts a text into lines, `margins` takes away what stands around the grid, and `cells`
cuts the rows into cells. `positions` and `layouts` then say what the cells mean.
"""

from minelab.grid import format_grid
from minelab.notation.layouts import format_layout, parse_layout
from minelab.notation.marks import Dialect
from minelab.notation.positions import Reading, format_mine, read_position

__all__ = [
    "Dialect",
    "Reading",
    "format_grid",
    "format_layout",
    "format_mine",
    "parse_layout",
    "read_position",
]
