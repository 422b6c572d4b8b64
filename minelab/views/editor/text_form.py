"""The editor's text: a box to paste a position into, and the present one to copy."""

from collections.abc import Callable
from html import escape

import ipywidgets

from minelab import notation
from minelab.notation.marks import CHOICES, WORDS
from minelab.position import Position
from minelab.views.panel import PLAIN, button, toolbar

BY_MENU = "“{words}” in the menu “{mark}” is"


class TextForm(ipywidgets.HBox):  # type: ignore[misc]
    """Calls `on_read` when the pasted text should be read. That text is never overwritten."""

    def __init__(self, on_read: Callable[[], object]) -> None:
        self.pasted = ipywidgets.Textarea(placeholder="Paste a position, such as ?1?/?2?", rows=2)
        self.button = button("Read text", "Put the pasted position on the board", on_read)
        self.meanings = {mark: _menu(mark) for mark in CHOICES}
        for choice in self.meanings.values():
            choice.observe(lambda _: self.pasted.value.strip() and on_read(), "index")
        self.copy = ipywidgets.HTML().add_class("minelab-copy")
        super().__init__([self.pasted, toolbar(self.button, *self.meanings.values()), self.copy])
        self.add_class("minelab-text")

    def read(self) -> tuple[Position, str]:
        """The pasted position, and what was assumed in reading it."""
        text, dialect = self.pasted.value, dict[str, str]()
        for mark, menu in self.meanings.items():
            menu.layout.display = "" if mark in text.lower() else "none"
            dialect |= {mark: menu.value} if menu.value else {}
        reading = notation.read_position(text, dialect=dialect, how=BY_MENU)
        return Position(reading.grid, reading.mines), " ".join(reading.notes)

    def show(self, text: str) -> None:
        """Offer this text for copying."""
        label = "As text: click it, then copy"
        self.copy.value = f'<small>{label}</small><pre class="{PLAIN}">{escape(text)}</pre>'


def _menu(mark: str) -> ipywidgets.Dropdown:
    """What a mark means. The menu is hidden until a text has that mark."""
    options = [("automatic", ""), *((WORDS[value], name) for name, value in CHOICES[mark].items())]
    return ipywidgets.Dropdown(
        options=options, description=f"“{mark}” is", layout={"display": "none"}
    )
