"""The safest click is not always the best: win chances, and the case for another guess."""

from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from minelab.bots import two_clicks
from minelab.coach.advice import Advice, Note
from minelab.errors import TooHard
from minelab.grid import Cell
from minelab.position import Position
from minelab.solver.endgame import Endgame, win_chances
from minelab.solver.exact import Chances, WinChances, probabilities, solve
from minelab.solver.work import Work
from minelab.words import percent

WIN_WORK = 500_000  # small, since the next click has to wait for the search
# A hint and then a review ask about the same position.
_lookahead = lru_cache(maxsize=32)(two_clicks.lookahead)


class Merit(NamedTuple):
    """What speaks for a guess, against the safest one."""

    words: str  # they follow "it"
    proved: bool = False  # a search of every layout shows that it wins more often


def wins_in_reach(advice: Advice) -> tuple[WinChances | None, str]:
    """The win chances if a short search finds them; or else None, and the reason."""
    if advice.position.mines is None:
        return None, "Win chances need the mine total."
    if advice.note is Note.PROTECTED:
        return None, "Win chances begin after the first click."
    wins = None if advice.note is Note.TOO_HARD else _searched(advice.position)
    if wins is None:
        return None, "Win chances are out of reach until fewer layouts are left."
    return wins, ""


@lru_cache(maxsize=32)  # a flag, an undo or a review comes back to the same position
def _searched(position: Position) -> WinChances | None:
    try:
        return win_chances(position, max_work=WIN_WORK)
    except TooHard:
        return None


def other_guess(advice: Advice) -> tuple[Cell, str] | None:
    """`lookahead`'s guess and a sentence on it, if a guess is needed and the advice is another."""
    if advice.cell is None or advice.note is Note.TOO_HARD or not advice.chances[advice.cell]:
        return None
    (cell,) = _lookahead(advice.position)
    if cell == advice.cell or not (found := merit(advice.position, cell, [advice.cell])):
        return None
    risk = percent(advice.chances[cell])
    return cell, f"Or open {cell}, at {risk}: it {found.words}."


def merit(position: Position, cell: Cell, safest: list[Cell]) -> Merit | None:
    """Why `cell` may be no worse a guess than any of the `safest`; None if nothing says so."""
    try:
        chances = two_clicks.with_mines_flagged(probabilities(position))
    except TooHard:  # a review can be given more work than the bot has
        return None
    if position.mines is not None and chances.layouts <= two_clicks.ENDGAME_LAYOUTS:
        with suppress(TooHard):
            return _by_perfect_play(chances, cell, safest)
    if [cell] != _lookahead(position):
        return None
    with suppress(TooHard), Work() as work:
        for flip in two_clicks.coin_flips(chances, work):
            if flip.is_only_risk(cell, chances):
                return Merit("is in a 50/50 that must be guessed sooner or later")
        own, rival = (_progress(chances, one, work) for one in (cell, safest[0]))
        if round(own, 2) > round(rival, 2):
            odds = f"{percent(own)} of the time, against {percent(rival)}"
            return Merit(f"leads to a proved-safe cell {odds}")
    return Merit("scores best once the clicks that must follow are counted")


def _by_perfect_play(chances: Chances, cell: Cell, safest: list[Cell]) -> Merit | None:
    with Work(two_clicks.ENDGAME_WORK) as work:
        endgame = Endgame(chances, work)
        clicks = (click for click in endgame.clicks if click.cell in (cell, *safest))
        wins = {click.cell: endgame.wins_after(click) / chances.layouts for click in clicks}
    own, rival = wins[cell], max(wins[one] for one in safest)
    if own <= rival:
        return Merit(f"wins as often with perfect play, {own:.1%}") if own == rival else None
    places = 1 if own - rival > 0.001 else 2  # enough to tell them apart
    odds = f"{own:.{places}%} against {rival:.{places}%}"
    return Merit(f"wins more often with perfect play, {odds}", proved=True)


def _progress(chances: Chances, cell: Cell, work: Work) -> Fraction:
    """The chance that this cell is safe, and that its number proves another cell safe."""
    outcomes = (solve(chances.position.with_cells({cell: number}), work) for number in range(9))
    return Fraction(sum(one.layouts for one in outcomes if 0 in one.values()), chances.layouts)
