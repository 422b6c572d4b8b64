"""Every unknown cell's exact chance of a mine."""

from collections.abc import Mapping
from fractions import Fraction

from minelab.grid import Cell
from minelab.position import Position, check_position
from minelab.solver.counting import count_rest
from minelab.solver.settle import settle
from minelab.solver.work import MAX_WORK, Work
from minelab.words import percent

SAFE, MINE = Fraction(0), Fraction(1)


class Chances(dict[Cell, Fraction]):
    """A dictionary from each unknown cell, row by row, to its chance. It prints as a grid."""

    position: Position
    layouts: int  # how many layouts agree with the position

    def labels(self) -> list[list[str]]:
        """Each cell as text: its chance, or in brackets what it shows."""
        return [
            [self._label((r, c), value) for c, value in enumerate(row)]
            for r, row in enumerate(self.position.grid)
        ]

    def __repr__(self) -> str:
        labels = self.labels()
        width = max(len(label) for row in labels for label in row)
        return "\n".join(" ".join(label.rjust(width) for label in row) for row in labels)

    def _label(self, cell: Cell, value: int) -> str:
        if cell not in self:
            return f"[{value}]" if value >= 0 else "[F]"
        chance = self[cell]
        return str(chance) if chance.denominator < 100 else percent(chance)


class WinChances(Chances):
    """Chances of a win, not of a mine. A heatmap tells them apart by this class."""

    best: Cell | None  # of the cells that win most often, the safest


def probabilities(position: Position, *, max_work: int = MAX_WORK) -> Chances:
    """The exact chance of a mine on every unknown cell. Flags count as mines.

    All layouts that agree with the numbers, and with the total if there is one, are equally
    likely. Raises `ImpossiblePosition` if there is none, and `TooHard` past `max_work`.
    """
    with Work(max_work) as work:
        return solve_or_refuse(check_position(position), work)


def solve_or_refuse(position: Position, work: Work) -> Chances:
    chances = solve(position, work)
    if not chances.layouts:
        from minelab.solver.reasons.contradictions import contradiction

        raise contradiction(position, work)
    return chances


def solve(position: Position, work: Work) -> Chances:
    """The chances, and the number of layouts: 0 for an impossible position."""
    settled = settle(position.grid)
    count = count_rest(settled, position.mines, work)
    chances = Chances(dict.fromkeys(settled.unknown, count.free))
    chances.update(dict.fromkeys(settled.safe, SAFE))
    chances.update(dict.fromkeys(settled.mines, MINE))
    chances.update(count.frontier)
    chances.position, chances.layouts = position, count.layouts
    return chances


def is_proved(chance: Fraction) -> bool:
    """Do all layouts agree on the cell? Then its chance is 0 or 1."""
    return chance.denominator == 1


def proved_in(chances: Mapping[Cell, Fraction]) -> dict[Cell, bool]:
    """The cells on which all layouts agree: True for a mine, False for a safe cell."""
    return {cell: bool(chance) for cell, chance in chances.items() if is_proved(chance)}
