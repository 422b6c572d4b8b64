"""A learner's function, standing in for the solver in the overlay and the heatmap."""

from collections.abc import Callable

from minelab.look import Values
from minelab.position import Position
from minelab.views.heatmap.content import check_chances
from minelab.views.panel import error_words

Solver = Callable[[Position], Values]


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
                self._chances, self.trouble = check_chances(self._function(position), position), ""
            except (Exception, SystemExit) as error:
                self._chances, self.trouble = {}, f"Your solver failed. {error_words(error)}"
            credit = getattr(self._function, "credit", "")
            self._position, self.credit = position, credit if isinstance(credit, str) else ""
        return self._chances
