"""The console game. Its prompt is the one place where rows and columns count from 1."""

import os
import re
import sys

from minelab.coach.advice import advise
from minelab.errors import MinelabError
from minelab.game import Game
from minelab.grid import FLAG, UNKNOWN, Cell

HELP = (
    "Type row,col (from 1) to open a cell, f row,col to flag it, c row,col to chord,\n"
    "h for a hint, u to undo or q to quit."
)
MOVE = re.compile(r"(f|flag|c|chord)?\s*(-?\d{1,9})\s*[,\s]\s*(-?\d{1,9})")
COLOURS = {  # ANSI codes that can be read on both dark and light backgrounds.
    "0": "2", "1": "94", "2": "32", "3": "31", "4": "35", "5": "33", "6": "36", "7": "1", "8": "1",
    "F": "1;33", "*": "1;31", "X": "1;35",
}  # fmt: skip


def marks(game: Game, show_mines: bool) -> list[list[str]]:
    """A character a cell: `-` hidden, `*` a mine, `F` a flag, `X` a wrong flag, or the number."""
    mines, status = game.mine_cells, game.status

    def mark(cell: Cell, value: int) -> str:
        if value == FLAG:
            return "X" if status == "lost" and cell not in mines else "F"
        if value == UNKNOWN:
            return "*" if cell in mines and (show_mines or status != "playing") else "-"
        return str(value)

    grid = game.position.grid
    return [[mark((r, c), value) for c, value in enumerate(row)] for r, row in enumerate(grid)]


def labelled(board: list[list[str]], colour: bool) -> str:
    """The board for a terminal. Column numbers read downwards, so expert fits in 80 columns."""

    def paint(text: str, code: str | None) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if colour and code else text

    margin, cols = len(str(len(board))), len(board[0])
    numbers = [str(col).rjust(len(str(cols))) for col in range(1, cols + 1)]
    lines = [
        paint(" " * (margin + 3) + " ".join(digits), "2") for digits in zip(*numbers, strict=True)
    ]
    for number, row in enumerate(board, start=1):
        cells = " ".join(paint(mark, COLOURS.get(mark)) for mark in row)
        lines.append(paint(f"{number:>{margin}} | ", "2") + cells)
    return "\n".join(lines)


def show(game: Game, show_mines: bool) -> None:
    board = marks(game, show_mines)
    if sys.stdout.isatty():
        colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        print(f"\n{labelled(board, colour)}\nmines left: {game.mines_left}")
    else:
        print("\n".join(" ".join(row) for row in board))


def make_move(game: Game, text: str) -> None:
    """Carry out one typed move, or raise `MinelabError` and change nothing."""
    if text in ("u", "undo"):
        if not game.can_undo:
            raise MinelabError("There is no move to undo.")
        game.undo()
        game.lift_mines()  # so that the next first click is protected too
        return
    match = MOVE.fullmatch(text)
    if not match:
        raise MinelabError(f"That is not a move.\n{HELP}")
    verb, row, col = (match[1] or "r")[0], int(match[2]), int(match[3])
    if not (1 <= row <= game.rows and 1 <= col <= game.cols):
        raise MinelabError(
            f"{row},{col} is off the board. Rows are 1 to {game.rows}, columns 1 to {game.cols}."
        )
    cell = (row - 1, col - 1)
    try:
        if verb == "f":
            game.flag(cell)
        elif verb == "c":
            game.chord(cell)
        else:
            game.reveal(cell)
    except MinelabError as error:  # The game names the cell from 0. Name it as it was typed.
        raise MinelabError(error.words(cell=f"{row},{col}")) from None


def hint(game: Game) -> str:
    advice = advise(game)
    return advice.words(base=1) + (" Lift your flag there." if advice.cell in game.flags else "")


def ask() -> str:
    # A keyboard's Enter ends the prompt's line. In a pipe we must, or the board would start there.
    typed = sys.stdin.isatty() and sys.stdout.isatty()
    return input("row,col: " if typed else "row,col:\n").strip().lower()


def run(game: Game, *, show_mines: bool = False) -> None:
    """Ask for moves until the game ends or the player leaves."""
    if sys.platform == "win32":  # Its classic console prints colours as raw codes until asked.
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    if sys.stdout.isatty():
        print(HELP if game.seed is None else f"Seed {game.seed}.\n{HELP}")
    try:
        show(game, show_mines)
        while game.status == "playing":
            text = ask()
            try:
                if text in ("q", "quit", "exit"):
                    return
                elif text in ("h", "hint"):
                    print(hint(game))
                elif text in ("?", "help"):
                    print(HELP)
                else:
                    make_move(game, text)
                    show(game, show_mines)
            except MinelabError as error:
                print(error)
        print("you win" if game.status == "won" else "you lose")
    except (EOFError, KeyboardInterrupt):
        print()
