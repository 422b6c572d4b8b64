from html import unescape

import pytest

from minelab import Game, MinelabError, TooHard, probabilities, review
from minelab.coach.advice import Note


def win_by_proof(game):
    while game.status == "playing":
        safe = [cell for cell, chance in probabilities(game.position).items() if chance == 0]
        assert safe, f"seed {game.seed} needs a guess"
        for cell in safe:
            game.reveal(*cell)
    return game.status == "won"


@pytest.mark.parametrize(
    ("size", "first"),
    [
        ((16, 30, 99), (0, 0)),
        ((16, 30, 99), (8, 29)),
        ((20, 30, 130), (10, 15)),
        ((9, 9, 24), (4, 4)),
        ((1, 12, 2), (0, 5)),
        ((3, 3, 8), (1, 1)),  # no room for an opening
        ((2, 4, 3), (0, 0)),  # room for an opening, but every one ends in a guess
        ((3, 2, 0), (2, 1)),
    ],
)
def test_a_fair_board_is_won_with_proved_moves_only(size, first):
    for seed in range(4):
        game = Game(*size, seed=seed, start="no-guess")
        game.reveal(*first)
        assert len(game.mine_cells) == size[2]
        assert win_by_proof(game)


def test_a_seed_gives_the_same_fair_board_in_every_release():
    game = Game(6, 7, 10, seed=2026, start="no-guess")
    game.reveal(1, 2)
    assert sorted(game.mine_cells) == [
        (0, 0),
        (0, 4),
        (0, 5),
        (2, 0),
        (3, 1),
        (3, 2),
        (3, 6),
        (4, 2),
        (4, 4),
        (5, 2),
    ]


def test_a_board_that_cannot_be_fair_is_refused():
    game = Game(2, 2, 1, start="no-guess")
    with pytest.raises(MinelabError, match="no no-guess board of 2x2"):
        game.reveal(0, 0)
    assert (game.started, game.moves) == (False, ())


def test_giving_up_leaves_the_game_as_it_was():
    game, fresh = (Game.level("expert", seed=1, start="no-guess") for _ in range(2))
    with pytest.raises(TooHard, match="max_work=100"):
        game.reveal(0, 0, max_work=100)
    assert (game.started, game.moves) == (False, ())
    assert game.reveal(0, 0) == fresh.reveal(0, 0)
    assert game.mine_cells == fresh.mine_cells


@pytest.mark.parametrize("start", ["no-guess", "opening"])
def test_a_review_says_that_risks_on_a_fair_board_are_only_the_models(start):
    game = Game.level("expert", seed=1, start=start)
    game.reveal(0, 0)
    assert Note.MODEL_ONLY not in repr(review(game))  # no risk has been taken
    game.reveal(15, 29)
    for text in repr(review(game)), unescape(review(game)._repr_html_()):
        assert (Note.MODEL_ONLY in text) == (start == "no-guess")
