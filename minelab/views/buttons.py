"""A game on plain ipywidgets buttons, for small boards."""

from functools import partial

import ipywidgets

from minelab.game import Game
from minelab.grid import Cell, all_cells
from minelab.look import STYLES, Looks, style
from minelab.views.game_view import GameView, check_game, game_looks
from minelab.views.panel import cell_classes, check_fits, toolbar

MAX_CELLS = 1_000


class ButtonGrid(GameView):
    """`buttons` maps each cell to its `ipywidgets.Button`."""

    def __init__(self, game: Game, *, show_mines: bool = False) -> None:
        super().__init__(game)
        self.show_mines = show_mines
        # Each layout and style is a widget too. Sharing one of each more than halves the wait.
        shared = {"layout": ipywidgets.Layout(), "style": ipywidgets.ButtonStyle()}
        self.buttons = {
            cell: ipywidgets.Button(**shared, **face) for cell, face in self._faces().items()
        }
        for cell, button in self.buttons.items():
            button.on_click(partial(self._clicked, cell))
        grid = ipywidgets.GridBox(
            list(self.buttons.values()),
            layout={"grid_template_columns": f"repeat({game.cols}, var(--size))"},
        ).add_class("minelab-buttons")
        self.children = [toolbar(self.tool, self.status), grid, self.message, _colours()]
        self.redraw()

    def looks(self) -> Looks:
        return game_looks(self.game, show_mines=self.show_mines)

    def draw(self) -> None:
        for cell, face in self._faces().items():
            with self.buttons[cell].hold_sync():  # one message, and none if nothing changed
                for trait, value in face.items():
                    setattr(self.buttons[cell], trait, value)

    def _faces(self) -> dict[Cell, dict[str, object]]:
        looks = self.looks()
        return {
            (r, c): {
                "description": style(looks[r][c]).text,
                "tooltip": f"row {r}, column {c}: {style(looks[r][c]).words}",
                "_dom_classes": cell_classes(looks[r][c]),
            }
            for r, c in all_cells(self.game.rows, self.game.cols)
        }

    def _clicked(self, cell: Cell, _button: ipywidgets.Button) -> None:
        self.use(self.tool.value, cell)


def _colours() -> ipywidgets.HTML:
    colours = "".join(
        f".minelab-{kind} {{ --ink: {plain.ink}; --fill: {plain.fill}; }}"
        for kind, plain in STYLES.items()
    )
    return ipywidgets.HTML(f"<style>{colours}</style>", layout={"display": "none"})


def button_grid(game: Game, *, show_mines: bool = False) -> ButtonGrid:
    """A grid of real `ipywidgets.Button`s, with a reveal/flag switch and a status line."""
    check_game(game)
    check_fits(game.rows, game.cols, MAX_CELLS, "Use play(game), which draws larger boards.")
    return ButtonGrid(game, show_mines=show_mines)
