"""What `export` puts around the reader's functions. It is copied, and runs only in that copy."""
# mypy: ignore-errors
# ruff: noqa: F821 (a name that is not defined here is a function from a lesson)

import sys
from collections import namedtuple
from contextlib import redirect_stdout
from fractions import Fraction
from functools import reduce
from random import randrange
from types import SimpleNamespace

UNKNOWN = -1
FLAG = -2
Clue = namedtuple("Clue", ["cells", "mines"])


class Position(dict):
    def __init__(self, grid, mines=None):
        self.grid, self.mines, self.rows, self.cols = grid, mines, len(grid), len(grid[0])
        self.update({(r, c): int(grid[r][c]) for r in range(self.rows) for c in range(self.cols)})


def reduced(clue, known):
    settled = {cell for cell in clue.cells if cell in known}
    return Clue(clue.cells - settled, clue.mines - sum(known[cell] for cell in settled))


def chances(board, mines):
    """Each unknown cell's exact chance of a mine. The total, `mines`, includes the flags."""
    sizes = {len(row) if hasattr(row, "__len__") else 0 for row in board}
    if len(sizes) != 1 or 0 in sizes or any(n not in range(-2, 9) for row in board for n in row):
        raise ValueError("A board is equally long rows of -1 (unknown), -2 (a flag) and 0 to 8.")
    if mines not in range(len(board) * len(board[0]) + 1):
        raise ValueError(f"The total must be a whole number of mines that fit, not {mines!r}.")
    position, known = Position(board, mines), {}
    read = [read_clue(position, cell) for cell in position if position[cell] >= 0]
    clues = [Clue(frozenset(cells), count) for cells, count in read]
    while all(0 <= clue.mines <= len(clue.cells) for clue in clues):  # Settle what logic can.
        clues = [clue for clue in dict.fromkeys(clues) if clue.cells]
        proved = {cell: mine for clue in clues for cell, mine in use_one_clue(clue).items()}
        if not (proved := proved or keep_deducing(clues)):
            break
        known.update(proved)
        clues = [reduced(clue, proved) for clue in clues]
    else:
        raise ValueError("No layout of mines fits this board.")
    parts = [[clue for clue in clues if clue.cells & set(part)] for part in split_frontier(clues)]
    tallies = [sweep_tally(part, list(narrow_order(part))) for part in parts]
    taken = set(known).union(*[clue.cells for clue in clues])
    free = [cell for cell in position if position[cell] == UNKNOWN and cell not in taken]
    left = int(mines) - sum(known.values()) - list(position.values()).count(FLAG)
    whole = reduce(convolve_tallies, tallies, {0: 1})
    if not any(whole[count] and 0 <= left - count <= len(free) for count in whole):
        raise ValueError(f"No layout of mines fits this board and a total of {mines}.")
    found = dict.fromkeys(free, free and free_cell_chance(whole, len(free), left))
    for n, part in enumerate(parts):  # Weigh its layouts by the ways to place the other mines.
        others = reduce(convolve_tallies, tallies[:n] + tallies[n + 1 :], {0: 1})
        weights = part_weights(tallies[n], others, len(free), left)
        found.update(sweep_chances(part, list(narrow_order(part)), weights))
    return {cell: Fraction(chance) for cell, chance in sorted((found | known).items())}


def new_game(rows, cols, count, seed):
    if any(type(n) is not int for n in (rows, cols, count, seed or 0)) or min(rows, cols) < 1:
        raise ValueError("Give whole numbers, with at least 1 row and 1 column.")
    if not 0 <= count < rows * cols:
        raise ValueError(f"A board of {rows} by {cols} holds from 0 to {rows * cols - 1} mines.")
    game = SimpleNamespace(rows=rows, cols=cols, count=count, mines=set(), opened={}, flags=set())
    game.state, game.seed = "playing", randrange(10**9) if seed is None else seed
    return game


def play(rows, cols, mines, seed=None):
    return join_views(new_game(rows, cols, mines, seed), chances)


def main(rows=9, cols=9, mines=10, seed=None):
    """Play full_game, with its first move typed before the mines are laid, and no * in view."""
    game, show = new_game(rows, cols, mines, seed), sys.stdout.write
    print(board_text(rows, cols, set(), {}))
    while not (first := parse_move(typed := input("row,col: "), rows, cols)):
        print("That is not a move. Type 1,1 for the top left cell.")
    hidden, waiting = set(lay_mines(rows, cols, mines, tuple(first), game.seed)), [typed]
    screen = SimpleNamespace(flush=sys.stdout.flush)
    screen.write = lambda text: show("" if waiting else text.replace("*", "-"))
    with redirect_stdout(screen):
        full_game(rows, cols, hidden, lambda prompt="": waiting.pop() if waiting else input(prompt))
    print("The mines:", board_text(rows, cols, hidden, {}), sep="\n")
