"""A bot that a student hands in as a `.py` file."""

import runpy
from collections.abc import Callable
from contextlib import chdir
from dataclasses import dataclass
from inspect import isfunction
from pathlib import Path
from typing import Any

from minelab.beside import importing_from
from minelab.errors import MinelabError
from minelab.position import Position

Bot = Callable[[Position], Any]


@dataclass
class BotFile:
    """The file is run only when this reaches a worker, so that it cannot hang the tournament."""

    path: Path

    def __reduce__(self) -> tuple[Callable[[Path], Bot], tuple[Path]]:
        return load_bot, (self.path.resolve(),)

    def __call__(self, position: Position) -> Any:
        return load_bot(self.path)(position)


def load_bot(path: Path) -> Bot:
    """The file's bot, which works in its folder. If it cannot be loaded, it fails at each move."""
    path, failure = path.absolute(), None
    try:
        with importing_from(path.parent), chdir(path.parent):
            found = _pick(runpy.run_path(str(path), run_name="handed_in"), path.stem)
    except BaseException as error:
        failure = error

    def bot(position: Position) -> Any:
        if failure:
            raise failure.with_traceback(None)
        with chdir(path.parent):  # where `course.your_code` looks for the student's answers
            return found(position)

    return bot


def _pick(names: dict[str, Any], stem: str) -> Bot:
    own = [one for one in names.values() if isfunction(one) and one.__module__ == "handed_in"]
    for found in [*map(names.get, ("bot", "my_bot", stem)), own[0] if len(own) == 1 else None]:
        if callable(found):
            return found
    raise MinelabError(f"{stem}.py needs a function called bot or my_bot.")
