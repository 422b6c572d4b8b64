"""What a user can see of minelab, as plain data. release.json holds what 0.1.0 gave."""

import contextlib
import inspect
import io
import re
from operator import attrgetter
from pathlib import Path
from unittest import mock

from minelab import Game, load_layout, load_position
from minelab.cli import main

SAVED = Path(__file__).with_name("saved")


def parameters(name):
    """The name, kind and default of each parameter of `module:thing`, if it can be called."""
    module, _, path = name.partition(":")
    thing = attrgetter(path)(__import__(module, fromlist=path.split(".")[:1]))
    if not (inspect.isroutine(thing) or inspect.isclass(thing)):
        return []
    try:
        found = inspect.signature(thing).parameters.values()
    except ValueError:  # An exception that takes what every exception takes.
        return []
    return [[p.name, p.kind.name, None if p.default is p.empty else repr(p.default)] for p in found]


def deal(size, start, seed, first):
    game = Game(*size, seed=seed, start=start)
    game.reveal(*first)
    return mines_of(game)


def mines_of(game):
    return "/".join(
        "".join("*" if (row, col) in game.mine_cells else "." for col in range(game.cols))
        for row in range(game.rows)
    )


def saved(name):
    if name.startswith("layout"):
        return mines_of(load_layout(SAVED / name))
    position = load_position(SAVED / name)
    return [[list(row) for row in position.grid], position.mines]


def output(line, typed=""):
    """What a command prints, when run beside the saved files."""
    printed = io.StringIO()
    with (
        contextlib.chdir(SAVED),
        contextlib.redirect_stdout(printed),
        mock.patch("sys.stdin", io.StringIO(typed)),
        contextlib.suppress(SystemExit),
    ):
        main(line.split())
    return printed.getvalue()


def flags(command):
    return sorted(set(re.findall(r"^  (--[-a-z]+)", output(f"{command} --help"), re.M)))
