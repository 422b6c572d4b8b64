"""The glue that makes one solver of the reader's functions: settle, split, count and weigh."""

from collections import Counter
from fractions import Fraction
from functools import reduce
from math import comb
from typing import Any

from minelab.course.exercises.lesson09 import narrow_order
from minelab.course.own_code import YourCode
from minelab.errors import ImpossiblePosition, TooHard
from minelab.grid import Cell, all_cells
from minelab.position import Position, check_position
from minelab.solver.clues import Clue, mines_left
from minelab.solver.logic import Proved, reduced
from minelab.solver.sweep import Tally

PIECES = (
    "read_clue",
    "use_one_clue",
    "keep_deducing",
    "free_cell_chance",
    "split_frontier",
    "convolve_tallies",
    "sweep_step",
)
SECONDS = 3.0  # for one position; the course's own pieces need a few hundredths
MOST_STATES = 20_000

States = dict[tuple[tuple[Clue, ...], int], int]


class YourSolver(YourCode):
    """Call it with a position, for each unknown cell's chance of a mine."""

    def __call__(self, position: Position) -> dict[Cell, Fraction]:
        return self.attempt(lambda: solve(self, check_position(position)), SECONDS)


def your_solver(*more: str) -> YourSolver:
    """A solver made of the reader's answers. Any `more` exercises join it, and its credit line."""
    return YourSolver(*PIECES, *more)


def solve(yours: YourCode, position: Position) -> dict[Cell, Fraction]:
    """Every unknown cell's chance of a mine. Each `yours.` calls one of your functions."""
    # 1. Settle what logic can (lesson 05).
    opened = [cell for cell in all_cells(position.rows, position.cols) if position[cell] >= 0]
    read = [yours.read_clue(position, cell) for cell in opened]
    known, clues = settle(yours, [Clue(frozenset(cells), mines) for cells, mines in read])
    chances = {cell: Fraction(mine) for cell, mine in known.items()}

    # 2. Split what is left into parts, and 3. count each part with a sweep (lesson 09).
    parts = [PartSweep(yours, own) for own in clues_by_part(yours, clues)]
    swept = {cell for part in parts for cell in part.order}
    free = [cell for cell in position.unknown if cell not in known and cell not in swept]

    # 4. Weigh a part's layouts by the ways to place all the other mines (lesson 08).
    left = mines_left(position)
    left = None if left is None else left - sum(known.values())

    def together(some: list[PartSweep]) -> Tally:
        return reduce(yours.convolve_tallies, [part.tally for part in some], {0: 1})

    def ways_to_finish(mines: int, others: Tally) -> int:
        if left is None:
            return sum(others.values())
        spare = left - mines
        return sum(ways * comb(len(free), spare - n) for n, ways in others.items() if n <= spare)

    if not ways_to_finish(0, together(parts)):
        raise ImpossiblePosition("No layout fits this position.")
    for part in parts:
        others = together([other for other in parts if other is not part])
        chances |= part.chances({mines: ways_to_finish(mines, others) for mines in part.tally})
    if free and left is None:
        chances |= dict.fromkeys(free, Fraction(1, 2))
    elif free:
        chances |= dict.fromkeys(free, yours.free_cell_chance(together(parts), len(free), left))
    return dict(sorted(chances.items()))


def settle(yours: YourCode, clues: list[Clue]) -> tuple[Proved, list[Clue]]:
    """The proved cells, and what is left of the clues. Single clues go first, as they are quick."""
    known: Proved = {}
    while True:
        if not all(clue.possible for clue in clues):
            raise ImpossiblePosition("No layout fits this position.")
        clues = [clue for clue in dict.fromkeys(clues) if clue.cells]
        found = {cell: mine for clue in clues for cell, mine in yours.use_one_clue(clue).items()}
        for own in [] if found else clues_by_part(yours, clues):
            found.update(yours.keep_deducing(own))
        if not found:
            return known, clues
        known |= found
        clues = [reduced(clue, found) for clue in clues]


def clues_by_part(yours: YourCode, clues: list[Clue]) -> list[list[Clue]]:
    parts = yours.split_frontier(list(clues)) if clues else []
    return [[clue for clue in clues if not clue.cells.isdisjoint(part)] for part in parts]


class PartSweep:
    """One part, swept forward for its tally, and then backward for each cell's chance."""

    def __init__(self, yours: YourCode, clues: list[Clue]) -> None:
        self.yours, self.order = yours, narrow_order(clues)
        # A clue joins the states only when the sweep reaches it, which keeps them short.
        self.joining = {
            cell: tuple(clue for clue in clues if min(clue.cells, key=self.order.index) == cell)
            for cell in self.order
        }
        self.before: dict[Cell, States] = {}
        states: States = {((), 0): 1}
        for cell in self.order:
            self.before[cell], states = states, self.step(states, cell)
            if len(states) > MOST_STATES:
                raise TooHard("This position is too tangled for the lessons' solver.")
        self.tally: Tally = {mines: ways for (_, mines), ways in states.items()}

    def step(self, states: States, cell: Cell) -> States:
        """Decide one cell with your `sweep_step`, and drop the clues that are used up."""
        new = self.joining[cell]
        joined = {(clues + new, mines): ways for (clues, mines), ways in states.items()}
        return {
            (tuple(clue for clue in clues if clue.cells), mines): ways
            for (clues, mines), ways in self.yours.sweep_step(joined, cell).items()
            if ways
        }

    def chances(self, weights: Tally) -> dict[Cell, Fraction]:
        """The layouts through a state are the ways to reach it times the ways to finish from it."""
        everything = sum(ways * weights[mines] for mines, ways in self.tally.items())
        to_finish: Counter[Any] = Counter({((), mines): weights[mines] for mines in self.tally})
        chances = {}
        for cell in reversed(self.order):
            with_mine, later, to_finish = 0, to_finish, Counter()
            for state, to_reach in self.before[cell].items():
                for after in self.step({state: 1}, cell):
                    to_finish[state] += later[after]
                    if after[1] > state[1]:  # One more mine has been placed: on this cell.
                        with_mine += to_reach * later[after]
            chances[cell] = Fraction(with_mine, everything)
        return chances
