"""Layouts as Discord's bots post them, with every cell in `||spoiler||` bars."""

import re

from minelab.errors import quote
from minelab.grid import MAX_CELLS, Layout, all_cells, neighbours
from minelab.notation.cells import TOKEN, Table, check_shape
from minelab.notation.lines import Piece, too_many_cells
from minelab.words import counted

_MINE = -1
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
_MEANINGS = (
    dict.fromkeys([":bomb:", ":boom:", "💣", "💥"], _MINE)
    | dict.fromkeys(["", *"⬜⬛◻◼◽◾▫▪□■🔲🔳🟥🟧🟨🟩🟦🟪🟫"], 0)
    | {f":{name}:": number for number, name in enumerate(_NUMBERS)}
    | {str(number): number for number in range(9)}
)
_SQUARE = re.compile(r":\w*square(?:_button)?:")
_SPOILER = re.compile(r"\s*+\|\|([^|]*+)\|\|")
_BLANK_ROW = re.compile(r"\|\|\s++\|\|")
_EMOJI = r"(?::\w++:|[0-8]?[^\x00-\x7f\w]++)"
_EMOJI_SPOILER = re.compile(rf"\|\|\s*+{_EMOJI}\s*+\|\|")
_BARE_ROW = re.compile(rf"(?:\s*+{_EMOJI})++")


def is_discord(lines: list[Piece]) -> bool:
    return any(_EMOJI_SPOILER.search(line.text) for line in lines) or (
        bool(lines)  # A board of nothing but zeros can be all bars and spaces.
        and all(_BLANK_ROW.match(line.text) and not TOKEN.search(line.text) for line in lines)
    )


def read_discord(lines: list[Piece]) -> tuple[int, int, Layout]:
    """Chat above and below the board is skipped. A row of blank spoilers is a row of zeros."""
    lines = [line for line in lines if TOKEN.search(line.text) or _BLANK_ROW.match(line.text)]
    rows = [
        n for n, line in enumerate(lines) if "||" in line.text or _BARE_ROW.fullmatch(line.text)
    ]
    table = _spoilers(lines[rows[0] : rows[-1] + 1])
    grid = [[_meaning(cell) for cell in row] for row in table]
    check_shape(table)
    size = len(grid), len(grid[0])
    mines = frozenset((r, c) for r, c in all_cells(*size) if grid[r][c] == _MINE)
    for r, c in all_cells(*size):
        near = len(mines.intersection(neighbours((r, c), *size)))
        if grid[r][c] not in (_MINE, near):
            raise table[r][c].error(
                f"this {grid[r][c]} touches {counted(near, 'mine')}. Copy the whole board again."
            )
    return *size, mines


def _spoilers(lines: list[Piece]) -> Table:
    table: Table = []
    count = 0
    for line in lines:
        table.append([])
        end = 0
        while end < len(line.text):
            spoiler = _SPOILER.match(line.text, end)
            if not spoiler:
                raise line.part(end).error("expected a cell in spoiler bars, such as ||:one:||.")
            table[-1].append(line.part(*spoiler.span(1)))
            count, end = count + 1, spoiler.end()
            if count > MAX_CELLS:
                raise too_many_cells(table[-1][-1])
    return table


def _meaning(cell: Piece) -> int:
    name = cell.text.rstrip("\ufe0e\ufe0f\u20e3").lower()
    if name in _MEANINGS:
        return _MEANINGS[name]
    if _SQUARE.fullmatch(name):
        return 0
    raise cell.error(f"{quote(cell.text)} is not a cell. Use :bomb:, or :zero: to :eight:.")
