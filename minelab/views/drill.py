"""Practice by hand: mark the cells, be told right or wrong and why, and build a streak."""

from collections.abc import Iterator

import ipywidgets

from minelab.coach.drills import GUESS, Puzzle, puzzles
from minelab.grid import UNKNOWN, Cell
from minelab.look import Looks, grid_looks
from minelab.solver import explain
from minelab.solver.logic import Proved
from minelab.solver.reasons.sentences import state
from minelab.views.board import Board
from minelab.views.panel import message_html, message_line, toolbar
from minelab.views.preview import with_preview
from minelab.views.reason import ReasonPanel
from minelab.words import counted, percent

MARK = (
    "Which of the ringed cells can you be sure of? Click a cell once for safe, and twice for a "
    "mine. Leave it blank if it could be either. Flags are mines. Then press Check."
)


class Drill(ReasonPanel):
    """What `drill` returns. `puzzle` is on show, and `marked` holds the learner's marks."""

    def __init__(self, supply: Iterator[Puzzle]) -> None:
        super().__init__()
        self._supply = supply
        self.streak = self.best = 0
        self.marked: Proved = {}
        self.checked = False
        self.board = Board(lambda cell, press: self.act(lambda: self._pressed(cell, press)), "f")
        self.button = self._button("Check", "", self._go_on)
        self.button.button_style = "primary"
        self.score = ipywidgets.HTML().add_class("minelab-status")
        self.task = message_line()
        words = ipywidgets.VBox(
            [self.task, self.message, self.reason], layout={"flex": "1 1 360px"}
        )
        table = ipywidgets.HBox([self.board, words], layout={"flex_flow": "row wrap"})
        self.children = [toolbar(self.button, self.score), table]
        self._next()
        self.redraw()
        with_preview(self, self.looks, "run this block to practise")

    def looks(self) -> Looks:
        puzzle = self.puzzle
        pencil = puzzle.answer if self.checked else self.marked
        kinds = {cell: "pencil-mine" if mine else "pencil-safe" for cell, mine in pencil.items()}
        marks = dict.fromkeys(puzzle.chances, "counted")
        if self.checked and puzzle.kind == GUESS:
            looks = grid_looks(puzzle.position.grid, chances=puzzle.chances, marks=marks)
        else:
            looks = grid_looks(puzzle.position.grid, kinds=kinds, marks=marks)
        return self.reason.drawn_on(looks)

    def draw(self) -> None:
        self.board.show(self.looks())
        self.button.description = "Next position" if self.checked else "Check"
        self.score.value = f"<b>Streak {self.streak}</b> <span>best {self.best}</span>"

    def _pressed(self, cell: Cell, press: str) -> None:
        if self.checked:
            if self.puzzle.position[cell] == UNKNOWN:
                self.reason.show(explain(self.puzzle.position, cell))
        elif cell not in self.puzzle.chances:
            self.say("Only the ringed cells are asked about.")
        elif self.puzzle.kind == GUESS:
            self.marked = {cell: False}
        elif (before := self.marked.pop(cell, None)) is not True:
            self.marked[cell] = before is False or press != "left"  # blank, safe, mine, blank

    def _go_on(self) -> None:
        if self.checked:
            self._next()
        elif self.marked:
            self._check()
        else:
            self.say("Mark a ringed cell first.")

    def _next(self) -> None:
        self.puzzle, self.checked = next(self._supply), False
        self.marked = {}
        position, task = self.puzzle.position, MARK
        if self.puzzle.kind == GUESS:
            left = counted((position.mines or 0) - len(position.flags), "mine")
            task = (
                f"No cell is sure to be safe, with {left} left to find. Which ringed cell is the "
                "safest guess? Click it, then press Check."
            )
        self.task.value = message_html(task)

    def _check(self) -> None:
        puzzle, mistakes = self.puzzle, self.puzzle.mistakes(self.marked)
        self.checked, self.streak = True, 0 if mistakes else self.streak + 1
        self.best = max(self.best, self.streak)
        answer = state(puzzle.answer)
        if puzzle.kind == GUESS:
            (cell,) = puzzle.answer
            answer = f"{cell} is the safest, at {percent(puzzle.chances[cell])}"
        text = f"{'Not quite' if mistakes else 'Right'}: {answer}. Click any unknown cell for why."
        self.task.value = message_html(text, error=bool(mistakes))
        self.reason.show(explain(puzzle.position, mistakes[0]) if mistakes else puzzle.reason())


def drill(pattern: str | None = None, *, seed: int | None = None) -> Drill:
    """Practise on small positions from real games. The same `seed` sets the same positions.

    `pattern` is "one clue", "1-1", "1-2", "1-2-1", "1-2-2-1" or "guess"; None mixes them.
    """
    return Drill(puzzles(pattern, seed))
