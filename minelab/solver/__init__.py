"""What can be known about a position. Nothing here ever sees a `Game`, or its mines.

`exact` is the solver from the top. It calls `settle` for what single clues prove, and `counting`
for the rest. That cuts the frontier into `parts`, counts each with a `sweep`, and ties them to the
total with `weights`. docs/package.md gives an order in which to read them.
"""

from typing import TYPE_CHECKING

from minelab.lazy import on_first_use
from minelab.solver.actions import next_action, next_minesweeper_action, safest_cell
from minelab.solver.exact import probabilities

if TYPE_CHECKING:
    from minelab.solver.endgame import win_chances
    from minelab.solver.reasons.why import explain
else:
    __getattr__ = on_first_use(__name__, {"endgame": ["win_chances"], "reasons.why": ["explain"]})

__all__ = [
    "explain",
    "next_action",
    "next_minesweeper_action",
    "probabilities",
    "safest_cell",
    "win_chances",
]
