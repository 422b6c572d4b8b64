"""A board, the words about it, and a heatmap that follows it."""

from collections.abc import Callable

import ipywidgets

from minelab.views.board import Board
from minelab.views.heatmap.live import LiveHeatmap, Room
from minelab.views.throttle import Throttle


class Table(ipywidgets.HBox):  # type: ignore[misc]
    """`paint(plot, dark)` gives the heatmap as a PNG, or None while there is none to show."""

    def __init__(
        self,
        board: Board,
        words: list[ipywidgets.Widget],
        paint: Callable[[LiveHeatmap, bool], bytes | None],
    ) -> None:
        self.image = ipywidgets.Image(format="png").add_class("minelab-heatmap")
        lines = ipywidgets.VBox(words).add_class("minelab-words")
        super().__init__([ipywidgets.VBox([board]).add_class("minelab-stage"), self.image, lines])
        self.add_class("minelab-table")
        self._board, self._paint, self._plot = board, paint, LiveHeatmap()
        self._plotting = Throttle(self._draw_heatmap, gap=0.3)
        board.observe(lambda _: self.replot(), ["dark", "room"])

    def replot(self) -> None:
        """Bring the heatmap up to date. Call it last, so that the board never waits for it."""
        self._plotting.request()

    def close(self) -> None:
        if self.comm is not None:
            self._plotting.cancel()
        super().close()

    def _draw_heatmap(self) -> None:
        self._plot.room = Room(*self._board.room)
        png = self._paint(self._plot, self._board.dark)
        self.image.value = png or b""
        (self.add_class if png else self.remove_class)("minelab-plotted")
