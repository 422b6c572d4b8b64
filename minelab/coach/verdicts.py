"""Luck or mistake? A game's clicks, judged by what the player could see."""

from collections import Counter
from fractions import Fraction
from html import escape
from typing import Literal, NamedTuple

from minelab.coach.advice import deal_note
from minelab.coach.guesses import merit
from minelab.coach.score import risk_of, was_protected
from minelab.game import Game, Move, check_game
from minelab.grid import Cell
from minelab.position import Position
from minelab.solver import safest_cell
from minelab.solver.exact import is_proved, solve
from minelab.solver.work import MAX_WORK, Work
from minelab.words import counted, percent

Verdict = Literal["safe", "best guess", "risky guess", "needless guess", "proved mine"]


class Judged(NamedTuple):
    """One reveal or chord. A chord's risk is the chance that any cell it opens is a mine."""

    cell: Cell
    risk: Fraction
    verdict: Verdict
    position: Position  # just before the move, with the numbers only
    safest: Cell  # the cell with the lowest risk at the time
    lowest: Fraction  # its risk
    lost: bool
    protected: bool = False
    merit: str = ""  # what speaks for a guess that was not the safest

    def __repr__(self) -> str:
        risk = f"at {percent(self.risk)}"
        safer = f"{risk}, when {self.safest} was at {percent(self.lowest)}"
        safer += f", but it {self.merit}" if self.merit else ""
        luck = ". Bad luck" if self.lost else ""
        reason = {
            "safe": "the first click is protected" if self.protected else "the numbers proved it",
            "best guess": (safer if self.merit else f"{risk}, and nothing was safer") + luck,
            "risky guess": safer,
            "needless guess": f"{risk}, when {self.safest} was proved safe",
            "proved mine": "it was sure to lose",
        }[self.verdict]
        return f"{self.cell}: {self.verdict}, {reason}."


class Review(list[Judged]):
    """A game's reveals and chords, in order."""

    note = ""  # a caveat on the risks

    def __repr__(self) -> str:
        lines = [f"{n}. {entry}" for n, entry in enumerate(self, 1)]
        return "\n".join([*lines, self.note]).strip() or "No moves yet."

    def _repr_html_(self) -> str:
        counts = Counter(entry.verdict for entry in self)
        summary = "".join(f"; {verdict}: {count}" for verdict, count in counts.items())
        rows = "".join(
            f'<li value="{n}">{escape(str(entry))}</li>'
            for n, entry in enumerate(self, 1)
            if entry.risk
        )
        moves, note = counted(len(self), "move").capitalize(), escape(self.note)
        return f"<p><b>{moves}</b>{summary}.</p><ol>{rows}</ol>{note and f'<p>{note}</p>'}"


def review(game: Game, *, max_work: int = MAX_WORK) -> Review:
    """Judge every reveal and chord. `max_work` is the limit for each of them."""
    check_game(game)
    moves = [move for move in game.moves if move.kind != "flag"]
    judged = Review(judge(game, move, max_work=max_work) for move in moves)
    if not all(is_proved(entry.risk) for entry in judged):
        judged.note = deal_note(game)
    return judged


def judge(game: Game, move: Move, *, max_work: int = MAX_WORK) -> Judged:
    """Judge one of the game's reveals or chords."""
    position, lost, zero = move.before.without_flags(), move.exploded is not None, Fraction(0)
    if was_protected(game, move):
        return Judged(move.cell, zero, "safe", position, move.cell, zero, lost, protected=True)
    work = Work(max_work)
    chances = solve(position, work)
    risk = risk_of(move, chances, work)
    safest = safest_cell(position, chances) or move.cell
    lowest = chances[safest]
    verdict: Verdict
    if is_proved(risk):
        verdict = "proved mine" if risk else "safe"
    elif lowest == 0:
        verdict = "needless guess"
    else:
        verdict = "best guess" if risk == lowest else "risky guess"
    judged = Judged(move.cell, risk, verdict, position, safest, lowest, lost)
    if verdict == "risky guess" and move.kind == "reveal":
        ties = [cell for cell in chances if chances[cell] == lowest]
        if found := merit(position, move.cell, [safest, *ties]):
            verdict = "best guess" if found.proved else verdict
            return judged._replace(verdict=verdict, merit=found.words)
    return judged
