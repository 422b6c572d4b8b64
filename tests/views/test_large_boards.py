"""On a large board the frontier stands out: proofs are marks, and a shared chance is said once."""

from fractions import Fraction

from clicks import shown

from minelab import Game, Position, editor, heatmap, play, probabilities
from minelab.look import STYLES, backdrop
from minelab.views.heatmap.cells import cell_label
from minelab.views.heatmap.content import describe
from minelab.views.heatmap.live import LiveHeatmap


def expert():
    game = Game.level("expert", seed=3, start="opening")
    game.reveal(8, 15)
    return game


def test_the_overlay_marks_proofs_and_leaves_untouched_cells_plain():
    view = play(expert(), overlay=True)
    rows = [row.split() for row in shown(view).split("/")]
    assert rows[5][10:19] == ["?", "50%", "50%", "✹", "50%", "50%", "✓", "50%", "50%"]
    assert set(rows[0]) == {"?"}
    assert "20% each" in view.shared.value
    view.overlay.value = False
    assert view.shared.value == ""


def test_the_editors_overlay_says_the_shared_chance_too():
    view = editor(expert().position)
    view.overlay.value = True
    assert view.looks()[0][0].chance is None
    assert "20% each" in view.action.value


def test_the_heatmap_leaves_untouched_cells_plain_and_its_key_gives_their_chance():
    game = expert()
    content = describe(game, outline=(0, 0))
    assert [cell_label(content, cell) for cell in [(0, 0), (0, 1), (5, 11)]] == ["20%", "", "50%"]
    assert "plain cells: 20% each" in heatmap(game).get_xlabel()


def test_the_live_key_follows_the_shared_chance():
    before, after = (Position(expert().position.grid, mines) for mines in (99, 150))
    live = LiveHeatmap()
    live.png(before, title="Same")
    assert live.png(after, title="Same") == LiveHeatmap().png(after, title="Same")


def test_nothing_recedes_on_a_small_board_or_where_chances_differ_or_are_proofs():
    small, large = Position.parse("1???", mines=2), expert().position
    assert backdrop(small.grid, probabilities(small)) == (set(), "")
    assert backdrop(large.grid, {**probabilities(large), (0, 0): Fraction(1, 2)}) == (set(), "")
    assert backdrop(large.grid, dict.fromkeys(large.unknown, 0)) == (set(), "")


def test_the_picture_of_a_lost_game_marks_the_mine_that_was_hit():
    game = expert()
    game.reveal(5, 13)
    assert game._repr_svg_().count(STYLES["exploded"].fill) == 1
    assert game._repr_png_() != game.position._repr_png_()
