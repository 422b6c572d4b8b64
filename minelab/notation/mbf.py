"""Layouts as `.mbf` bytes: width, height, a two-byte count, then x and y for each mine."""

from minelab.errors import MinelabError
from minelab.grid import Cell, Layout

_LONGEST_SIDE = 255
_HEADER = 4  # bytes


def is_mbf(data: bytes, *, named_so: bool) -> bool:
    """The right length and a byte that no text has. A file named `.mbf` needs only one of them."""
    right_length = len(data) == _HEADER + 2 * int.from_bytes(data[2:_HEADER])
    binary = min(data, default=0) < ord("\t")
    return (right_length or binary) if named_so else (right_length and binary)


def parse_mbf(data: bytes) -> tuple[int, int, Layout]:
    """The rows, columns and mines."""
    count = int.from_bytes(data[2:_HEADER])
    if len(data) != _HEADER + 2 * count:
        raise MinelabError(
            f"An .mbf file with a mine count of {count} has {_HEADER + 2 * count} bytes, and this "
            f"has {len(data)}. It is damaged or in another form; export it again."
        )
    cols, rows = data[:2]
    if not rows or not cols:
        raise MinelabError("Bytes 0 and 1 give a width or height of 0. Export the file again.")
    mines: set[Cell] = set()
    for at in range(_HEADER, len(data), 2):
        col, row = data[at : at + 2]
        if row >= rows or col >= cols or (row, col) in mines:
            fault = "listed twice" if (row, col) in mines else f"off a board {cols} by {rows}"
            raise MinelabError(
                f"Byte {at}: the mine at x={col}, y={row} is {fault}. Export the file again."
            )
        mines.add((row, col))
    return rows, cols, frozenset(mines)


def format_mbf(rows: int, cols: int, mines: Layout) -> bytes:
    if max(rows, cols) > _LONGEST_SIDE:
        raise MinelabError(
            f"An .mbf file holds at most {_LONGEST_SIDE} rows and columns, and this board is "
            f"{rows}x{cols}. Save it as .txt."
        )
    places = bytes(number for row, col in sorted(mines) for number in (col, row))
    return bytes([cols, rows]) + len(mines).to_bytes(2) + places
