"""A board on which a click makes no move, but asks a question about that cell."""

from collections.abc import Callable

import ipywidgets

from minelab.grid import Cell
from minelab.look import Looks, ringed
from minelab.views.board import Board
from minelab.views.panel import Panel
from minelab.views.preview import with_preview


class Probe(Panel):
    """`reply(cell)` gives a sentence, and the HTML to show under it."""

    def __init__(self, looks: Looks, reply: Callable[[Cell], tuple[str, str]]) -> None:
        super().__init__()
        self.looks, self.reply = looks, reply
        self.board = Board(lambda cell, _: self.ask(cell))
        self.answer = ipywidgets.HTML()
        self.children = [self.board, self.message, self.answer]
        self.board.show(looks)
        self.say("Click a cell.")
        with_preview(self, lambda: looks, "run this cell to click the board")

    def ask(self, cell: Cell) -> None:
        self.board.show(ringed(self.looks, cell))
        html = ""
        with self.showing_errors():
            sentence, html = self.reply(cell)
            self.say(sentence)
        self.answer.value = html
