"""Seeded pictures of games in skins that nobody chose, and a verdict on each reading."""

import random
from functools import partial
from typing import NamedTuple

from PIL import ImageColor
from skins import BRIGHT, CHARCOAL, SOFT, TILES, Skin, draw, played, saved

from minelab import Position, read_screenshot
from minelab.grid import all_cells
from minelab.screenshots import BoardNotRead

FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono-Bold", "DejaVuSerif-Bold", "STIXGeneral")
PALE = ("#82b1ff", "#8fe08f", "#ff8a80", "#d0a0ff", "#ffd180", "#84ffff", "#ffffff", "#c0c0c0")
SIZES = ((9, 9, 10), (10, 14, 24), (16, 16, 40), (16, 30, 99))


class Picture(NamedTuple):
    data: bytes
    box: tuple[int, int, int, int]
    position: Position


def random_picture(seed: int, poor: bool = False) -> Picture:
    """A poor one is a coarse JPEG with small cells, whose flags may be any colour at all."""
    chance = random.Random(seed)
    skin = random_skin(chance, poor)
    position = random_position(chance, seed)
    image, box = draw(position, skin, chance.uniform(*((15, 18) if poor else (16, 32))))
    quality = chance.randint(50, 70) if poor else chance.choice([None, chance.randint(60, 90)])
    return Picture(saved(image, quality), box, position)


def varied_picture(seed: int) -> Picture:
    """Small digits, with wide gaps, coloured tiles, a chequerboard or no lines at all."""
    chance = random.Random(seed)
    skin = random_skin(chance, any_flag=False)._replace(
        height=chance.uniform(0.42, 0.6),
        gap=chance.choice([0.04, 0.1, 0.17]),
        aspect=chance.choice([1, 1, 1, 1.25]),
    )
    kind = chance.choice(["plain", "coloured", "chequered", "flat"])
    if kind == "coloured":
        skin = skin._replace(opened=("#dededc",), tiles=TILES, inks=CHARCOAL)
    elif kind == "chequered":
        skin = skin._replace(covered=two_shades(skin.covered), opened=two_shades(skin.opened))
    if kind in ("chequered", "flat"):
        skin = skin._replace(gap=0)
    position = random_position(chance, seed)
    image, box = draw(position, skin, chance.uniform(20, 32))
    return Picture(saved(image, chance.choice([None, chance.randint(70, 90)])), box, position)


FAMILIES = {
    "ordinary": random_picture,
    "varied": varied_picture,
    "poor": partial(random_picture, poor=True),
}


def two_shades(colours: tuple[str, ...]) -> tuple[str, str]:
    darker = (max(tone - 10, 0) for tone in ImageColor.getrgb(colours[0]))
    return colours[0], "#" + bytes(darker).hex()


def random_position(chance: random.Random, seed: int) -> Position:
    position = played(*chance.choice(SIZES), seed, chance.uniform(0.2, 0.9)).position
    if chance.random() < 0.2:  # many players use no flags
        position = position.with_cells(dict.fromkeys(position.flags, -1))
    return position


def random_skin(chance: random.Random, any_flag: bool) -> Skin:
    def colour(low: int = 0, high: int = 255) -> str:
        return "#" + "".join(f"{chance.randint(low, high):02x}" for _ in "rgb")

    def grey(name: str) -> int:
        return ImageColor.getcolor(name, "L")

    dark = chance.random() < 0.25
    opened, covered = colour(10, 60) if dark else colour(185, 255), colour(50, 190)
    while abs(grey(covered) - grey(opened)) < 25:
        covered = colour(50, 190)
    flags = [c for c in ("#e02000", "#202020", "#ffe040") if abs(grey(c) - grey(covered)) > 25]
    return Skin(
        page=colour(),
        covered=(covered,),
        opened=(opened,),
        inks=PALE if dark else chance.choice([BRIGHT, SOFT]),
        font=chance.choice(FONTS),
        height=chance.uniform(0.55, 0.85),
        gap=chance.choice([0.04, 0.06, 0.1]),
        lines=chance.choice(["", colour()]),
        bevel=chance.random() < 0.3,
        flag=colour() if any_flag else chance.choice(flags),
    )


def verdict(picture: Picture) -> str:
    """One of "exact", "doubted", "refused" and "silent", which is wrong outside its doubts."""
    truth = picture.position
    try:
        shot = read_screenshot(picture.data)
    except BoardNotRead:
        return "refused"
    if (shot.position.rows, shot.position.cols) != (truth.rows, truth.cols):
        return "silent"
    wrong = {c for c in all_cells(truth.rows, truth.cols) if shot.position[c] != truth[c]}
    return "silent" if wrong.difference(shot.doubts) else "doubted" if wrong else "exact"
