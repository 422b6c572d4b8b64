"""Wrong and right answers to lesson 03's exercises."""

from functools import partial

from minelab.course.exercises.lesson01 import board_text, count_mines, neighbours
from minelab.course.exercises.lesson02 import game_to_win, has_won, parse_move
from minelab.course.exercises.lesson03 import flood_queue, flood_recursive
from minelab.grid import all_cells


def one_wave(cell, rows, cols, mines, opened):
    opened[cell] = count_mines(cell, mines)
    if opened[cell] == 0:
        opened.update({other: count_mines(other, mines) for other in neighbours(cell, rows, cols)})


def no_base_case(cell, rows, cols, mines, opened):
    opened[cell] = count_mines(cell, mines)
    if opened[cell] == 0:
        for other in neighbours(cell, rows, cols):
            no_base_case(other, rows, cols, mines, opened)


def no_diagonals(cell, rows, cols, mines, opened):
    stack = [cell]
    while stack:
        if (cell := stack.pop()) not in opened:
            opened[cell] = count_mines(cell, mines)
            if opened[cell] == 0:
                around = neighbours(cell, rows, cols)
                stack += [(r, c) for r, c in around if r == cell[0] or c == cell[1]]


def works_on_a_copy(cell, rows, cols, mines, opened):
    opened = dict(opened)
    flood_queue(cell, rows, cols, mines, opened)
    return opened


def forgets_earlier_moves(cell, rows, cols, mines, opened):
    opened.clear()
    flood_queue(cell, rows, cols, mines, opened)


def opens_only_zeros(cell, rows, cols, mines, opened):
    flood_queue(cell, rows, cols, mines, opened)
    for other in [one for one in opened if opened[one] and one != cell]:
        del opened[other]


def looks_before_it_calls(cell, rows, cols, mines, opened):
    opened[cell] = count_mines(cell, mines)
    for other in neighbours(cell, rows, cols):
        if opened[cell] == 0 and other not in opened:
            looks_before_it_calls(other, rows, cols, mines, opened)
    return opened


def wave_by_wave(cell, rows, cols, mines, opened):
    wave = {cell}
    while wave:
        opened.update({one: count_mines(one, mines) for one in wave})
        spread = [neighbours(one, rows, cols) for one in wave if opened[one] == 0]
        wave = {other for around in spread for other in around if other not in opened}


def zeros(rows, cols, mines):
    return [c for c in all_cells(rows, cols) if c not in mines and count_mines(c, mines) == 0]


def clicks_with(flood):
    def count(rows, cols, mines):
        opened, clicks = {}, 0
        for cell in zeros(rows, cols, mines):
            if cell not in opened:
                flood(cell, rows, cols, mines, opened)
                clicks += 1
        return clicks

    return count


def floods_from(starts):
    """A count of openings that starts a flood at each unknown cell which `starts` accepts."""

    def count_openings(rows, cols, mines):
        opened, floods = {}, 0
        for cell in all_cells(rows, cols):
            if cell not in opened and starts(cell, mines):
                floods += 1
                flood_queue(cell, rows, cols, mines, opened)
        return floods

    return count_openings


def zeros_with_no_earlier_zero_beside_them(rows, cols, mines):
    found = zeros(rows, cols, mines)
    return sum(
        not any(other < cell and other in found for other in neighbours(cell, rows, cols))
        for cell in found
    )


def terse_game(rows, cols, mines, ask, flood=flood_recursive, looks_for_a_mine=True):
    opened = {}
    print(board_text(rows, cols, mines, opened))
    while not has_won(rows, cols, mines, opened):
        if cell := parse_move(ask("> "), rows, cols):
            if looks_for_a_mine and cell in mines:
                return print("You lose.")
            flood(cell, rows, cols, mines, opened)
            print(board_text(rows, cols, mines, opened))
        else:
            print("?")
    print("You win!")


WRONG = {
    "flood_recursive": [
        one_wave,
        no_base_case,
        no_diagonals,
        works_on_a_copy,
        forgets_earlier_moves,
    ],
    "flood_queue": [
        (one_wave, "Every 0 that is opened"),
        no_base_case,
        (no_diagonals, "diagonally"),
        works_on_a_copy,
        (forgets_earlier_moves, "stay open"),
        (opens_only_zeros, "whatever their clues"),
        (flood_recursive, "must not call itself"),
    ],
    "full_game": [
        (lambda *args: game_to_win(*args), "opens only one cell"),
        partial(terse_game, flood=one_wave),
        (partial(terse_game, looks_for_a_mine=False), 'print "you lose"'),
    ],
    "count_openings": [
        (lambda rows, cols, mines: len(zeros(rows, cols, mines)), "number of zeros"),
        clicks_with(no_diagonals),
        zeros_with_no_earlier_zero_beside_them,
        (floods_from(lambda cell, mines: cell not in mines), "Only a 0 starts"),
        (floods_from(lambda *args: not count_mines(*args)), "A mine is not a 0"),
    ],
}
RIGHT = {
    "flood_recursive": [looks_before_it_calls],
    "flood_queue": [wave_by_wave],
    "full_game": [terse_game],
    "count_openings": [clicks_with(flood_queue)],
}
