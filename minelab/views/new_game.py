"""The controls that choose the next game."""

import ipywidgets

from minelab.errors import MinelabError
from minelab.game import LEVELS, STARTS, Game
from minelab.views.board import check_board_fits


class NewGameForm(ipywidgets.HBox):  # type: ignore[misc]
    """Level or custom size, first click and seed, filled in from `game`."""

    def __init__(self, game: Game) -> None:
        size = (game.rows, game.cols, game.mines)
        level = next((name for name in LEVELS if LEVELS[name] == size), "custom")
        self.level = ipywidgets.Dropdown(options=[*LEVELS, "custom"], value=level, tooltip="Level")
        self.size = [
            ipywidgets.IntText(value, description=name)
            for name, value in zip(("Rows", "Columns", "Mines"), size, strict=True)
        ]
        self.start = ipywidgets.Dropdown(
            options=list(STARTS), value=game.start, description="First click"
        )
        self.seed = ipywidgets.Text(description="Seed", placeholder="random")
        self.button = ipywidgets.Button(description="New game", button_style="primary")
        super().__init__([self.button, self.level, *self.size, self.start, self.seed])
        self.add_class("minelab-toolbar")
        self.level.observe(self._show_size, "value")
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
                f"The seed {text!r} is not a whole number. Leave it empty for a random board."
            ) from None
        return Game(rows, cols, mines, seed=seed, start=self.start.value)

    def _show_size(self, _change: object = None) -> None:
        size = LEVELS.get(self.level.value)
        for n, box in enumerate(self.size):
            box.layout.display = "none" if size else None
            if size:
                box.value = size[n]
