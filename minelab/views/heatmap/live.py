"""The heatmap beside a board: drawn to fit the room there, and quick enough to follow a game."""

from collections.abc import Callable
from typing import Any, NamedTuple

import anywidget
import ipywidgets
import traitlets
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from PIL import Image

from minelab.coach.advice import Advice
from minelab.game import Game
from minelab.png import as_png
from minelab.position import Position
from minelab.views import STATIC
from minelab.views.heatmap.cells import GAP, WORDS, colours, draw_cells
from minelab.views.heatmap.content import MINE_MARK, SAFE_MARK, Content, describe
from minelab.views.live_panel import Throttle

LEFT, TOP, BELOW, RIGHT = 22, 16, 44, 4  # pixels around the cells, for numbers and the legend
LARGEST_CELL = 44
SHORTEST_BAR, LONGEST_BAR = 32, 76


class Room(NamedTuple):
    """The space for the picture in CSS pixels, and how many of the screen's make one of those."""

    width: int = 440
    height: int = 400
    density: float = 1


class LiveHeatmap:
    """A heatmap as PNG bytes.

    Ticks, words and the colour bar take most of the drawing time and seldom change, so their
    pixels are kept and only the cells are painted over them.
    """

    def __init__(self) -> None:
        self.room = Room()
        self._canvas: Any = FigureCanvasAgg(Figure())  # its pixel methods are untyped
        self._frame: object = None  # what the kept pixels were drawn for

    def png(self, board: Game | Position | Advice, *, dark: bool = False, **options: Any) -> bytes:
        """The picture for a light or a dark page. The options are those of `describe`."""
        content = describe(board, **options)
        size = content.position.rows, content.position.cols
        frame = size, self.room, dark, content.title, content.plain_key, content.exact, content.wins
        if frame != self._frame:
            self._frame = None  # an interrupted drawing must not be reused
            self._draw_frame(content, dark)
            self._frame = frame
        self._canvas.restore_region(self._pixels)
        for artist in draw_cells(self._ax, content, dark=dark, cell_points=self._cell * 0.72):
            self._ax.draw_artist(artist)
            artist.remove()
        pixels = self._canvas.buffer_rgba()
        image = Image.frombuffer("RGBA", pixels.shape[1::-1], pixels)
        return as_png(image.convert("RGB"), compress_level=1)

    def _draw_frame(self, content: Content, dark: bool) -> None:
        rows, cols = content.position.rows, content.position.cols
        width, most, density = self.room
        cell = min((width - LEFT - RIGHT) / cols, (most - TOP - BELOW) / rows, LARGEST_CELL)
        self._cell = cell = cell if cell < 6 else int(cell * density) / density  # even gaps
        height = int(TOP + rows * cell + BELOW)
        ink, figure = WORDS[dark], self._canvas.figure
        figure.clear()
        figure.set_layout_engine("none")  # whatever the reader's rcParams say
        figure.set(dpi=100 * density, size_inches=(width / 100, height / 100), facecolor=GAP[dark])

        def box(left: float, top: float, across: float, down: float) -> tuple[float, ...]:
            return left / width, 1 - (top + down) / height, across / width, down / height

        self._ax = ax = figure.add_axes(box(LEFT, TOP, cols * cell, rows * cell), frame_on=False)
        step = next((step for step in (1, 2, 5, 10, 50, 100) if step * cell >= 16), 1000)
        ax.set(xticks=range(0, cols, step), yticks=range(0, rows, step))
        ax.set(xlim=(-0.5, cols - 0.5), ylim=(rows - 0.5, -0.5))
        ax.xaxis.tick_top()
        ax.grid(False)
        ax.tick_params(length=0, pad=2, labelsize=7, colors="#7d8590")

        right, top = LEFT + max(cols * cell, min(340, width - LEFT - RIGHT)), height - BELOW
        key = f"{SAFE_MARK} safe   {MINE_MARK} mine   □ open next"
        if not content.exact:
            key = f"{MINE_MARK} mine   □ best click" if content.wins else "□ lowest chance"

        def write(text: str, down: int, points: float) -> float:
            """One line of the legend, shrunk to fit. Returns where it ends."""
            place = box(LEFT, top + down, 0, 0)[:2]
            line = figure.text(*place, text, size=points, color=ink, parse_math=False, usetex=False)
            while (end := line.get_window_extent().x1) > figure.bbox.x1 and points > 5:
                points -= 0.5
                line.set_fontsize(points)
            return float(end / density)

        write(f"{content.title}     {content.plain_key}".strip(), 18, 9)
        length = min(LONGEST_BAR, right - write(key, 36, 8) - 32)
        if length >= SHORTEST_BAR:  # the bar takes the room that the key leaves
            bar = figure.colorbar(
                colours(content),
                cax=figure.add_axes(box(right - 16 - length, top + 23, length, 6)),
                orientation="horizontal",
                ticks=(0, 0.5, 1) if length == LONGEST_BAR else (0, 1),
                format=PercentFormatter(1),
            )
            bar.ax.tick_params(length=0, pad=2, labelsize=7, colors=ink)
            bar.outline.set_visible(False)
        self._canvas.draw()
        self._pixels = self._canvas.copy_from_bbox(figure.bbox)


class Surroundings(anywidget.AnyWidget):
    """Unseen. The browser sets its theme here, and the `Room` beside the board."""

    _esm = STATIC / "page.js"

    dark = traitlets.Bool(False).tag(sync=True)
    room = traitlets.Tuple().tag(sync=True)


class BoardAndHeatmap(ipywidgets.HBox):  # type: ignore[misc]
    """A board, a heatmap that follows it, and the words about both.

    `paint(plot, dark)` gives the heatmap as a PNG, or None while there is none to show.
    """

    def __init__(
        self,
        board: ipywidgets.Widget,
        words: list[ipywidgets.Widget],
        paint: Callable[[LiveHeatmap, bool], bytes | None],
    ) -> None:
        self.image = ipywidgets.Image(format="png").add_class("minelab-heatmap")
        self.page = Surroundings()
        stage = ipywidgets.VBox([board, self.page]).add_class("minelab-stage")
        lines = ipywidgets.VBox([*words, self.image]).add_class("minelab-words")
        super().__init__([stage, lines])
        self.add_class("minelab-table")
        self._paint, self._plot = paint, LiveHeatmap()
        self._plotting = Throttle(self, self._draw_heatmap, gap=0.3)
        self.page.observe(lambda _: self.replot(), ["dark", "room"])

    def replot(self) -> None:
        """Bring the heatmap up to date. Call it last, so that the board never waits for it."""
        self._plotting.request()

    def _draw_heatmap(self) -> None:
        self._plot.room = Room(*self.page.room)
        png = self._paint(self._plot, self.page.dark)
        self.image.value = png or b""
        (self.add_class if png else self.remove_class)("minelab-plotted")
