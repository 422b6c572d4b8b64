"""Draw positions as other Minesweeper programs do."""

import random
from io import BytesIO
from typing import NamedTuple

import matplotlib
from PIL import Image, ImageDraw, ImageFont, ImageOps

from minelab import Game, Position
from minelab.grid import FLAG, UNKNOWN, all_cells

BRIGHT = ("#0000ff", "#008000", "#ff0000", "#000080", "#800000", "#008080", "#000000", "#707070")
SOFT = ("#1976d2", "#388e3c", "#d32f2f", "#7b1fa2", "#ff8f00", "#0097a7", "#424242", "#8e8e8e")
TILES = ("#ddfac3", "#ecedbf", "#eddab4", "#edc38a", "#f7a1a2", "#fea785", "#ff7d60", "#ff323c")


class Skin(NamedTuple):
    page: str
    covered: tuple[str, ...]  # two colours make a chequerboard
    opened: tuple[str, ...]
    inks: tuple[str, ...]
    font: str = "DejaVuSans-Bold"
    height: float = 0.75  # of the font, in cells
    gap: float = 0  # between tiles, in cells
    lines: str = ""  # the colour in the gaps, if not the page's
    bevel: bool = False
    tiles: tuple[str, ...] = ()  # a background for each number
    flag: str = "#e02000"
    aspect: float = 1  # a cell's width over its height


GREY, DIMMED, CHARCOAL = ("#c0c0c0",), ("#606468",) * 8, ("#2e3436",) * 8
SKINS = {
    "classic": Skin("#c0c0c0", GREY, GREY, BRIGHT, gap=0.06, lines="#808080", bevel=True),
    "flat": Skin("#ffffff", ("#4a90d9",), ("#eeeeee",), SOFT, "DejaVuSans", 0.6),
    "chequered": Skin("#4a752c", ("#aad751", "#a2d149"), ("#e5c29f", "#d7b899"), SOFT),
    "dark": Skin(
        "#181818", ("#505a64",), ("#181818",), DIMMED, "DejaVuSansMono", 0.55, 0.08, flag="#181818"
    ),
    "coloured": Skin(
        "#f6f5f4", ("#babdb6",), ("#dededc",), CHARCOAL, gap=0.08, tiles=TILES, flag="#2e3436"
    ),
    "wide": Skin(
        "#ffffff",
        ("#8899aa",),
        ("#ffffff",),
        BRIGHT,
        "DejaVuSerif-Bold",
        gap=0.04,
        lines="#445566",
        aspect=1.35,
    ),
}


def played(rows: int, cols: int, mines: int, seed: int, share: float = 0.5) -> Game:
    """A game with this share of its safe cells open, and some of the mines beside them flagged."""
    chance = random.Random(seed)
    game = Game(rows, cols, mines, seed=seed, start="opening")
    game.reveal(rows // 2, cols // 2)
    while len(game.position.unknown) - mines > (1 - share) * (rows * cols - mines):
        game.reveal(
            *chance.choice(
                [c for c in _frontier(game.position) if c not in game.mine_cells]
                or sorted(set(game.position.unknown) - game.mine_cells)
            )
        )
    for cell in _frontier(game.position):
        if cell in game.mine_cells and chance.random() < 0.5:
            game.flag(*cell)
    return game


def _frontier(position: Position) -> list[tuple[int, int]]:
    return [c for c in position.unknown if any(position.around(c, n) for n in range(1, 9))]


def draw(position: Position, skin: Skin, cell: float = 24, mines=(), margin: int = 37):
    """The picture and the board's box in it. It is drawn large and then scaled, as on a screen."""
    width, height = round(48 * skin.aspect), 48
    board = Image.new(
        "RGB", (position.cols * width, position.rows * height), skin.lines or skin.page
    )
    pen, font = ImageDraw.Draw(board), _font(skin.font, skin.height * height)
    for r, c in all_cells(position.rows, position.cols):
        value, x, y, gap = position[r, c], c * width, r * height, round(skin.gap * height / 2)
        fills = skin.covered if value < 0 else skin.opened
        fill = skin.tiles[value - 1] if skin.tiles and value > 0 else fills[(r + c) % len(fills)]
        right, bottom, middle = x + width - 1, y + height - 1, x + width / 2
        if skin.bevel and value < 0:
            pen.rectangle((x, y, right, bottom), "#808080")
            pen.polygon((x, y, right, y, x, bottom), "#ffffff")
            gap = 6
        pen.rectangle((x + gap, y + gap, right - gap, bottom - gap), fill)
        if value > 0:
            pen.text((middle, y + 24), str(value), skin.inks[value - 1], font, "mm")
        elif value == FLAG:
            pen.polygon((middle - 7, y + 10, middle + 12, y + 18, middle - 7, y + 26), skin.flag)
            pen.rectangle((middle - 9, y + 10, middle - 6, y + 37), skin.flag)
        elif value == UNKNOWN and (r, c) in mines:
            pen.ellipse((middle - 11, y + 13, middle + 11, y + 35), "black")
            for dx, dy in ((15, 0), (0, 15), (11, 11), (11, -11)):
                pen.line((middle - dx, y + 24 - dy, middle + dx, y + 24 + dy), "black", 3)
    size = [round(side * cell / height) for side in board.size]
    page = Image.new("RGB", (size[0] + 2 * margin, size[1] + 3 * margin), skin.page)
    page.paste(board.resize(size, Image.Resampling.LANCZOS), (margin, 2 * margin))
    if margin:
        ImageDraw.Draw(page).text((margin, 20), "Mines 040   1:23", "#888888", _font(skin.font, 18))
    return page, (margin, 2 * margin, margin + size[0], 2 * margin + size[1])


def on_desktop(window: Image.Image, size=(1366, 768)) -> Image.Image:
    """The window over a wallpaper, beside a ruled page of figures."""
    desktop = Image.radial_gradient("L").resize(size).convert("RGB")
    pen = ImageDraw.Draw(desktop)
    pen.rectangle((20, 30, 480, 700), "white", "black")
    for y in range(40, 680, 19):
        pen.line((20, y, 480, y), "#cccccc")
        pen.text((30, y + 2), f"Item {y}: {y**7:,}", "black", _font("DejaVuSans", 13))
    desktop.paste(window, (size[0] - window.width - 61, 83))
    return desktop


def saved(image: Image.Image, quality: int | None = None) -> bytes:
    """A PNG, or a JPEG of this quality."""
    file = BytesIO()
    image.save(file, **({"format": "jpeg", "quality": quality} if quality else {"format": "png"}))
    return file.getvalue()


def _font(name: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(f"{matplotlib.get_data_path()}/fonts/ttf/{name}.ttf", round(size))


def draw_classic(position: Position, cell: int = 24, frame: int = 0) -> Image.Image:
    """The classic skin to the pixel, with lines on two sides of a cell and flags on pedestals."""
    image = Image.new("RGB", (position.cols * cell, position.rows * cell), GREY[0])
    pen, font = ImageDraw.Draw(image), _font("DejaVuSans-Bold", 0.75 * cell)
    for r, c in all_cells(position.rows, position.cols):
        value, x, y = position[r, c], c * cell, r * cell
        right, bottom = x + cell - 1, y + cell - 1
        if value >= 0:
            pen.line((x, bottom, x, y, right, y), "#808080")
        else:
            _bevel(pen, (x, y, right, bottom), cell // 8, "#ffffff", "#808080")
        if value > 0:
            pen.text((x + cell / 2, y + cell / 2), str(value), BRIGHT[value - 1], font, "mm")
        elif value == FLAG:
            for colour, points in (
                ("black", [(8, 3), (8.5, 3), (8.5, 11), (8, 11)]),
                ("black", [(4, 11), (12, 11), (12, 13), (4, 13)]),
                ("red", [(8.5, 3), (8.5, 8), (4, 5.5)]),
            ):
                pen.polygon([(x + a * cell / 16, y + b * cell / 16) for a, b in points], colour)
    window = ImageOps.expand(image, frame, GREY[0])
    sunken = (frame - 3, frame - 3, frame + image.width + 2, frame + image.height + 2)
    _bevel(ImageDraw.Draw(window), sunken, 3, "#808080", "#ffffff")
    return window


def _bevel(pen, box, width: int, upper: str, lower: str) -> None:
    for step in range(width):
        left, top, right, bottom = box[0] + step, box[1] + step, box[2] - step, box[3] - step
        pen.line((left, bottom, right, bottom, right, top), lower)
        pen.line((left, bottom, left, top, right, top), upper)
