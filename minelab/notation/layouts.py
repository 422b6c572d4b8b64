"""Layouts: typed with `*` and `.`, as Discord's bots post them, or as the bytes of an `.mbf`."""

import re

from minelab.errors import MinelabError, quote
from minelab.grid import Cell, Layout, all_cells, neighbours
from minelab.notation import cells
from minelab.notation.cells import TOKEN, Rows
from minelab.notation.lines import Piece, naming_strangers, raw_lines, read_lines
from minelab.notation.margins import grid_lines, take_total
from minelab.words import counted

_HEADER = re.compile(r'[\s,;|"]*+([0-9]++)[\s,;|"]++([0-9]++)[\s,;|"]*+(?:/|$)')
_ADVICE = (
    "A layout has * for a mine and . or - for a safe cell. "
    "For a position, use `minelab solve` or load_position."
)

# Discord has every cell in ||spoiler|| bars.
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

_MBF_SIDE = 255
_MBF_HEADER = 4  # bytes: width, height and a two-byte count. Then come x and y for each mine.


def parse_layout(text: str) -> tuple[int, int, Layout]:
    """The rows, columns and mines of a layout: typed with `*` and `.`, or from Discord."""
    with naming_strangers(text):
        raw = raw_lines(text)
        lines, total = take_total(read_lines(raw, []))
        rows, cols, mines = _read_discord(lines) if is_discord(lines) else _read_typed(lines, raw)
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
    mines = frozenset((r, c) for r, c in all_cells(rows, cols) if table[r][c].text == "*")
    return rows, cols, mines


def format_layout(rows: int, cols: int, mines: Layout) -> str:
    """The text that `parse_layout` reads back."""
    return "\n".join(
        "".join("*" if (r, c) in mines else "." for c in range(cols)) for r in range(rows)
    )


def is_discord(lines: list[Piece]) -> bool:
    return any(_EMOJI_SPOILER.search(line.text) for line in lines) or (
        bool(lines)  # A board of nothing but zeros can be all bars and spaces.
        and all(_BLANK_ROW.match(line.text) and not TOKEN.search(line.text) for line in lines)
    )


def _read_discord(lines: list[Piece]) -> tuple[int, int, Layout]:
    """Chat above and below the board is skipped. A row of blank spoilers is a row of zeros."""
    lines = [line for line in lines if TOKEN.search(line.text) or _BLANK_ROW.match(line.text)]
    rows = [
        n for n, line in enumerate(lines) if "||" in line.text or _BARE_ROW.fullmatch(line.text)
    ]
    table = _spoilers(lines[rows[0] : rows[-1] + 1])
    grid = [[_meaning(cell) for cell in row] for row in table]
    cells.check_shape(table)
    size = len(grid), len(grid[0])
    mines = frozenset((r, c) for r, c in all_cells(*size) if grid[r][c] == _MINE)
    for r, c in all_cells(*size):
        near = len(mines.intersection(neighbours((r, c), *size)))
        if grid[r][c] not in (_MINE, near):
            raise table[r][c].error(
                f"this {grid[r][c]} touches {counted(near, 'mine')}. Copy the whole board again."
            )
    return *size, mines


def _spoilers(lines: list[Piece]) -> Rows:
    table = Rows()
    for line in lines:
        table.append([])
        end = 0
        while end < len(line.text):
            spoiler = _SPOILER.match(line.text, end)
            if not spoiler:
                raise line.part(end).error("expected a cell in spoiler bars, such as ||:one:||.")
            table.add_cell(line.part(*spoiler.span(1)))
            end = spoiler.end()
    return table


def _meaning(cell: Piece) -> int:
    name = cell.text.rstrip("\ufe0e\ufe0f\u20e3").lower()
    if name in _MEANINGS:
        return _MEANINGS[name]
    if _SQUARE.fullmatch(name):
        return 0
    raise cell.error(f"{quote(cell.text)} is not a cell. Use :bomb:, or :zero: to :eight:.")


def is_mbf(data: bytes, *, named_so: bool) -> bool:
    """The right length and a byte that no text has. A file named `.mbf` needs only one of them."""
    right_length = len(data) == _MBF_HEADER + 2 * int.from_bytes(data[2:_MBF_HEADER])
    binary = min(data, default=0) < ord("\t")
    return (right_length or binary) if named_so else (right_length and binary)


def parse_mbf(data: bytes) -> tuple[int, int, Layout]:
    """The rows, columns and mines."""
    count = int.from_bytes(data[2:_MBF_HEADER])
    if len(data) != _MBF_HEADER + 2 * count:
        raise MinelabError(
            f"An .mbf file with a mine count of {count} has {_MBF_HEADER + 2 * count} bytes, and "
            f"this has {len(data)}. It is damaged or in another form; export it again."
        )
    cols, rows = data[:2]
    if not rows or not cols:
        raise MinelabError("Bytes 0 and 1 give a width or height of 0. Export the file again.")
    mines: set[Cell] = set()
    for at in range(_MBF_HEADER, len(data), 2):
        col, row = data[at : at + 2]
        if row >= rows or col >= cols or (row, col) in mines:
            fault = "listed twice" if (row, col) in mines else f"off a board {cols} by {rows}"
            raise MinelabError(
                f"Byte {at}: the mine at x={col}, y={row} is {fault}. Export the file again."
            )
        mines.add((row, col))
    return rows, cols, frozenset(mines)


def format_mbf(rows: int, cols: int, mines: Layout) -> bytes:
    if max(rows, cols) > _MBF_SIDE:
        raise MinelabError(
            f"An .mbf file holds at most {_MBF_SIDE} rows and columns, and this board is "
            f"{rows}x{cols}. Save it as .txt."
        )
    places = bytes(number for row, col in sorted(mines) for number in (col, row))
    return bytes([cols, rows]) + len(mines).to_bytes(2) + places
