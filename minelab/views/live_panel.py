"""How a widget answers a click: act, show any error, and draw once for a burst of changes."""

import asyncio
import threading
from collections.abc import Callable
from time import monotonic

import ipywidgets

from minelab.grid import Cell
from minelab.views.panel import Panel, button


class LivePanel(Panel):
    """A panel whose every change goes through `act`. Subclasses define `draw`."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: dict[Cell, str] = {}  # the cells that the message is about
        self._acting = False
        self._drawing = Throttle(self, self._draw_all, gap=0.03)

    def draw(self) -> None:
        """Bring the cells and the controls up to date."""
        raise NotImplementedError

    def act(self, action: Callable[[], object]) -> None:
        """Do what the player asked, show any error, and then draw once."""
        self._forget()
        self._acting = True
        try:
            with self.showing_errors():
                action()
        finally:
            self._acting = False
        self.redraw()

    def redraw(self) -> None:
        """Draw now, or after the present burst of changes."""
        self._drawing.request()

    def _button(self, name: str, tooltip: str, action: Callable[[], object]) -> ipywidgets.Button:
        return button(name, tooltip, lambda: self.act(action))

    def _forget(self) -> None:
        """Drop what was said about the board as it stood."""
        self.marks = {}
        self.say("")

    def _draw_all(self) -> None:
        with self.showing_errors():
            self.draw()


class Throttle:
    """Calls `draw` at once after `gap` quiet seconds, and otherwise when the kernel is next idle.

    Without this, rapid clicks would each wait for a picture that is already out of date, and a
    loop of moves would send so many updates that Jupyter drops some, perhaps the last.
    """

    def __init__(self, widget: ipywidgets.Widget, draw: Callable[[], None], gap: float) -> None:
        self._widget = widget
        self._draw = draw
        self._gap = gap
        self._drawn_at = float("-inf")
        self._timer: asyncio.TimerHandle | None = None
        self._lock = threading.RLock()  # JupyterLab may run clicks and cells in different threads

    def request(self) -> None:
        """Draw now or soon. Outside a kernel there is no "soon", so it is always now."""
        if self._timer:
            self._timer.cancel()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            loop = None
        if loop and monotonic() - self._drawn_at < self._gap:
            self._timer = loop.call_later(0.03, self._run)
        else:
            self._run()

    def _run(self) -> None:
        with self._lock:
            if self._widget.comm is not None:  # or else it has been closed meanwhile
                self._draw()
            self._drawn_at = monotonic()
