"""Tournaments: every bot meets the same seeded boards."""

import random
from array import array
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from numbers import Integral
from threading import Lock
from typing import Any

from joblib import Parallel, delayed
from tqdm.auto import tqdm

from minelab.bots.dice import seeded_dice
from minelab.errors import MinelabError, quote, whole_number
from minelab.game import Game
from minelab.grid import UNKNOWN, Cell, as_cell
from minelab.position import Position
from minelab.standings import Played, Standings

Bot = Callable[[Position], Any]

SEED_STEP = 1_000_000_000  # tournament n plays the boards with seeds from n * SEED_STEP
_RANDOM = Lock()  # `random` is shared by a process's threads, so they take turns


def tournament(
    bots: Sequence[Bot],
    *,
    level: str | tuple[int, int, int] = "expert",
    games: int = 1000,
    seed: int = 0,
    first: Cell = (0, 0),
    jobs: int = 1,
    progress: bool = True,
) -> Standings:
    """Let each bot play the same boards, after a safe first click that is made for it.

    `level` is a name or (rows, cols, mines). `jobs=-1` uses every core. An interrupt returns the
    games played so far.
    """
    named = _by_name(bots)
    custom = isinstance(level, tuple | list) and len(level) == 3
    sample = Game(*level) if custom else Game.level(level)  # type: ignore[arg-type]
    size, first = (sample.rows, sample.cols, sample.mines), as_cell(first, sample.rows, sample.cols)
    start = whole_number(seed, "The seed", least=0) * SEED_STEP
    seeds = range(start, start + whole_number(games, "The number of games", least=1))
    if whole_number(jobs, "jobs", least=-1) == 0:
        raise MinelabError("jobs must be 1 or more, or -1 for every core.")

    standings = Standings(size, first, list(named), {})
    tasks = (delayed(play_round)(named, size, one, first) for one in seeds)
    with tqdm(total=games, unit="game", leave=False, disable=not progress) as bar:
        try:
            rounds = Parallel(jobs, return_as="generator")(tasks)
            for one, played in zip(seeds, rounds, strict=True):
                standings.played[one] = played
                bar.update()
        except KeyboardInterrupt:
            standings.interrupted = True
        except Exception as error:  # the bots' own errors are caught where they play
            raise MinelabError(
                f"The workers failed ({type(error).__name__}). A bot may use something that "
                "cannot be sent to another process, such as a widget. Try jobs=1."
            ) from error
    return standings


def play_round(
    bots: dict[str, Bot], size: tuple[int, int, int], seed: int, first: Cell
) -> dict[str, Played]:
    """Every bot's game on one board. Each starts with the same random numbers ahead of it."""
    played, luck = {}, f"bot {seed}"  # not the board's own seed, which would give it away
    with _RANDOM:
        state = random.getstate()
        try:
            for name, bot in bots.items():
                random.seed(luck)
                with seeded_dice(luck):
                    played[name] = play_game(bot, Game(*size, seed=seed), first)
        finally:
            random.setstate(state)
    return played


def play_game(bot: Bot, game: Game, first: Cell) -> Played:
    """Play to the end. A bot that raises, or opens nothing, loses."""
    fault = ""
    game.reveal(*first)
    while game.status == "playing" and not fault:
        position = game.position
        try:
            answer = bot(position)
            cells = _cells(answer, position)
        except (Exception, SystemExit) as error:
            fault = f"failed with {type(error).__name__}: {error}"[:300]
            break
        if not any(position[cell] == UNKNOWN for cell in cells):
            fault = f"returned {quote(cells)}, which opens nothing."
        for row, col in cells:
            if game.position.grid[row][col] == UNKNOWN:
                game.reveal(row, col)
    clicks = array("H", (move.cell[0] * game.cols + move.cell[1] for move in game.moves))
    return Played(game.status == "won", clicks.tobytes(), fault)


def _cells(answer: object, position: Position) -> list[Cell]:
    if not isinstance(answer, Iterable):
        raise MinelabError(f"A bot returns a list of cells, not {quote(answer)}.")
    items = list(islice(answer, 9 * position.rows * position.cols))  # a generator may not end
    if items and isinstance(items[0], Integral):  # one bare cell
        items = [items]
    return [as_cell(item, position.rows, position.cols) for item in items]


def _by_name(bots: Sequence[Bot]) -> dict[str, Bot]:
    if not isinstance(bots, list | tuple) or not bots or not all(map(callable, bots)):
        raise MinelabError(f"Give a list of functions, such as [bots.safest], not {quote(bots)}.")
    named: dict[str, Bot] = {}
    for bot in bots:
        inner = getattr(bot, "func", type(bot))  # inside a functools.partial, or an object's class
        name = getattr(bot, "__name__", None) or getattr(inner, "__name__", "bot")
        if name in named:
            raise MinelabError(f"Two bots are called {name}. Give each its own name.")
        named[name] = bot
    return named
