from fractions import Fraction

import pytest
from boards import game_of

from minelab import Game, MinelabError, review


def played(layout, *cells):
    game = game_of(layout)
    for cell in cells:
        game.reveal(*cell)
    return game


@pytest.mark.parametrize(
    ("layout", "cells", "risk", "verdict"),
    [
        ("*....", [(0, 1), (0, 3)], 0, "safe"),
        ("*....", [(0, 1), (0, 2)], Fraction(1, 2), "needless guess"),
        ("*...*.", [(0, 1), (0, 4)], Fraction(1, 3), "best guess"),
        ("*...*.", [(0, 1), (0, 2)], Fraction(1, 2), "risky guess"),
        ("..*.", [(0, 0), (0, 2)], 1, "proved mine"),
        ("*...", [(0, 1)], Fraction(1, 4), "best guess"),
    ],
)
def test_each_verdict(layout, cells, risk, verdict):
    last = review(played(layout, *cells))[-1]
    assert (last.cell, last.risk, last.verdict) == (cells[-1], risk, verdict)
    assert verdict in str(last)


def test_only_the_click_that_was_protected_is_safe():
    game = Game(3, 3, 4, seed=1)
    game.flag(2, 2)
    game.reveal(0, 0)
    assert [(entry.risk, entry.verdict) for entry in review(game)] == [(0, "safe")]
    game.undo()
    game.reveal(1, 1)
    assert [entry.risk for entry in review(game)] == [Fraction(4, 9)]


def test_a_chord_risks_all_its_cells_and_flags_prove_nothing():
    game = played("*../.../...", (1, 1))
    game.flag(0, 1)
    game.chord(1, 1)
    _, chord = review(game)
    assert (chord.cell, chord.risk, chord.lost) == ((1, 1), Fraction(7, 8), True)
    assert chord.verdict == "risky guess"
    assert "risky guess: 1" in review(game)._repr_html_()


def test_a_review_needs_a_game():
    with pytest.raises(MinelabError, match="needs a Game"):
        review(game_of("*.").position)
