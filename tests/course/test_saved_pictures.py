from PIL import Image

from minelab import Game
from minelab.course import picture


def test_a_saved_png_is_large_enough_to_print(tmp_path):
    picture("1???/????", "A caption").save(tmp_path / "board.png")
    with Image.open(tmp_path / "board.png") as image:
        covered = sum(n for n, colour in image.getcolors(10_000) if colour == (180, 195, 214))
    assert covered > 7 * 100 * 100


def test_a_lost_game_marks_the_mine_that_was_hit_among_the_others():
    game = Game.from_mines(1, 3, [(0, 0), (0, 2)])
    game.reveal(0, 2)
    (row,) = picture(game, mines=game.mine_cells).looks
    assert [look.kind for look in row] == ["mine", "unknown", "exploded"]
