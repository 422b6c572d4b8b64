"""Answers that a learner might give in lesson 01."""

from itertools import product

from minelab.course.exercises.lesson01 import board_text, count_mines
from minelab.grid import all_cells


def square(cell):
    return {(cell[0] + down, cell[1] + right) for down, right in product((-1, 0, 1), repeat=2)}


def neighbours_one_too_far(cell, rows, cols):
    return square(cell) & set(all_cells(rows + 1, cols + 1)) - {cell}


def count_on_a_small_board(cell, mines):
    return len(square(cell) & set(all_cells(10, 10)) & mines - {cell})


def text_with_loose_ends(rows, cols, mines, opened):
    text = ""
    for cell in all_cells(rows, cols):
        text += "* " if cell in mines else f"{opened.get(cell, '-')} "
        text += "\n" * (cell[1] == cols - 1)
    return text


def reveal_with_sets(cell, mines, opened):
    if cell in mines:
        print("You lose!")
    else:
        opened.setdefault(cell, len(square(cell) & mines))
    return cell in opened


def reveal_silently(cell, mines, opened):
    if cell not in mines:
        opened[cell] = count_mines(cell, mines)
    return cell not in mines


def reveal_mines_too(cell, mines, opened):
    opened[cell] = count_mines(cell, mines)
    return reveal_with_sets(cell, mines, opened) and cell not in mines


def spots(rows, cols, opened, enough=all):
    return {
        spot
        for spot in all_cells(rows, cols)
        if enough(count_mines(cell, {spot}) == clue for cell, clue in opened.items())
    }


WRONG = {
    "board_text": [
        lambda rows, cols, mines, opened: board_text(cols, rows, mines, opened),
        lambda *board: board_text(*board).replace("0", "-"),
        lambda *board: print(board_text(*board)),
    ],
    "neighbours": [
        lambda cell, rows, cols: square(cell) - {cell},
        (lambda cell, rows, cols: square(cell) & set(all_cells(rows, cols)), "own neighbour"),
        lambda cell, rows, cols: {(r % rows, c % cols) for r, c in square(cell)} - {cell},
        (neighbours_one_too_far, "the last row is rows - 1"),
    ],
    "count_mines": [
        (lambda cell, mines: len(square(cell) & mines), "own neighbour"),
        lambda cell, mines: sum(abs(r - cell[0]) + abs(c - cell[1]) == 1 for r, c in mines),
        (count_on_a_small_board, "Do not assume a size"),
    ],
    "reveal": [
        reveal_silently,
        reveal_mines_too,
        lambda cell, mines, opened: reveal_with_sets(cell, mines, dict(opened)),
    ],
    "where_is_the_mine": [
        spots,
        lambda rows, cols, opened: spots(rows, cols, opened, any) - set(opened),
        lambda rows, cols, opened: (
            spots(rows, cols, {cell: 1 for cell in opened if opened[cell]}) - set(opened)
        ),
    ],
}
RIGHT = {
    "board_text": [text_with_loose_ends],
    "neighbours": [lambda cell, rows, cols: square(cell) & set(all_cells(rows, cols)) - {cell}],
    "count_mines": [lambda cell, mines: len(square(cell) & mines - {cell})],
    "reveal": [reveal_with_sets],
    "where_is_the_mine": [lambda rows, cols, opened: spots(rows, cols, opened) - set(opened)],
}
