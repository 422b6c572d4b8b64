"""The safest click is not always the best, and the coach says so."""

from contextlib import suppress

import pytest

from minelab import Game, ImpossiblePosition, Position, bots, probabilities, review, win_chances
from minelab.coach.advice import advise
from minelab.coach.guesses import other_guess
from minelab.coach.messages import hints
from minelab.coach.verdicts import judge


def played(*cells):
    game = Game(5, 5, 6, seed=2)
    for cell in (0, 0), (2, 2), (1, 3), (2, 3), *cells:
        game.reveal(cell)
    return game


def test_a_review_does_not_criticise_the_move_that_wins_more_often():
    last = review(played((1, 2)))[-1]
    assert (last.verdict, last.safest) == ("best guess", (3, 2)) and last.risk > last.lowest
    assert "wins more often with perfect play, 58.0% against 57.5%" in str(last)


def test_a_riskier_move_that_wins_less_often_is_still_criticised():
    last = review(played((0, 2)))[-1]
    wins = win_chances(last.position)
    assert wins[0, 2] < wins[last.safest]
    assert (last.verdict, last.merit) == ("risky guess", "")


def test_a_riskier_move_that_only_ties_is_not_said_to_win_more_often():
    game = Game.from_mines(3, 4, [(1, 2), (2, 0), (2, 2), (2, 3)])
    game.reveal(0, 0)
    game.reveal(2, 1)
    last = review(game)[-1]
    wins = win_chances(last.position)
    assert last.risk > last.lowest and wins[2, 1] == wins[last.safest]
    assert (last.verdict, last.merit) == ("risky guess", "wins as often with perfect play, 41.7%")


def test_a_review_adds_lookaheads_reason_to_a_guess_that_is_not_proved_better():
    game = Game.level("expert", seed=0)
    game.reveal(0, 0)
    while not advise(game).chances[advise(game).cell]:
        for cell in bots.safest(game.position):
            game.reveal(cell)
    game.reveal(bots.lookahead(game.position)[0])
    last = judge(game, game.moves[-1])
    assert last.verdict == "risky guess" and "but it is in a 50/50" in str(last)


def test_a_hint_gives_both_guesses():
    hint = hints(played())[1]
    assert "(3, 2) has the lowest risk, 14%" in hint.text
    assert "Or open (1, 2), at 19%: it wins more often" in hint.text
    assert hint.marks[1, 2] == hint.marks[3, 2] == "target"


@pytest.mark.parametrize("text", ["01??", "1?", "1???/????"])
def test_there_is_no_other_guess_when_none_is_needed_or_the_bot_agrees(text):
    assert other_guess(advise(Position.parse(text, mines=1))) is None


def test_the_chance_of_progress_is_the_true_one():
    game = Game.level("expert", seed=3)
    game.reveal(0, 0)
    while len(game.moves) < 16:
        for cell in bots.safest(game.position):
            game.reveal(cell)
    cell, words = other_guess(advise(game))
    before = probabilities(game.position)

    def progress(cell):
        layouts = 0
        for number in range(9):
            with suppress(ImpossiblePosition):
                after = probabilities(game.position.with_cells({cell: number}))
                layouts += after.layouts if min(after.values()) == 0 else 0
        return layouts / before.layouts

    assert f"{progress(cell):.0%} of the time, against {progress(advise(game).cell):.0%}" in words
