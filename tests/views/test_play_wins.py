"""Win chances, no-guess games and bots' games in the views."""

import io
from html import unescape

import pytest
from matplotlib.figure import Figure

from minelab import Game, Position, bots, editor, heatmap, play, tournament, win_chances
from minelab.cli import play as play_command
from minelab.coach import guesses
from minelab.coach.advice import Note, advise, step
from minelab.views.heatmap.cells import cell_label
from minelab.views.heatmap.content import MINE_MARK, describe
from minelab.views.heatmap.live import LiveHeatmap

TRAP = Position.parse("??2?/????", mines=3)


def trap_game():
    game = Game.from_mines(2, 4, [(1, 0), (0, 3), (1, 3)])
    game.reveal(0, 2)
    return game


def fair_game():
    game = Game.level("beginner", seed=1, start="no-guess")
    game.reveal(0, 0)
    return game


def draw(board, **options):
    return heatmap(board, Figure().add_subplot(), **options)


def test_win_chances_are_named_outlined_and_green():
    ax = draw(TRAP, values=win_chances(TRAP))
    assert ax.get_title() == "Chance of a win, 3 mines in total"
    assert ax.child_axes[0].get_xlabel() == "chance of a win"
    assert ax.patches[0].get_xy() == (-0.5, -0.5)
    for axes, greenest in [(ax, True), (draw(TRAP), False)]:
        red, green, blue, _ = axes.collections[0].get_array()[0, 0]
        assert (green > max(red, blue)) == greenest


def test_a_mine_is_not_labelled_0_percent_and_a_sure_win_is_not_a_mine():
    position = Position.parse("1??", mines=1)
    content = describe(position, values=win_chances(position))
    assert [cell_label(content, cell) for cell in position.unknown] == [MINE_MARK, "100%"]


def test_a_title_and_an_outline_overrule_those_of_win_chances():
    ax = draw(TRAP, values=win_chances(TRAP), title="Mine", outline=(1, 3))
    assert (ax.get_title(), ax.patches[0].get_xy()) == ("Mine", (2.5, 0.5))


def test_the_best_cell_is_the_safest_of_equals_and_never_a_mine():
    wins = win_chances(Position.parse("??/11/00/0?", mines=1))  # a coin flip, and a safe cell
    assert (len(set(wins.values())), wins.best) == (1, (3, 1))
    assert win_chances(Position.parse("1?", mines=1)).best is None


def test_play_plots_win_chances_and_falls_back_with_no_total():
    view = play(trap_game(), wins=True)
    assert view.table.image.value == LiveHeatmap().png(TRAP, values=win_chances(TRAP))
    assert view.fallback.value == ""
    view.model.value = False
    assert "need the mine total" in view.fallback.value
    assert view.table.image.value == LiveHeatmap().png(TRAP.without_total())
    view.wins.value = False
    assert (view.fallback.value, view.table.image.value) == ("", b"")


def test_play_says_when_win_chances_are_out_of_reach():
    game = Game.level("expert", seed=3)
    view = play(game, wins=True)
    assert "after the first click" in view.fallback.value
    game.reveal(0, 0)
    assert "out of reach" in view.fallback.value
    assert view.table.image.value == LiveHeatmap().png(game)


def test_the_search_runs_once_a_position_and_after_the_board_is_drawn(monkeypatch):
    events, view = [], play(trap_game())

    def search(position, max_work):
        events.append("search")
        return win_chances(position, max_work=max_work)

    guesses._searched.cache_clear()
    monkeypatch.setattr(guesses, "win_chances", search)
    monkeypatch.setattr(view.board, "show", lambda looks: events.append("board"))
    view.wins.value = True
    view.use("Flag", (0, 0))
    assert events == ["board", "search", "board"]


def test_every_percentage_on_a_no_guess_board_has_its_caveat():
    game = fair_game()
    view, chances = play(game, overlay=True), advise(game).chances
    doubt = next(cell for cell in sorted(game.mine_cells) if 0 < chances[cell] < 1)
    assert Note.MODEL_ONLY in unescape(view.note.value)
    assert Note.MODEL_ONLY in draw(game).get_xlabel().replace("\n", " ")
    view.use("Why?", doubt)
    assert Note.MODEL_ONLY in view.reason.story["footer"]
    view.use("Reveal", doubt)
    assert Note.MODEL_ONLY in unescape(view.verdict.value)


def test_win_chances_on_a_no_guess_board_have_the_caveat():
    game = Game(3, 4, 2, seed=1, start="no-guess")
    game.reveal(0, 0)
    ax = draw(game, values=win_chances(game.position))
    assert Note.MODEL_ONLY in ax.get_xlabel().replace("\n", " ")


def test_a_proof_needs_no_caveat_and_a_guess_does():
    game = fair_game()
    assert advise(game).words().endswith("is safe.")
    game.undo()  # the mines stay, so the blank board is a guess
    assert advise(game).words().endswith(Note.MODEL_ONLY)
    assert step(game).endswith(Note.MODEL_ONLY)


def test_play_deals_a_no_guess_game_and_outlives_a_refusal():
    view = play(Game(2, 2, 1, start="no-guess"))
    view.use("Reveal", (0, 0))
    assert "Found no no-guess board" in view.message.value and not view.game.started
    view.form.level.value = "beginner"
    while view.game.status == "playing":
        assert "guess" not in step(view.game)
    assert (view.game.start, view.game.status) == ("no-guess", "won")


def test_the_console_asks_again_after_a_no_guess_refusal(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("1,2\n1,1\n"))
    play_command.main(["--rows=1", "--cols=3", "--mines=1", "--start=no-guess"])
    said = capsys.readouterr().out
    assert "no-guess board of 1x3 with a total of 1 from 1,2" in said
    assert said.endswith("you win\n")


def test_a_lost_tournament_game_opens_at_its_last_click():
    game = tournament([bots.safest], level=(3, 5, 5), games=8, progress=False).game("safest")
    view, moves = play(game, review=True), len(game.moves)
    assert f"Move {moves} of {moves}. {game.exploded}" in view.verdict.value
    assert (view.shown().position, game.status) == (game.moves[-1].before, "lost")


@pytest.mark.parametrize("text", ["F1F", "F1?1F/?????"])
def test_the_editor_names_its_own_way_to_lift_flags(text):
    view = editor(Position.parse(text, mines=1))
    assert "leave them out with “Lift flags”." in view.action.value
