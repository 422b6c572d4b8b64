"""What the solver can tell a player. The console, the heatmap and the widgets all ask here."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from minelab.errors import TooHard
from minelab.game import Game
from minelab.grid import UNKNOWN, Cell
from minelab.position import Position, check_position
from minelab.solver import explain, probabilities, safest_cell, win_chances
from minelab.solver.clues import clues_of
from minelab.solver.endgame import WinChances
from minelab.solver.logic import deductions, proved_cells
from minelab.solver.reasons.explanation import Explanation
from minelab.solver.reasons.proofs import Prover
from minelab.solver.work import MAX_WORK, Work
from minelab.words import percent

PROTECTED = "The first click is protected, so it has no risk."
TOO_HARD = "Too hard to count exactly: only what simple logic proves is shown."
MODEL_ONLY = "On a no-guess board proofs hold, but other percentages are only the model's."
WIN_WORK = 500_000  # small, since the next click has to wait for the search


class Advice(NamedTuple):
    """The chances in a position, the cell to open next, and a caveat that views must show."""

    position: Position
    chances: Mapping[Cell, Fraction]
    cell: Cell | None
    note: str = ""

    @property
    def model(self) -> str:
        return model_words(self.position)

    def note_on(self, cell: Cell) -> str:
        """The caveat for words about one cell. A proof on a no-guess board needs none."""
        return "" if self.note == MODEL_ONLY and self.chances[cell] in (0, 1) else self.note

    def words(self, base: int = 0) -> str:
        """The hint as a sentence. The console counts cells from `base=1`."""
        if self.cell is None:
            return self.note or "There is no cell left to open."
        place, risk = (self.cell[0] + base, self.cell[1] + base), self.chances[self.cell]
        if risk == 0:
            return f"{place} is safe. {self.note_on(self.cell)}".strip()
        guess = f"No cell is proved safe. {place} has the lowest risk, {percent(risk)}."
        return f"{guess} {self.note}".strip()


def model_words(position: Position) -> str:
    total = position.mines
    return "no mine total" if total is None else f"{total} mine{'s' * (total != 1)} in total"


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
        note = note or deal_note(source)
    if game and game.status != "playing":
        return Advice(position, chances, None, note)
    return Advice(position, chances, safest_cell(position, chances), note)


def deal_note(source: object) -> str:
    """The model takes all layouts to be equally likely, and a no-guess deal does not."""
    return MODEL_ONLY if isinstance(source, Game) and source.start == "no-guess" else ""


@lru_cache(maxsize=4)  # the overlay, the heatmap and the hint all ask about the same position
def _solved(position: Position) -> tuple[Mapping[Cell, Fraction], str]:
    try:
        return probabilities(position), ""
    except TooHard:
        return {cell: Fraction(mine) for cell, mine in proved_cells(position).items()}, TOO_HARD


def wins_in_reach(advice: Advice) -> tuple[WinChances | None, str]:
    """The win chances if a short search finds them; or else None, and the reason."""
    if advice.position.mines is None:
        return None, "Win chances need the mine total."
    if advice.note == PROTECTED:
        return None, "Win chances begin after the first click."
    wins = None if advice.note == TOO_HARD else _searched(advice.position)
    return wins, "Win chances are out of reach until fewer layouts are left." * (wins is None)


@lru_cache(maxsize=32)  # a flag, an undo or a review comes back to the same position
def _searched(position: Position) -> WinChances | None:
    try:
        return win_chances(position, max_work=WIN_WORK)
    except TooHard:
        return None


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
    how = f"a guess, at {percent(risk)}. {advice.note}" if risk else "it was safe."
    return f"Opened {advice.cell}: {how}".strip()
