"""Compare the ink in a cell with digits, flags and mines."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from minelab.png import shipped_font

Array = NDArray[Any]

SYMBOLS = "12345678F*?"  # the last is a player's question mark
CLEAR = 0.9  # ink that correlates so well with a symbol can hardly be anything else
_FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono-Bold", "STIXGeneralBol", "cmss10")
_SIGNS = {"F": "⚑", "*": "✹●✸"}
# What the fonts lack, as pen strokes through points xy: square digits, and flags on poles.
_STROKES = {
    "1": ["4048", "224048 2868", "314048"],
    "2": ["011070818273150608 0888", "008084040888"],
    "3": ["007081837434 7485877808", "00808808 2484"],
    "4": ["200484 6068", "000484 8088"],
    "5": ["8000047485877808"],
    "6": ["701001071878878574 0474"],
    "7": ["00808248", "008088"],
    "8": ["107081837414030110 1405071878878574"],
    "F": ["5058 50125441324352 2888", "5058 50125441324352 3777 1888", "2028 20822431624233"]
    + ["2028 20822431624233 1848", "1018 1070741411717212137374", "6068 60026451224253"]
    + ["4048 4012442231 0888 0787"],
}


def standard(inks: Array) -> Array:
    """Each ink as a unit vector, the same wherever it lies and whatever its size.

    The dot product of two such shapes is their correlation, which is 1 if they are the same.
    """
    count, side, _ = inks.shape
    places, steps = np.arange(side), np.linspace(-2.4, 2.4, 20)
    samplers, least = [], np.ones((count, 1))
    for profile in (inks.sum(axis=2) + 1e-6, inks.sum(axis=1) + 1e-6):
        weights = profile / profile.sum(axis=1, keepdims=True)
        centre = (weights @ places)[:, None]
        spread = np.sqrt((weights * (places - centre) ** 2).sum(axis=1, keepdims=True))
        spread = np.maximum(spread, least)
        least = 0.45 * spread  # a thin 1 is not stretched into a block
        away = (centre + spread * steps)[..., None] - places
        samplers.append(np.exp(-((away / np.maximum(0.25 * spread, 0.7)[..., None]) ** 2)))
    rise, run = np.gradient(samplers[0] @ inks @ samplers[1].swapaxes(1, 2), axis=(1, 2))
    # Which way the outline faces in each zone says more than the pixels, in any weight of type.
    turns = np.arange(8)[:, None, None] * np.pi / 4
    facing = np.maximum(np.cos(np.arctan2(rise, run)[:, None] - turns), 0) ** 4
    zones = np.exp(-(((np.linspace(-1.8, 1.8, 6)[:, None] - steps) / 0.55) ** 2))
    outline = zones @ (facing * np.hypot(rise, run)[:, None]) @ zones.T
    shapes = outline.reshape(count, -1) ** 0.7
    return unit(shapes - shapes.mean(axis=1, keepdims=True))


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


def likeness(shapes: Array) -> Array:
    """For each shape, its best correlation with each of the `SYMBOLS`."""
    return np.stack([(shapes @ _models(symbol).T).max(axis=1) for symbol in SYMBOLS], axis=1)


@cache
def _models(symbol: str) -> Array:
    return standard(np.stack([np.asarray(page) / 255 for page in _drawings(symbol)]))


def _drawings(symbol: str) -> Iterator[Image.Image]:
    if symbol in _SIGNS:
        glyphs = [(sign, "DejaVuSans") for sign in _SIGNS[symbol]]
    else:
        glyphs = [(symbol, name) for name in _FONTS]
    for text, name in glyphs:
        font = shipped_font(name, 44)
        for weight in (0, 2):
            page = Image.new("L", (64, 64))
            ImageDraw.Draw(page).text((32, 32), text, 255, font, "mm", stroke_width=weight)
            yield page
            if symbol == "*":  # many mines have a highlight
                ImageDraw.Draw(shiny := page.copy()).ellipse((23, 25, 30, 32), 0)
                yield shiny
    for strokes in _STROKES.get(symbol, []):
        for weight in (5, 10):
            page = Image.new("L", (64, 64))
            for stroke in strokes.split():
                points = [12 + 5 * int(figure) for figure in stroke]
                ImageDraw.Draw(page).line(points, 255, weight, joint="curve")
            yield page
