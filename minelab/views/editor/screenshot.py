"""The editor's screenshot: a way in for a picture, and the picture with a grid laid over it."""

from collections.abc import Callable, Iterable
from typing import Any

import anywidget
import traitlets
from PIL import Image

from minelab.grid import Cell
from minelab.look import MARK_COLOURS
from minelab.png import as_png
from minelab.screenshots import MAX_BYTES
from minelab.views import STATIC, guarded_script
from minelab.views.editor.draft import Draft
from minelab.views.panel import Echoing

_WIDEST = 2560  # pixels that are sent to the page; the reading uses them all


class Intake(anywidget.AnyWidget):
    """A button. Calls `on_file(data)` for a file chosen with it, or pasted or dropped nearby."""

    _esm = STATIC / "intake.js"
    _css = STATIC / "editor.css"

    most = traitlets.Int(MAX_BYTES + 1).tag(sync=True)  # enough to see that a file is too long

    def __init__(self, on_file: Callable[[bytes], object]) -> None:
        super().__init__()
        self._on_file, self._pieces = on_file, list[bytes]()
        self.on_msg(self._receive)

    def _receive(self, _widget: object, message: dict[str, Any], buffers: list[bytes]) -> None:
        self._pieces[message["piece"] :] = buffers
        if message["last"]:
            data, self._pieces = b"".join(self._pieces), []
            try:
                self._on_file(data)
            finally:
                self.send("read")


class ScreenshotView(Echoing):
    """Shows a draft's picture, and calls `on_box(box)` when its box has been dragged."""

    _esm = guarded_script("screenshot.js")

    png = traitlets.Bytes().tag(sync=True)
    frame = traitlets.Dict().tag(sync=True)

    def __init__(self, on_box: Callable[[list[int]], object]) -> None:
        super().__init__(layout={"display": "none"})
        self._image: Image.Image | None = None
        self.on_msg(lambda _widget, message, _buffers: on_box(message["box"]))

    def show(self, draft: Draft, marks: Iterable[tuple[Cell, str]]) -> None:
        shot = draft.shot
        if shot is None:
            return
        with self.hold_sync():
            if shot.image is not self._image:
                self._image, small = shot.image, shot.image.copy()
                small.thumbnail((_WIDEST, _WIDEST))
                self.png = as_png(small, compress_level=1)
            rings = [[*cell, MARK_COLOURS[mark]] for cell, mark in marks]
            size = {"size": shot.image.size, "rows": draft.rows, "cols": draft.cols}
            self.frame = size | {"box": shot.box, "rings": rings, "read": bool(shot.reading)}
