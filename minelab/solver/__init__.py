"""What can be known about a position. Nothing here ever sees a `Game`, or its mines."""

from minelab.solver.actions import next_action, next_minesweeper_action, safest_cell
from minelab.solver.endgame import win_chances
from minelab.solver.exact import probabilities
from minelab.solver.reasons.explanation import explain

__all__ = [
    "explain",
    "next_action",
    "next_minesweeper_action",
    "probabilities",
    "safest_cell",
    "win_chances",
]
