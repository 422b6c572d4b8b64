"""The editor's text: a box to paste a position into, and the present one to copy."""

from collections.abc import Callable
from html import escape

import ipywidgets

from minelab import notation
from minelab.position import Position
from minelab.views.board import check_board_fits
from minelab.views.panel import PLAIN, button, toolbar

MEANINGS = {
    ".": {"automatic": "", "unknown": "unknown", "an opened 0": "zero"},
    "x": {"automatic": "", "unknown": "unknown", "a mine": "mine"},
}


class TextForm(ipywidgets.HBox):  # type: ignore[misc]
    """Calls `on_read` when the pasted text should be read. That text is never overwritten."""

    def __init__(self, on_read: Callable[[], object]) -> None:
        self.pasted = ipywidgets.Textarea(placeholder="Paste a position, such as ?1?/?2?", rows=4)
        self.button = button("Read text", "Put the pasted position on the board", on_read)
        self.meanings = {
            mark: ipywidgets.Dropdown(options=options, description=f"“{mark}” is")
            for mark, options in MEANINGS.items()
        }
        for choice in self.meanings.values():
            choice.observe(lambda _: self.pasted.value.strip() and on_read(), "index")
        self.copy = ipywidgets.HTML().add_class("minelab-copy")
        paste = ipywidgets.VBox([self.pasted, toolbar(self.button, *self.meanings.values())])
        super().__init__([paste, self.copy])
        self.add_class("minelab-text")

    def read(self) -> tuple[Position, str]:
        """The pasted position, and what was assumed in reading it."""
        dialect = {mark: choice.value for mark, choice in self.meanings.items() if choice.value}
        reading = notation.read_position(self.pasted.value, dialect=dialect or None)
        check_board_fits(len(reading.grid), len(reading.grid[0]))
        return Position(reading.grid, reading.mines), "\n".join(reading.notes)

    def show(self, text: str) -> None:
        """Offer this text for copying."""
        label = "As text: click it, then copy"
        self.copy.value = f'<small>{label}</small><pre class="{PLAIN}">{escape(text)}</pre>'
