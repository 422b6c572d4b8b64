"""Minesweeper and an exact solver, for learning in Jupyter."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from minelab import bots
from minelab.coach.verdicts import review
from minelab.errors import ImpossiblePosition, MinelabError, TooHard
from minelab.game import Game
from minelab.notation.files import load_layout, load_position, save_layout, save_position
from minelab.notation.saved_games import load_game, save_game
from minelab.position import Position
from minelab.solver import explain, next_minesweeper_action, probabilities, win_chances

if TYPE_CHECKING:
    from minelab import course
    from minelab.arena import tournament
    from minelab.screenshots import read_screenshot
    from minelab.views.buttons import button_grid
    from minelab.views.drill import drill
    from minelab.views.editor.editor import editor
    from minelab.views.heatmap.plot import heatmap
    from minelab.views.play.player import play

__version__ = "0.2.0"

nextMinesweeperAction = next_minesweeper_action

__all__ = [
    "Game",
    "ImpossiblePosition",
    "MinelabError",
    "Position",
    "TooHard",
    "bots",
    "button_grid",
    "course",
    "drill",
    "editor",
    "explain",
    "heatmap",
    "load_game",
    "load_layout",
    "load_position",
    "nextMinesweeperAction",
    "next_minesweeper_action",
    "play",
    "probabilities",
    "read_screenshot",
    "review",
    "save_game",
    "save_layout",
    "save_position",
    "tournament",
    "win_chances",
]

# These need matplotlib, ipywidgets or joblib, which are slow to load, so they load on first use.
_LAZY = {
    "button_grid": "views.buttons",
    "drill": "views.drill",
    "editor": "views.editor.editor",
    "heatmap": "views.heatmap.plot",
    "play": "views.play.player",
    "read_screenshot": "screenshots",
    "tournament": "arena",
}


def __getattr__(name: str) -> Any:
    if name == "course":
        return import_module("minelab.course")
    if name not in _LAZY:
        raise AttributeError(f"module 'minelab' has no attribute {name!r}")
    return getattr(import_module(f"minelab.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
