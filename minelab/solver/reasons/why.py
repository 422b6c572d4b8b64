"""Why a cell has the chance that it has: `proofs` tells of a sure one, `uncertain` of any other."""

from minelab.errors import MinelabError
from minelab.grid import FLAG, UNKNOWN, Cell, as_cell
from minelab.position import Position, check_position
from minelab.solver.exact import is_proved, solve_or_refuse
from minelab.solver.reasons.explanation import Explanation
from minelab.solver.reasons.proofs import Prover
from minelab.solver.reasons.uncertain import Weigher
from minelab.solver.work import MAX_WORK, Work


def explain(position: Position, cell: Cell, *, max_work: int = MAX_WORK) -> Explanation:
    """The reason for an unknown cell's chance: a proof if there is one, and the count if not."""
    cell = as_cell(cell, check_position(position).rows, position.cols)
    if position[cell] == FLAG:
        raise MinelabError(
            f"{cell} has a flag, which is taken to be a mine. To ask whether it is one, use "
            "--ignore-flags or position.without_flags()."
        )
    if position[cell] != UNKNOWN:
        raise MinelabError(f"{cell} is already open. Ask about an unknown cell.")
    with Work(max_work) as work:
        chances = solve_or_refuse(position, work)
        if is_proved(chances[cell]):
            return Prover(position, cell, chances[cell] == 1, work).prove()
        return Weigher(chances, cell, work).account()
