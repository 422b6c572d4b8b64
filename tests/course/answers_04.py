"""Wrong and right answers to lesson 04's exercises."""

from random import Random

from minelab.course.exercises.lesson04 import handle_flags
from minelab.grid import all_cells

latest = {}


def shares_one_cell(cell, act):
    latest["cell"] = cell
    return lambda button: act(latest["cell"])


def flags_an_open_cell(cell, flagging, flags, opened):
    return handle_flags(cell, flagging, flags, {}) and cell not in opened


def opens_a_flag(cell, flagging, flags, opened):
    handle_flags(cell, flagging, flags, opened)
    return not flagging and cell not in opened


def changes_a_copy(cell, flagging, flags, opened):
    return handle_flags(cell, flagging, set(flags), opened)


def clears_the_other_flags(cell, flagging, flags, opened):
    flags &= {cell}
    return handle_flags(cell, flagging, flags, opened)


def toggles_with_xor(cell, flagging, flags, opened):
    if flagging and cell not in opened:
        flags ^= {cell}
    return not (flagging or cell in flags or cell in opened)


def ignores_the_click(rows, cols, count, first, seed):
    return set(Random(seed).sample(all_cells(rows, cols), count))


def drops_the_mine(rows, cols, count, first, seed):
    return ignores_the_click(rows, cols, count, first, seed) - {first}


def moves_the_mine_to_the_first_free_cell(rows, cols, count, first, seed):
    mines = ignores_the_click(rows, cols, count, first, seed)
    if first in mines:
        mines.add(min(set(all_cells(rows, cols)) - mines))
    return mines - {first}


def draws_until_there_are_enough(rows, cols, count, first, seed):
    rng, mines = Random(seed), []
    while len(mines) < count:
        cell = rng.randrange(rows), rng.randrange(cols)
        if cell != first and cell not in mines:
            mines.append(cell)
    return mines


WRONG = {
    "make_callback": [
        lambda cell, act: act(cell),
        lambda cell, act: lambda: act(cell),
        lambda cell, act: act,
        lambda cell, act: lambda cell=cell: act(cell),
        shares_one_cell,
        (lambda cell, act: lambda button: act(button), "not the button"),
    ],
    "handle_flags": [
        flags_an_open_cell,
        opens_a_flag,
        changes_a_copy,
        (clears_the_other_flags, "all other cells"),
    ],
    "lay_mines": [
        ignores_the_click,
        drops_the_mine,
        moves_the_mine_to_the_first_free_cell,
        lambda *args: draws_until_there_are_enough(*args[:4], seed=None),
        lambda *args: draws_until_there_are_enough(*args[:4], seed=1),
    ],
}
RIGHT = {
    "make_callback": [lambda cell, act: lambda *_: act(cell)],
    "handle_flags": [toggles_with_xor],
    "lay_mines": [draws_until_there_are_enough],
}
