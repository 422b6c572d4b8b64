"""What each kind of step costs, in the units of `Work`.

A search for a no-guess board gives up when its work runs out, so a change to a cost can change
the board that a seed deals.
"""

LOOKING_AT_A_CELL = 1
FRONTIER_CELL = 30  # all the bookkeeping for one cell, in splitting and in sweeping
CLUE_IN_A_CHAIN = 60  # applying the two rules to one clue, until nothing more follows
CLUE_IN_A_CASE = 20  # bringing one clue up to date after one deduction
WEIGHTS_IN_A_FRACTION = 10  # reducing a fraction takes as long as this many multiplications


def choosing_a_clue(open_clues: int) -> int:
    return 20 + 6 * open_clues


def new_states(states: int, bits: int) -> int:
    """Long numbers take more memory. `bits` is the length of a state and its count together."""
    return states * (1 + bits // 400)


def long_weight(bits: int) -> int:
    """Multiplying a weight of this many bits. A short one was paid for with its state."""
    return bits**2 // 1_000_000


def products(how_many: int, bits: int, other_bits: int) -> int:
    return how_many * (200_000 + bits * other_bits) // 300_000


def binomials(how_many: int, cells: int) -> int:
    return how_many * (1 + cells // 1000) ** 2


def copying_a_grid(cells: int) -> int:
    return 100 + cells // 2


def opening_cells(opened: int, cells: int) -> int:
    return 100 + 8 * opened + cells // 3


def splitting_layouts(cells: int) -> int:
    return 30 + 2 * cells


def one_layout(mines: int) -> int:
    return 1 + mines


def numbering_layouts(layouts: int, cells: int) -> int:
    return layouts * (cells + layouts // 500)


def comparing_clicks(clicks: int, layouts: int) -> int:
    """A set of layouts has a bit for each, and longer integers take more time and memory."""
    return (4 + clicks) * (1 + layouts // 1000)
