"""The single-clue rule, applied to every clue on the board at once.

For speed, a set of cells is held as one long integer with a byte, or lane, for each cell: 1 if the
cell is in the set. Shifting by a byte moves every cell one column, so a few shifts and additions
count the neighbours of all cells together. No count reaches 128, so no lane spills into the next,
and a spare lane ends each row, so nothing wraps around.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress
from struct import Struct
from typing import NamedTuple

from minelab.grid import FLAG, UNKNOWN, Cell, Grid, all_cells
from minelab.solver.clues import Clue

SILENT = 64  # the value of a cell that is neither hidden nor a clue, such as a spare lane
_ROUNDS = 50  # a longer chain of deductions is cheaper to leave to the sweep


class Settled(NamedTuple):
    """What single clues prove, and what is left to count."""

    unknown: list[Cell]  # every unknown cell, row by row
    safe: list[Cell]
    mines: list[Cell]
    flags: int
    clues: list[Clue]  # without the settled cells


class Lanes:
    """Sets of cells as integers, for boards of one size."""

    def __init__(self, rows: int, cols: int) -> None:
        self.width = cols + 1
        self.cells = all_cells(rows, self.width)
        self.ones = int.from_bytes(bytes([1]) * len(self.cells), "little")
        self.almost_full = 127 * self.ones
        self.row_format = Struct(f"{cols}b")

    def pack(self, grid: Grid) -> int:
        """Each cell's value, modulo 128, in its lane."""
        rows = [self.row_format.pack(*row) for row in grid]
        return int.from_bytes(bytes([SILENT]).join([*rows, b""]), "little") & self.almost_full

    def unpack(self, lanes: int) -> bytes:
        return lanes.to_bytes(len(self.cells), "little")

    def members(self, lanes: int) -> list[Cell]:
        return list(compress(self.cells, self.unpack(lanes))) if lanes else []

    def around(self, cells: int) -> int:
        """For every lane, how many of these cells are in the 3x3 block around it."""
        three = cells + (cells << 8) + (cells >> 8)
        return three + (three << 8 * self.width) + (three >> 8 * self.width)

    def nonzero(self, counts: int) -> int:
        """Adding 127 sets the top bit of every lane that held at least 1."""
        return (counts + self.almost_full) >> 7 & self.ones

    def equal(self, a: int, b: int) -> int:
        return self.nonzero(a ^ b) ^ self.ones


_lanes_for = lru_cache(maxsize=8)(Lanes)


def settle(grid: Grid) -> Settled:
    """Apply the single-clue rule again and again. A broken clue is among those returned."""
    lanes = _lanes_for(len(grid), len(grid[0]))
    shown = lanes.pack(grid)
    unknown = undecided = lanes.equal(shown, UNKNOWN % 128 * lanes.ones)
    flags = mines = lanes.equal(shown, FLAG % 128 * lanes.ones)
    for _ in range(_ROUNDS):
        satisfied = lanes.equal(shown, lanes.around(mines))
        starved = lanes.equal(shown, lanes.around(mines | undecided))
        decided = lanes.nonzero(lanes.around(satisfied | starved)) & undecided
        if not decided:
            break
        mines |= lanes.nonzero(lanes.around(starved)) & undecided
        undecided ^= decided
    return Settled(
        unknown=lanes.members(unknown),
        safe=lanes.members(unknown & ~undecided & ~mines),
        mines=lanes.members(mines ^ flags),
        flags=flags.bit_count(),
        clues=list(_clues_left(lanes, shown, mines, undecided)),
    )


def _clues_left(lanes: Lanes, shown: int, mines: int, undecided: int) -> Iterator[Clue]:
    opened = ~shown >> 6 & lanes.ones  # only a number has this bit clear
    found = lanes.around(mines)
    active = opened & (lanes.nonzero(lanes.around(undecided)) | lanes.nonzero(shown ^ found))
    numbers, counts = lanes.unpack(shown), lanes.unpack(found & lanes.almost_full)
    cells, w = lanes.cells, lanes.width
    is_undecided = lanes.unpack(undecided) + bytes(w + 1)  # off the board, at either end, reads 0
    for i in compress(range(len(cells)), lanes.unpack(active)):
        block = (i - w - 1, i - w, i - w + 1, i - 1, i + 1, i + w - 1, i + w, i + w + 1)
        yield Clue(frozenset([cells[j] for j in block if is_undecided[j]]), numbers[i] - counts[i])
