"""Cut a board into tiles, tell ink from background, and group the tiles that look alike."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from minelab.screenshots.shapes import LEGIBLE, SYMBOLS, Array, likeness, standard, unit

Box = tuple[float, float, float, float]  # left, top, right, bottom

SIDE = 32  # every tile is scaled to this many pixels each way
# RGB to brightness and two colour differences. Those count half, since JPEG smears them.
_TONES = np.array([[0.3, 0.59, 0.11], [-0.08, -0.17, 0.25], [0.25, -0.21, -0.04]], np.float32).T


class Frame(NamedTuple):
    """Where a board lies in a picture, and how it divides."""

    box: Box
    rows: int
    cols: int


class Group(NamedTuple):
    """Cells that look alike."""

    cells: Array  # indexes, row by row
    shape: Array | None  # of their ink, if they have any
    tiles: Array


def cut(image: Image.Image, frame: Frame, side: int = SIDE) -> Array:
    """The cells' tones, indexed by row, column, y, x and channel."""
    (left, top, right, bottom), rows, cols = frame
    margin = int(max(0, -left, -top, right - image.width, bottom - image.height) + 0.999)
    if margin:
        image = Image.fromarray(np.pad(image, ((margin,) * 2, (margin,) * 2, (0, 0)), "edge"))
    left, top = max(left + margin, 0), max(top + margin, 0)
    box = (left, top, min(right + margin, image.width), min(bottom + margin, image.height))
    board = image.resize((cols * side, rows * side), Image.Resampling.BILINEAR, box)
    tones = np.asarray(board, np.float32) @ _TONES
    return np.asarray(tones.reshape(rows, side, cols, side, 3).swapaxes(1, 2))


def rim_distances(tiles: Array, others: Array) -> Array:
    """How far each tile is from the nearest of the others, going by the part that holds no ink."""
    rim = _from_centre(tiles.shape[-2]) > 0.72
    a, b = (some[..., rim, :].reshape(-1, 3 * rim.sum()) for some in (tiles, others))
    squares = (a**2).sum(axis=1)[:, None] + (b**2).sum(axis=1) - 2 * a @ b.T
    return np.asarray(np.sqrt(np.maximum(squares.min(axis=1), 0) / rim.sum()))


def roughness(tiles: Array) -> tuple[Array, Array]:
    """Which tiles have something in the middle, and which have an even rim."""
    reach = _from_centre(tiles.shape[-2])
    middle, rim = (tiles[:, :, part].std(axis=2).sum(axis=2) for part in (reach < 0.5, reach > 0.7))
    return middle > 6, rim < middle / 2


def look_alikes(tiles: Array, most: int) -> list[Group] | None:
    """The groups, largest first, or None if there are more than `most`."""
    tiles = tiles.reshape(-1, SIDE, SIDE, 3)
    ink, contrast, colours = _ink(tiles)
    shapes = standard(ink)
    # Gloss and noise are faint. So is a dimmed digit, but that has a digit's shape.
    scores = likeness(shapes)
    legible = (scores.max(axis=1) > LEGIBLE + 0.06) & (scores.argmax(axis=1) < SYMBOLS.index("*"))
    legible &= (ink.max(axis=2) > 0.5).sum(axis=1) > 0.28 * SIDE
    inked = (contrast > 45) | (contrast > 12) & legible
    coarse = tiles.reshape(-1, 8, SIDE // 8, 8, SIDE // 8, 3).mean(axis=(2, 4))
    # Scaled so that the members of a group lie within about 1 of its middle.
    plain_looks = coarse.reshape(len(tiles), -1) / (8 * 8)
    inked_looks = np.hstack([shapes / 0.45, colours / 45])
    groups = []
    for left, looks in ((inked, inked_looks), (~inked, plain_looks)):
        free = np.flatnonzero(left)
        while free.size:
            cells = free[:1]
            for _ in range(3):
                cells = free[np.linalg.norm(looks[free] - looks[cells].mean(axis=0), axis=1) < 1]
            shape = unit(shapes[cells].mean(axis=0)) if inked[cells[0]] else None
            groups.append(Group(cells, shape, tiles[cells]))
            free = np.setdiff1d(free, cells)
            if len(groups) > most:
                return None
    return sorted(groups, key=lambda group: -len(group.cells))


def _from_centre(side: int, power: int = 50) -> Array:
    """From 0 at a tile's centre to 1 at its sides. A lower power rounds the corners."""
    reach = np.abs(np.arange(side) + 0.5 - side / 2) / (side / 2)
    return np.asarray((reach[:, None] ** power + reach**power) ** (1 / power))


def _ink(tiles: Array) -> tuple[Array, Array, Array]:
    """Each tile's ink from 0 to 1, its contrast, and the colours of ink and background."""
    ring = np.abs(_from_centre(SIDE, 6) - 0.76) < 0.12
    background = np.median(tiles[:, ring], axis=1)
    away = np.linalg.norm(tiles - background[:, None, None], axis=-1)
    # Bevels and grid lines run the whole length of a tile, and no digit does.
    outer = np.abs(np.arange(SIDE) + 0.5 - SIDE / 2) > 0.25 * SIDE
    upright, level = np.sort(away, axis=1)[:, [3]], np.sort(away, axis=2)[:, :, [3]]
    lines = np.maximum(upright * outer, level * outer[:, None])
    away = np.maximum(away - 1.3 * lines, 0) * np.clip((0.85 - _from_centre(SIDE, 4)) * 10, 0, 1)
    middle = np.sort(away[:, _from_centre(SIDE) < 0.55], axis=1)
    contrast = middle[:, -10] - middle[:, 10]
    ink = np.clip((away / (contrast[:, None, None] + 1e-3) - 0.3) / 0.35, 0, 1)
    colour = np.einsum("nyx,nyxc->nc", ink, tiles) / (ink.sum(axis=(1, 2))[:, None] + 1e-3)
    return ink, contrast, np.hstack([colour, background])
