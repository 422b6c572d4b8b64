import pytest
from boards import game_of

from minelab import Game, review
from minelab.coach import score
from minelab.coach.advice import step
from minelab.coach.score import guesses, three_bv


@pytest.mark.parametrize(
    ("layout", "clicks"),
    [("....*", 1), ("..*..", 2), ("*.*", 1), (".../.*./...", 8), ("*.../..../...*", 2)],
)
def test_3bv_is_the_openings_and_the_numbers_that_they_leave(layout, clicks):
    assert three_bv(game_of(layout)) == clicks


@pytest.mark.parametrize("start", ["any", "safe"])
def test_the_guesses_are_those_that_a_review_finds(start):
    counts = set()
    for seed in range(12):
        game = Game(5, 6, 6, seed=seed, start=start)
        while game.status == "playing":
            step(game)
        assert guesses(game) == sum("guess" in entry.verdict for entry in review(game))
        counts.add(guesses(game))
    assert len(counts) > 1


def test_a_chord_on_an_unproved_flag_is_a_guess_unless_that_is_too_hard_to_count(monkeypatch):
    game = game_of("*../.../...")
    game.reveal(1, 1)
    game.flag(0, 0)
    game.chord(1, 1)
    assert guesses(game) == 2
    score._guesses_among.cache_clear()
    monkeypatch.setattr(score, "GUESS_WORK", 0)
    assert guesses(game) is None
    score._guesses_among.cache_clear()


def test_a_chord_that_is_sure_to_lose_is_no_guess_though_each_of_its_cells_is_in_doubt():
    game = game_of(".../*..")
    game.reveal(0, 0)
    game.reveal(0, 1)
    game.flag(0, 2)  # proved safe, so the chord opens both cells of a 50/50
    game.chord(0, 1)
    assert review(game)[-1].verdict == "proved mine"
    assert guesses(game) == 2
