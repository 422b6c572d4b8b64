"""Questions about a position with some clues ignored, or some cells supposed."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from minelab.grid import FLAG, Cell, Grid
from minelab.position import Position
from minelab.solver.clues import frontier_of
from minelab.solver.counting import count_rest
from minelab.solver.settle import SILENT, settle
from minelab.solver.sweep import sweep_parts
from minelab.solver.work import Work, cost_of_copying_a_grid


class WhatIf:
    """A position in which the `supposed` cells are mines (True) or safe (False)."""

    def __init__(self, position: Position, supposed: Mapping[Cell, bool], work: Work) -> None:
        self.position, self.work = position, work
        self.rows = [list(row) for row in position.grid]
        for (row, col), mine in supposed.items():
            self.rows[row][col] = FLAG if mine else SILENT

    def layouts(self, clues: Iterable[Cell] | None = None) -> int:
        """How many layouts agree with these clues, or with all, and with any total."""
        return count_rest(settle(self._grid(clues)), self.position.mines, self.work).layouts

    def totals(self, clues: Iterable[Cell] | None = None) -> list[int]:
        """Every mine total for which a layout agrees with these clues, or with all."""
        unknown, safe, mines, flags, rest = settle(self._grid(clues))
        if not all(clue.possible for clue in rest):
            return []
        free = len(unknown) - len(safe) - len(mines) - len(frontier_of(rest))
        counts = {flags + len(mines)}  # how many mines there can be outside the free cells
        for sweep in sweep_parts(rest, self.work):
            counts = {count + more for count in counts for more in sweep.tally}
        totals: list[int] = []
        for count in sorted(counts):  # the free cells add any number, from none to all
            first_new = max(count, totals[-1] + 1) if totals else count
            totals += range(first_new, count + free + 1)
        return totals

    def clash(self, clues: list[Cell]) -> list[Cell]:
        """Of clues that no layout satisfies, some that still clash, with none to spare."""
        return shrink(clues, lambda some: not self.layouts(some))

    @cached_property
    def _without_clues(self) -> list[list[int]]:
        return [[SILENT if value >= 0 else value for value in row] for row in self.rows]

    def _grid(self, clues: Iterable[Cell] | None) -> Grid:
        self.work.spend(cost_of_copying_a_grid(self.position.rows * self.position.cols))
        rows = [list(row) for row in (self.rows if clues is None else self._without_clues)]
        for row, col in clues or ():
            rows[row][col] = self.position.grid[row][col]
        return tuple(map(tuple, rows))


def shrink(clues: list[Cell], enough: Callable[[list[Cell]], bool]) -> list[Cell]:
    """Drop clues while the rest are `enough`: the last ones first, and big runs before small."""
    size = len(clues)
    while size:
        for start in reversed(range(0, len(clues), size)):
            if enough(fewer := clues[:start] + clues[start + size :]):
                clues = fewer
        size = 0 if size == 1 else (size + 1) // 2
    return clues
