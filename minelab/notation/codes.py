"""Grids of -1, -2 and 0..8: in brackets (JSON, Python, NumPy), or as a spreadsheet saves them."""

import re

from minelab.errors import quote
from minelab.grid import FLAG, MAX_CELLS, Grid
from minelab.notation.cells import TOKEN, Table, check_shape
from minelab.notation.lines import Piece, too_many_cells
from minelab.notation.margins import looks_like_row, note_skipped

_CODES = {str(code) for code in range(FLAG, 9)}
_FLOAT = re.compile(r"(-?[0-8])(?:\.0*)?(?:[eE]\+00)?")
_OPENING = re.compile(
    r"(?:Out\[\d+\]:\s*+|[\w\s.,:\[\]]++=\s*+)?"  # a notebook's prompt, or `name =`
    r"(?:(?:np\.|numpy\.)?array\(\s*+)?"
    r"(?=[\[(]\s*+(?:[\[(#]|$|[-\d.]++(?:[\s,]|[\])],?$)))"
)
_ENDING = re.compile(r"[\s,;)]*+(?:shape=\([\d, ]++\)[\s,)]*+)?(?:dtype=[\w.]++\)?)?\s*+(?:#.*)?")
_LIST_TOKEN = re.compile(r"#.*|[\[\]()]|,[\s,]*,|[^\s,\[\]()#]+")


def are_codes(tokens: Table) -> bool:
    """All codes, and one negative? Beside other tokens, `-1` is a code even if they are typos."""
    if all(len(row) == 1 for row in tokens):
        texts = {row[0].text for row in tokens}
        return texts <= _CODES and bool(texts & {"-1", "-2"})
    return any(re.match(r"-[0-9]", token.text) for row in tokens if len(row) > 1 for token in row)


def code_grid(tokens: Table) -> Grid:
    grid = tuple(tuple(map(_code, row)) for row in tokens)
    check_shape(tokens)
    return grid


def _code(token: Piece) -> int:
    if token.text in _CODES:
        return int(token.text)
    if (whole := _FLOAT.fullmatch(token.text)) and whole[1] in _CODES:
        return int(whole[1])
    if token.text == "...":
        raise token.error("NumPy has left out cells here. Print array.tolist() instead.")
    raise token.error(f"{quote(token.text)} is not a code. Use -1 (unknown), -2 (flag) or 0 to 8.")


def bracketed(lines: list[Piece], notes: list[str]) -> Table | None:
    """The rows of the list that these lines hold, or None if they start with another grid."""
    for n, line in enumerate(lines):
        if opening := _OPENING.match(line.text):
            note_skipped(lines[:n], "a title", notes)
            below = [other for other in lines[n + 1 :] if TOKEN.search(other.text)]
            return _list_rows([line.part(opening.end()), *below])
        if looks_like_row(line):
            break
    return None


def _list_rows(lines: list[Piece]) -> Table:
    """Read brackets with a stack, so that no text is ever run and no nesting can recurse."""
    table: Table = []
    stack: list[Piece] = []
    row: list[Piece] | None = None  # the innermost list, until another opens or it closes
    count, nested = 0, False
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
                table += [row] if row else []
                row = None
            elif token.text.startswith(","):
                raise token.error("a cell is empty. Fill it in, or remove a comma.")
            elif row is None:
                _code(token)
                raise token.error("this number is outside every row. Check the brackets.")
            else:
                row.append(token)
                count += 1
                if count > MAX_CELLS:
                    raise too_many_cells(token)
    if stack:
        raise stack[-1].error("this bracket is never closed. Is the end of the grid missing?")
    return table
