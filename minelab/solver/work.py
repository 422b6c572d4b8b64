"""A limit on effort. It counts steps and not seconds, so it gives one answer on any machine.

What each kind of step costs is here too. A search for a no-guess board gives up when its work runs
out, so a change to a cost can change the board that a seed deals.
"""

from traceback import clear_frames
from types import TracebackType

from minelab.errors import Remedy, TooHard, whole_number

MAX_WORK = 10_000_000  # a unit is at most about a microsecond, and at most about 100 bytes held
CELL_COST = 1  # looking at one cell
FRONTIER_CELL_COST = 30  # all the bookkeeping for one cell, in splitting and in sweeping
CHAIN_CLUE_COST = 60  # applying the two rules to one clue, until nothing more follows
CASE_CLUE_COST = 20  # bringing one clue up to date after one deduction
WEIGHTS_IN_A_FRACTION = 10  # reducing a fraction takes as long as this many multiplications


class Work:
    """The effort that one call may still spend."""

    def __init__(self, limit: int = MAX_WORK) -> None:
        self.limit = self.left = whole_number(limit, "max_work", least=0)

    def __enter__(self) -> "Work":
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        """Jupyter keeps the last traceback, which would keep a given-up search in memory."""
        if isinstance(error, TooHard | KeyboardInterrupt):
            clear_frames(trace)

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise TooHard(
                "An exact answer needs more work than {max_work}={limit} allows.",
                limit=self.limit,
                remedy=Remedy.MORE_WORK,
            )


def cost_of_choosing_a_clue(open_clues: int) -> int:
    return 20 + 6 * open_clues


def cost_of_new_states(states: int, bits: int) -> int:
    """Long numbers take more memory. `bits` is the length of a state and its count together."""
    return states * (1 + bits // 400)


def cost_of_long_weight(bits: int) -> int:
    """Multiplying a weight of this many bits. A short one was paid for with its state."""
    return bits**2 // 1_000_000


def cost_of_products(how_many: int, bits: int, other_bits: int) -> int:
    return how_many * (200_000 + bits * other_bits) // 300_000


def cost_of_binomials(how_many: int, cells: int) -> int:
    return how_many * (1 + cells // 1000) ** 2


def cost_of_copying_a_grid(cells: int) -> int:
    return 100 + cells // 2


def cost_of_opening_cells(opened: int, cells: int) -> int:
    return 100 + 8 * opened + cells // 3


def cost_of_splitting_layouts(cells: int) -> int:
    return 30 + 2 * cells


def cost_of_one_layout(mines: int) -> int:
    return 1 + mines


def cost_of_numbering_layouts(layouts: int, cells: int) -> int:
    return layouts * (cells + layouts // 500)


def cost_of_comparing_clicks(clicks: int, layouts: int) -> int:
    """A set of layouts has a bit for each, and longer integers take more time and memory."""
    return (4 + clicks) * (1 + layouts // 1000)
