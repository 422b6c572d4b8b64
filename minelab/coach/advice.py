"""What the solver can tell a player. The console, the heatmap and the widgets all ask here."""

from collections.abc import Container, Mapping
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from minelab import solver
from minelab.errors import TooHard
from minelab.game import Game
from minelab.grid import Cell
from minelab.position import Position, check_position
from minelab.solver import probabilities, safest_cell
from minelab.solver.exact import is_proved
from minelab.words import percent, plural


class Note(StrEnum):
    """A caveat on the chances, which views must show."""

    NONE = ""
    PROTECTED = "The first click is protected, so it has no risk."
    TOO_HARD = "Too hard to count exactly: only what simple logic proves is shown."
    MODEL_ONLY = "Proofs hold, but other chances ignore that this board was dealt to need no guess."


def grounds(risk: Fraction) -> str:
    """Why either policy of `solver/actions.py` chose a cell, and the only words for that."""
    if is_proved(risk):
        return "is a mine" if risk else "is safe"
    return f"has the lowest risk, {percent(risk)}"


class Advice(NamedTuple):
    """The chances in a position, the cell to open next, and a caveat."""

    position: Position
    chances: Mapping[Cell, Fraction]
    cell: Cell | None
    note: Note = Note.NONE

    @property
    def model(self) -> str:
        return model_words(self.position)

    def note_on(self, cell: Cell) -> Note:
        """The caveat for words about one cell. A proof on a no-guess board needs none."""
        proved = self.note is Note.MODEL_ONLY and is_proved(self.chances[cell])
        return Note.NONE if proved else self.note

    def mine_to_flag(self, flags: Container[Cell] = ()) -> Cell | None:
        """The first proved mine that is not among `flags`."""
        mines = (cell for cell, chance in self.chances.items() if chance == 1 and cell not in flags)
        return min(mines, default=None)

    def words(self, base: int = 0) -> str:
        """The hint as a sentence. The console counts cells from `base=1`."""
        if self.cell is None:
            return self.note or "There is no cell left to open."
        cell, risk = (self.cell[0] + base, self.cell[1] + base), self.chances[self.cell]
        guess = "No cell is proved safe. " if risk else ""
        return f"{guess}{cell} {grounds(risk)}. {self.note_on(self.cell)}".strip()


def model_words(position: Position) -> str:
    total = position.mines
    return "no mine total" if total is None else f"{total} {plural(total, 'mine')} in total"


def advise(source: Game | Position, *, use_total: bool = True) -> Advice:
    """Solve a position, or a game's numbers alone: a wrong flag must not poison a hint."""
    game = source if isinstance(source, Game) else None
    position = game.position.without_flags() if game else check_position(source)
    if not use_total:
        position = position.without_total()
    chances: Mapping[Cell, Fraction]
    if game and protected(game):
        chances, note = dict.fromkeys(position.unknown, Fraction(0)), Note.PROTECTED
    else:
        chances, note = _solved(position)
        note = note or deal_note(source)
    if game and game.status != "playing":
        return Advice(position, chances, None, note)
    return Advice(position, chances, safest_cell(position, chances), note)


def protected(game: Game) -> bool:
    """Is the next click sure to be safe, because the mines are laid after it?"""
    return not game.started and game.start != "any"


def deal_note(source: object) -> Note:
    """The model takes all layouts to be equally likely, and a no-guess deal does not."""
    fair = isinstance(source, Game) and source.start == "no-guess"
    return Note.MODEL_ONLY if fair else Note.NONE


@lru_cache(maxsize=4)  # the overlay, the heatmap and the hint all ask about the same position
def _solved(position: Position) -> tuple[Mapping[Cell, Fraction], Note]:
    try:
        return probabilities(position), Note.NONE
    except TooHard:
        proved = solver.logic.proved_cells(position)  # `logic` loads only when it is needed
        return {cell: Fraction(mine) for cell, mine in proved.items()}, Note.TOO_HARD


def step(game: Game) -> str:
    """Make one move for the player and describe it: flag a proved mine, or open the safest cell."""
    if game.status != "playing":
        return "The game is over."
    advice = advise(game)
    cell = advice.mine_to_flag(game.flags) or advice.cell
    if cell is None:
        return advice.words()
    risk = advice.chances[cell]
    game.flag(cell, on=risk == 1)
    if risk < 1:
        game.reveal(cell)
    done = "Flagged" if risk == 1 else "Opened"
    return f"{done} {cell}, which {grounds(risk)}. {advice.note_on(cell)}".strip()
