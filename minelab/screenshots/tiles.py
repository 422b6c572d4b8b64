"""Cut a board into tiles, tell ink from background, and group the tiles that look alike."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from minelab.screenshots.shapes import CLEAR, SYMBOLS, Array, likeness, standard, unit

Box = tuple[float, float, float, float]  # left, top, right, bottom

SIDE = 32  # every tile is scaled to this many pixels each way
# Distances and contrasts are in tones, of which there are 255 from black to white.
SAME_RIMS, ALIKE_RIMS = 2, 9  # rims closer than this are surely, or likely, of one kind of cell
_DIM_INK, INK, _FLAT_INK = 14, 45, 70  # the least contrast of a digit, any mark, and a low mark
_PLAIN_SPREAD, _SHAPE_SPREAD = 8, 0.45  # how far look-alikes may differ in tones, and in shape
_COLOUR_SPREADS = (45, 14)  # and in the colours of their ink and of their background
# RGB to brightness and two colour differences. Those count half, since JPEG smears them.
_TONES = np.array([[0.3, 0.59, 0.11], [-0.08, -0.17, 0.25], [0.25, -0.21, -0.04]], np.float32).T


class Frame(NamedTuple):
    """Where a board lies in a picture, and how it divides."""

    box: Box
    rows: int
    cols: int

    @property
    def cells(self) -> int:
        return self.rows * self.cols

    @property
    def area(self) -> float:
        left, top, right, bottom = self.box
        return (right - left) * (bottom - top)


class Group(NamedTuple):
    """Cells that look alike."""

    cells: Array  # indexes, row by row
    shape: Array | None  # of their ink, if they have any
    tiles: Array
    contrasts: Array


def cut(image: Image.Image, frame: Frame, side: int = SIDE) -> Array:
    """The cells' tones, indexed by row, column, y, x and channel."""
    (left, top, right, bottom), rows, cols = frame
    ys, xs = np.linspace(top, bottom, rows * side), np.linspace(left, right, cols * side)
    shown = np.outer((ys >= 0) & (ys <= image.height), (xs >= 0) & (xs <= image.width))
    margin = int(max(0, -left, -top, right - image.width, bottom - image.height) + 0.999)
    if margin:
        border = [(margin, margin), (margin, margin), (0, 0)]
        image = Image.fromarray(np.pad(np.asarray(image), border, "edge"))
    left, top = max(left + margin, 0), max(top + margin, 0)
    box = (left, top, min(right + margin, image.width), min(bottom + margin, image.height))
    board = image.resize((cols * side, rows * side), Image.Resampling.BILINEAR, box)
    tones = np.asarray(board, np.float32) @ _TONES
    tiles = np.asarray(tones.reshape(rows, side, cols, side, 3).swapaxes(1, 2))
    return _completed(tiles, shown.reshape(rows, side, cols, side).swapaxes(1, 2))


def _completed(tiles: Array, shown: Array) -> Array:
    """What the picture's edge shaved off a tile is copied from the whole tile most like it."""
    whole = shown.all(axis=(2, 3))
    if whole.all() or not whole.any():
        return tiles
    shaved, others, seen = tiles[~whole], tiles[whole], shown[~whole][..., None]
    products = np.tensordot(seen * shaved, others, ((1, 2, 3), (1, 2, 3)))
    squares = np.tensordot(seen[..., 0], (others**2).sum(axis=3), ((1, 2), (1, 2)))
    tiles[~whole] = np.where(seen, shaved, others[(squares - 2 * products).argmin(axis=1)])
    return tiles


def rim_distances(tiles: Array, others: Array) -> Array:
    """How far each tile is from the nearest of the others, going by the part that holds no ink."""
    rim = _from_centre(tiles.shape[-2]) > 0.72
    a, b = (some[..., rim, :].reshape(-1, 3 * rim.sum()) for some in (tiles, others))
    squares = (a**2).sum(axis=1)[:, None] + (b**2).sum(axis=1) - 2 * a @ b.T
    return np.asarray(np.sqrt(np.maximum(squares.min(axis=1), 0) / rim.sum()))


def roughness(tiles: Array) -> tuple[Array, Array]:
    """How much each tile varies in the middle, and how much on its rim."""
    reach = _from_centre(tiles.shape[-2])
    middle, rim = (tiles[:, :, part].std(axis=2).sum(axis=2) for part in (reach < 0.5, reach > 0.7))
    return middle, rim


def marked(tiles: Array, flags: list[Array]) -> Array:
    """Which covered tiles hold a mark, however faint. JPEG may leave a flag no shape at all."""
    count, tiles = len(tiles), np.concatenate([tiles, *flags])
    ring = tiles[:, np.abs(_from_centre(SIDE, 4) - 0.6) < 0.1].mean(axis=1)
    blur = np.exp(-(((np.arange(SIDE) - np.array([[13.5], [15.5], [17.5]])) / 7) ** 2))
    blur /= blur.sum(axis=1, keepdims=True)
    # Nine spots near the middle, each less the ring: indexed by tile, channel, y and x.
    spots = blur @ np.moveaxis(tiles - ring[:, None, None], 3, 1) @ blur.T
    gloss = np.median(spots[:count], axis=0)
    spots -= gloss
    noise = np.median(np.abs(spots[:count]).max(axis=(2, 3)), axis=0)
    spots /= noise[:, None, None] + max(2.4, 0.55 * np.linalg.norm(gloss, axis=0).max())
    odd = np.linalg.norm(spots, axis=1).max(axis=(1, 2)) > 1
    if odd.any():  # the clearer marks show what to look for in the rest
        mark = spots[odd].mean(axis=0).ravel()
        share = spots.reshape(len(tiles), -1) @ mark / (mark @ mark + 1e-9)
        odd |= share > (0.35 if odd.sum() > 1 else 0.7)
    return np.asarray(odd[:count])


def look_alikes(tiles: Array, most: int) -> list[Group] | None:
    """The groups, largest first, or None if there are more than `most`."""
    tiles = tiles.reshape(-1, SIDE, SIDE, 3)
    # Large digits reach the inner ring, and wide bevels the outer. Keep what reads better.
    inks, colours = map(np.stack, zip(_ink(tiles, 0.66), _ink(tiles, 0.8), strict=True))
    shapes = np.stack([standard(ink) for ink in inks])
    scores = np.stack([likeness(shape) for shape in shapes])
    better = scores[..., : SYMBOLS.index("*")].max(axis=2).argmax(axis=0), np.arange(len(tiles))
    inks, colours, shapes, scores = inks[better], colours[better], shapes[better], scores[better]
    # Gloss and noise are faint. So is a dimmed digit, but that is legible, or at least slim.
    legible = scores[:, : SYMBOLS.index("*")].max(axis=1) > CLEAR
    height, width = ((inks.max(axis=axis) > 0.5).mean(axis=1) for axis in (2, 1))
    centred = inks[:, :, 12:-12].sum(axis=(1, 2)) > 0.25 * inks.sum(axis=(1, 2))
    slim = centred & (width < 0.4) & (height < 0.7)
    contrasts = _contrast(tiles)
    least = np.where(legible & centred | slim, _DIM_INK, INK)
    inked = contrasts > np.where(height > 0.28, least, _FLAT_INK)
    if not inked.all():
        inked &= contrasts > 2 * np.median(contrasts[~inked])
    coarse = tiles.reshape(-1, 8, SIDE // 8, 8, SIDE // 8, 3).mean(axis=(2, 4))
    # Scaled so that the members of a group lie within about 1 of its middle.
    plain_looks = coarse.reshape(len(tiles), -1) / (8 * _PLAIN_SPREAD)
    # A background is measured more surely than ink, and may be all that tells tiny digits apart.
    inked_looks = np.hstack([shapes / _SHAPE_SPREAD, colours / np.repeat(_COLOUR_SPREADS, 3)])
    groups = []
    for left, looks in ((inked, inked_looks), (~inked, plain_looks)):
        free = np.flatnonzero(left)
        while free.size:
            cells = free[:1]
            for _ in range(3):
                cells = free[np.linalg.norm(looks[free] - looks[cells].mean(axis=0), axis=1) < 1]
            shape = unit(shapes[cells].mean(axis=0)) if inked[cells[0]] else None
            groups.append(Group(cells, shape, tiles[cells], contrasts[cells]))
            free = np.setdiff1d(free, cells)
            if len(groups) > most:
                return None
    return sorted(groups, key=lambda group: -len(group.cells))


def _from_centre(side: int, power: int = 50) -> Array:
    """From 0 at a tile's centre to 1 at its sides. A lower power rounds the corners."""
    reach = np.abs(np.arange(side) + 0.5 - side / 2) / (side / 2)
    return np.asarray((reach[:, None] ** power + reach**power) ** (1 / power))


def _contrast(tiles: Array) -> Array:
    """How much the middle of each tile varies, apart from an even slope."""
    ys, xs = np.nonzero(_from_centre(SIDE, 4) < 0.55)
    slopes = np.column_stack([ys, xs, np.ones(len(ys))]).astype(np.float32)
    middles = sum(tiles[:, ys + y, xs + x] for y in (-1, 0, 1) for x in (-1, 0, 1)) / 9  # dithering
    rest = np.sort(middles - slopes @ (np.linalg.pinv(slopes) @ middles), axis=1)
    return np.asarray(np.linalg.norm(rest[:, -8] - rest[:, 8], axis=1))


def _ink(tiles: Array, ring: float) -> tuple[Array, Array]:
    """Each tile's ink from 0 to 1, and its colours, if the background shows on this ring."""
    background = np.median(tiles[:, np.abs(_from_centre(SIDE, 6) - ring) < 0.08], axis=1)
    offset = tiles - background[:, None, None]
    away = np.sqrt(np.einsum("nyxc,nyxc->nyx", offset, offset))
    # Ink differs from its background in one direction, so what is paler than dark ink is no ink.
    lean = np.einsum("nyx,nyxc->nc", away**2 * (_from_centre(SIDE) < 0.55), offset)
    away *= np.einsum("nyxc,nc->nyx", offset, lean) > 0
    # Bevels and grid lines run the whole length of a tile, and no digit does.
    outer = np.abs(np.arange(SIDE) + 0.5 - SIDE / 2) > 0.25 * SIDE
    upright, level = np.sort(away, axis=1)[:, [3]], np.sort(away, axis=2)[:, :, [3]]
    away -= 1.3 * np.maximum(upright * outer, level * outer[:, None])
    away *= np.clip((ring + 0.1 - _from_centre(SIDE, 4)) * 10, 0, 1)
    strongest = np.sort(away[:, _from_centre(SIDE) < 0.55], axis=1)[:, -10, None, None]
    ink = np.clip((away / np.maximum(strongest, 1) - 0.3) / 0.35, 0, 1)
    colour = np.einsum("nyx,nyxc->nc", ink, tiles) / (ink.sum(axis=(1, 2))[:, None] + 1e-3)
    return ink, np.hstack([colour, background])
