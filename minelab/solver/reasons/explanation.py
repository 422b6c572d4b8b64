"""A reason is drawn in frames, like a comic: each has a few words, and marks on the board."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from html import escape
from typing import NamedTuple

from minelab.grid import Cell, Grid, Layout
from minelab.look import CELL, MOST_CELLS, Look, Looks, grid_looks
from minelab.position import Position
from minelab.solver.exact import is_proved
from minelab.svg import as_img, looks_svg
from minelab.words import abbreviated, counted, listed, percent

_MOST_ROWS = 7  # on a small board; of a larger area, it shows what is near the cell asked about
_CARD = "display:inline-block;margin:0 8px 2px 0;text-align:center;font-size:11px;line-height:1.2"


class Way(NamedTuple):
    """One way to place the mines on the undecided cells, standing for `alike` such ways."""

    mines: Layout
    weight: int  # how likely each of them is, beside the other ways
    alike: int = 1


class ReasonFrame(NamedTuple):
    """One step of a reason."""

    text: str  # it names cells by their coordinates, so it needs no picture
    marks: Mapping[Cell, str]
    pencil: Mapping[Cell, bool]  # the results so far: True for a mine
    pointing: str = ""  # words that point at the marks, if they differ from `text`
    supposing: tuple[str, ...] = ()  # the cases that this step is inside, outermost first
    pattern: str = ""


@dataclass(frozen=True, repr=False)
class Explanation:
    """A cell's chance of a mine, with the reason. `str()` gives it in words."""

    position: Position
    cell: Cell
    probability: Fraction
    clues: frozenset[Cell]  # for a proved cell: enough for the proof, with none to spare
    uses_total: bool  # would the answer be different with no total?
    frames: tuple[ReasonFrame, ...] = field(hash=False)
    undecided: frozenset[Cell] = frozenset()  # the cells on which `ways` place mines
    ways: tuple[Way, ...] = ()
    examples: tuple[Layout, ...] = ()  # the board's layouts if they are few, or else the ways

    @property
    def headline(self) -> str:
        if is_proved(self.probability):
            return f"{self.cell} is {'a mine' if self.probability else 'safe'}."
        return f"{self.cell} is uncertain: its chance of a mine is {percent(self.probability)}."

    @property
    def steps(self) -> tuple[str, ...]:
        return tuple(frame.text for frame in self.frames)

    @property
    def patterns(self) -> tuple[str, ...]:
        """The names of the patterns that the proof meets, such as "1-2-1"."""
        return tuple(dict.fromkeys(frame.pattern for frame in self.frames if frame.pattern))

    @property
    def marks(self) -> dict[Cell, str]:
        marks = dict.fromkeys(self.undecided, "counted") | dict.fromkeys(self.clues, "clue")
        return marks | {self.cell: "target"}

    def __repr__(self) -> str:
        lines = [self.headline]
        for n, frame in enumerate(self.frames, 1):
            lines.append(f"{'    ' * len(frame.supposing)}{n}. {frame.text}")
        if self.ways and all(way.alike == 1 for way in self.ways):
            weighed = len({way.weight for way in self.ways}) > 1
            lines.append("The ways to place the mines:")
            for mines, weight, _ in self.ways:
                lines.append(f"- {listed(sorted(mines))}{f': weight {weight}' if weighed else ''}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        grid, rows = self.position.grid, []
        for n, frame in enumerate(self.frames, 1):
            repeated = n > 1 and frame.marks == self.frames[0].marks
            picture = "" if repeated else _frame_img(grid, frame, self.cell)
            words = escape(picture and frame.pointing or frame.text)
            rows.append(
                f'<div style="display:flex;align-items:center;margin:4px 0 4px '
                f'{32 * len(frame.supposing)}px"><div style="margin-right:12px">{picture}</div>'
                f'<div style="max-width:560px"><b>{n}.</b> {words}</div></div>'
            )
        if self.ways:
            rows.insert(1, f"<div>{ways_html(self)}</div>")
        return f"<p><b>{escape(self.headline)}</b></p>{''.join(rows)}"


def rings(proved: Mapping[Cell, bool]) -> dict[Cell, str]:
    return {cell: "mine" if mine else "target" for cell, mine in proved.items()}


def drawn_on(looks: Looks, frame: ReasonFrame, asked: Cell, corner: Cell = (0, 0)) -> Looks:
    """These looks, with the frame's rings and pencil marks in place of any other rings."""

    def look(cell: Cell, plain: Look) -> Look:
        if cell in frame.pencil:
            plain = Look("pencil-mine" if frame.pencil[cell] else "pencil-safe")
        elif cell == asked and plain.chance is None:
            plain = Look("asked")
        return plain._replace(mark=frame.marks.get(cell, ""))

    return [
        [look((r, c), plain) for c, plain in enumerate(row, corner[1])]
        for r, row in enumerate(looks, corner[0])
    ]


def _frame_img(grid: Grid, frame: ReasonFrame, asked: Cell) -> str:
    """The part of the board that a frame is about, with the board's own indexes."""
    small = len(grid) * len(grid[0]) <= 40
    corners = [(0, 0), (len(grid) - 1, len(grid[0]) - 1)]
    corner, part = _cut(grid, corners if small or not frame.marks else frame.marks, margin=1)
    if len(part) * len(part[0]) > MOST_CELLS:
        return ""
    looks = drawn_on(grid_looks(part), frame, asked, corner)
    return as_img(looks_svg(looks, corner=corner, scale=0.8 if len(part[0]) < 14 else 0.6))


def ways_html(reason: Explanation, height: int = 150) -> str:
    """A small board for each way, at most `height` pixels high, above its weight."""
    grid, frame, asked = reason.position.grid, reason.frames[0], reason.cell
    shown = list(frame.marks)
    corner, part = _cut(grid, shown, margin=0)
    if len(part) > _MOST_ROWS or len(part[0]) > 2 * _MOST_ROWS:
        shown = [(r, c) for r, c in shown if abs(r - asked[0]) <= 2 and abs(c - asked[1]) <= 3]
        corner, part = _cut(grid, shown, margin=0)
    known = {
        (r - corner[0], c - corner[1]): "flag" for (r, c), mine in frame.pencil.items() if mine
    }
    board, scale = grid_looks(part, kinds=known), min(0.75, height / (CELL * len(part) + 8))
    weighed, cards = len({way.weight for way in reason.ways}) > 1, []
    for mines, weight, alike in reason.ways:
        pencil = {cell: cell in mines for cell in shown if frame.marks[cell] != "clue"}
        placed = ReasonFrame("", rings({asked: asked in mines}), pencil)
        picture = looks_svg(drawn_on(board, placed, asked, corner), corner=None, scale=scale)
        lines = [as_img(picture, f"Mines at {listed(sorted(mines))}"), counted(len(mines), "mine")]
        if not mines.issubset(shown):
            lines[1] += " in all"
        if alike > 1:
            lines.append(f"<b>{abbreviated(alike)} ways{f' × {weight:,}' if weighed else ''}</b>")
        elif weighed:
            lines.append(f"<b>weight {weight:,}</b>")
        cards.append(f'<span style="{_CARD}">{"<br>".join(lines)}</span>')
    return "".join(cards)


def _cut(grid: Grid, cells: Iterable[Cell], margin: int) -> tuple[Cell, Grid]:
    """The top left corner of the box around these cells, and the grid inside it."""
    rows, cols = zip(*cells, strict=True)
    top, left = max(min(rows) - margin, 0), max(min(cols) - margin, 0)
    inside = grid[top : max(rows) + margin + 1]
    return (top, left), tuple(row[left : max(cols) + margin + 1] for row in inside)
