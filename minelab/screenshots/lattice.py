"""Find a board from the regular spacing of its edges.

Each step is written for upright edges, and is given the transposed picture for level ones.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter

from minelab.screenshots.shapes import Array
from minelab.screenshots.tiles import ALIKE_RIMS, Box, Frame, cut, rim_distances, roughness

SMALLEST = 8  # pixels from one cell to the next
_WORKING_PIXELS = 4_000_000  # a larger picture is searched at a smaller scale
_SHAVED = 0.4  # the share of a cell that a picture's edge, or a box's, may cut off
_SIDE_RUN = 0.7  # the share of a cell's length that its side runs, and a digit's edge does not
_FAINT_WALL, _WALL = 10, 25  # strengths of an edge between cells, out of 250
_ROUGH = 6  # a tile whose middle varies by more tones than this holds ink
_TWINS = 12  # tiles that differ by fewer tones than this look the same
_MOSTLY_CELLS = 0.45  # a line joins the board if more than this share of it looks like cells


class Lines(NamedTuple):
    """Evenly spaced lines along one axis, and how many cells lie between them."""

    start: float
    pitch: float
    cells: int

    @property
    def end(self) -> float:
        return self.start + self.cells * self.pitch

    @property
    def span(self) -> slice:
        return slice(max(round(self.start), 0), max(round(self.end), 1))

    def part(self, first: int, stop: int) -> "Lines":
        return Lines(self.start + first * self.pitch, self.pitch, stop - first)

    def filling(self, length: int) -> "Lines":
        """The same lines over a whole picture, with every cell that is nearly all inside."""
        slack = _SHAVED * self.pitch
        start = (self.start + slack) % self.pitch - slack
        return Lines(start, self.pitch, int((length + slack - start) / self.pitch))


def find_frames(image: Image.Image) -> Iterator[Frame]:
    """The places where a board may lie, one for each likely size of cell."""
    scale = int(np.ceil(np.sqrt(image.width * image.height / _WORKING_PIXELS)))
    image = image.reduce(scale)
    pixels = np.asarray(image)
    upright, level = _edges(pixels), _edges(pixels.swapaxes(0, 1))
    for width, height in _cell_sizes(upright, level):
        sides, tops = _lasting(upright, _SIDE_RUN * height), _lasting(level, _SIDE_RUN * width)
        x, y = _busiest(_repeated(sides, width), _repeated(tops, height).T, width)
        across, down = Lines(x - 4 * width, width, 8), Lines(y - 4 * height, height, 8)
        for _ in range(3):  # a wider board gives a truer pitch, which may reach further still
            across, down = _fitted(sides[down.span], across), _fitted(tops[across.span], down)
            across, down = across.filling(image.width), down.filling(image.height)
            if min(across.cells, down.cells) < 2:
                break
            across, down = _Extent(image, sides, tops, across, down).grown_from(x, y)
        else:
            left, top, right, bottom = (scale * side for side in _frame(across, down).box)
            yield Frame((left, top, right, bottom), down.cells, across.cells)


def frames_in(image: Image.Image, box: Box, rows: int | None, cols: int | None) -> Iterator[Frame]:
    """The ways to divide a box. A hand draws it roughly, so lines close to its sides come first."""
    pixels = np.asarray(image.crop(box))
    upright, level = _edges(pixels), _edges(pixels.swapaxes(0, 1))

    def fit(edges: Array, pitch: float, run: float, start: float, cells: int | None) -> Lines:
        width = edges.shape[1]
        lines = _fitted(_lasting(edges, _SIDE_RUN * run), Lines(0, pitch, width))
        return Lines(round(start) + lines.start, lines.pitch, cells or round(width / lines.pitch))

    given = [(upright.shape[1] / cols, level.shape[1] / rows)] if rows and cols else []
    for w, h in given or _cell_sizes(upright, level):
        frame = _frame(fit(upright, w, h, box[0], cols), fit(level, h, w, box[1], rows))
        if np.abs(np.subtract(frame.box, box)).max() < _SHAVED * min(w, h):
            yield frame
        yield frame._replace(box=box)


def _frame(across: Lines, down: Lines) -> Frame:
    return Frame((across.start, down.start, across.end, down.end), down.cells, across.cells)


def _edges(pixels: Array) -> Array:
    """How strong an upright edge lies on the left of each pixel. Faint ones count nearly fully."""
    padded = np.pad(pixels, ((1, 2), (2, 1), (0, 0)), "edge").astype(np.int16)
    smooth = padded[:-3] + padded[1:-2] + padded[2:-1] + padded[3:]  # evens out dithering
    step = np.abs(smooth[:, 2:-1] + smooth[:, 3:] - smooth[:, 1:-2] - smooth[:, :-3])
    step = np.maximum(np.maximum(step[..., 0], step[..., 1]), step[..., 2])
    strength = np.sqrt(np.clip(np.arange(2048) / 8 - 2.5, 0, 100)) * 25
    return np.asarray(strength.astype(np.uint8)[step])


def _lasting(edges: Array, length: float) -> Array:
    """The middles of the edges that run for this many pixels."""
    run = 1
    while run < (goal := round(length) + 2):  # smoothing made them longer
        step = min(run, goal - run)
        edges, run = np.minimum(edges, np.roll(edges, -step, axis=0)), run + step
    return np.roll(edges, run // 2, axis=0)


def _pitches(edges: Array) -> dict[int, float]:
    """The distances at which edges most often repeat, each with its strength."""
    length = edges.shape[1]
    tried = np.geomspace(SMALLEST, max(length / 2, SMALLEST), 2000)
    strengths = np.zeros(len(tried))
    for run in (6, 12, 24):  # larger cells have longer sides, and longer digits to ignore
        rows = _lasting(edges, run)[:: run // 2].astype(np.float32)
        power = (np.abs(np.fft.rfft(rows, 2 * length)) ** 2).sum(axis=0)
        echo = np.fft.irfft(power)[:length] * run
        # The true pitch echoes at each of its multiples, and not half way between them.
        large = tried > 1.3 * run
        heard = np.interp(tried[large, None] * np.arange(1, 13) / 2, range(length), echo, right=0)
        gains = (heard[:, 1::2] - heard[:, ::2]) / np.sqrt(tried[large, None])
        strengths[large] = np.minimum(gains.sum(axis=1), 6 * gains[:, 0])
    pitches: dict[int, float] = {}
    while len(pitches) < 4 and (strength := strengths.max()) > 0:
        pitch = tried[strengths.argmax()]
        pitches[round(pitch)] = strength
        strengths[np.abs(tried - pitch) < 1 + pitch / 20] = 0
    return {pitch: strength / max(pitches.values()) for pitch, strength in pitches.items()}


def _cell_sizes(upright: Array, level: Array) -> list[tuple[int, int]]:
    """Likely widths and heights of a cell: a few squares, and two other shapes."""
    widths, heights = _pitches(upright), _pitches(level)
    squares = [(pitch, pitch) for pitch in widths | heights]
    oblongs = [(w, h) for w, h in product(widths, heights) if 0.6 < w / h < 1.67 and abs(w - h) > 1]

    def weakness(size: tuple[int, int]) -> float:
        return -widths.get(size[0], 0) - heights.get(size[1], 0)

    likeliest = sorted(squares, key=weakness)[:4] + sorted(oblongs, key=weakness)[:2]
    return sorted(likeliest, key=weakness)


def _repeated(edges: Array, pitch: int) -> Array:
    """The edges that have another one a pitch or two away, and none at half a pitch."""
    others = np.maximum(np.roll(edges, pitch, axis=1), np.roll(edges, 2 * pitch, axis=1))
    again = np.minimum(edges, others)
    return np.asarray(again - np.minimum(again, np.roll(edges, pitch // 2, axis=1)))


def _busiest(sides: Array, tops: Array, pitch: int) -> tuple[float, float]:
    """The point with the most of both kinds of edge around it."""
    step = pitch // 2
    a, b = (
        np.asarray(Image.fromarray(edges).reduce(step).filter(ImageFilter.GaussianBlur(3)), float)
        for edges in (sides, tops)
    )
    y, x = np.unravel_index(np.argmax(a * b + (a + b) / 100), a.shape)
    return (float(x) + 0.5) * step, (float(y) + 0.5) * step


def _fitted(edges: Array, rough: Lines) -> Lines:
    """Lines through the middle of each bunch of edges, to a fraction of a pixel."""
    places = np.arange(edges.shape[1])[rough.span][2:-1]  # a frame would pull the fit outwards
    profile = edges[:, places].sum(axis=0, dtype=float)
    taper = np.sqrt(np.hanning(len(places)))
    profile = (profile - profile.sum() / max(len(places), 1)) * taper
    pitches = rough.pitch + np.linspace(-1, 1, 201) * (0.7 + rough.pitch / 50)
    waves = np.exp(2j * np.pi * places / pitches[:, None])
    best = np.argmax(sum(np.abs(waves**harmonic @ profile) ** 2 for harmonic in (1, 2, 3)))
    pitch = float(pitches[best])
    return Lines(float(np.angle(waves[best] @ profile)) / (2 * np.pi) * pitch, pitch, 0)


class _Extent:
    """The part of a lattice that is board. Its sides are numbered: top, bottom, left, right."""

    def __init__(
        self, image: Image.Image, sides: Array, tops: Array, across: Lines, down: Lines
    ) -> None:
        self.size, self.across, self.down = image.size, across, down
        self.tiles = cut(image, _frame(across, down), 16)[:, :, 1:-1, 1:-1]  # less what bleeds in
        left, right, split = _walls(sides, across, down)
        top, bottom, sliced = (walls.T for walls in _walls(tops, down, across))
        self.outer = (top, bottom, left, right)
        self.between = [np.maximum(left, right)] * 2 + [np.maximum(top, bottom)] * 2
        self.weakest = np.minimum.reduce(self.outer)
        self.boxed = self.weakest > 2 * np.maximum(split, sliced) + _FAINT_WALL
        middle, self.rim = roughness(self.tiles)
        self.inked, self.clean = middle > _ROUGH, self.rim < middle / 2

    def grown_from(self, x: float, y: float) -> tuple[Lines, Lines]:
        """Start with four cells at this point, and add every line that is mostly cells."""
        across, down = self.across, self.down
        row = int(np.clip((y - down.start) / down.pitch - 0.5, 0, down.cells - 2))
        col = int(np.clip((x - across.start) / across.pitch - 0.5, 0, across.cells - 2))
        self.ends = [row, row + 2, col, col + 2]
        while max(shares := [self._share(side) for side in range(4)]) > _MOSTLY_CELLS:
            side = int(np.argmax(shares))
            self.ends[side] += 1 if side % 2 else -1
        for side in range(4):
            self._give_back(side)
        top, bottom, left, right = self.ends
        return across.part(left, right), down.part(top, bottom)

    def _line(self, side: int, beyond: bool) -> tuple[slice, slice]:
        """The board's last row or column on this side, or the one beyond that."""
        place = self.ends[side] - 1 + beyond if side % 2 else self.ends[side] - beyond
        one = slice(place, place + 1)
        return (one, slice(*self.ends[2:])) if side < 2 else (slice(*self.ends[:2]), one)

    def _share(self, side: int) -> float:
        """How much of the next line on this side looks like more of the board."""
        new = self._line(side, beyond=True)
        boxed, inked, rim = self.boxed[new], self.inked[new], self.rim[new]
        if not boxed.size:
            return 0
        known = self.tiles[slice(*self.ends[:2]), slice(*self.ends[2:])]
        # A bevel that is a shade out of line differs more than a flat rim does.
        alike = rim_distances(self.tiles[new], known).reshape(rim.shape) < ALIKE_RIMS + rim / 10
        cells = boxed | alike
        if cells.any():  # a large digit reaches the rim, but still has four walls around it
            cells |= inked & (self.clean[new] | (self.weakest[new] > _WALL))
        signs = (boxed | cells & inked).sum()
        if self._walled_off(side) > signs or (inked & ~cells).sum() > 2 * signs + 1:
            return 0
        return float(cells.mean()) * (1 if signs else 0.6)

    def _walled_off(self, side: int) -> int:
        """At how many cells the board seems to end on this side."""
        new, last = self._line(side, beyond=True), self._line(side, beyond=False)
        wall, between = self.outer[side][last], self.between[side][new]
        # An empty stretch cannot begin beside an empty cell: no 0 touches a covered cell.
        ended = (wall > 2 * between + _WALL) & ~self.inked[last] & ~self.inked[new]
        # JPEG may wipe out the lines one way, and leave scraps of them the other. So between
        # twins it takes a whole line to end a board, and one that is matched neither by the
        # next line nor by the board's flanks going on.
        twins = np.abs(self.tiles[new] - self.tiles[last]).mean(axis=(2, 3)).sum(axis=2) < _TWINS
        flanks = between.ravel()[[0, -1]].min()
        ended &= ~(twins & (wall < np.maximum(2 * self.outer[side][new], flanks / 2)))
        if ended[twins].sum() < 0.6 * twins.sum():
            ended &= ~twins
        return int(ended.sum())

    def _give_back(self, side: int) -> None:
        """Opened cells may have the page's colour. Drop lines that show no sign of being board."""
        lines, length = (self.down, self.size[1]) if side < 2 else (self.across, self.size[0])
        start, end = (0, 1) if side < 2 else (2, 3)
        if abs((self.ends[end] - self.ends[start]) * lines.pitch - length) < 3:
            return  # the picture was cropped to the board
        while self.ends[end] - self.ends[start] > 2:
            last = self._line(side, beyond=False)
            walled = self.boxed[last] | (self.between[side][last] > _WALL)
            signs = walled | self.inked[last] & self.clean[last]
            if signs.any() or np.median(self.outer[side][last]) > _FAINT_WALL:
                return
            self.ends[side] -= 1 if side % 2 else -1


def _walls(edges: Array, across: Lines, down: Lines) -> tuple[Array, Array, Array]:
    """For each cell, the strongest long edge at its left, at its right and through its middle."""
    height, width = edges.shape
    ys = down.start + down.pitch * (np.arange(down.cells)[:, None] + np.linspace(0.4, 0.6, 5))
    bands = edges[np.clip(ys.astype(int), 0, height - 1)].max(axis=1).astype(int)
    lines = across.start + across.pitch * np.arange(across.cells + 1)

    def strongest(places: Array, reach: float) -> Array:
        xs = places[:, None] + across.pitch * np.linspace(-reach, reach, 15)
        return np.asarray(bands[:, np.clip(xs.round().astype(int), 0, width - 1)].max(axis=2))

    walls = strongest(lines, 0.12)
    return walls[:, :-1], walls[:, 1:], strongest(lines[:-1] + across.pitch / 2, 0.15)
