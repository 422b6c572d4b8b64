"""The controls that save a game in the notebook's folder, and choose one to load."""

from itertools import count
from pathlib import Path

import ipywidgets

from minelab.errors import MinelabError
from minelab.game import Game
from minelab.notation.saved_games import load_game, save_game
from minelab.views.board import check_board_fits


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
