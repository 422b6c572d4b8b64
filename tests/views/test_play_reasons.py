"""Why, hints, verdicts and the review, in `play`."""

import pytest
from boards import game_of
from clicks import click, marked, shown

from minelab import Game, explain, play


def said(view):
    return view.message.value + str(view.reason.story or "")


def played(layout, *cols, **options):
    view = play(game_of(layout), **options)
    for col in cols:
        click(view, 0, col)
    return view


def test_why_explains_a_wrongly_flagged_cell_and_makes_no_move():
    view = played(".*...*.", 0, 2)
    click(view, 0, 3, "right")
    view.tool.value = "Why?"
    click(view, 0, 3)
    assert view.reason.story["headline"] == "(0, 3) is safe." and view.message.value == ""
    assert marked(view) == {(0, 0): "clue", (0, 1): "mine"}
    view.reason.step = 1
    assert marked(view) == {(0, 2): "clue", (0, 3): "target"}
    assert shown(view) == "1 ✹ 1 ✓ ? ? ?"
    click(view, 0, 0)
    assert "already open" in view.message.value and view.reason.story == {}
    assert len(view.game.moves) == 3


def test_why_follows_the_model():
    view = played("..*....", 1, 3)
    click(view, 0, 2, "w")
    assert "is a mine" in said(view)
    view.model.value = False
    assert said(view) == ""
    click(view, 0, 2, "w")
    assert "50%" in said(view) and "no mine total" in said(view)


@pytest.mark.parametrize(("start", "words"), [("safe", "safe as a first click"), ("any", "25%")])
def test_why_knows_whether_the_first_click_is_protected(start, words):
    view = play(Game(1, 4, 1, start=start))
    click(view, 0, 0, "w")
    assert words in said(view) and not view.game.started


def test_hints_give_the_clues_then_the_cell_then_the_reason_until_the_next_move():
    view = played(".*...*.", 0, 2)
    view.hint_button.click()
    assert marked(view) == {(0, 0): "clue", (0, 2): "clue"}
    assert "(0, 3)" not in view.message.value
    view.hint_button.click()
    assert "(0, 3) is safe" in view.message.value and not view.reason.story
    view.hint_button.click()
    assert len(view.reason.story["steps"]) == 2
    view.hint_button.click()
    view.game.reveal(0, 3)
    assert (marked(view), view.message.value, view.hint_button.description) == ({}, "", "Hint")


def test_a_hint_prefers_one_clue_to_an_earlier_cell_that_needs_two():
    game = Game.from_mines(1, 9, [(0, 1), (0, 5)], flood=False)
    for col in (0, 2, 8):
        game.reveal(0, col)
    assert len(explain(game.position, (0, 3)).clues) == 2
    view = play(game)
    view.hint_button.click()
    view.hint_button.click()
    assert marked(view) == {(0, 8): "clue", (0, 7): "target"}


def test_a_hint_admits_that_a_guess_is_needed():
    view = played("*...*..", 1)
    view.hint_button.click()
    assert "must guess" in view.message.value


@pytest.mark.parametrize(
    ("layout", "cols", "words"),
    [
        (".*...*.", (0, 1), "proved mine"),
        (".*...*.", (0, 2, 5), "needless guess"),
        ("*...*..", (1, 0), "risky guess"),
        ("*..", (1, 0), "Bad luck"),
    ],
)
def test_a_losing_click_gets_its_verdict_until_it_is_undone(layout, cols, words):
    view = played(layout, *cols)
    assert words in view.verdict.value
    view.undo_button.click()
    assert view.verdict.value == ""


def test_a_losing_chord_names_and_rings_the_wrong_flag_and_the_mine():
    view = play(game_of("*../.../..."))
    click(view, 1, 1)
    click(view, 0, 1, "right")
    click(view, 1, 1)
    words = "The flag at (0, 1) was wrong, so the chord opened the mine at (0, 0)."
    assert words in view.verdict.value
    assert marked(view) == {(0, 0): "mine", (0, 1): "clash", (1, 1): "target"}


def test_a_move_puts_the_reason_away_and_the_next_reason_begins_at_its_first_step():
    view = played(".*...*.", 0, 2)
    click(view, 0, 3, "w")
    view.reason.step = 1
    click(view, 0, 1, "w")
    assert view.reason.step == 0
    view.reason.step = 1  # a late press, meant for the longer reason
    assert marked(view) == {(0, 0): "clue", (0, 1): "mine"}
    view.game.reveal(0, 3)
    assert (said(view), marked(view)) == ("", {})


def test_a_review_shows_each_move_and_never_changes_the_game():
    view = played(".*...*.", 0, 2, 5)
    moves, pictures = view.game.moves, set()
    view.review.value = True
    assert "Move 3 of 3. (0, 5): needless guess" in view.verdict.value
    for board in ("1 ? 1 ? ? ? ?", "1 ? ? ? ? ? ?", "? ? ? ? ? ? ?"):
        for press in ("left", "right", "f"):
            click(view, 0, 6, press)
        assert shown(view) == board
        pictures.add(bytes(view.table.image.value))
        view.replay.back.click()
    assert len(pictures) == 3 and view.undo_button.disabled and view.step_button.disabled
    view.review.value = False
    assert (view.game.moves, shown(view)) == (moves, "1 ✹ 1 ? ? ✹ ?")


def test_a_review_follows_python_and_shows_no_risk_in_a_protected_first_click():
    view = play(Game(1, 5, 3, seed=1), overlay=True)
    view.review.value = True
    assert "No moves yet" in view.verdict.value
    view.game.reveal(0, 0)
    assert "protected" in view.verdict.value and shown(view) == "0% 0% 0% 0% 0%"
    view.form.button.click()
    assert not view.review.value


def test_too_hard_is_said_and_simple_proofs_stay_in_why_hints_and_verdicts(too_hard):
    view = played(".*...*.", 0)
    view.hint_button.click()
    assert "Too hard" in view.message.value
    click(view, 0, 2)
    click(view, 0, 3, "w")
    assert "(0, 3) is safe" in said(view) and "Too hard" in said(view)
    click(view, 0, 5, "w")
    assert "simple logic does not decide (0, 5)" in view.message.value
    click(view, 0, 5)
    assert "no verdict" in view.verdict.value
    view.undo_button.click()
    click(view, 0, 1)
    assert "proved mine" in view.verdict.value
