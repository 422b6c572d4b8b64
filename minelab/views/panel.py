"""What every minelab widget shares: a style sheet, a message line, and errors that show."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path

import ipywidgets

from minelab.errors import MinelabError
from minelab.look import Look, style

CSS = Path(__file__).with_name("widgets.css")


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """The outermost box of a widget. Subclasses place `message` among their children."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("minelab-panel")
        self.message = ipywidgets.HTML().add_class("minelab-message")

    def say(self, text: str, *, error: bool = False) -> None:
        """Show plain text on the message line."""
        self.message.value = message_html(text, error=error)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Jupyter hides an exception that a callback raises, so put it on the message line."""
        try:
            yield
        except MinelabError as error:
            self.say(str(error), error=True)
        except Exception as error:
            self.say(f"{type(error).__name__}: {error}", error=True)

    def close(self) -> None:
        """Close everything inside too: ipywidgets keeps each widget until it is closed."""
        if self.comm is not None:
            for part in list(_parts(self)):
                part.close()
        super().close()


def _parts(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    yield from (getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name))
    for child in getattr(widget, "children", ()):
        yield child
        yield from _parts(child)


def message_html(text: str, *, error: bool = False) -> str:
    """Plain text in a box, which a screen reader announces."""
    return f'<div role="{"alert" if error else "status"}">{escape(text)}</div>' if text else ""


def cell_classes(look: Look) -> tuple[str, ...]:
    """The classes by which widgets.css shapes a cell."""
    applies = {
        "cell": True,
        look.kind: True,
        "opened": look.kind.isdigit(),
        "tinted": look.chance is not None,
        "safe": look.chance == 0,
        "certain": look.chance == 1,
        "small": len(style(look).text) > 1,
        "marked": bool(look.mark),
    }
    return tuple(f"minelab-{name}" for name in applies if applies[name])


def toolbar(*controls: ipywidgets.Widget) -> ipywidgets.HBox:
    """A row of controls that wraps on a narrow screen."""
    return ipywidgets.HBox(controls).add_class("minelab-toolbar")


def check_fits(rows: int, cols: int, limit: int, advice: str) -> None:
    """Refuse a board that would freeze the browser."""
    if rows * cols > limit:
        raise MinelabError(
            f"A {rows}x{cols} board has {rows * cols:,} cells, and this widget draws at most "
            f"{limit:,}. {advice}"
        )
