"""What stands around a grid: a title, the total, and the console's labels and prompt."""

import re
from typing import NamedTuple

from minelab.grid import MAX_CELLS
from minelab.notation.cells import CELL, TOKEN, header_number, split_rows
from minelab.notation.lines import Piece
from minelab.notation.marks import MARKS
from minelab.words import listed

_NAME = r"(?:total mines|mine count|mines(?P<left> left)?|total)"
_TOTAL = re.compile(rf"(?:# )?{_NAME} ?[:=]? ?(?P<number>-?[0-9]+)|(?P<first>[0-9]+) mines?")
_BROKEN_TOTAL = re.compile(rf"(?:# )?{_NAME} ?[:=]")
_CONSOLE = re.compile(r"row col:.*|you (?:win|lose)")
_TABLE_RULE = re.compile(r"\|?(?: *+:?-{3,}+:? *+\|)+ *+:?-{3,}+:? *+\|?")  # Markdown's |---|---|
_ROW_LABEL = re.compile(r"([0-9]{1,5}) \| ")
_SLIPS = set("OoIl9")  # typed for a 0 or a 1, or one number too high
_CELL_LIKE = {*MARKS, *".xX", *_SLIPS}
_SAMPLE = 1000  # this many characters are enough to tell prose from a row


class Total(NamedTuple):
    """A line such as `mines: 10`. The console's `mines left: 7` leaves out the flags."""

    number: int
    left: bool
    place: Piece


def take_total(lines: list[Piece]) -> tuple[list[Piece], Total | None]:
    """The lines that do not give the total, and the total."""
    rest, total = [], None
    for line in lines:
        shared = "/" in line.text and re.search(r"(?i)mine|total", line.text)
        pieces = list(split_rows([line])) if shared and line.text.count("/") <= MAX_CELLS else []
        for piece in pieces if any(map(_total, pieces)) else [line]:
            found = _total(piece)
            if found is None:
                rest.append(piece)
            elif total and total[:2] != found[:2]:
                raise piece.error(f"line {total.place.line} gives another total. Keep only one.")
            else:
                total = found
    return rest, total


def _total(line: Piece) -> Total | None:
    words = _words(line)
    match = _TOTAL.fullmatch(words)
    if match and (match["left"] or "-" not in words):
        digits = match["number"] or match["first"]
        number = header_number(digits.lstrip("-"), line)
        return Total(-number if "-" in digits else number, bool(match["left"]), line)
    if match or ("/" not in line.text and _BROKEN_TOTAL.match(words)):
        raise line.error("the total must be a whole number from 0, as in 'mines: 10'.")
    return None


def _words(line: Piece) -> str:
    return " ".join(TOKEN.findall(line.text[:_SAMPLE].replace("/", "\\"))).lower()


def grid_lines(lines: list[Piece], notes: list[str]) -> list[Piece]:
    """The lines from the first row (or header) on, less blank ones and the console's extras."""
    lines = [
        line for line in lines if TOKEN.search(line.text) and not _TABLE_RULE.fullmatch(line.text)
    ]
    while lines and _CONSOLE.fullmatch(_words(lines[-1])):
        lines.pop()
    plain = next((n for n, line in enumerate(lines) if looks_like_row(line)), 0)
    model = next(split_rows(lines[plain:]), None)
    first = next((n for n in range(plain) if model and _resembles(lines[n], model)), plain)
    note_skipped(lines[:first], "a title", notes)
    return _without_labels(lines[first:], notes)


def looks_like_row(line: Piece) -> bool:
    """Is this a row, perhaps with a typo? It has no words, and at least half of it is marks."""
    text = line.text[:_SAMPLE]
    return text == _without_words(text) and 2 * _marks_in(text) >= len(CELL.findall(text)) > 0


def _resembles(line: Piece, row: Piece) -> bool:
    """Is this line, with its many typos, still too much like the row below it to be a title?"""
    text, model = line.text[:_SAMPLE], row.text[:_SAMPLE]
    tokens, width = TOKEN.findall(text), len(TOKEN.findall(model))
    if width > 1 and abs(len(tokens) - width) <= 1:  # such as NaN,1,-1
        sound = sum(token.removeprefix("-") in _CELL_LIKE or token == "-" for token in tokens)
        if 2 * sound + ("," in text and "," in model) > len(tokens):
            return True
    length, width = len(CELL.findall(text)), len(CELL.findall(model))
    if text == _without_words(text):
        return length == width
    return abs(length - width) <= 1 and 2 * _marks_in(_without_words(text)) > length


def _marks_in(text: str) -> int:
    return sum(cell in _CELL_LIKE for cell in CELL.findall(text))


def _without_words(text: str) -> str:
    return re.sub(r"[^\W\d_]{3,}", lambda run: "" if _is_word(run[0]) else run[0], text)


def _is_word(letters: str) -> bool:
    """Is this run of letters prose, and not cells such as `HHF` or `HOOH`?"""
    strays = [letter for letter in letters if letter not in MARKS and letter not in "xX"]
    return 2 * len(strays) >= len(letters) and len(set(strays)) > 1 and not set(strays) <= _SLIPS


def note_skipped(lines: list[Piece], what: str, notes: list[str]) -> None:
    if lines:
        numbers = listed(line.line for line in lines)
        notes.append(f"Skipped {'lines' if len(lines) > 1 else 'line'} {numbers} as {what}.")


def _without_labels(lines: list[Piece], notes: list[str]) -> list[Piece]:
    """In a terminal the console numbers its columns above the grid, and its rows before a bar."""
    top = next((n for n, line in enumerate(lines) if "|" in line.text), 0)
    if not top or not all(line.text.replace(" ", "").isdecimal() for line in lines[:top]):
        return lines
    rows = []
    for number, line in enumerate(lines[top:], 1):
        label = _ROW_LABEL.match(line.text)
        if not label or int(label[1]) != number:
            return lines
        rows.append(line.part(label.end()))
    units = [str(col % 10) for col in range(1, len(rows[0].text.split()) + 1)]
    if lines[top - 1].text.split() != units or top != len(str(len(units))):
        return lines
    notes.append("Skipped the console's row and column numbers.")
    return rows
