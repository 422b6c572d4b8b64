"""A learner's function, standing in for the solver in the overlay and the heatmap."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from numbers import Real

from minelab.errors import MinelabError, quote
from minelab.grid import UNKNOWN, Cell, as_cell
from minelab.look import Values
from minelab.position import Position
from minelab.views.panel import error_words

Solver = Callable[[Position], Values]
ROUNDING = 1e-9  # a sum of floats may pass 0 or 1 by this much


class StandInSolver:
    """Asks `function` once for each position, and keeps its `trouble` and its `credit` as text."""

    def __init__(self, function: Solver) -> None:
        self._function = function
        self._position: Position | None = None
        self._chances: Values = {}
        self.trouble = self.credit = ""

    def chances(self, position: Position) -> Values:
        """The function's answer, or no chances at all if it fails."""
        if position != self._position:
            try:
                self._chances, self.trouble = _checked(self._function(position), position), ""
            except (Exception, SystemExit) as error:
                self._chances, self.trouble = {}, f"Your solver failed. {error_words(error)}"
            credit = getattr(self._function, "credit", "")
            self._position, self.credit = position, credit if isinstance(credit, str) else ""
        return self._chances


def _checked(answer: object, position: Position) -> Values:
    if not isinstance(answer, Mapping):
        raise MinelabError(
            f"It returned {quote(answer)}. Return a dictionary such as {{(0, 1): 0.5}}."
        )
    chances: dict[Cell, Fraction | float] = {}
    for key, value in answer.items():
        cell = as_cell(key, position.rows, position.cols)
        if position[cell] != UNKNOWN:
            raise MinelabError(f"It gave a chance for {cell}, which is already open.")
        if not (isinstance(value, Real) and value <= 1 + ROUNDING and not value < -ROUNDING):
            raise MinelabError(f"It gave {quote(value)} for {cell}. A chance runs from 0 to 1.")
        chances[cell] = min(max(value if isinstance(value, Fraction) else float(value), 0), 1)
    return chances
