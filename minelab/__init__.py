"""Minesweeper and an exact solver, for learning in Jupyter."""

from typing import TYPE_CHECKING

from minelab.errors import ImpossiblePosition, MinelabError, TooHard
from minelab.game import Game
from minelab.lazy import on_first_use
from minelab.position import Position
from minelab.solver import next_minesweeper_action, probabilities

# The names above are the core. The rest are extras, which load on first use.
if TYPE_CHECKING:
    from minelab import bots, course
    from minelab.arena import tournament
    from minelab.coach.verdicts import review
    from minelab.notation.files import load_layout, load_position, save_layout, save_position
    from minelab.notation.saved_games import load_game, save_game
    from minelab.screenshots import read_screenshot
    from minelab.solver import explain, win_chances
    from minelab.views.buttons import button_grid
    from minelab.views.drill import drill
    from minelab.views.editor.editor import editor
    from minelab.views.heatmap.plot import heatmap
    from minelab.views.play.player import play
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "arena": ["tournament"],
            "coach.verdicts": ["review"],
            "notation.files": ["load_layout", "load_position", "save_layout", "save_position"],
            "notation.saved_games": ["load_game", "save_game"],
            "screenshots": ["read_screenshot"],
            "solver": ["explain", "win_chances"],
            "views.buttons": ["button_grid"],
            "views.drill": ["drill"],
            "views.editor.editor": ["editor"],
            "views.heatmap.plot": ["heatmap"],
            "views.play.player": ["play"],
        },
    )

__version__ = "0.3.0"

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


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
