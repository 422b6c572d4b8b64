"""Boards for a lesson's page: one, several side by side, or a sequence behind a slider."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from html import escape
from textwrap import wrap
from typing import Any, NamedTuple

from minelab.errors import MinelabError
from minelab.game import Game
from minelab.grid import Cell
from minelab.look import Looks, grid_looks
from minelab.position import Position
from minelab.svg import CELL, MARGIN, looks_svg


class Picture(NamedTuple):
    """A board and its caption."""

    looks: Looks
    caption: str = ""

    def __repr__(self) -> str:
        return f"<picture of a board{': ' * bool(self.caption)}{self.caption}>"

    def _repr_svg_(self) -> str:
        return _gallery_svg([self])


def picture(
    board: Any,
    caption: str = "",
    *,
    mines: Iterable[Cell] = (),
    chances: Mapping[Cell, Fraction | float] | None = None,
    ring: Iterable[Cell] = (),
    clues: Iterable[Cell] = (),
) -> Picture:
    """Draw a position, a game, a position's text or rows of codes.

    `mines` are shown, `chances` colour their cells, `ring` is ringed in blue and `clues` in green.
    """
    if isinstance(board, Game):
        board = board.position
    elif not isinstance(board, Position):
        board = Position.parse(board) if isinstance(board, str) else Position(board)
    marks = dict.fromkeys(clues, "clue") | dict.fromkeys(ring, "target")
    kinds = dict.fromkeys(mines, "mine")
    return Picture(grid_looks(board.grid, kinds=kinds, chances=chances, marks=marks), caption)


def looks_of(board: Any) -> Looks:
    return _as_picture(board).looks


def _as_picture(board: Any) -> Picture:
    return board if isinstance(board, Picture) else picture(board)


class side_by_side:
    """Pictures, or anything that `picture` draws, in rows."""

    def __init__(self, pictures: Iterable[Any]) -> None:
        self.pictures = [_as_picture(one) for one in pictures]

    def __repr__(self) -> str:
        return f"<{len(self.pictures)} boards side by side>"

    def _repr_svg_(self) -> str:
        return _gallery_svg(self.pictures)


def _gallery_svg(pictures: list[Picture]) -> str:
    """One SVG, not HTML, since Jupyter strips drawings from the HTML of an untrusted notebook."""
    parts, x, y, right, bottom = [], 0, 0, 1, 1
    for looks, caption in pictures:
        width = MARGIN + CELL * len(looks[0]) + 1
        width = max(width, min(7 * len(caption), 420 if len(pictures) == 1 else 150))
        if x and x + width > 760:
            x, y = 0, bottom + 8
        parts.append(f'<g transform="translate({x} {y})">{looks_svg(looks, title=caption)}</g>')
        line_y = y + MARGIN + CELL * len(looks) + 2
        for line in wrap(caption, width // 7):
            line_y += 16
            parts.append(f'<text x="{x + 6}" y="{line_y}">{escape(line)}</text>')
        right, bottom, x = max(right, x + width + 8), max(bottom, line_y + 5), x + width + 20
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{right}" height="{bottom}" '
        f'font-family="sans-serif" font-size="13" fill="#727c89">{"".join(parts)}</svg>'
    )


def stepper(frames: Sequence[Any], label: str = "step") -> Any:
    """A slider through a list of pictures, with their captions."""
    import ipywidgets

    from minelab.views.preview import with_preview

    pictures = [_as_picture(frame) for frame in frames]
    if not pictures:
        raise MinelabError("There is nothing to step through. Give at least one picture.")
    slider = ipywidgets.IntSlider(max=len(pictures) - 1, description=label)
    page = ipywidgets.HTML()

    def show(_: object = None) -> None:
        looks, caption = pictures[slider.value]
        page.value = f"{looks_svg(looks)}<p>{escape(caption)}</p>"

    slider.observe(show, "value")
    show()
    view = ipywidgets.VBox([slider, page])
    return with_preview(view, lambda: pictures[-1].looks, "run this cell for the slider")
