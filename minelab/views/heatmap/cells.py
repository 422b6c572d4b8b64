"""The cells of a heatmap as matplotlib artists: colours, labels and the outline."""

from fractions import Fraction
from functools import cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PathCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, AffineDeltaTransform

from minelab.grid import FLAG, UNKNOWN, Cell, all_cells
from minelab.look import CHANCE_COLOURS, MARK_COLOURS
from minelab.solver.exact import is_proved
from minelab.views.heatmap.content import FLAG_MARK, MINE_MARK, SAFE_MARK, Content
from minelab.words import percent

SCALE = LinearSegmentedColormap.from_list("chance", CHANCE_COLOURS)
# Greens, which the scale of risk never uses: for wins, and for any scale of the caller's own.
WIN_SCALE = LinearSegmentedColormap.from_list(
    "win", ("#f1faee", "#a5dba4", "#4bb068", "#157f4a", "#00432c")
)
INK, PAPER = "#16191d", "#ffffff"
OPENED = {False: "#e9ecef", True: "#2b3036"}  # Keyed by "is the theme dark?"
NO_VALUE = {False: "#aab1b9", True: "#59616b"}
PLAIN = {False: "#c5d1e0", True: "#445064"}  # Like the covered cells of a board.
WORDS = {False: INK, True: "#e3e6ea"}
GAP = {False: PAPER, True: "#111111"}
MOST_LABELLED = 50  # With more rows or columns than this, no percentage could be read.
SIGN_POINTS = 16  # A narrower cell drops the % sign, to leave room for the digits.


def colours(content: Content) -> ScalarMappable:
    """From a value to its colour, for the cells and the colour bar alike."""
    palette = WIN_SCALE if content.wins or content.scale else SCALE
    return ScalarMappable(Normalize(*content.scale or (0, 1)), palette)


def cell_label(content: Content, cell: Cell) -> str:
    """The text or mark on one cell."""
    grid, value = content.position.grid, content.values.get(cell)
    shown = grid[cell[0]][cell[1]]
    if shown == FLAG:
        return FLAG_MARK
    if content.exact and isinstance(value, Fraction) and is_proved(value):
        return MINE_MARK if value else SAFE_MARK
    if content.wins and value == 0:  # Only a mine never wins, and "0%" would look safe.
        return MINE_MARK
    crowded = max(len(grid), len(grid[0])) > MOST_LABELLED
    if shown != UNKNOWN:
        return "" if crowded and shown == 0 else str(shown)
    if crowded or cell in content.plain:
        return ""
    return "?" if value is None else percent(value)


@cache
def glyph(text: str, sign: bool) -> Path:
    """Text as a shape centred on (0, 0), measured in cells, so that it scales with the board."""
    font = FontProperties(family="DejaVu Sans", weight="bold" if text.isdigit() else "normal")
    path = TextPath(
        (0, 0), text if sign else text.removesuffix("%"), size=1, prop=font, usetex=False
    )
    corners = np.asarray(path.vertices)[np.asarray(path.codes) != Path.CLOSEPOLY]
    low, high = corners.min(axis=0), corners.max(axis=0)
    size = 0.52 if text.isascii() else 0.7
    if text.endswith("%"):
        size = 0.37 if sign else 0.6
    size = min(size, 0.86 / (high - low)[0])
    # Rows count downwards, so the shape is flipped.
    return path.transformed(Affine2D().translate(*-(low + high) / 2).scale(size, -size))


def draw_cells(ax: Axes, content: Content, *, dark: bool, cell_points: float) -> list[Artist]:
    """Add the board to `ax` and return the new artists, lowest first.

    All labels are one collection of cached shapes: 480 `Text` artists are many times slower.
    """
    position = content.position
    rows, cols = position.rows, position.cols
    grid = np.array(position.grid)
    fills = np.where((grid < 0)[..., None], to_rgba(NO_VALUE[dark]), to_rgba(OPENED[dark]))
    if content.values:
        at = tuple(np.array(list(content.values)).T)
        fills[at] = colours(content).to_rgba(np.array(list(content.values.values()), float))
    for cell in content.plain:
        fills[cell] = to_rgba(PLAIN[dark])
    inks = np.where(
        (fills[..., :3] @ (0.3, 0.59, 0.11) > 0.5)[..., None], *map(to_rgba, (INK, PAPER))
    )
    inks[grid == 0, 3] = 0.22  # A zero says little; let the other clues stand out.

    mesh = ax.pcolormesh(
        np.arange(cols + 1) - 0.5,
        np.arange(rows + 1) - 0.5,
        fills,
        edgecolors=GAP[dark] if cell_points > 8 else "none",
        linewidth=min(2, cell_points / 24),
    )
    texts = {cell: text for cell in all_cells(rows, cols) if (text := cell_label(content, cell))}
    places = np.array(list(texts), int).reshape(-1, 2)
    labels = PathCollection(
        [glyph(text, cell_points >= SIGN_POINTS) for text in texts.values()],
        offsets=places[:, ::-1],
        offset_transform=ax.transData,
        transform=AffineDeltaTransform(ax.transData),  # type: ignore[arg-type, unused-ignore]
        facecolors=inks[tuple(places.T)],  # An array: a list is checked colour by colour.
        linewidths=0,
        snap=False,
        in_layout=False,
    )
    artists: list[Artist] = [mesh, ax.add_collection(labels, autolim=False)]
    if content.outline is not None:
        row, col = content.outline
        width = float(np.clip(cell_points / 11, 1.5, 3.5))
        box = Rectangle((col - 0.5, row - 0.5), 1, 1, fill=False, clip_on=False, zorder=3)
        halo = withStroke(linewidth=width + 1.5, foreground=PAPER)
        mine = content.exact and content.values.get(content.outline) == 1
        ring = MARK_COLOURS["mine" if mine else "target"]
        box.set(edgecolor=ring, linewidth=width, path_effects=[halo], in_layout=False)
        artists.append(ax.add_patch(box))
    return artists
