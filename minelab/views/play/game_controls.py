"""The controls that choose the next game: a new deal, or one saved in the notebook's folder."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

import ipywidgets

from minelab.errors import MinelabError, quote
from minelab.game import LEVELS, STARTS, Game
from minelab.notation.saved_games import load_game, save_game
from minelab.views.board import check_board_fits


class NewGameForm:
    """Level or custom size, first click and seed. `on_level` is called when a level is chosen."""

    def __init__(self, on_level: Callable[[], object]) -> None:
        self.level = ipywidgets.Dropdown(options=[*LEVELS, "custom"], description="Level")
        self.level.add_class("minelab-unlabelled")
        self.size = [ipywidgets.IntText(description=name) for name in ("Rows", "Columns", "Mines")]
        self.start = ipywidgets.Dropdown(options=list(STARTS), description="First click")
        self.seed = ipywidgets.Text(description="Seed", placeholder="random")
        self.button = ipywidgets.Button(description="New game", button_style="primary")
        self._filling = False
        self.level.observe(self._show_size, "value")
        self.level.observe(lambda _: self._filling or on_level(), "value")

    def show_level(self, game: Game) -> None:
        """Set the level and the size to those of `game`, without dealing."""
        size = (game.rows, game.cols, game.mines)
        self._filling = True
        self.level.value = next((name for name in LEVELS if LEVELS[name] == size), "custom")
        self._filling = False
        for box, value in zip(self.size, size, strict=True):
            box.value = value
        self._show_size()

    def deal(self) -> Game:
        """The game that the form describes."""
        rows, cols, mines = (box.value for box in self.size)
        check_board_fits(rows, cols)
        text = self.seed.value.strip()
        try:
            seed = int(text) if text else None
        except ValueError:
            raise MinelabError(
                f"The seed {quote(text)} is not a whole number. Under “More”, leave it "
                "empty for a random board."
            ) from None
        return Game(rows, cols, mines, seed=seed, start=self.start.value)

    def _show_size(self, _change: object = None) -> None:
        size = LEVELS.get(self.level.value)
        for n, box in enumerate(self.size):
            box.layout.display = "none" if size else ""
            if size:
                box.value = size[n]


class SaveControls(ipywidgets.Dropdown):  # type: ignore[misc]
    """A menu of the folder's JSON files."""

    def refresh(self) -> None:
        """List the files, with the newest first and chosen."""
        files = [file for file in Path().glob("*.json") if file.is_file()]
        files.sort(key=lambda file: (file.stat().st_mtime, file.name), reverse=True)
        self.options = [(file.name, file.name) for file in files] or [("no saved games", "")]
        self.index = 0

    def save(self, game: Game) -> str:
        """Save under a name that is free, so that no file is ever replaced. Returns the name."""
        name = next(name for n in count(1) if not Path(name := f"game-{n}.json").exists())
        save_game(game, name)
        self.refresh()
        self.value = name
        return name

    def load(self) -> Game:
        if not self.value:
            raise MinelabError("There is no saved game in this folder. “Save” makes one.")
        game = load_game(self.value)
        check_board_fits(game.rows, game.cols)
        return game
