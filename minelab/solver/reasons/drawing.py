"""A reason is drawn in frames, like a comic: each has a few words, and marks on the board."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from minelab.grid import Cell, Grid, Layout
from minelab.look import Look, Looks, grid_looks
from minelab.svg import CELL, MOST_CELLS, as_img, looks_svg
from minelab.words import abbreviated, counted, listed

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


def frame_img(grid: Grid, frame: ReasonFrame, asked: Cell) -> str:
    """The part of the board that a frame is about, with the board's own indexes."""
    small = len(grid) * len(grid[0]) <= 40
    corners = [(0, 0), (len(grid) - 1, len(grid[0]) - 1)]
    corner, part = _cut(grid, corners if small or not frame.marks else frame.marks, margin=1)
    if len(part) * len(part[0]) > MOST_CELLS:
        return ""
    looks = drawn_on(grid_looks(part), frame, asked, corner)
    return as_img(looks_svg(looks, corner=corner, scale=0.8 if len(part[0]) < 14 else 0.6))


def ways_html(
    grid: Grid, frame: ReasonFrame, asked: Cell, ways: Sequence[Way], height: int = 150
) -> str:
    """A small board for each way, at most `height` pixels high, above its weight."""
    shown = list(frame.marks)
    corner, part = _cut(grid, shown, margin=0)
    if len(part) > _MOST_ROWS or len(part[0]) > 2 * _MOST_ROWS:
        shown = [(r, c) for r, c in shown if abs(r - asked[0]) <= 2 and abs(c - asked[1]) <= 3]
        corner, part = _cut(grid, shown, margin=0)
    known = {
        (r - corner[0], c - corner[1]): "flag" for (r, c), mine in frame.pencil.items() if mine
    }
    board, scale = grid_looks(part, kinds=known), min(0.75, height / (CELL * len(part) + 8))
    weighed, cards = len({way.weight for way in ways}) > 1, []
    for mines, weight, alike in ways:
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
