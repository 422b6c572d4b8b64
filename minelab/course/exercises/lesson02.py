"""Lesson 02: when does a game end?"""

import re
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

from minelab.course.boards import CROWDED_MINES, PRACTICE_MINES, random_layouts
from minelab.course.checker import answers, guard
from minelab.course.checker.registry import Case, exercise
from minelab.course.exercises.lesson01 import board_picture, board_text, count_mines, reveal
from minelab.grid import Cell, all_cells
from minelab.layouts import shuffled

_NOT_PAIRS = ["", "hello", "2", "1 2", "1,1,1"]
_NOT_NUMBERS = ["1,", "a,b", "1.5,1"]
_BELOW_ONE = ["0,1", "1,0", "-1,1"]
_TYPED = "\0"  # marks the player's lines among those that a game prints


def _typed(cell: Cell) -> str:
    return f"{cell[0] + 1},{cell[1] + 1}"


def _lines_to_parse() -> Iterator[Case]:
    for rows, cols in [(2, 3), (4, 4), (12, 2)]:
        lines = {
            "The player counts from 1, and cells from 0.": map(_typed, all_cells(rows, cols)),
            "Spaces around a number are allowed.": [f"{rows}, 1", " 1 , 2 "],
            "That is off the board, so return None.": [f"{rows + 1},1", f"1,{cols + 1}"],
            "A move has exactly two pieces, with one comma. Otherwise return None.": _NOT_PAIRS,
            "If a piece is not a whole number, return None.": _NOT_NUMBERS,
            "The player's numbers start at 1. For less than that, return None.": _BELOW_ONE,
        }
        board = board_picture(rows, cols, [], {})
        for advice, texts in lines.items():
            yield from (Case(text, rows, cols, board=board, advice=advice) for text in texts)


def _cell_or_none(function: Callable[..., Any], *args: Any) -> str:
    move = function(*args)
    return str(None if move is None else answers.cell(move))


@exercise(
    cases=_lines_to_parse,
    observe=_cell_or_none,
    hints=[
        'Three things can be wrong: the number of pieces in `text.split(",")`, a piece that is '
        "not a whole number, and a cell off the board.",
        "Put the calls of `int` under `try:`, and `return None` under `except ValueError:`.",
        "Subtract 1 from each number. Then return the pair only if "
        "`0 <= row < rows and 0 <= col < cols`.",
    ],
)
def parse_move(text: str, rows: int, cols: int) -> Cell | None:
    pieces = text.split(",")
    if len(pieces) != 2:
        return None
    try:
        row, col = int(pieces[0]) - 1, int(pieces[1]) - 1
    except ValueError:
        return None
    if 0 <= row < rows and 0 <= col < cols:
        return row, col
    return None


class _Script(list[str]):
    """The lines to type. Feedback shows them as the function that the learner is given."""

    def __repr__(self) -> str:
        return "a function that types " + ", then ".join(map(repr, self))


class _ScriptEnded(BaseException):
    """Ends a game that asks for too much. `except Exception` does not catch it."""


def _transcript(
    function: Callable[..., Any], rows: int, cols: int, mines: set[Cell], script: list[str]
) -> str:
    """What was typed, each change of the board, and the verdict. Other messages are left out."""
    waiting = list(script)

    def ask(prompt: object = "") -> str:
        if not waiting:
            print(f"\n{_TYPED}(asks again, with no lines left to type)")
            raise _ScriptEnded
        print(f"\n{_TYPED}typed {waiting[0]!r}")
        return waiting.pop(0)

    try:  # noqa: SIM105
        function(rows, cols, mines, ask)
    except _ScriptEnded:
        pass
    kept, board, shown = [], [], board_text(rows, cols, mines, {})
    for line in guard.printed().splitlines():
        if line.startswith(_TYPED):
            kept.append(line[1:])
        elif verdict := re.search("you (win|lose)", line.lower()):
            kept.append(verdict[0])
        elif re.fullmatch(r"[-*\d]( [-*\d])*", line.strip()):
            board.append(line.strip())
            if len(board) == rows:
                if (text := "\n".join(board)) != shown:
                    kept.append(shown := text)
                board = []
    return "\n".join(kept) or "(never calls ask)"


def _game(rows: int, cols: int, layout: Any, script: list[str], advice: str = "") -> Case:
    board = board_picture(rows, cols, layout, {})
    return Case(rows, cols, set(layout), _Script(script), board=board, advice=advice)


def _random_games(seed: int) -> Iterator[tuple[int, int, set[Cell], list[Cell]]]:
    """Boards, each with its safe cells in a random order."""
    rng = Random(seed)
    for rows, cols, layout in random_layouts(12, seed=seed, side=4):
        safe = [cell for cell in shuffled(all_cells(rows, cols), rng) if cell not in layout]
        if rows * cols > 4:  # so that the fixed cases, which have advice, are the smallest
            yield rows, cols, set(layout), safe


def _lost_games() -> Iterator[Case]:
    yield _game(1, 3, {(0, 2)}, ["1,3"], 'A mine prints "you lose" once, and ends the game.')
    yield _game(
        1,
        3,
        {(0, 2)},
        ["1,2", "1,3"],
        "On every turn, call ask. After a safe move, print the board.",
    )
    for line in _NOT_PAIRS + _NOT_NUMBERS + _BELOW_ONE:
        yield _game(1, 3, {(0, 2)}, [line, "1,2", "1,3"], "After an invalid line, ask again.")
    yield _game(1, 4, {(0, 3)}, ["1,1", "1,3", "1,4"], "Opened cells stay open.")
    yield _game(4, 4, PRACTICE_MINES, ["1,1", "2,4", "2,3"])
    for rows, cols, mines, safe in _random_games(3):
        yield _game(rows, cols, mines, ["9,9", *map(_typed, safe[1:4]), _typed(min(mines))])


def legal_moves(rows: int, cols: int) -> dict[str, Cell]:
    """Every line that is a move, without its spaces, and the cell that it means."""
    return {f"{row + 1},{col + 1}": (row, col) for row in range(rows) for col in range(cols)}


@exercise(
    cases=_lost_games,
    observe=_transcript,
    hints=[
        "Make an empty `opened` once, before a `while True:` loop. Each turn calls `ask` once.",
        "`read_move` gives `None` for an invalid line. Then `continue`, to ask again.",
        "`if not reveal(cell, mines, opened): return` ends a lost game, and `reveal` does the "
        "printing. After it, print `board_text(rows, cols, mines, opened)`.",
    ],
)
def game_loop(rows: int, cols: int, mines: set[Cell], ask: Callable[[str], str]) -> None:
    moves = legal_moves(rows, cols)  # a table to look lines up in; read_move does the same job
    opened: dict[Cell, int] = {}
    while True:
        line = ask("row,col: ").replace(" ", "")  # drops the spaces
        if line not in moves:
            print("That is not a move.")
            continue
        if not reveal(moves[line], mines, opened):
            return
        print(board_text(rows, cols, mines, opened))


def _nearly_won() -> Iterator[Case]:
    fixed = [(1, 2, {(0, 1)}, [(0, 0)]), (4, 4, set(CROWDED_MINES), [(1, 2), (0, 0)])]
    for rows, cols, mines, safe in [*fixed, *_random_games(4)]:
        for count in sorted({0, len(safe) // 2, len(safe) - 1, len(safe)}):
            opened = {cell: count_mines(cell, mines) for cell in safe[:count]}
            board = board_picture(rows, cols, mines, opened)
            advice = f"Safe cells still to open: {len(safe) - count}."
            yield Case(rows, cols, mines, opened, board=board, advice=advice)


@exercise(
    cases=_nearly_won,
    hints=[
        "You could look at every cell, but counting is enough. How many cells are safe?",
        "`opened` holds only safe cells, each of them once, and `len` counts its keys.",
        "Compare `len(opened)` with `rows * cols - len(mines)`.",
    ],
)
def has_won(rows: int, cols: int, mines: set[Cell], opened: dict[Cell, int]) -> bool:
    return len(opened) == rows * cols - len(mines)


def _games_with_undo() -> Iterator[Case]:
    for script, advice in [
        ("1,4", 'A mine prints "you lose" once, and ends the game.'),
        ("1,1 oops 1,2 1,3", "Print the board, then the win, and stop asking."),
        ("1,1 undo 1,4", "Print the board after an undo."),
        ("undo 1,1 1,4", "With nothing open, an undo does nothing."),
        ("1,3 1,1 undo undo 1,4", "Each undo goes one cell further back."),
        ("1,1 1,2 1,1 undo undo 1,4", "Choosing an open cell again is not a move to undo."),
        ("1,1 1,2 undo 1,3 1,2", "A cell that was closed must be opened again to win."),
    ]:
        yield _game(1, 4, {(0, 3)}, script.split(), advice)
    yield _game(4, 4, CROWDED_MINES, ["2,3", "undo", "1,1", "2,3"])
    for rows, cols, mines, safe in _random_games(5):
        moves = [_typed(cell) for cell in safe]
        yield _game(rows, cols, mines, [*moves[:2], "undo", "0,0", *moves[1:]])


@exercise(
    cases=_games_with_undo,
    observe=_transcript,
    hints=[
        'Start from `whole_game`. Test for `"undo"` before you try to read the line as a move.',
        "You need the order in which cells were opened. Keep a list, and append a cell only if it "
        "was not open already. Or use the dictionary, which keeps its keys in order of arrival.",
        "`del opened[history.pop()]` closes the latest cell, and so does `opened.popitem()`. "
        "Both raise an error when nothing is open, so test for that first.",
    ],
)
def game_with_undo(rows: int, cols: int, mines: set[Cell], ask: Callable[[str], str]) -> None:
    moves = legal_moves(rows, cols)
    opened: dict[Cell, int] = {}
    while len(opened) < rows * cols - len(mines):
        line = ask("row,col or undo: ").replace(" ", "")
        if line == "undo":
            if opened:
                opened.popitem()  # removes the newest key; storing a key again does not move it
        elif line not in moves:
            print("That is not a move.")
            continue
        elif not reveal(moves[line], mines, opened):
            return
        print(board_text(rows, cols, mines, opened))
    print("you win")
