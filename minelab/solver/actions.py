"""From chances to a move, by either of two policies. `coach/advice.py` puts them into words.

Both flag a proved mine first, and otherwise open a cell of the lowest risk. Among equal risks:

- the *row-order policy*, `next_action`, takes the first. It answers the exercise.
- the *coach's policy*, `safest_cell`, takes the one likely to tell most. The heatmap uses it.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from minelab.grid import UNKNOWN, Cell
from minelab.position import Position
from minelab.solver.exact import is_proved, probabilities
from minelab.solver.work import MAX_WORK

REVEAL, FLAG_IT, DONE = 0, 1, 2


def next_action(chances: Mapping[Cell, Fraction]) -> list[int]:
    """Flag the first certain mine, or else reveal the first cell with the lowest chance."""
    cells = sorted(chances)
    if not cells:
        return [DONE, -1, -1]
    for cell in cells:
        if chances[cell] == 1:
            return [FLAG_IT, *cell]
    return [REVEAL, *min(cells, key=lambda cell: chances[cell])]


def next_minesweeper_action(
    board: Iterable[Iterable[int]], *, max_work: int = MAX_WORK
) -> list[int]:
    """`[kind, row, col]` for rows of -1, -2 and 0..8, with no mine total.

    The kind is 0 to reveal, 1 to flag, and 2 (with -1, -1) when no cell is unknown.
    """
    return next_action(probabilities(Position(board), max_work=max_work))


def safest_cell(position: Position, chances: Mapping[Cell, Fraction]) -> Cell | None:
    """The cell least likely to hold a mine, or None if all do.

    Among equals it has the fewest unknown neighbours that could be mines or safe, so it is the
    most likely to show a number that settles them.
    """
    # Many cells share one Fraction object, and comparing fractions is slow.
    distinct = {id(chance): chance for chance in chances.values()}
    lowest = min(distinct.values(), default=1)
    if lowest == 1:
        return None
    ties = {key for key, chance in distinct.items() if chance == lowest}
    cells = sorted(cell for cell, chance in chances.items() if id(chance) in ties)
    if lowest == 0:
        return cells[0]
    proved = {cell for cell, chance in chances.items() if is_proved(chance)}
    return min(cells, key=lambda cell: len(set(position.around(cell, UNKNOWN)) - proved))
