"""From lines to rows, and from rows to cells."""

import re
from collections.abc import Iterable, Iterator

from minelab.errors import MinelabError, quote
from minelab.grid import MAX_CELLS
from minelab.notation.lines import Piece, too_many_cells
from minelab.words import counted

# A spreadsheet may put quotes around any cell, so they separate cells just as spaces do.
TOKEN = re.compile(r'[^\s,;|"/]+')
CELL = re.compile(r'([^\s,;|"/])[\ufe0e\ufe0f\u20e3]*')  # with what makes it an emoji or a keycap
_EMPTY_CELL = re.compile(r'[,;|][\s"]*+[,;|]|\t[ "]*+\t')


class Rows(list[list[Piece]]):
    """Rows of cells, which refuse to grow past the largest board."""

    cells = 0

    def add_cell(self, cell: Piece) -> None:
        """Put a cell at the end of the last row."""
        self.cells += 1
        if self.cells > MAX_CELLS:
            raise too_many_cells(cell)
        self[-1].append(cell)


def split_rows(lines: Iterable[Piece]) -> Iterator[Piece]:
    """The rows on these lines. One that holds only separators is blank, and not a row."""
    for line in lines:
        for row in re.finditer(r"[^/]+", line.text):
            if TOKEN.search(row[0]):
                yield line.part(*row.span())


def split_tokens(lines: Iterable[Piece]) -> Rows:
    """Each row, cut at its separators. An empty cell is refused: the next would take its place."""
    table, margin = Rows(), None
    for row in split_rows(lines):
        table.append([])
        end = 0
        for token in TOKEN.finditer(row.text):
            if not end:
                commas = sum(row.text.count(mark, 0, token.start()) for mark in ",;")
                if margin not in (None, commas):
                    raise row.error(
                        "this row starts in another column than the first. Fill in the empty cell."
                    )
                margin = commas
            elif empty := _EMPTY_CELL.search(row.text, end, token.start()):
                raise row.part(empty.start() + 1).error("a cell is empty. Fill it in.")
            table.add_cell(row.part(*token.span()))
            end = token.end()
    return table


def split_cells(tokens: Rows, marks: Iterable[str], advice: str) -> Rows:
    """Each row as single marks, all of them among `marks`. `advice` says what a cell can be."""
    table, allowed = Rows(), set(marks)
    for row in tokens:
        table.append([])
        for token in row:
            for mark in CELL.finditer(token.text):
                cell = Piece(mark[1], token.line, token.column + mark.start())
                if cell.text not in allowed:
                    raise cell.error(f"{quote(cell.text)} is not a cell. {advice}")
                table.add_cell(cell)
        for token in row:
            if len(row) > 1 and len(token.text) > 1 and token.text.isascii():  # 10, or 1 and 0?
                raise token.error(
                    f"{quote(token.text)} is not one cell. Separate all the cells of a row or "
                    "none, and end a row with / or a new line."
                )
    return table


def check_shape(table: Rows) -> None:
    """Refuse all but a rectangle of cells."""
    if not table:
        raise MinelabError("The text holds no grid. Give at least one row of cells.")
    for row in table:
        check_width(row, len(table[0]), f"the first (on line {table[0][0].line}) has")


def check_width(row: list[Piece], width: int, source: str) -> None:
    if len(row) != width:
        place = row[width] if len(row) > width else row[-1].part(len(row[-1].text))
        raise place.error(
            f"this row has {counted(len(row), 'cell')}, but {source} {counted(width, 'cell')}. "
            "Make them agree."
        )


def check_header(table: Rows, header: Piece, rows: int, cols: int, order: str) -> None:
    """Refuse a grid that has not the size given in its header."""
    for row in table:
        check_width(row, cols, f"the header on line {header.line} ({order}) asks for")
    if len(table) != rows:
        place = table[rows][0] if len(table) > rows else header
        raise place.error(
            f"the grid has {counted(len(table), 'row')}, but the header on line {header.line} "
            f"({order}) asks for {counted(rows, 'row')}. Make them agree."
        )


def header_number(digits: str, header: Piece) -> int:
    """A size or a count in a header, refused before it can grow huge."""
    digits = digits.lstrip("0") or "0"
    if len(digits) > 9:
        raise too_many_cells(header)
    return int(digits)


def header_size(first: str, second: str, header: Piece) -> tuple[int, int]:
    size = header_number(first, header), header_number(second, header)
    if size[0] * size[1] > MAX_CELLS:
        raise too_many_cells(header)
    if 0 in size:
        raise header.error("the header gives a size of 0. A board has at least one cell.")
    return size
