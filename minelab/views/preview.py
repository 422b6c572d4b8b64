"""A still picture that stands in for a widget wherever a notebook is read without a kernel."""

from collections.abc import Callable
from io import BytesIO
from typing import Any, TypeVar

import ipywidgets
from PIL import Image, ImageDraw

from minelab.look import Looks
from minelab.png import as_png, font, for_display, looks_image

CAPTION = "run this block to play"
RESUME = "If a name is not defined, first choose Run ▸ Run All Above Selected Cell."
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

AnyView = TypeVar("AnyView", bound=ipywidgets.Widget)


def with_preview(
    widget: AnyView,
    picture: Callable[[], Looks | bytes],
    caption: str = "run this cell to play",  # Jupyter's word, for a widget outside the course
    advice: str = RESUME,
) -> AnyView:
    """Make `widget` carry a picture. `picture` is called on display, for looks or a PNG."""

    def still() -> dict[str, Any]:
        png = preview_png(picture(), caption, advice)
        return {"text/plain": f"<{caption}>", "image/png": for_display(png)}

    return with_stand_in(widget, still)


def with_stand_in(widget: AnyView, still: Callable[[], dict[str, Any]]) -> AnyView:
    """Make `widget` carry other forms of itself, by media type, for a page with no kernel."""

    def bundle(**options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        view = {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}
        own = getattr(type(widget), "_repr_mimebundle_", None)  # ipywidgets 7 has none
        live = own(widget, **options) if own else {WIDGET_VIEW: view}
        data, metadata = live if isinstance(live, tuple) else (live, {})  # Colab needs anywidget's
        return data | still(), metadata | {"minelab": {"preview": True}}

    widget._repr_mimebundle_ = bundle
    widget._ipython_display_ = None  # ipywidgets 7 shows itself this way, with no picture
    return widget


def preview_png(picture: Looks | bytes, caption: str = CAPTION, advice: str = RESUME) -> bytes:
    """The picture above a caption, which tells the reader that clicking it will do nothing."""
    image = Image.open(BytesIO(picture)) if isinstance(picture, bytes) else looks_image(picture)
    image = image.convert("RGBA")
    large, small = font(13), font(11, bold=False)
    caption = f"This is a picture: {caption}."
    lines = advice.splitlines()
    width = max(image.width, int(max(large.getlength(caption), *map(small.getlength, lines))) + 24)
    page = Image.new("RGB", (width, image.height + 31 + 15 * len(lines)), "white")
    page.paste(image, ((width - image.width) // 2, 0), image)
    pen = ImageDraw.Draw(page)
    pen.rectangle((0, image.height + 2, width, page.height), fill="#33415c")
    pen.text((width / 2, image.height + 15), caption, "white", large, anchor="mm")
    for n, line in enumerate(lines):
        pen.text((width / 2, image.height + 33 + 15 * n), line, "#dbe3f0", small, anchor="mm")
    return as_png(page)
