"""Draw once for a burst of changes."""

import asyncio
import threading
from collections.abc import Callable
from time import monotonic


class Throttle:
    """Calls `draw` at once after `gap` quiet seconds, and otherwise when the kernel is next idle.

    Without this, rapid clicks would each wait for a picture that is already out of date, and a
    loop of moves would send so many updates that Jupyter drops some, perhaps the last.
    """

    def __init__(self, draw: Callable[[], None], gap: float) -> None:
        self._draw = draw
        self._gap = gap
        self._drawn_at = float("-inf")
        self._timer: asyncio.TimerHandle | None = None
        self._lock = threading.RLock()  # JupyterLab may run clicks and cells in different threads

    def request(self) -> None:
        """Draw now or soon. Outside a kernel there is no "soon", so it is always now."""
        self.cancel()
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            loop = None
        if loop and monotonic() - self._drawn_at < self._gap:
            self._timer = loop.call_later(0.03, self._run)
        else:
            self._run()

    def cancel(self) -> None:
        """Forget a drawing that is still to come."""
        if self._timer:
            self._timer.cancel()

    def _run(self) -> None:
        with self._lock:
            self._draw()
            self._drawn_at = monotonic()
