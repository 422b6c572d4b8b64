"""A countdown for timed practice. It runs in the browser, so a busy kernel does not stop it."""

import anywidget
import traitlets
from PIL import Image, ImageDraw

from minelab.errors import MinelabError, quote
from minelab.png import as_png, font
from minelab.views import STATIC, guarded_script
from minelab.views.preview import with_preview


class Clock(anywidget.AnyWidget):
    _esm = guarded_script("clock.js")
    _css = STATIC / "clock.css"

    seconds = traitlets.Int().tag(sync=True)
    label = traitlets.Unicode().tag(sync=True)


def clock(minutes: float, label: str = "") -> Clock:
    """A clock with Start, Pause and Reset. When the time is up it counts the overtime.

    The browser keeps the time under the label and the length, so it outlasts the page and the cell.
    """
    if not isinstance(minutes, int | float) or not 0 < minutes <= 999:
        raise MinelabError(
            f"Give the clock more than 0 and at most 999 minutes, not {quote(minutes)}."
        )
    view = Clock(seconds=max(1, round(minutes * 60)), label=str(label))
    return with_preview(view, lambda: _face(view.seconds), "run this cell for the clock")


def _face(seconds: int) -> bytes:
    image = Image.new("RGB", (200, 56), "white")
    text = f"{seconds // 60}:{seconds % 60:02}"
    ImageDraw.Draw(image).text((100, 28), text, "#33415c", font(36), anchor="mm")
    return as_png(image)
