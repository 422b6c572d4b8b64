"""The boards that the lessons name, and seeded random ones for the checks."""

from collections.abc import Iterator
from random import Random

from minelab.game import Game
from minelab.grid import FLAG, UNKNOWN, Layout, all_cells
from minelab.layouts import shuffled, uncover
from minelab.position import Position

PRACTICE_MINES = frozenset({(0, 2), (1, 2)})  # on a 4x4 board
CROWDED_MINES = frozenset(all_cells(4, 4)) - {(0, 0), (1, 2)}  # the 14-mine board


def practice_game(*, flood: bool = True) -> Game:
    return Game.from_mines(4, 4, PRACTICE_MINES, flood=flood)


def random_layouts(
    count: int, *, seed: int = 0, side: int = 5
) -> Iterator[tuple[int, int, Layout]]:
    """Rows, columns and mines of boards up to `side` by `side`, each with a safe cell."""
    rng = Random(seed)
    for _ in range(count):
        rows, cols = 1 + int(rng.random() * side), 2 + int(rng.random() * (side - 1))
        cells = shuffled(all_cells(rows, cols), rng)
        yield rows, cols, frozenset(cells[: 1 + int(rng.random() * 0.35 * len(cells))])


def random_positions(
    count: int,
    *,
    seed: int = 0,
    side: int = 4,
    unknown: int = 9,
    total: bool = False,
    flags: bool = False,
) -> Iterator[Position]:
    """Possible positions, mostly with at most `unknown` unknown cells. Every flag is right."""
    rng = Random(seed)
    for rows, cols, layout in random_layouts(count, seed=seed + 1, side=side):
        blank = Position([[UNKNOWN] * cols] * rows, len(layout) if total else None)
        safe = [cell for cell in shuffled(blank.unknown, rng) if cell not in layout]
        opened = max(1 + int(rng.random() * 0.5 * len(safe)), rows * cols - unknown)
        flagged = [cell for cell in sorted(layout) if flags and rng.random() < 0.3]
        shown = uncover(blank, layout, safe[:opened], flood=False)
        yield blank.with_cells(shown | dict.fromkeys(flagged, FLAG))
