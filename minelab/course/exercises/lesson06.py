"""Lesson 06: how likely is a mine?"""

from collections.abc import Iterator
from fractions import Fraction
from math import isnan, nan
from numbers import Real
from typing import Any

from minelab.course.boards import random_positions
from minelab.course.checker.answers import Wrong, cell_sets, chance_map, exact, items
from minelab.course.checker.registry import Case, exercise
from minelab.course.pictures import picture
from minelab.errors import quote
from minelab.grid import FLAG, Cell, Layout, neighbours
from minelab.position import Position
from minelab.solver.brute import all_layouts, brute_force
from minelab.solver.clues import Clue, clues_of


def as_sets(value: Any) -> list[set[Cell]]:
    """Layouts or parts in a standard order, each a set, as the lessons write them."""
    return [set(one) for one in cell_sets(value)]


def _positions(fixed: dict[str, str], seed: int) -> Iterator[tuple[Position, str]]:
    """The fixed positions with their advice, then random ones."""
    for text, advice in fixed.items():
        yield Position.parse(text), advice
    for position in random_positions(20, seed=seed, unknown=7, flags=True):
        if position.rows * position.cols > 4 and 0 < len(position.unknown) <= 7:
            yield position, ""


def _cell_lists() -> Iterator[Case]:
    fixed = {
        "0": "With no cells there is still one layout: the one with no mines.",
        "??": "Include the layout with no mines, and the one with a mine on every cell.",
        "?1?": "Use only the cells that you are given, and pay no attention to the numbers.",
        "??/??": "",
    }
    for position, advice in _positions(fixed, seed=60):
        yield Case(position.unknown, board=position, advice=advice)


@exercise(
    cases=_cell_lists,
    tidy=as_sets,
    hints=[
        "Start from the answer for no cells, `[set()]`, and bring in one cell at a time.",
        "A new cell doubles the list: each layout so far stays, and also gets a copy with a mine "
        "on the new cell.",
        "For each cell, add `[layout | {cell} for layout in layouts]` to the end of `layouts`.",
    ],
)
def every_layout(cells: list[Cell]) -> list[set[Cell]]:
    layouts: list[set[Cell]] = [set()]
    for cell in cells:
        with_mine = [layout | {cell} for layout in layouts]
        layouts = layouts + with_mine
    return layouts


def _candidates() -> Iterator[Case]:
    fixed = {
        "??": "With no clues, nothing rules a layout out.",
        "?1?": "A clue needs exactly its number of mines: no more and no fewer.",
        "?1??": "Count only the mines that lie on the clue's cells.",
        "?1?1?": "A layout must agree with all the clues at once.",
        "????/?12?": "",
    }
    for position, advice in _positions(fixed, seed=61):
        clues = list(clues_of(position).values())
        yield Case(every_layout(position.unknown), clues, board=position, advice=advice)


@exercise(
    cases=_candidates,
    tidy=as_sets,
    hints=[
        "`layout & clue.cells` is the set of the layout's mines that the clue can see.",
        "A layout agrees with one clue when `len(layout & clue.cells) == clue.mines`.",
        "Put that test in `all(... for clue in clues)`, and append the layouts that pass to a "
        "new list.",
    ],
)
def keep_fitting(layouts: list[set[Cell]], clues: list[Clue]) -> list[set[Cell]]:
    kept = []
    for layout in layouts:
        if all(len(layout & clue.cells) == clue.mines for clue in clues):
            kept.append(layout)
    return kept


def _fitting() -> Iterator[Case]:
    fixed = {
        "0?": "A cell that is never a mine still needs an entry, with the chance 0.",
        "?1?": "",
        "?1??": "Divide by the number of layouts.",
        "????/?12?": "",
    }
    for position, advice in _positions(fixed, seed=62):
        layouts = [set(layout) for layout in all_layouts(position)]
        yield Case(layouts, position.unknown, board=position, advice=advice)


@exercise(
    cases=_fitting,
    tidy=chance_map,
    hints=[
        "Take one cell at a time. In how many of the layouts is it a mine?",
        "`[layout for layout in layouts if cell in layout]` is the layouts with a mine there.",
        "The cell's chance is `Fraction(len(with_mine), len(layouts))`.",
    ],
)
def mine_shares(layouts: list[Layout], cells: list[Cell]) -> dict[Cell, Fraction]:
    shares = {}
    for cell in cells:
        with_mine = [layout for layout in layouts if cell in layout]
        shares[cell] = Fraction(len(with_mine), len(layouts))
    return shares


def _chances() -> Iterator[Case]:
    fixed = {
        "0?": "An opened cell gets nan. A safe unknown cell gets 0.0.",
        "?/1/?": "The outer list holds the rows.",
        "F1??": "A flag has no chance, so it gets nan.",
        "????/?12?": "Each row must be a list of its own.",
    }
    for position, advice in _positions(fixed, seed=63):
        chances = brute_force(position)
        board = picture(position, chances=chances)
        yield Case(chances, position.rows, position.cols, board=board, advice=advice)


def _shade(value: Any) -> float:
    if not isinstance(value, Real) or isinstance(value, Fraction):
        raise Wrong(f"matplotlib needs floats, and {quote(value)} is not one. Use float() or nan.")
    # Lists find two items equal if they are one object, so this one nan can be compared.
    return nan if isnan(value) else round(float(value), 9)


def _shades(value: Any) -> list[list[float]]:
    rows = items(value, "a list of rows")
    return [[_shade(one) for one in items(row, "made of rows of floats")] for row in rows]


@exercise(
    cases=_chances,
    tidy=_shades,
    hints=[
        "Use one loop over `range(rows)`, and inside it another over `range(cols)`.",
        "`chances.get((row, col), nan)` gives the cell's chance, or `nan` if it has none.",
        "Start a new list for each row, and append `float(chances.get((row, col), nan))` to it.",
    ],
)
def heat_rows(chances: dict[Cell, Fraction], rows: int, cols: int) -> list[list[float]]:
    table = []
    for row in range(rows):
        table.append([float(chances.get((row, col), nan)) for col in range(cols)])
    return table


def _clicks() -> Iterator[Case]:
    fixed = {
        "??": "Keep only the layouts in which the cell is safe, and divide by how many are kept.",
        "F??": "A flag next to the cell is a mine, so it counts towards the number.",
        "?1??": "",
        "????/?12?": "",
    }
    for position, advice in _positions(fixed, seed=64):
        for cell in [cell for cell, chance in brute_force(position).items() if chance < 1][:4]:
            yield Case(position, cell, board=picture(position, ring=[cell]), advice=advice)


def _by_number(value: Any) -> dict[int, Any]:
    if not isinstance(value, dict) or not all(isinstance(key, int) for key in value):
        raise Wrong(f"The answer should be a dictionary with numbers as keys, not {quote(value)}.")
    return {number: exact(value[number]) for number in sorted(value) if value[number] != 0}


@exercise(
    cases=_clicks,
    tidy=_by_number,
    hints=[
        "Start from the layouts that fit the position, and keep those in which `cell` is safe.",
        "In one layout, the cell shows how many of its neighbours are in the layout or are flags.",
        "For each kept layout, work out that number and add `Fraction(1, len(kept))` to its "
        "entry. `odds.get(number, 0)` reads an entry that may not exist yet.",
    ],
)
def number_chances(position: Position, cell: Cell) -> dict[int, Fraction]:
    kept = [layout for layout in all_layouts(position) if cell not in layout]
    odds: dict[int, Fraction] = {}
    for layout in kept:
        number = 0
        for other in neighbours(cell, position.rows, position.cols):
            if other in layout or position[other] == FLAG:
                number += 1
        odds[number] = odds.get(number, 0) + Fraction(1, len(kept))
    return odds
