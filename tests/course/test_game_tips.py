"""In lessons 02 to 04, a tip names the mistake that was made, and no other."""

import sys
from functools import partial

import answers_02
import answers_03
import pytest

from minelab.course import check
from minelab.course.exercises.lesson01 import board_text, count_mines, reveal
from minelab.course.exercises.lesson02 import parse_move
from minelab.course.exercises.lesson03 import flood_queue, flood_recursive
from minelab.course.exercises.lesson04 import handle_flags
from minelab.grid import all_cells


def loop(rows, cols, mines, ask, on_a_mine=lambda: None, prints=True):
    """A game loop that swallows every exception while it asks."""
    opened = {}
    while True:
        try:
            cell = parse_move(ask("> "), rows, cols)
        except:  # noqa: E722 (as a learner may write)
            continue
        if cell and not reveal(cell, mines, opened):
            return on_a_mine()
        if prints:
            print(board_text(rows, cols, mines, opened))


def opens_only_zeros(cell, rows, cols, mines, opened):
    flood_queue(cell, rows, cols, mines, opened)
    for other in [one for one in opened if opened[one] and one != cell]:
        del opened[other]


def clears_the_other_flags(cell, flagging, flags, opened):
    flags &= {cell}
    return handle_flags(cell, flagging, flags, opened)


def floods_from(starts):
    """A count of openings that starts a flood at each hidden cell which `starts` accepts."""

    def count_openings(rows, cols, mines):
        opened, floods = {}, 0
        for cell in all_cells(rows, cols):
            if cell not in opened and starts(cell, mines):
                floods += 1
                flood_queue(cell, rows, cols, mines, opened)
        return floods

    return count_openings


def slip(name):
    return partial(answers_02.chatty_game, slip=name)


@pytest.mark.parametrize(
    ("name", "answer", "tip"),
    [
        ("parse_move", answers_02.WRONG["parse_move"][0], "numbers start at 1"),
        ("parse_move", answers_02.WRONG["parse_move"][1], "names a cell of the board"),
        ("parse_move", answers_02.WRONG["parse_move"][2], "Spaces around"),
        ("parse_move", lambda text, *_: tuple(map(int, text.split(","))), "counts from 1"),
        ("game_loop", slip("gives up"), "not a move, change nothing"),
        ("game_loop", slip("forgets"), "Make the dictionary once"),
        ("game_loop", slip("plays on"), "return without asking again"),
        ("game_loop", partial(loop, on_a_mine=lambda: print("you lose")), "twice"),
        ("game_loop", partial(loop, prints=False), "should change, and be printed"),
        ("game_loop", partial(loop, on_a_mine=sys.exit), "use return"),
        ("game_loop", partial(loop, on_a_mine=lambda: exit()), "use return"),
        ("game_loop", partial(loop, on_a_mine=lambda: quit()), "use return"),
        ("game_loop", lambda *_: print("hello"), "by calling ask"),
        ("game_to_win", loop, 'print "you win"'),
        ("game_to_win", lambda *_: print("you win"), "before any move"),
        ("game_with_undo", slip("counts repeats"), "open cell again does not count"),
        ("full_game", answers_03.WRONG["full_game"][0], "opens only one cell"),
        ("full_game", answers_03.WRONG["full_game"][2], 'print "you lose"'),
        ("flood_queue", answers_03.one_wave, "Every 0 that is opened"),
        ("flood_queue", answers_03.no_diagonals, "diagonally"),
        ("flood_queue", answers_03.forgets_earlier_moves, "stay open"),
        ("flood_queue", opens_only_zeros, "whatever their clues"),
        ("flood_queue", flood_recursive, "must not call itself"),
        ("count_openings", answers_03.WRONG["count_openings"][0], "number of zeros"),
        ("count_openings", floods_from(lambda cell, mines: cell not in mines), "Only a 0 starts"),
        ("count_openings", floods_from(lambda *args: not count_mines(*args)), "A mine is not a 0"),
        ("make_callback", lambda cell, act: lambda button: act(button), "not the button"),
        ("handle_flags", clears_the_other_flags, "all other cells"),
    ],
)
def test_the_tip_fits(name, answer, tip):
    result = check(name, answer)
    assert result.status == "failed" and tip in result.message


def test_a_bare_except_does_not_turn_the_end_of_the_script_into_an_endless_loop():
    result = check("game_to_win", loop)
    assert "asks again, with no lines left" in str(result) and "running" not in result.message
    assert check("game_loop", loop).status == "passed"
