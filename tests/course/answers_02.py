"""Answers that a learner might give in lesson 02."""

import re
import sys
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
            if slip != "silent":
                print("Pardon?")
        elif cell not in opened or slip == "counts repeats":
            history.append(cell)
            if slip == "forgets":
                opened = {}
            if not reveal(cell, mines, opened) and slip != "plays on":
                return


def slip(name):
    return partial(chatty_game, slip=name)


def bare_except_game(rows, cols, mines, ask, on_a_mine=lambda: None, prints=True):
    """A game loop that swallows every exception while it asks."""
    opened = {}
    print(board_text(rows, cols, mines, opened))
    while True:
        try:
            cell = parse_move(ask("> "), rows, cols)
        except:  # noqa: E722 (as a learner may write)
            continue
        if not cell:
            print("Try again.")
        elif not reveal(cell, mines, opened):
            return on_a_mine()
        if prints:
            print(board_text(rows, cols, mines, opened))


def prompting_game(rows, cols, mines, ask, first_board=True, again="That is no move. Another? "):
    """Complains in its prompt, and prints nothing but boards."""
    opened = {}
    if first_board:
        print(board_text(rows, cols, mines, opened))
    while len(opened) + len(mines) < rows * cols:
        cell = parse_move(ask("Move? "), rows, cols)
        while cell is None:
            cell = parse_move(ask(again), rows, cols)
        if not reveal(cell, mines, opened):
            return
        print(board_text(rows, cols, mines, opened))
    print("you win")


def instructing_game(rows, cols, mines, ask):
    """Gives its instructions at the start, and again after a bad move."""

    def asking(prompt):
        if not prompt:
            print("Type a row, a comma and a column.")
        return ask("")

    print("Type a row, a comma and a column.")
    prompting_game(rows, cols, mines, asking, again="")


UNHELPFUL = [
    (partial(prompting_game, first_board=False), "Print the board once before the loop"),
    (partial(prompting_game, again="Move? "), "did not say why"),
    (slip("silent"), "did not say why"),
]
WRONG = {
    "parse_move": [
        (partial(parse_by_pattern, least=0), "numbers start at 1"),
        (lambda text, rows, cols: parse_move(text, cols, rows), "names a cell of the board"),
        (
            lambda text, rows, cols: parse_move(text, rows, cols) if len(text) == 3 else None,
            "Spaces around",
        ),
        lambda text, rows, cols: [int(piece) - 1 for piece in text.split(",")],
        (lambda text, *_: tuple(map(int, text.split(","))), "counts from 1"),
    ],
    "game_loop": [
        (slip("gives up"), "not a move, change nothing"),
        (slip("forgets"), "Make the dictionary once"),
        (slip("plays on"), "return without asking again"),
        (partial(bare_except_game, on_a_mine=lambda: print("you lose")), "twice"),
        (partial(bare_except_game, prints=False), "should change, and be printed"),
        (partial(bare_except_game, on_a_mine=sys.exit), "use return"),
        (partial(bare_except_game, on_a_mine=lambda: exit()), "use return"),
        (partial(bare_except_game, on_a_mine=lambda: quit()), "use return"),
        (lambda *_: print("hello"), "by calling ask"),
        *UNHELPFUL,
    ],
    "has_won": [
        lambda rows, cols, mines, opened: len(opened) == rows * cols,
        lambda rows, cols, mines, opened: len(opened) == rows * rows - len(mines),
        lambda rows, cols, mines, opened: (
            sum(map(bool, opened.values())) + len(mines) == rows * cols
        ),
    ],
    "game_to_win": [
        slip("never wins"),
        slip("gives up"),
        slip("forgets"),
        slip("plays on"),
        (bare_except_game, 'print "you win"'),
        (lambda *_: print("you win"), "before any move"),
        *UNHELPFUL,
    ],
    "game_with_undo": [
        slip("never wins"),
        slip("undoes nothing"),
        (slip("counts repeats"), "open cell again does not count"),
        slip("plays on"),
        (slip("silent"), "did not say why"),
    ],
}
RIGHT = {
    "parse_move": [parse_by_pattern],
    "game_loop": [chatty_game, bare_except_game],
    "has_won": [lambda rows, cols, mines, opened: {*opened, *mines} == {*all_cells(rows, cols)}],
    "game_to_win": [chatty_game, prompting_game, instructing_game],
    "game_with_undo": [chatty_game],
}
