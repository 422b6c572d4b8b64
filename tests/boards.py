"""Boards for the tests: written as text, stored, or drawn by hypothesis."""

import json
from pathlib import Path

from hypothesis import strategies as st

from minelab import Game, Position
from minelab.grid import FLAG, UNKNOWN, all_cells, neighbours
from minelab.notation import parse_layout

DATA = Path(__file__).parent / "data"


def game_of(text, **options):
    return Game.from_mines(*parse_layout(text), **options)


def shown(game):
    return "/".join(str(game.position.without_total()).split())


def stored(name):
    """Each line of a stored set, with its position."""
    lines = map(json.loads, (DATA / f"{name}.jsonl").read_text().splitlines())
    return [(line, Position.parse("/".join(line["rows"]), mines=line["mines"])) for line in lines]


@st.composite
def positions(draw, most_unknown=11, spoil=False):
    """A view of a real layout, with flags. `spoil` may change a cell or the total afterwards."""
    rng = draw(st.randoms(use_true_random=True))
    rows, cols = rng.randint(1, 5), rng.randint(1, 6)
    cells = all_cells(rows, cols)
    density = rng.uniform(0.1, 0.5)
    mines = {cell for cell in cells if rng.random() < density}
    unknown = set(rng.sample(cells, min(len(cells), rng.randint(0, most_unknown))))
    spare = most_unknown - len(unknown)
    unknown |= set(sorted(mines - unknown)[:spare])
    grid = [[UNKNOWN] * cols for _ in range(rows)]
    for r, c in set(cells) - unknown:
        number = len(mines.intersection(neighbours((r, c), rows, cols)))
        grid[r][c] = FLAG if (r, c) in mines else number
    total = rng.choice([None, len(mines)])
    if spoil and rng.random() < 0.3:
        grid[rng.randrange(rows)][rng.randrange(cols)] = rng.choice([FLAG, 0, 1, 2, 3, 8])
    if spoil and rng.random() < 0.3:
        total = rng.randint(0, len(cells))
    return Position(grid, total)
