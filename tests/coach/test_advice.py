from fractions import Fraction

from boards import game_of, shown

from minelab import Game, bots
from minelab.coach.advice import Note, advise, step


def test_a_wrong_flag_does_not_poison_the_advice():
    game = game_of("*.../....")
    game.reveal(0, 3)
    clean = advise(game)
    game.flag(1, 0)
    assert advise(game) == clean
    assert clean.chances == {(0, 0): Fraction(1, 2), (1, 0): Fraction(1, 2)}


def test_only_a_protected_first_click_has_no_risk():
    game = Game(2, 3, 2, seed=0)
    assert (set(advise(game).chances.values()), advise(game).note) == ({0}, Note.PROTECTED)
    game.reveal(0, 0)
    game.undo()
    for unprotected in (game, Game(2, 3, 2, start="any")):
        assert set(advise(unprotected).chances.values()) == {Fraction(1, 3)}


def test_steps_flag_mines_and_lift_a_wrong_flag():
    game = game_of("..*.")
    game.reveal(0, 0)
    game.flag(0, 3)
    assert "Flagged (0, 2)" in step(game)
    assert "Opened (0, 3)" in step(game)
    assert (shown(game), step(game)) == ("01F1", "The game is over.")


def test_the_safest_bot_plays_whole_games_and_loses_only_on_guesses():
    wins = 0
    for seed in range(40):
        game = Game.level("beginner", seed=seed)
        while game.status == "playing":
            chances = advise(game).chances
            for cell in bots.safest(game.position):
                game.reveal(*cell)
        assert game.status == "won" or chances[game.exploded] == min(chances.values()) > 0
        wins += game.status == "won"
    assert wins >= 30
