"""Answers that a learner might give in lesson 02."""

import re
from functools import partial

from minelab.course.exercises.lesson01 import board_text, reveal
from minelab.course.exercises.lesson02 import parse_move
from minelab.grid import all_cells


def parse_by_pattern(text, rows, cols, least=1):
    match = re.fullmatch(r" *(\d+) *, *(\d+) *", text)
    if match and least <= int(match[1]) <= rows and least <= int(match[2]) <= cols:
        return int(match[1]) - 1, int(match[2]) - 1


def chatty_game(rows, cols, mines, ask, slip=None):
    """Prints the board before every prompt, and keeps its own list of moves."""
    opened, history = {}, []
    while True:
        print("Your board:\n" + board_text(rows, cols, mines, opened))
        if len(opened) + len(mines) == rows * cols and slip != "never wins":
            return print("You win!")
        line = ask("> ")
        cell = parse_move(line, rows, cols)
        if line == "undo" and (history or slip == "undoes nothing"):
            opened.pop(history.pop(), None)
        elif cell is None:
            if slip == "gives up":
                return
        elif cell not in opened or slip == "counts repeats":
            history.append(cell)
            if slip == "forgets":
                opened = {}
            if not reveal(cell, mines, opened) and slip != "plays on":
                return


def slips(*names):
    return [partial(chatty_game, slip=name) for name in names]


WRONG = {
    "parse_move": [
        partial(parse_by_pattern, least=0),
        lambda text, rows, cols: parse_move(text, cols, rows),
        lambda text, rows, cols: parse_move(text, rows, cols) if len(text) == 3 else None,
        lambda text, rows, cols: [int(piece) - 1 for piece in text.split(",")],
    ],
    "game_loop": slips("gives up", "forgets", "plays on"),
    "has_won": [
        lambda rows, cols, mines, opened: len(opened) == rows * cols,
        lambda rows, cols, mines, opened: len(opened) == rows * rows - len(mines),
        lambda rows, cols, mines, opened: (
            sum(map(bool, opened.values())) + len(mines) == rows * cols
        ),
    ],
    "game_to_win": slips("never wins", "gives up", "forgets", "plays on"),
    "game_with_undo": slips("never wins", "undoes nothing", "counts repeats", "plays on"),
}
RIGHT = {
    "parse_move": [parse_by_pattern],
    "game_loop": [chatty_game],
    "has_won": [lambda rows, cols, mines, opened: {*opened, *mines} == {*all_cells(rows, cols)}],
    "game_to_win": [chatty_game],
    "game_with_undo": [chatty_game],
}
