"""Why a cell has the chance that it has."""

from dataclasses import dataclass
from fractions import Fraction
from html import escape

from minelab.errors import MinelabError
from minelab.grid import FLAG, UNKNOWN, Cell, Layout, as_cell
from minelab.look import grid_looks
from minelab.position import Position, check_position
from minelab.solver.exact import solve_or_refuse
from minelab.solver.reasons.proofs import Prover
from minelab.solver.reasons.uncertain import odds
from minelab.solver.work import MAX_WORK, Work
from minelab.svg import MOST_CELLS, looks_img
from minelab.words import listed, percent


@dataclass(frozen=True, repr=False)
class Explanation:
    """A cell's chance of a mine, with the reason. `str()` gives it in words."""

    position: Position
    cell: Cell
    probability: Fraction
    clues: frozenset[Cell]  # for a proved cell: enough for the proof, with none to spare
    uses_total: bool  # would the answer be different with no total?
    steps: tuple[str, ...]
    examples: tuple[Layout, ...] = ()  # the layouts that the steps count, if they are few

    @property
    def headline(self) -> str:
        if self.probability in (0, 1):
            return f"{self.cell} is {'a mine' if self.probability else 'safe'}."
        return f"{self.cell} is uncertain: its chance of a mine is {percent(self.probability)}."

    @property
    def marks(self) -> dict[Cell, str]:
        return dict.fromkeys(self.clues, "clue") | {self.cell: "target"}

    def __repr__(self) -> str:
        lines = [self.headline, *(f"{n}. {step}" for n, step in enumerate(self.steps, 1))]
        if self.examples:
            lines.append("The ways to place the mines:")
            lines += [f"- {listed(sorted(mines)) or 'no mines'}" for mines in self.examples]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        grid, room = self.position.grid, MOST_CELLS // (self.position.rows * self.position.cols)
        pictures = [grid_looks(grid, marks=self.marks)] if room else []
        for mines in self.examples if len(self.examples) < room else ():
            kinds = dict.fromkeys(mines, "mine")
            pictures.append(grid_looks(grid, kinds=kinds, marks={self.cell: "target"}))
        board, *examples = [*map(looks_img, pictures)] or [""]
        steps = "".join(f"<li>{escape(step)}</li>" for step in self.steps)
        ways = f"<p>The ways to place the mines:</p>{' '.join(examples)}" if examples else ""
        return f"{board}<p><b>{escape(self.headline)}</b></p><ol>{steps}</ol>{ways}"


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
    examples: list[Layout] = []
    with Work(max_work) as work:
        chances = solve_or_refuse(position, work)
        if chances[cell] in (0, 1):
            proof = Prover(position, cell, chances[cell] == 1, work).prove()
        else:
            proof, examples = odds(chances, cell, work)
    clues, steps = frozenset(proof.clues), tuple(proof.steps)
    return Explanation(position, cell, chances[cell], clues, proof.uses_total, steps, (*examples,))
