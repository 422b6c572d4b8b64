"""A slider through a game. It works on copies, so the game itself never changes."""

from collections.abc import Callable
from copy import copy

import ipywidgets

from minelab.coach.messages import Remark, verdict
from minelab.game import Game
from minelab.views.panel import button


class Replay(ipywidgets.HBox):  # type: ignore[misc]
    """Stops just before each reveal or chord, and last at the game as it stands."""

    def __init__(self, on_move: Callable[[], object], on_end: Callable[[], object]) -> None:
        self.slider = ipywidgets.IntSlider(1, min=1, max=1, description="Move", readout=False)
        self.back = button("◀", "The move before", lambda: self._slide(-1))
        self.forward = button("▶", "The next move", lambda: self._slide(1))
        self.end = button("End review", "Go back to the game", on_end)
        super().__init__([self.back, self.forward, self.slider, self.end])
        self.add_class("minelab-toolbar")
        self._following = False
        self.slider.observe(lambda _: self._following or on_move(), "value")

    def follow(self, game: Game) -> None:
        """Go to the last move of `game`."""
        self._game = copy(game)
        self._stops = [n for n, move in enumerate(game.moves) if move.kind != "flag"]
        self._following = True
        self.slider.max = len(self._stops) + 1
        self.slider.value = len(self._stops)
        self._following = False

    def game(self) -> Game:
        """The game as it stood at the slider's move."""
        then, stop = copy(self._game), self._stop()
        if stop is None:
            return then
        if stop == self._stops[0] and then.moves[stop].cell == then.first_click:
            return Game(then.rows, then.cols, then.mines, start=then.start)  # no mines laid yet
        for _ in then.moves[stop:]:
            then.undo()
        return then

    def remark(self) -> Remark:
        """The verdict on the slider's move."""
        stop = self._stop()
        if stop is None:
            return Remark("After the last move." if self._stops else "No moves yet.")
        said = verdict(self._game, self._game.moves[stop])
        return said._replace(text=f"Move {self.slider.value} of {len(self._stops)}. {said.text}")

    def _stop(self) -> int | None:
        number: int = self.slider.value
        return self._stops[number - 1] if number <= len(self._stops) else None

    def _slide(self, by: int) -> None:
        self.slider.value += by
