"""The timer of `play`."""

from time import monotonic

import traitlets

from minelab.game import Game
from minelab.views import guarded_script
from minelab.views.panel import Echoing


class Stopwatch(Echoing):
    """Keeps `game.seconds`. It runs from the first move that it sees until the game ends."""

    _esm = guarded_script("stopwatch.js")

    time = traitlets.Tuple((0.0, False)).tag(sync=True)  # seconds, and whether they are running

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game, self._moves, self._zero = game, game.moves, 0.0
        self.on_msg(lambda *_: self.follow(self._game))

    def follow(self, game: Game) -> None:
        """Bring the time up to date, after a move or for another game."""
        running = self.time[1]
        if running:
            self._game.seconds = monotonic() - self._zero
        running = game is self._game and (running or game.moves != self._moves)
        self._game, self._moves, self._zero = game, game.moves, monotonic() - game.seconds
        self.time = game.seconds, running and game.opened and game.status == "playing"
