"""Positions as text: typed grids, codes and `.mine` files."""

import re
import warnings
from collections.abc import Sequence
from itertools import chain, islice
from typing import NamedTuple

from minelab.errors import MinelabError
from minelab.grid import FLAG, UNKNOWN, Grid, format_grid
from minelab.notation import cells, codes, margins
from minelab.notation.discord import is_discord
from minelab.notation.lines import Caution, Piece, naming_strangers, raw_lines, read_lines
from minelab.notation.margins import Total, grid_lines, looks_like_row, note_skipped, take_total
from minelab.notation.marks import BY_DIALECT, MARKS, Dialect, chosen_marks, settle_marks
from minelab.words import counted

IS_A_LAYOUT = "This is a layout, not a position. Open it with `minelab play` or load_layout."
_MINE_HEADER = re.compile(r'[,;"\s]*+([0-9]++) ?[xX] ?([0-9]++) ?[xX] ?([0-9]++)[,;"\s]*+')
_ADVICE = "Use 0 to 8 for an opened cell, ? for an unknown one and F for a flag."
_CODES = "Read as codes: -1 is unknown and -2 is a flag."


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
    if table := codes.bracketed(text, notes):
        form, grid = _CODES, codes.code_grid(table)
    elif header := _mine_header(lines := grid_lines(text, notes)):
        form = "Read as a .mine file, whose header is width x height x mines."
        grid, total = _read_mine(header, lines, total, chosen, notes, how)
    else:
        margins.check_margins(table := cells.split_tokens(lines), lines, notes)
        if codes.are_codes(table):
            form, grid = _CODES, codes.code_grid(table)
        else:
            table = cells.split_cells(table, [*MARKS, *".xX"], _ADVICE)
            cells.check_shape(table)
            marks = settle_marks(list(chain(*table)), MARKS, chosen, notes, how)
            form, grid = "Read as a typed grid.", cells.values(table, marks)
            if any(raw[row[0].line - 1][: row[0].column - 1].isspace() for row in table):
                notes.append(
                    f"Leading spaces were dropped, which leaves {counted(len(grid), 'row')} and "
                    f"{counted(len(grid[0]), 'column')}. If a space is an opened 0, write 0."
                )
    if mines is None and table and not total:
        margins.note_untaken_total([line for line in text if line.line < table[0][0].line], notes)
    if mines is None and total:
        mines = total.number + (_flags_placed(table or [], notes) if total.left else 0)
        if not 0 <= mines <= len(grid) * len(grid[0]):
            raise total.place.error(
                f"a total of {mines} mines does not fit on {len(grid) * len(grid[0])} cells. "
                "Correct the total."
            )
    return Reading(grid, mines, (form, *notes))


def _flags_placed(table: cells.Table, notes: list[str]) -> int:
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
    header: re.Match[str],
    lines: list[Piece],
    other_total: Total | None,
    chosen: dict[str, int],
    notes: list[str],
    how: str,
) -> tuple[Grid, Total]:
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
    marks = settle_marks(list(chain(*table)), marks, chosen, notes, how)
    return cells.values(table, marks), total


def _is_row(line: Piece, width: int) -> bool:
    """Is this a row too many? A date or a score under the grid is not."""
    found = cells.CELL.findall(line.text)
    return looks_like_row(line) and (
        abs(len(found) - width) <= 1 or set(found) <= set("HhFMm?012345678")
    )


def format_mine(grid: Grid, mines: int | None) -> str:
    """The text of a `.mine` file."""
    if mines is None:
        raise MinelabError(
            "A .mine file needs a mine total, and this position has none. "
            "Give it one, or save it as .txt."
        )
    return f"{len(grid[0])}x{len(grid)}x{mines}\n{format_grid(grid, None).replace('?', 'H')}"
