"""From bytes to lines that remember where they stood, so that any message can name the place."""

import re
from typing import NamedTuple

from minelab.errors import MinelabError, quote
from minelab.grid import MAX_CELLS

MAX_BYTES = 2_000_000
_MAX_LINES = 4 * MAX_CELLS  # indented JSON can take three lines for a cell
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_FENCE = re.compile(r"`{3,}|~{3,}")
_LANGUAGE = re.compile(r"(?![fhmux]+$)[a-z]+")  # as in ```text, whereas ```hhf starts with a row
_LOOKALIKES = str.maketrans("\u2212\u200b\ufeff", "-  ", "\0")  # a true minus; what is invisible
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]  # the last fits any bytes


class Piece(NamedTuple):
    """A line, a row or a cell, with the line and column (from 1) where it starts."""

    text: str
    line: int
    column: int

    def part(self, start: int, end: int | None = None) -> "Piece":
        """A slice of the text, without the spaces around it."""
        text = self.text[start:end]
        indent = len(text) - len(text.lstrip())
        return Piece(text.strip(), self.line, self.column + start + indent)

    def error(self, message: str) -> MinelabError:
        return MinelabError(f"Line {self.line}, column {self.column}: {message}")


def check_length(size: int) -> None:
    if size > MAX_BYTES:
        raise MinelabError(
            f"This is over the limit of 2 MB ({MAX_BYTES:,} bytes). Give just one board."
        )


def decode(data: bytes) -> str:
    """A file's text. A board looks like noise to a judge of prose, so it gets a one-byte sample."""
    from charset_normalizer import from_bytes  # `import minelab` loads only the standard library.

    return str(
        from_bytes(data, steps=1, chunk_size=1, threshold=10, cp_isolation=_ENCODINGS).best()
    )


def read_lines(text: str, notes: list[str]) -> list[Piece]:
    """The lines that are not empty: only those inside the code fence, if there is one."""
    if not isinstance(text, str):
        raise MinelabError(
            f"Expected text, not {quote(text)}. Use Position(rows) for a list of rows, "
            "and load_position(path) for a file."
        )
    check_length(len(text[: MAX_BYTES + 1].encode(errors="replace")))
    text = _COLOUR.sub("", text.removeprefix("\ufeff")).translate(_LOOKALIKES)
    raw = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = []
    for number, line in enumerate(raw, 1):
        if line.strip():
            lines.append(Piece(line, number, 1).part(0))
            if len(lines) > _MAX_LINES:
                raise too_many_cells(lines[-1])
    if not _FENCE.search(text):
        return lines
    notes.append("Only the text inside the code fence was read.")
    return [line for line in _fenced(lines) if line.text]


def _fenced(lines: list[Piece]) -> list[Piece]:
    """What stands between the fences. In a chat, rows often share a line with them."""
    inside, fences = [], 0
    for line in lines:
        start = 0
        for fence in _FENCE.finditer(line.text):
            if fences == 1:
                inside.append(line.part(start, fence.start()))
            if fences == 2:
                raise line.part(fence.start()).error("a second code block starts. Keep only one.")
            fences, start = fences + 1, fence.end()
        if fences == 1 and not (start and _LANGUAGE.fullmatch(line.text, start)):
            inside.append(line.part(start))
    return inside


def too_many_cells(place: Piece) -> MinelabError:
    return place.error(f"the board is over the limit of {MAX_CELLS:,} cells. Use a smaller one.")
