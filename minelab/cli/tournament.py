"""`minelab tournament`: race the package's bots."""

import argparse
import json
import sys

from minelab import bots
from minelab.arena import tournament
from minelab.cli.arguments import parse_cell
from minelab.errors import MinelabError
from minelab.game import LEVELS
from minelab.standings import Standings


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="minelab tournament",
        description="Let bots play the same seeded boards. Ctrl-C prints the games so far.",
    )
    parser.add_argument(
        "bots", nargs="*", metavar="BOT", help=f"any of {', '.join(bots.__all__)}; default: all"
    )
    parser.add_argument("--level", choices=LEVELS, default="expert")
    parser.add_argument("--games", type=int, default=1000, metavar="N", help="default: 1000")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument("--first", default="0,0", metavar="ROW,COL", help="from 0; default: 0,0")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="cores; -1 is all")
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table")
    return parser


def as_json(standings: Standings) -> str:
    names, (rows, cols, mines) = standings.names, standings.size
    return json.dumps(
        {
            "rows": rows,
            "cols": cols,
            "mines": mines,
            "first": standings.first,
            "games": standings.games,
            "interrupted": standings.interrupted,
            "wins": standings.wins,
            "rates": {name: standings.rate(name)._asdict() for name in names},
            "gaps": {a: {b: standings.gap(a, b)._asdict() for b in names if b != a} for a in names},
            "faults": standings.faults,
        }
    )


def main(arguments: list[str]) -> None:
    options = make_parser().parse_intermixed_args(arguments)
    for name in options.bots:
        if name not in bots.__all__:
            raise MinelabError(f"There is no bot {name!r}. Use any of {', '.join(bots.__all__)}.")
    standings = tournament(
        [getattr(bots, name) for name in options.bots or bots.__all__],
        level=options.level,
        games=options.games,
        seed=options.seed,
        first=parse_cell(options.first, "--first"),
        jobs=options.jobs,
        progress=sys.stderr.isatty(),
    )
    print(as_json(standings) if options.json else standings)
