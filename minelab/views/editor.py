"""The position editor: set cells, and see what the solver makes of them."""

from collections.abc import Callable

import ipywidgets

from minelab.coach.advice import Advice, advise
from minelab.coach.hints import next_move, why
from minelab.errors import ImpossiblePosition, MinelabError, quote
from minelab.grid import FLAG, UNKNOWN, Cell, check_size
from minelab.look import Looks, grid_looks
from minelab.notation import format_grid
from minelab.position import Position, check_position
from minelab.views.board import Board, check_board_fits
from minelab.views.board_and_heatmap import Table
from minelab.views.draft import Draft
from minelab.views.heatmap.live import LiveHeatmap
from minelab.views.panel import Panel, button, message_html, message_line, switch, toolbar
from minelab.views.preview import with_preview
from minelab.views.text_form import TextForm
from minelab.views.throttle import Throttle

KEYS = {"?": UNKNOWN, "u": UNKNOWN, "f": FLAG} | {str(n): n for n in range(9)}
BRUSHES = {"Unknown": "?", "Flag": "f"} | {str(n): str(n) for n in range(9)} | {"Why?": "w"}


class Editor(Panel):
    """What `editor` returns. `position` is the position on show, and can be set."""

    def __init__(self, position: Position) -> None:
        super().__init__()
        self._drafts = [Draft.of(position)]  # the last is on show; the others are for Undo
        self._filling = False
        self._drawing = Throttle(self._draw, gap=0.03)
        self.board = Board(self._pressed, hotkeys="".join(KEYS) + "w")
        self.brush = ipywidgets.ToggleButtons(options=BRUSHES, value="1")
        self.rows = ipywidgets.IntText(description="Rows")
        self.cols = ipywidgets.IntText(description="Columns")
        self.total = ipywidgets.Text(
            description="Mines", placeholder="no total", continuous_update=False
        )
        self.undo_button = button("Undo", "Take back the last change", lambda: self.act(self._undo))
        self.clear_button = button(
            "Clear", "Make every cell unknown", lambda: self.act(self._clear)
        )
        self.unflag_button = button(
            "Lift flags", "Keep the numbers", lambda: self.act(self._unflag)
        )
        self.overlay = switch("Overlay", "Write the chances on the cells", False, self.redraw)
        self.heatmap = switch("Heatmap", "Plot the chances with matplotlib", True, self.redraw)
        self.text = TextForm(lambda: self.act(self._paste))
        self.action = message_line().add_class("minelab-action")
        self.table = Table(self.board, [self.action, self.message], self._paint)
        for box in (self.rows, self.cols, self.total):
            box.observe(self._box_changed, "value")
        edits = (self.undo_button.add_class("minelab-apart"), self.unflag_button, self.clear_button)
        self.children = [
            toolbar(self.rows, self.cols, self.total, *edits),
            toolbar(self.brush, self.overlay, self.heatmap),
            self.table,
            self.text,
        ]
        with_preview(self, self.looks, "run this cell to edit")
        self.act(lambda: None)

    @property
    def position(self) -> Position:
        return Position(self._draft.grid, self._draft.mines)

    @position.setter
    def position(self, position: Position) -> None:
        check_board_fits(check_position(position).rows, position.cols)
        self.act(lambda: self._change(Draft.of(position)))

    def act(self, action: Callable[[], object]) -> None:
        """Do what was asked and draw. After a refusal, the boxes go back to what they held."""
        self.marks = {}
        self.say("")
        with self.showing_errors():
            action()
        draft = self._draft
        self._filling = True
        self.rows.value, self.cols.value = draft.rows, draft.cols
        self.total.value = "" if draft.mines is None else str(draft.mines)
        self._filling = False
        self.redraw()

    def redraw(self) -> None:
        """Draw now, or after the present burst of changes."""
        self._drawing.request()

    def looks(self) -> Looks:
        """Solve the position, say what to do next or what is wrong, and give each cell's look."""
        self._solved: Advice | None = None
        try:
            advice = advise(self.position)
        except MinelabError as error:
            words = error.words(lift_flags="“Lift flags”")
            self.action.value = message_html(words, error=True)
            clash = error.clues if isinstance(error, ImpossiblePosition) else ()
            return grid_looks(self._draft.grid, marks=dict.fromkeys(clash, "clash"))
        move = next_move(advice)
        self._solved = advice
        self.action.value = message_html(move.text)
        chances = advice.chances if self.overlay.value else None
        return grid_looks(self._draft.grid, chances=chances, marks=self.marks or move.marks)

    def close(self) -> None:
        self._drawing.cancel()
        super().close()

    @property
    def _draft(self) -> Draft:
        return self._drafts[-1]

    def _change(self, draft: Draft) -> None:
        if draft != self._draft:
            self._drafts.append(draft)

    def _draw(self) -> None:
        self.undo_button.disabled = len(self._drafts) == 1
        self.text.show(format_grid(tuple(map(tuple, self._draft.grid)), self._draft.mines))
        with self.showing_errors():
            self.board.show(self.looks())
        self.table.replot()

    def _paint(self, plot: LiveHeatmap, dark: bool) -> bytes | None:
        if self.heatmap.value and self._solved:
            with self.showing_errors():
                return plot.png(self._solved, dark=dark)
        return None

    def _pressed(self, cell: Cell, press: str) -> None:
        key = {"left": self.brush.value, "right": "f"}.get(press, press)
        if key == "w":
            self.act(lambda: self._why(cell))
            return
        again = press in ("left", "right", "f") and self._draft.shows(cell) == KEYS[key]
        value = UNKNOWN if again else KEYS[key]
        self.act(lambda: self._change(self._draft.with_cells({cell: value})))

    def _why(self, cell: Cell) -> None:
        position = self.position
        if position[cell] == FLAG:  # ask whether this flag is right, trusting the others
            position = position.with_cells({cell: UNKNOWN})
        try:
            self.tell(why(advise(position), cell))
        except ImpossiblePosition:
            self.say("No layout fits this position, so no cell has a chance. Mend it first.")

    def _box_changed(self, _change: object) -> None:
        if not self._filling:
            self.act(self._read_boxes)

    def _read_boxes(self) -> None:
        rows, cols = check_size(self.rows.value, self.cols.value)
        check_board_fits(rows, cols)
        text = self.total.value.strip()
        if text and not (text.isdecimal() and len(text) < 10):
            raise MinelabError(
                f"The total {quote(text)} is not a number of mines. Leave it empty for no total."
            )
        self._change(Draft(self._draft.cells, rows, cols, int(text) if text else None))

    def _paste(self) -> None:
        position, notes = self.text.read()
        self._change(Draft.of(position))
        self.say(notes)

    def _undo(self) -> None:
        self._drafts = self._drafts[:-1] or self._drafts

    def _clear(self) -> None:
        self._change(self._draft._replace(cells={}))

    def _unflag(self) -> None:
        flags = [cell for cell, value in self._draft.cells.items() if value == FLAG]
        self._change(self._draft.with_cells(dict.fromkeys(flags, UNKNOWN)))


def editor(position: Position | None = None) -> Editor:
    """Edit `position`, or an empty one, in the notebook. The result is the widget's `.position`."""
    position = Position([[UNKNOWN] * 8] * 6) if position is None else check_position(position)
    check_board_fits(position.rows, position.cols)
    return Editor(position)
