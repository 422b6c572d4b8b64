"""Seeded pictures in the classic skin, of the kinds that are easiest to misread."""

import random

from random_pictures import Picture
from skins import draw_classic, played, saved

from minelab import Position
from minelab.game import LEVELS
from minelab.grid import FLAG, UNKNOWN


def endgame(seed: int) -> Picture:
    """One to six cells are left, close together. Every other mine has a flag."""
    chance = random.Random(seed)
    game = played(*_level(chance), seed, share=1)
    row, col = chance.choice(sorted(game.mine_cells))
    position = game.position.with_cells(dict.fromkeys(game.mine_cells, FLAG))
    cells = [*game.mine_cells, *(c for n in range(1, 9) for c in position.cells_showing(n))]
    cells = sorted(cell for cell in cells if not position.around(cell, 0) or position[cell] < 0)
    cells.sort(key=lambda cell: abs(cell[0] - row) + abs(cell[1] - col))
    left = dict.fromkeys(cells[: chance.randint(1, 6)], UNKNOWN)
    return _picture(position.with_cells(left), chance)


def first_click(seed: int) -> Picture:
    """A lone number in a corner, on an edge or in the middle."""
    chance = random.Random(seed)
    rows, cols, _ = _level(chance)
    cell = tuple(chance.choice([0, size - 1, chance.randrange(size)]) for size in (rows, cols))
    fresh = Position([[UNKNOWN] * cols] * rows)
    return _picture(fresh.with_cells({cell: chance.choice([1, 1, 2, 3])}), chance)


def shaved(seed: int) -> Picture:
    """A game at any stage, with up to five pixels cropped from each side."""
    chance = random.Random(seed)
    position = played(*_level(chance), seed, chance.uniform(0, 0.95)).position
    return _picture(position, chance, shave=True)


KINDS = {"endgame": endgame, "first click": first_click, "shaved": shaved}


def _level(chance: random.Random) -> tuple[int, int, int]:
    return LEVELS[chance.choice(["beginner", "beginner", "intermediate", "expert"])]


def _picture(position: Position, chance: random.Random, shave: bool = False) -> Picture:
    """The board is in its window, or cropped exactly, or cropped a little too tightly."""
    cell = chance.choice([16, 20, 24, 32])
    frame = 0 if shave else chance.choice([0, 0, cell * 3 // 4])
    shave = shave or not frame and chance.random() < 0.4
    left, top, right, bottom = (chance.randint(0, 5) * shave for _ in range(4))
    image = draw_classic(position, cell, frame)
    box = (frame - left, frame - top, image.width - frame - left, image.height - frame - top)
    image = image.crop((left, top, image.width - right, image.height - bottom))
    return Picture(saved(image), box, position)
