"""The full game widget: a board, its controls, and the solver's view of the position."""

from collections.abc import Callable

import ipywidgets

from minelab.coach.advice import Advice, advise, step, wins_in_reach
from minelab.coach.hints import Remark, hints, verdict, why
from minelab.game import Game
from minelab.grid import Cell
from minelab.look import Looks
from minelab.views.board import Board, check_board_fits
from minelab.views.board_and_heatmap import Table
from minelab.views.game_view import GameView, check_game, game_looks
from minelab.views.heatmap.plot import LiveHeatmap
from minelab.views.new_game import NewGameForm
from minelab.views.panel import button, message_html, message_line, switch, toolbar
from minelab.views.replay import Replay

HINT_NAMES = ("Hint", "Which cell?", "The reason")


class Player(GameView):
    """What `play` returns. `game` is the game on show, which "New game" replaces."""

    def __init__(
        self, game: Game, *, overlay: bool, heatmap: bool, wins: bool, review: bool
    ) -> None:
        super().__init__(game)
        self.tools["Why?"] = self._why
        self.tool.options = list(self.tools)
        self.board = Board(self._pressed, hotkeys="fw")
        self.form = NewGameForm(game)
        self.undo_button = self._button("Undo", "Take back the last move", lambda: self.game.undo())
        self.hint_button = button("Hint", "Where to look, then which cell, then why", self._hint)
        self.step_button = self._button("Solver step", "Let the solver make one move", self._step)
        self.overlay = switch("Overlay", "Write the chances on the cells", overlay, self.redraw)
        self.heatmap = switch("Heatmap", "Plot the chances with matplotlib", heatmap, self.redraw)
        self.wins = switch("Wins", "Plot each click's chance of winning", wins, self.redraw)
        self.review = switch("Review", "Go through the game move by move", review, self._changed)
        self.model = ipywidgets.Dropdown(
            options={"with the mine total": True, "with no total": False}, tooltip="Model"
        )
        self.replay = Replay(lambda: self.act(lambda: None))
        self.verdict, self.note = message_line().add_class("minelab-verdict"), message_line()
        self.fallback = message_line()
        words = [self.verdict, self.message, self.note, self.fallback]
        self.table = Table(self.board, words, self._paint)
        self._hints_given = 0

        self.form.button.on_click(lambda _: self.act(self._new_game))
        self.form.level.observe(self._level_chosen, "value")
        self.model.observe(lambda _: self.act(lambda: None), "value")  # drops an outdated hint

        moves = (self.undo_button, self.hint_button.add_class("minelab-hint"), self.step_button)
        views = (self.overlay.add_class("minelab-apart"), self.heatmap, self.wins, self.review)
        self.children = [
            toolbar(self.form, self.status.add_class("minelab-apart")),
            toolbar(self.tool, *moves, *views, self.model),
            self.replay,
            self.table,
        ]
        self._changed()

    def shown(self) -> Game:
        """The game on the board: during a review, a copy at the slider's move."""
        return self.replay.game() if self.review.value else self.game

    def advice(self) -> Advice:
        """The solver's view of the board, under the chosen model."""
        return advise(self.shown(), use_total=self.model.value)

    def looks(self) -> Looks:
        game, chances, note, judged = self.shown(), None, "", Remark("")
        with self.showing_errors():  # the board is still drawn if the solver fails
            if self.overlay.value and game.status == "playing":
                advice = self.advice()
                chances, note = advice.chances, advice.note
            if self.review.value:
                judged = self.replay.remark()
            elif game.status == "lost":
                judged = verdict(game, game.moves[-1])
        note = "" if note in judged.text else note  # once is enough
        self.note.value, self.verdict.value = message_html(note), message_html(judged.text)
        return game_looks(game, chances=chances, marks=self.marks or judged.marks)

    def draw(self) -> None:
        self.board.show(self.looks())
        reviewing = self.review.value
        self.replay.layout.display = None if reviewing else "none"
        self.tool.disabled = reviewing
        self.undo_button.disabled = reviewing or not self.game.can_undo
        self.step_button.disabled = reviewing or self.game.status != "playing"
        self.hint_button.disabled = self.step_button.disabled
        self.hint_button.description = HINT_NAMES[self._hints_given]
        self.table.replot()

    def _changed(self) -> None:
        if self.review.value:
            self.replay.follow(self.game)
        super()._changed()

    def _forget(self) -> None:
        super()._forget()
        self._hints_given = 0

    def _paint(self, plot: LiveHeatmap, dark: bool) -> bytes | None:
        """The search for win chances runs here, after the board is drawn."""
        game, wins, reason = self.shown(), None, ""
        with self.showing_errors():
            if self.wins.value and game.status != "won":
                wins, reason = wins_in_reach(self.advice())
            self.fallback.value = message_html(reason and f"{reason} The plot shows risk instead.")
            if self.heatmap.value or self.wins.value or self.review.value:
                return plot.png(game, use_total=self.model.value, values=wins, dark=dark)
        return None

    def _pressed(self, cell: Cell, press: str) -> None:
        if press == "w" or self.review.value:  # a review makes no moves
            self.use("Why?", cell)
        elif press == "left":
            self.use(self.tool.value, cell)
        else:
            self.act(lambda: self.game.flag(cell))

    def _why(self, cell: Cell) -> None:
        self.tell(why(self.advice(), cell))

    def _hint(self) -> None:
        stage = self._hints_given  # read first: every action starts the hints again

        def give() -> None:
            stages = hints(self.game, use_total=self.model.value)
            self.tell(stages[stage])
            self._hints_given = (stage + 1) % len(stages)

        self.act(give)

    def _step(self) -> None:
        self.say(step(self.game))

    def _new_game(self) -> None:
        self.follow(self.form.deal())
        self.review.value = False

    def _level_chosen(self, _change: object) -> None:
        if self.form.level.value != "custom":
            self.act(self._new_game)

    def _button(self, name: str, tooltip: str, action: Callable[[], object]) -> ipywidgets.Button:
        return button(name, tooltip, lambda: self.act(action))


def play(
    game: Game | None = None,
    *,
    overlay: bool = False,
    heatmap: bool = False,
    wins: bool = False,
    review: bool = False,
) -> Player:
    """Play `game`, or a new beginner game, in the notebook.

    `overlay` and `heatmap` switch on the two views of each cell's chance of a mine. `wins` plots
    its chance of a win, where that is in reach. `review` opens the review at the last move.
    """
    game = Game.level("beginner") if game is None else game
    check_game(game)
    check_board_fits(game.rows, game.cols)
    return Player(game, overlay=overlay, heatmap=heatmap, wins=wins, review=review)
