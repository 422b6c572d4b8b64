"""Positions and layouts to and from text and bytes, all as plain data.

`lines` cuts a text into lines, `margins` takes away what stands around the grid, and `cells`
cuts the rows into cells. `positions` and `layouts` then say what the cells mean.
"""

from minelab.notation.layouts import parse_layout
from minelab.notation.positions import Reading, read_position

__all__ = ["Reading", "parse_layout", "read_position"]
