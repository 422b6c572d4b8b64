"""Layouts as text."""

import re

from minelab.grid import Layout, all_cells
from minelab.notation import cells
from minelab.notation.discord import is_discord, read_discord
from minelab.notation.lines import Piece, naming_strangers, raw_lines, read_lines
from minelab.notation.margins import grid_lines, take_total
from minelab.words import counted

_HEADER = re.compile(r'[\s,;|"]*+([0-9]++)[\s,;|"]++([0-9]++)[\s,;|"]*+(?:/|$)')
_ADVICE = (
    "A layout has * for a mine and . or - for a safe cell. "
    "For a position, use `minelab solve` or load_position."
)


def parse_layout(text: str) -> tuple[int, int, Layout]:
    """The rows, columns and mines of a layout: typed with `*` and `.`, or from Discord."""
    with naming_strangers(text):
        raw = raw_lines(text)
        lines, total = take_total(read_lines(raw, []))
        rows, cols, mines = read_discord(lines) if is_discord(lines) else _read_typed(lines, raw)
    if total and total.number != len(mines):
        raise total.place.error(
            f"the total is {total.number}, but the layout has {counted(len(mines), 'mine')}. "
            "Make them agree."
        )
    return rows, cols, mines


def _read_typed(lines: list[Piece], raw: list[str]) -> tuple[int, int, Layout]:
    lines = grid_lines(lines, [])
    if header := _HEADER.match(lines[0].text) if lines else None:
        place = lines[0]
        rows, cols = cells.header_size(header[1], header[2], place)
        lines[0] = place.part(header.end())
    table = cells.split_cells(cells.split_tokens(lines), "*.-", _ADVICE)
    if all(cell.text == "*" for row in table for cell in row):
        for row in table:
            if " " in raw[row[0].line - 1]:
                raise row[0].error("a space is not a cell. Write . for each safe cell.")
    if header:
        cells.check_header(table, place, rows, cols, "rows first")
    cells.check_shape(table)
    rows, cols = len(table), len(table[0])
    return (
        rows,
        cols,
        frozenset((r, c) for r, c in all_cells(rows, cols) if table[r][c].text == "*"),
    )


def format_layout(rows: int, cols: int, mines: Layout) -> str:
    """The text that `parse_layout` reads back."""
    return "\n".join(
        "".join("*" if (r, c) in mines else "." for c in range(cols)) for r in range(rows)
    )
