"""The full game widget: a board, its controls, and the solver's view of the position."""

from collections.abc import Callable

import ipywidgets

from minelab.advice import Advice, advise, step
from minelab.game import Game
from minelab.grid import Cell
from minelab.look import Looks
from minelab.views.board import Board, check_board_fits
from minelab.views.game_view import GameView, check_game, game_looks
from minelab.views.heatmaps import LiveHeatmap
from minelab.views.new_game import NewGameForm
from minelab.views.panel import message_html, toolbar
from minelab.views.throttle import Throttle


class Player(GameView):
    """What `play` returns. `game` is the game on show, which "New game" replaces."""

    def __init__(self, game: Game, *, overlay: bool = False, heatmap: bool = False) -> None:
        super().__init__(game)
        self.board = Board(self._pressed, hotkeys="f")
        self.form = NewGameForm(game)
        self.undo_button = self._button("Undo", "Take back the last move", lambda: self.game.undo())
        self.hint_button = self._button("Hint", "Mark the cell to open next", self._hint)
        self.step_button = self._button("Solver step", "Let the solver make one move", self._step)
        self.overlay = self._switch("Overlay", "Write the chance of a mine on each cell", overlay)
        self.heatmap = self._switch("Heatmap", "Plot the chances with matplotlib", heatmap)
        self.model = ipywidgets.Dropdown(
            options={"with the mine total": True, "with no total": False}, tooltip="Model"
        )
        self.note = ipywidgets.HTML().add_class("minelab-message")
        self.image = ipywidgets.Image(format="png").add_class("minelab-heatmap")
        self._plot: LiveHeatmap | None = None
        self._plotting = Throttle(self._draw_heatmap, gap=0.3)

        self.form.button.on_click(lambda _: self.act(self._new_game))
        self.form.level.observe(self._level_chosen, "value")
        self.model.observe(lambda _: self.act(lambda: None), "value")  # drops an outdated hint
        self.board.observe(lambda _: self._plotting.request(), "dark")

        moves = (self.undo_button, self.hint_button, self.step_button)
        views = (self.overlay.add_class("minelab-apart"), self.heatmap, self.model)
        table = [ipywidgets.VBox([self.board, self.message, self.note]), self.image]
        self.children = [
            toolbar(self.form, self.status.add_class("minelab-apart")),
            toolbar(self.tool, *moves, *views),
            ipywidgets.HBox(table).add_class("minelab-table"),
        ]
        self.redraw()

    def advice(self) -> Advice:
        """The solver's view of the game, under the chosen model."""
        return advise(self.game, use_total=self.model.value)

    def looks(self) -> Looks:
        chances, note = None, ""
        if self.overlay.value and self.game.status == "playing":
            with self.showing_errors():  # the board is still drawn if the solver fails
                advice = self.advice()
                chances, note = advice.chances, advice.note
        self.note.value = message_html(note)
        return game_looks(self.game, chances=chances, marks=self.marks)

    def draw(self) -> None:
        self.board.show(self.looks())
        self.undo_button.disabled = not self.game.can_undo
        self.hint_button.disabled = self.step_button.disabled = self.game.status != "playing"
        self._plotting.request()  # last, so that the board never waits for it

    def close(self) -> None:
        self._plotting.cancel()
        super().close()

    def _draw_heatmap(self) -> None:
        if self.heatmap.value:
            with self.showing_errors():
                self._plot = self._plot or LiveHeatmap()
                self.image.value = self._plot.png(
                    self.game, use_total=self.model.value, dark=self.board.dark
                )
        self.image.layout.display = None if self.heatmap.value else "none"

    def _pressed(self, cell: Cell, press: str) -> None:
        if press == "left":
            self.use(self.tool.value, cell)
        else:
            self.act(lambda: self.game.flag(*cell))

    def _hint(self) -> None:
        advice = self.advice()
        if advice.cell is not None:
            self.marks = {advice.cell: "target"}
        self.say(advice.words())

    def _step(self) -> None:
        self.say(step(self.game))

    def _new_game(self) -> None:
        self.follow(self.form.deal())

    def _level_chosen(self, _change: object) -> None:
        if self.form.level.value != "custom":
            self.act(self._new_game)

    def _button(self, name: str, tooltip: str, action: Callable[[], object]) -> ipywidgets.Button:
        button = ipywidgets.Button(description=name, tooltip=tooltip)
        button.on_click(lambda _: self.act(action))
        return button

    def _switch(self, name: str, tooltip: str, on: bool) -> ipywidgets.ToggleButton:
        switch = ipywidgets.ToggleButton(on, description=name, tooltip=tooltip)
        switch.observe(lambda _: self.redraw(), "value")
        return switch


def play(game: Game | None = None, *, overlay: bool = False, heatmap: bool = False) -> Player:
    """Play `game`, or a new beginner game, in the notebook.

    `overlay` and `heatmap` switch on the two views of each cell's chance of a mine.
    """
    game = Game.level("beginner") if game is None else game
    check_game(game)
    check_board_fits(game.rows, game.cols)
    return Player(game, overlay=overlay, heatmap=heatmap)
