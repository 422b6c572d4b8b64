"""`minelab play`: choose a board, and play it in the console."""

import argparse
import io
import sys
from pathlib import Path

from minelab import console
from minelab.errors import MinelabError
from minelab.game import LEVELS, STARTS, Game
from minelab.notation.files import load_layout

RANDOM_OPTIONS = ("level", "rows", "cols", "mines", "seed", "start")


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="minelab play", description="Play Minesweeper in the console.", epilog=console.HELP
    )
    fixed = parser.add_mutually_exclusive_group()
    fixed.add_argument(
        "file", nargs="?", metavar="FILE", help="a layout: text (* mine, . safe), .mbf or Discord"
    )
    fixed.add_argument("--practice", action="store_true", help="the 4x4 board, mines visible")
    parser.add_argument("--show-mines", action="store_true", help="keep the mines visible")
    parser.add_argument("--no-flood", action="store_true", help="a 0 does not open its neighbours")
    random = parser.add_argument_group("a random board")
    random.add_argument("--level", choices=LEVELS, help="default: beginner")
    for name in ("rows", "cols", "mines"):
        random.add_argument(f"--{name}", type=int, metavar="N", help=f"replaces the level's {name}")
    random.add_argument("--seed", type=int, metavar="N", help="repeats a board")
    random.add_argument("--start", choices=STARTS, help="the first click; default: safe")
    return parser


def choose_game(options: argparse.Namespace) -> Game:
    flood = not options.no_flood
    given = {key: value for key in RANDOM_OPTIONS if (value := getattr(options, key)) is not None}
    if options.file is None and not options.practice:
        rows, cols, mines = LEVELS[given.pop("level", "beginner")]
        given = {"rows": rows, "cols": cols, "mines": mines} | given
        return Game(**given, flood=flood)
    if options.file in LEVELS and not Path(options.file).exists():
        raise MinelabError(f"There is no file {options.file}. Did you mean --level {options.file}?")
    if given:
        name, board = next(iter(given)), "--practice" if options.practice else options.file
        raise MinelabError(f"--{name} is for random boards, and {board} is fixed. Leave one out.")
    if options.practice:
        return Game.from_mines(4, 4, [(0, 2), (1, 2)], flood=flood)
    game = load_layout(options.file)
    game.flood = flood
    return game


def main(arguments: list[str]) -> None:
    options = make_parser().parse_args(arguments)
    game = choose_game(options)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")  # Stray bytes are just another invalid move.
    console.run(game, show_mines=options.show_mines or options.practice)
