"""Why a cell has the chance that it has."""

from dataclasses import dataclass, field
from fractions import Fraction
from html import escape

from minelab.errors import MinelabError
from minelab.grid import FLAG, UNKNOWN, Cell, Layout, as_cell
from minelab.position import Position, check_position
from minelab.solver.clues import clues_of, mines_left
from minelab.solver.exact import is_proved, solve_or_refuse
from minelab.solver.listing import list_layouts
from minelab.solver.reasons.drawing import ReasonFrame, Way, frame_img, ways_html
from minelab.solver.reasons.proofs import Prover
from minelab.solver.reasons.uncertain import FEW, Weigher
from minelab.solver.work import MAX_WORK, Work
from minelab.words import listed, percent


@dataclass(frozen=True, repr=False)
class Explanation:
    """A cell's chance of a mine, with the reason. `str()` gives it in words."""

    position: Position
    cell: Cell
    probability: Fraction
    clues: frozenset[Cell]  # for a proved cell: enough for the proof, with none to spare
    uses_total: bool  # would the answer be different with no total?
    frames: tuple[ReasonFrame, ...] = field(hash=False)
    undecided: frozenset[Cell] = frozenset()  # the cells on which `ways` place mines
    ways: tuple[Way, ...] = ()
    examples: tuple[Layout, ...] = ()  # the board's layouts if they are few, or else the ways

    @property
    def headline(self) -> str:
        if is_proved(self.probability):
            return f"{self.cell} is {'a mine' if self.probability else 'safe'}."
        return f"{self.cell} is uncertain: its chance of a mine is {percent(self.probability)}."

    @property
    def steps(self) -> tuple[str, ...]:
        return tuple(frame.text for frame in self.frames)

    @property
    def patterns(self) -> tuple[str, ...]:
        """The names of the patterns that the proof meets, such as "1-2-1"."""
        return tuple(dict.fromkeys(frame.pattern for frame in self.frames if frame.pattern))

    @property
    def marks(self) -> dict[Cell, str]:
        marks = dict.fromkeys(self.undecided, "counted") | dict.fromkeys(self.clues, "clue")
        return marks | {self.cell: "target"}

    def __repr__(self) -> str:
        lines = [self.headline]
        for n, frame in enumerate(self.frames, 1):
            lines.append(f"{'    ' * len(frame.supposing)}{n}. {frame.text}")
        if self.ways and all(way.alike == 1 for way in self.ways):
            weighed = len({way.weight for way in self.ways}) > 1
            lines.append("The ways to place the mines:")
            for mines, weight, _ in self.ways:
                lines.append(f"- {listed(sorted(mines))}{f': weight {weight}' if weighed else ''}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        grid, rows = self.position.grid, []
        for n, frame in enumerate(self.frames, 1):
            repeated = n > 1 and frame.marks == self.frames[0].marks
            picture = "" if repeated else frame_img(grid, frame, self.cell)
            words = escape(picture and frame.pointing or frame.text)
            rows.append(
                f'<div style="display:flex;align-items:center;margin:4px 0 4px '
                f'{32 * len(frame.supposing)}px"><div style="margin-right:12px">{picture}</div>'
                f'<div style="max-width:560px"><b>{n}.</b> {words}</div></div>'
            )
        if self.ways:
            rows.insert(1, f"<div>{ways_html(grid, self.frames[0], self.cell, self.ways)}</div>")
        return f"<p><b>{escape(self.headline)}</b></p>{''.join(rows)}"


def proof(position: Position, cell: Cell, mine: bool, work: Work) -> Explanation:
    """The reason for a cell that is already known to be a mine, or to be safe."""
    return Explanation(position, cell, Fraction(mine), *Prover(position, cell, mine, work).prove())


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
        chance = chances[cell]
        if is_proved(chance):
            return proof(position, cell, chance == 1, work)
        account = Weigher(chances, cell, work).account()
        examples: tuple[Layout, ...] = ()
        if chances.layouts <= FEW:
            clues = list(clues_of(position).values())
            examples = tuple(list_layouts(clues, position.unknown, mines_left(position), work))
        elif all(way.alike == 1 for way in account.ways):
            examples = tuple(way.mines for way in account.ways)
        return Explanation(position, cell, chance, *account, examples)
