"""`minelab tournament`: race the package's bots, and those that students hand in."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

from minelab import bots
from minelab.arena import tournament
from minelab.bots.from_file import Bot, BotFile
from minelab.cli.arguments import parse_cell
from minelab.errors import MinelabError
from minelab.game import LEVELS
from minelab.standings import Standings

FILE_SECONDS = 30  # for each game, when files play and no limit is given


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="minelab tournament",
        description="Let bots play the same seeded boards. Ctrl-C prints the games so far.",
    )
    parser.add_argument(
        "bots",
        nargs="*",
        metavar="BOT",
        help=f"a .py file, a folder of them, or any of {', '.join(bots.__all__)} (the default)",
    )
    parser.add_argument("--level", choices=LEVELS, default="expert")
    parser.add_argument("--games", type=int, default=1000, metavar="N", help="default: 1000")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    parser.add_argument("--first", default="0,0", metavar="ROW,COL", help="from 0; default: 0,0")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="cores; -1 is all")
    limit = f"seconds for each game; default: {FILE_SECONDS} if a file plays, or else none"
    parser.add_argument("--time-limit", type=float, metavar="S", help=limit)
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


def entrants(words: list[str]) -> dict[str, Bot]:
    """The bots by name. A file is named by its stem, or by its path if the stems clash."""
    named: dict[str, Bot] = {word: getattr(bots, word) for word in words if word in bots.__all__}
    files: list[Path] = []
    for path in (Path(word) for word in words if word not in named):
        found = sorted(path.glob("[!.]*.py")) if path.is_dir() else [path]
        if not found or not all(file.suffix == ".py" and file.is_file() for file in found):
            raise MinelabError(
                f"There is no bot {str(path)!r}. Use any of {', '.join(bots.__all__)}, "
                "a .py file, or a folder of them."
            )
        files += [file for file in found if file not in files]
    stems = Counter([*named, *(file.stem for file in files)])
    return named | {f.stem if stems[f.stem] == 1 else f.as_posix(): BotFile(f) for f in files}


def main(arguments: list[str]) -> None:
    options = make_parser().parse_intermixed_args(arguments)
    named, limit = entrants(options.bots or bots.__all__), options.time_limit
    if limit is None and any(isinstance(bot, BotFile) for bot in named.values()):
        limit = FILE_SECONDS
    standings = tournament(
        named,
        time_limit=limit,
        level=options.level,
        games=options.games,
        seed=options.seed,
        first=parse_cell(options.first, "--first"),
        jobs=options.jobs,
        progress=sys.stderr.isatty(),
    )
    print(as_json(standings) if options.json else standings)
