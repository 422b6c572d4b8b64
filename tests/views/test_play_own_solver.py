"""`play(game, solver=f)`, and a learner's own widgets."""

import sys
from fractions import Fraction

import ipywidgets
import pytest
from boards import game_of
from clicks import click, shown

from minelab import MinelabError, Position, play
from minelab.views.panel import guarded_box


def test_both_views_show_the_learners_chances_from_one_call_a_position():
    asked = []

    def solver(position):
        asked.append(position)
        return {(0, 2): Fraction(1, 4), (0, 3): 1 + 1e-15, (0, 4): 0.1 * len(asked)}

    view = play(game_of(".*...."), solver=solver)
    before = bytes(view.table.image.value)
    click(view, 0, 0)
    click(view, 0, 1, "right")
    assert shown(view) == "1 ⚑ 25% 100% 20% ?"
    assert asked == [Position.parse(text, mines=1) for text in ("??????", "1?????")]
    assert before and bytes(view.table.image.value) not in (before, b"")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda: 1 / 0, "ZeroDivisionError"),
        (sys.exit, "SystemExit"),
        (lambda: None, "not None"),
        (lambda: {(0, 1): 50}, "(0, 1) is 50"),
        (lambda: {(0, 1): 10**400}, "(0, 1) is a huge number"),
        (lambda: {(0, 1): float("nan")}, "(0, 1) is nan"),
        (lambda: {(0, 1): "<b>"}, "&lt;b&gt;"),
        (lambda: {(0, 0): 0.5}, "already open"),
        (lambda: {(1, 0): 0.5}, "off the board"),
        (lambda: {3: 0.5}, "a pair"),
    ],
)
def test_a_failure_shows_for_as_long_as_it_lasts_and_the_game_goes_on(answer, words):
    def solver(position):
        return answer() if len(position.unknown) == 4 else {(0, 4): 0.5}

    view = play(game_of(".*..*"), solver=solver, overlay=True)
    click(view, 0, 0)
    view.hint_button.click()
    assert words in view.trouble.value and shown(view) == "1 ? ? ? ?"
    click(view, 0, 2)
    assert (view.trouble.value, shown(view)) == ("", "1 ? 1 ? 50%")


def test_the_credit_is_read_again_after_each_call_and_stays_text():
    def solver(position):
        solver.credit = f"<i>Yours</i>:\n{len(position.unknown)}"
        return {}

    view = play(game_of(".*.."), solver=solver, heatmap=True)
    click(view, 0, 0)
    assert "&lt;i&gt;Yours&lt;/i&gt;: 3" in view.credit.value


def test_a_solver_must_be_a_function():
    with pytest.raises(MinelabError, match="with no brackets"):
        play(solver={(0, 0): 0.5})


def test_a_guarded_box_shows_a_callbacks_error_until_a_call_succeeds():
    button, divisors = ipywidgets.Button(), [1, 0]
    box = guarded_box([button])

    def clicked(_button):
        return 1 / divisors.pop()

    button.on_click(box.reporting(clicked))
    button.click()
    assert "ZeroDivisionError" in box.message.value
    assert "In clicked: return 1 / divisors.pop()" in box.message.value
    button.click()
    assert box.message.value == ""
