"""What can be known about a position. Nothing here ever sees a `Game`, or its mines.

Read it in this order:

1. `clues` restates a position as what its numbers say, and `brute` defines the answer.
2. `logic` has the two rules that a person uses.
3. `exact` is the fast solver from the top. It calls `settle` for what single clues prove, and
   `counting` for the rest.
4. `counting` cuts the frontier into `parts`, counts each with a `sweep`, and ties them to the
   total with `weights`.
5. `actions` turns chances into a move. `endgame` plays perfectly, over the layouts from `listing`.
6. `reasons` says why, by asking `what_if`.

`settle` and `states` hold the two tricks for speed, and `work` and `costs` the limit on effort.
A first reading can skip all four.
"""

from typing import TYPE_CHECKING

from minelab.lazy import on_first_use
from minelab.solver.actions import next_action, next_minesweeper_action, safest_cell
from minelab.solver.exact import probabilities

if TYPE_CHECKING:
    from minelab.solver.endgame import win_chances
    from minelab.solver.reasons.explanation import explain
else:
    __getattr__ = on_first_use(
        __name__, {"endgame": ["win_chances"], "reasons.explanation": ["explain"]}
    )

__all__ = [
    "explain",
    "next_action",
    "next_minesweeper_action",
    "probabilities",
    "safest_cell",
    "win_chances",
]
