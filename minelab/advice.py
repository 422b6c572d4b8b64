"""What the solver can tell a player. The console, the heatmap and the widgets all ask here."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from minelab.errors import TooHard
from minelab.game import Game
from minelab.grid import UNKNOWN, Cell
from minelab.position import Position, check_position
from minelab.solver import explain, probabilities, safest_cell
from minelab.solver.clues import clues_of
from minelab.solver.logic import deductions, proved_cells
from minelab.solver.proofs import Prover
from minelab.solver.reasons import Explanation
from minelab.solver.work import MAX_WORK, Work
from minelab.words import percent

PROTECTED = "The first click is protected, so it has no risk."
TOO_HARD = "Too hard to count exactly: only what simple logic proves is shown."


class Advice(NamedTuple):
    """The chances in a position, the cell to open next, and a caveat that views must show."""

    position: Position
    chances: Mapping[Cell, Fraction]
    cell: Cell | None
    note: str = ""

    @property
    def model(self) -> str:
        total = self.position.mines
        return "no mine total" if total is None else f"{total} mine{'s' * (total != 1)} in total"

    def words(self, base: int = 0) -> str:
        """The hint as a sentence. The console counts cells from `base=1`."""
        if self.cell is None:
            return self.note or "There is no cell left to open."
        place, risk = (self.cell[0] + base, self.cell[1] + base), self.chances[self.cell]
        if risk == 0:
            return f"{place} is safe. {self.note}".strip()
        guess = f"No cell is proved safe. {place} has the lowest risk, {percent(risk)}."
        return f"{guess} {self.note}".strip()


def advise(source: Game | Position, *, use_total: bool = True) -> Advice:
    """Solve a position, or a game's numbers alone: a wrong flag must not poison a hint."""
    game = source if isinstance(source, Game) else None
    position = game.position.without_flags() if game else check_position(source)
    if not use_total:
        position = position.without_total()
    chances: Mapping[Cell, Fraction]
    if game and not game.started and game.start != "any":
        chances, note = dict.fromkeys(position.unknown, Fraction(0)), PROTECTED
    else:
        chances, note = _solved(position)
    if game and game.status != "playing":
        return Advice(position, chances, None, note)
    return Advice(position, chances, safest_cell(position, chances), note)


@lru_cache(maxsize=4)  # the overlay, the heatmap and the hint all ask about the same position
def _solved(position: Position) -> tuple[Mapping[Cell, Fraction], str]:
    try:
        return probabilities(position), ""
    except TooHard:
        return {cell: Fraction(mine) for cell, mine in proved_cells(position).items()}, TOO_HARD


def reason(advice: Advice, cell: Cell) -> Explanation:
    """Explain a cell. Where counting is too hard, simple logic's proofs can still be told."""
    if advice.note != TOO_HARD:
        return explain(advice.position, cell)
    if cell not in advice.chances:
        raise TooHard(TOO_HARD)
    chance = advice.chances[cell]
    proof = Prover(advice.position, cell, chance == 1, Work(MAX_WORK)).prove()
    clues, steps = frozenset(proof.clues), tuple(proof.steps)
    return Explanation(advice.position, cell, chance, clues, proof.uses_total, steps)


def easiest_safe_cells(advice: Advice, most: int = 6) -> list[Cell]:
    """A few proved-safe cells: first those that simple logic reaches with the fewest clues."""
    clues = clues_of(advice.position)
    needs: dict[Cell, set[Cell]] = {}  # the clues behind each cell that is proved so far
    for found in deductions(clues):
        earlier = (needs.get(cell, ()) for place in found.clues for cell in clues[place].cells)
        needs |= dict.fromkeys(found.proved, set(found.clues).union(*earlier))
    safe = [cell for cell, chance in advice.chances.items() if chance == 0]
    return sorted(safe, key=lambda cell: (len(needs.get(cell, clues)), cell))[:most]


def step(game: Game) -> str:
    """Make one move for the player and describe it: flag a proved mine, or open the safest cell."""
    if game.status != "playing":
        return "The game is over."
    advice = advise(game)
    for cell in sorted(advice.chances):
        if advice.chances[cell] == 1 and game.position[cell] == UNKNOWN:
            game.flag(*cell)
            return f"Flagged {cell}: it is a mine in every layout."
    if advice.cell is None:
        return advice.words()
    game.flag(*advice.cell, on=False)
    game.reveal(*advice.cell)
    risk = advice.chances[advice.cell]
    return f"Opened {advice.cell}: " + (f"a guess, at {percent(risk)}." if risk else "it was safe.")
