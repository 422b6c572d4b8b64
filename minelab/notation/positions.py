"""Positions as text: typed grids, codes and `.mine` files."""

import re
import warnings
from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

from minelab.errors import MinelabError, quote
from minelab.grid import FLAG, UNKNOWN, Grid, format_grid
from minelab.notation import cells, margins
from minelab.notation.cells import TOKEN, Rows
from minelab.notation.layouts import is_discord
from minelab.notation.lines import Caution, Piece, naming_strangers, raw_lines, read_lines
from minelab.notation.margins import Total, grid_lines, looks_like_row, note_skipped, take_total
from minelab.notation.marks import BY_DIALECT, MARKS, Dialect, chosen_marks, read_marks
from minelab.words import counted

IS_A_LAYOUT = "This is a layout, not a position. Open it with `minelab play` or load_layout."
_MINE_HEADER = re.compile(r'[,;"\s]*+([0-9]++) ?[xX] ?([0-9]++) ?[xX] ?([0-9]++)[,;"\s]*+')
_ADVICE = "Use 0 to 8 for an opened cell, ? for an unknown one and F for a flag."
_AS_CODES = "Read as codes: -1 is unknown and -2 is a flag."

# Codes are -1, -2 and 0..8, in brackets (JSON, Python, NumPy) or as a spreadsheet saves them.
_CODES = {str(code) for code in range(FLAG, 9)}
_FLOAT = re.compile(r"(-?[0-8])(?:\.0*)?(?:[eE]\+00)?")
_OPENING = re.compile(
    r"(?:Out\[\d+\]:\s*+|[\w\s.,:\[\]]++=\s*+)?"  # a notebook's prompt, or `name =`
    r"(?:(?:np\.|numpy\.)?array\(\s*+)?"
    r"(?=[\[(]\s*+(?:[\[(#]|$|[-\d.]++(?:[\s,]|[\])],?$)))"
)
_ENDING = re.compile(r"[\s,;)]*+(?:shape=\([\d, ]++\)[\s,)]*+)?(?:dtype=[\w.]++\)?)?\s*+(?:#.*)?")
_LIST_TOKEN = re.compile(r"#.*|[\[\]()]|,[\s,]*,|[^\s,\[\]()#]+")


class Reading(NamedTuple):
    """A position's grid and total, with sentences on the form read and what was assumed."""

    grid: Grid
    mines: int | None
    notes: tuple[str, ...]

    def warn(self) -> None:
        """For a caller who shows no notes."""
        for note in self.notes:
            if isinstance(note, Caution):
                warnings.warn(note, stacklevel=3)


def read_position(
    text: str | Sequence[str],
    *,
    mines: int | None = None,
    dialect: Dialect = None,
    how: str = BY_DIALECT,
) -> Reading:
    """Read a position in any form. `mines` overrules a total in the text."""
    chosen = chosen_marks(dialect)
    with naming_strangers(text):
        return _read(raw_lines(text), mines, chosen, how)


def _read(raw: list[str], mines: int | None, chosen: dict[str, int], how: str) -> Reading:
    notes: list[str] = []
    lines = read_lines(raw, notes)
    if is_discord(lines):
        raise MinelabError(IS_A_LAYOUT)
    text, total = take_total(lines)
    if table := _bracketed(text, notes):
        form, grid = _AS_CODES, _code_grid(table)
    elif header := _mine_header(lines := grid_lines(text, notes)):
        form = "Read as a .mine file, whose header is width x height x mines."
        table, marks, total = _read_mine(header, lines, total, notes)
        grid = read_marks(table, marks, chosen, notes, how)
    else:
        table = cells.split_tokens(lines)
        margins.check_margins(table, lines, notes)
        if _are_codes(table):
            form, grid = _AS_CODES, _code_grid(table)
        else:
            table = cells.split_cells(table, [*MARKS, *".xX"], _ADVICE)
            cells.check_shape(table)
            form, grid = "Read as a typed grid.", read_marks(table, MARKS, chosen, notes, how)
            if any(raw[row[0].line - 1][: row[0].column - 1].isspace() for row in table):
                notes.append(
                    f"Leading spaces were dropped, which leaves {counted(len(grid), 'row')} and "
                    f"{counted(len(grid[0]), 'column')}. If a space is an opened 0, write 0."
                )
    if mines is None and not total:
        margins.note_untaken_total([line for line in text if line.line < table[0][0].line], notes)
    if mines is None and total:
        mines = total.number + (_flags_placed(table, notes) if total.left else 0)
        if not 0 <= mines <= len(grid) * len(grid[0]):
            raise total.place.error(
                f"a total of {mines} mines does not fit on {len(grid) * len(grid[0])} cells. "
                "Correct the total."
            )
    return Reading(grid, mines, (form, *notes))


def _flags_placed(table: Rows, notes: list[str]) -> int:
    """The flags that `mines left` has taken off the total: wrong ones too, but no shown mine."""
    notes.append("The total is the mines left plus the flags.")
    return sum(cell.text in ("F", "f", "X", "!", "🚩", "-2") for cell in chain(*table))


def _mine_header(lines: list[Piece]) -> re.Match[str] | None:
    """The header, unless it is the first row of a typed grid such as `1x2x1/xxxxx`."""
    rows = [row.text for row in islice(cells.split_rows(lines), 100)]
    header = _MINE_HEADER.fullmatch(rows[0]) if rows else None
    if header is None:
        return None
    below, width = "".join(rows[1:]).lower(), len(rows[0])
    fits_as_row = "9" not in rows[0] and "h" not in below and set(map(len, rows)) == {width}
    typed = ("x" in below or header[1] != str(width)) if below else width == len("1x2x1")
    return None if fits_as_row and typed else header


def _read_mine(
    header: re.Match[str], lines: list[Piece], other_total: Total | None, notes: list[str]
) -> tuple[Rows, dict[str, int], Total]:
    """The cells of a `.mine` file, what its marks mean, and its total."""
    place = lines[0]
    cols, rows = cells.header_size(header[1], header[2], place)
    total = Total(cells.header_number(header[3], place), False, place)
    if other_total and not other_total.left and other_total.number != total.number:
        raise other_total.place.error("the header gives another total. Keep only one.")
    last = max((n for n, line in enumerate(lines) if looks_like_row(line)), default=0)
    if "/" not in place.text:  # Any line may be a message, once the header has had its rows.
        last = max(rows, last if any(_is_row(line, cols) for line in lines[rows + 1 :]) else 0)
    note_skipped(lines[last + 1 :], "a message", notes)
    tokens = cells.split_tokens(islice(cells.split_rows(lines[: last + 1]), 1, None))
    table = cells.split_cells(tokens, [*MARKS, *".xX"], "Use 0 to 8, H (unknown) or F (flag).")
    cells.check_header(table, place, rows, cols, "width first")
    seen = {cell.text for cell in chain(*table)}
    marks = MARKS | {"m": UNKNOWN}  # `m` hides a mine, which the player cannot know
    if "?" in seen and seen & {"H", "h"}:
        marks["?"] = FLAG
        notes.append("Beside 'H', '?' is a mine that has been shown, and counts as a flag.")
    return table, marks, total


def _is_row(line: Piece, width: int) -> bool:
    """Is this a row too many? A date or a score under the grid is not."""
    found = cells.CELL.findall(line.text)
    return looks_like_row(line) and (
        abs(len(found) - width) <= 1 or set(found) <= set("HhFMm?012345678")
    )


def _are_codes(tokens: Rows) -> bool:
    """All codes, and one negative? Beside other tokens, `-1` is a code even if they are typos."""
    if all(len(row) == 1 for row in tokens):
        texts = {row[0].text for row in tokens}
        return texts <= _CODES and bool(texts & {"-1", "-2"})
    return any(re.match(r"-[0-9]", token.text) for row in tokens if len(row) > 1 for token in row)


def _code_grid(tokens: Rows) -> Grid:
    grid = tuple(tuple(map(_code, row)) for row in tokens)
    cells.check_shape(tokens)
    return grid


def _code(token: Piece) -> int:
    if token.text in _CODES:
        return int(token.text)
    if (whole := _FLOAT.fullmatch(token.text)) and whole[1] in _CODES:
        return int(whole[1])
    if token.text == "...":
        raise token.error("NumPy has left out cells here. Print array.tolist() instead.")
    raise token.error(f"{quote(token.text)} is not a code. Use -1 (unknown), -2 (flag) or 0 to 8.")


def _bracketed(lines: list[Piece], notes: list[str]) -> Rows | None:
    """The rows of the list that these lines hold, or None if they start with another grid."""
    for n, line in enumerate(lines):
        if opening := _OPENING.match(line.text):
            note_skipped(lines[:n], "a title", notes)
            below = [other for other in lines[n + 1 :] if TOKEN.search(other.text)]
            return _list_rows([line.part(opening.end()), *below])
        if looks_like_row(line):
            break
    return None


def _list_rows(lines: list[Piece]) -> Rows:
    """Read brackets with a stack, so that no text is ever run and no nesting can recurse."""
    table = Rows()
    stack: list[Piece] = []
    row: list[Piece] | None = None  # the innermost list, until another opens or it closes
    nested = False
    for line in lines:
        for match in _LIST_TOKEN.finditer(line.text):
            token = Piece(match[0], line.line, line.column + match.start())
            if token.text.startswith("#"):
                break
            if table and not stack and _ENDING.fullmatch(line.text, match.start()):
                break
            if token.text in ("[", "("):
                if len(stack) == 2 or row:
                    raise token.error(
                        "this list is nested too deep. The limit is 2 levels: a list of rows, "
                        "each a list of numbers."
                    )
                if table and not stack and nested:
                    raise token.error("a second grid starts. Keep only one.")
                stack.append(token)
                row, nested = [], nested or len(stack) == 2
            elif token.text in ("]", ")"):
                if not stack or stack.pop().text + token.text not in ("[]", "()"):
                    raise token.error(f"{quote(token.text)} has no partner. Check the brackets.")
                if row == []:
                    raise token.error("this row is empty. Give it its cells.")
                row = None
            elif token.text.startswith(","):
                raise token.error("a cell is empty. Fill it in, or remove a comma.")
            elif row is None:
                _code(token)
                raise token.error("this number is outside every row. Check the brackets.")
            else:
                if not row:
                    table.append(row)
                table.add_cell(token)
    if stack:
        raise stack[-1].error("this bracket is never closed. Is the end of the grid missing?")
    return table


def format_mine(grid: Grid, mines: int | None) -> str:
    """The text of a `.mine` file."""
    if mines is None:
        raise MinelabError(
            "A .mine file needs a mine total, and this position has none. "
            "Give it one, or save it as .txt."
        )
    return f"{len(grid[0])}x{len(grid)}x{mines}\n{format_grid(grid, None).replace('?', 'H')}"
