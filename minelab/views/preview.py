"""A still picture that stands in for a widget wherever a notebook is read without a kernel."""

from collections.abc import Callable
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, TypeVar

import ipywidgets
from PIL import Image, ImageDraw, ImageFont

from minelab.look import MARK_COLOURS, Looks, style
from minelab.svg import CELL

CAPTION = "run this cell to play"

AnyView = TypeVar("AnyView", bound=ipywidgets.Widget)


def with_preview(
    widget: AnyView, picture: Callable[[], Looks | bytes], caption: str = CAPTION
) -> AnyView:
    """Make `widget` carry a picture. `picture` is called on display, for looks or a PNG."""

    def bundle(**options: Any) -> dict[str, Any]:
        live = type(widget)._repr_mimebundle_(widget, **options)
        data = live[0] if isinstance(live, tuple) else live  # an anywidget adds metadata
        return {**data, "text/plain": f"<{caption}>", "image/png": preview_png(picture(), caption)}

    widget._repr_mimebundle_ = bundle
    return widget


def preview_png(picture: Looks | bytes, caption: str = CAPTION) -> bytes:
    """The picture above a caption, which tells the reader that clicking it will do nothing."""
    image = Image.open(BytesIO(picture)) if isinstance(picture, bytes) else _draw(picture)
    image = image.convert("RGBA")
    width = max(image.width, int(_font(13).getlength(caption)) + 24)
    page = Image.new("RGB", (width, image.height + 28), "white")
    page.paste(image, ((width - image.width) // 2, 0), image)
    pen = ImageDraw.Draw(page)
    pen.rectangle((0, image.height + 2, width, page.height), fill="#33415c")
    pen.text((width / 2, image.height + 15), caption, "white", _font(13), anchor="mm")
    png = BytesIO()
    page.save(png, "png")
    return png.getvalue()


def _draw(looks: Looks) -> Image.Image:
    image = Image.new("RGB", (len(looks[0]) * CELL, len(looks) * CELL), "white")
    pen = ImageDraw.Draw(image)
    for r, row in enumerate(looks):
        for c, look in enumerate(row):
            text, _, ink, fill = style(look)
            x, y = c * CELL, r * CELL
            tile = (x + 1, y + 1, x + CELL - 2, y + CELL - 2)
            pen.rounded_rectangle(tile, 3, fill, MARK_COLOURS.get(look.mark), width=3)
            font = _font(16 if len(text) == 1 else 8)
            pen.text((x + CELL / 2, y + CELL / 2), text, ink, font, anchor="mm")
    return image


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    """matplotlib's own font, which has a flag and a mine on every platform."""
    import matplotlib

    return ImageFont.truetype(
        Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf"), size
    )
