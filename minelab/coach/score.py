"""What players want to know at the end: how much work the board was, and how much was luck."""

from functools import lru_cache

from minelab.errors import TooHard
from minelab.game import Game, Move
from minelab.grid import UNKNOWN, Cell, all_cells, neighbours
from minelab.layouts import uncover
from minelab.position import Position
from minelab.solver.exact import solve
from minelab.solver.settle import settle
from minelab.solver.work import Work

GUESS_WORK = 2_000_000  # for a whole game, since the player is waiting


def three_bv(game: Game) -> int:
    """3BV: the fewest clicks that clear the board, with no chords."""
    rows, cols, mines = game.rows, game.cols, game.mine_cells
    blank = Position([[UNKNOWN] * cols] * rows)
    numbers = {cell for mine in mines for cell in neighbours(mine, rows, cols)}
    opened: set[Cell] = set(mines)
    clicks = 0
    for cell in sorted(all_cells(rows, cols), key=numbers.__contains__):  # zeros first
        if cell not in opened:
            opened.update(uncover(blank, mines, [cell], game.flood))
            clicks += 1
    return clicks


def guesses(game: Game) -> int | None:
    """How many moves could have gone either way, or None if that is too hard to count."""
    clicks = tuple(move for move in game.moves if move.kind != "flag")
    protected = game.start != "any" and any(move.cell == game.first_click for move in clicks[:1])
    return _guesses_among(clicks[1:] if protected else clicks)


@lru_cache(maxsize=2)  # a finished game is drawn again and again
def _guesses_among(clicks: tuple[Move, ...]) -> int | None:
    work = Work(GUESS_WORK)
    try:
        return sum(_is_guess(move, work) for move in clicks)
    except TooHard:
        return None


def _is_guess(move: Move, work: Work) -> bool:
    position = move.before.without_flags()
    work.spend(position.rows * position.cols)
    cells = [move.cell] if move.kind == "reveal" else move.before.around(move.cell, UNKNOWN)
    if set(cells) <= set(settle(position.grid).safe):  # much cheaper than counting
        return False
    chances = solve(position, work)
    return 0 < max(chances[cell] for cell in cells) < 1
