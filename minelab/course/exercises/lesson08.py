"""Lesson 08: does the total matter?"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import Any

from minelab.course.boards import random_positions
from minelab.course.checker.answers import Wrong, chance_map, exact
from minelab.course.checker.registry import Case, exercise
from minelab.course.exercises.lesson06 import as_sets
from minelab.errors import quote
from minelab.grid import Cell, Layout
from minelab.position import Position
from minelab.solver.brute import all_layouts
from minelab.solver.clues import agrees, clues_of, frontier_of
from minelab.solver.sweep import Tally


def as_tally(value: Any) -> Tally:
    """A tally in order, without the entries that count nothing."""
    if not isinstance(value, Mapping):
        raise Wrong(f"A tally is a dictionary such as {{1: 4, 2: 3}}, not {quote(value)}.")
    if not all(isinstance(number, int) for pair in value.items() for number in pair):
        raise Wrong("A tally's keys and values are whole numbers: mines, then layouts.")
    return {mines: ways for mines, ways in sorted(value.items()) if ways}


def _positions() -> Iterator[Position]:
    for text, total in [("?1?1???", 2), ("?1?1???", 1), ("?1?1???", 4), ("??/1?/??/??", 2)]:
        yield Position.parse(text, mines=total)
    yield from random_positions(25, seed=80, unknown=7, total=True)


def _frontier(position: Position) -> tuple[list[Cell], list[Layout], int, int]:
    """The frontier, its layouts, the number of free cells and the total."""
    clues = clues_of(position).values()
    cells = sorted(frontier_of(clues))
    every = (frozenset(one) for n in range(len(cells) + 1) for one in combinations(cells, n))
    layouts = [layout for layout in every if agrees(layout, clues)]
    return cells, layouts, len(position.unknown) - len(cells), position.mines or 0


def _total_cases() -> Iterator[Case]:
    exactly = "Keep a layout if it has exactly the total: no more and no fewer."
    for position in _positions():
        layouts = all_layouts(position.without_total())
        yield Case(layouts, position.mines, board=position, advice=exactly)
    row = Position.parse("?1?1???", mines=5)
    yield Case(all_layouts(row.without_total()), 5, board=row, advice="No layout fits: return [].")


@exercise(
    cases=_total_cases,
    tidy=as_sets,
    hints=[
        "A layout is a set of cells, so `len(layout)` is its number of mines.",
        "Start a new list, and append the layouts that pass. Leave the given list as it is.",
        "`[layout for layout in layouts if ...]`, with a test that uses `==`.",
    ],
)
def keep_total(layouts: list[Layout], total: int) -> list[Layout]:
    return [layout for layout in layouts if len(layout) == total]


def _tally_cases() -> Iterator[Case]:
    advice = "A layout with no mines is still a layout. It is counted under the key 0."
    yield Case([frozenset()], board=Position.parse("0?"), advice=advice)
    for position in _positions():
        yield Case(_frontier(position)[1], board=position.without_total())


@exercise(
    cases=_tally_cases,
    tidy=as_tally,
    hints=[
        "Start with an empty dictionary, and look at each layout once.",
        "The key is `len(layout)`. The first time that a key turns up, it has no count yet.",
        "`tally[mines] = tally.get(mines, 0) + 1` reads a missing count as 0.",
    ],
)
def tally_by_mines(layouts: list[Layout]) -> dict[int, int]:
    tally: dict[int, int] = {}
    for layout in layouts:
        tally[len(layout)] = tally.get(len(layout), 0) + 1
    return tally


def _weight_cases() -> Iterator[Case]:
    zero = "A layout that has more mines than the total has weight 0. Test for that first."
    usual = "A layout counts once for each way to put the leftover mines on the free cells."
    for position in _positions():
        cells, layouts, free, total = _frontier(position)
        too_many = any(len(layout) > total for layout in layouts)
        yield Case(cells, layouts, free, total, board=position, advice=zero if too_many else usual)


@exercise(
    cases=_weight_cases,
    tidy=chance_map,
    hints=[
        "This is lesson 06's count, but a layout adds its weight where it used to add 1.",
        "The weight is `comb(free, total - len(layout))`, or 0 if `len(layout) > total`.",
        "Keep one sum of all the weights, and one sum for each cell of the weights of the "
        "layouts that hold it. A cell's chance is `Fraction(its_sum, sum_of_all)`.",
    ],
)
def weighted_chances(
    cells: list[Cell], layouts: list[Layout], free: int, total: int
) -> dict[Cell, Fraction]:
    everything = 0
    with_mine = dict.fromkeys(cells, 0)
    for layout in layouts:
        if len(layout) <= total:
            ways = comb(free, total - len(layout))
            everything += ways
            for cell in layout:
                with_mine[cell] += ways
    return {cell: Fraction(with_mine[cell], everything) for cell in cells}


def _free_cases() -> Iterator[Case]:
    square = Position.parse("????/?13?/????/????", mines=6)
    advice = (
        "Weigh each entry of the tally by the ways to place its leftover mines, which all the "
        "free cells share. Never give comb a negative number."
    )
    for position in [square, *_positions()]:
        _, layouts, free, total = _frontier(position)
        if free:
            yield Case(tally_by_mines(layouts), free, total, board=position, advice=advice)


@exercise(
    cases=_free_cases,
    tidy=exact,
    hints=[
        "If the frontier holds `mines` mines, the free cells share `total - mines` evenly. "
        "What is one free cell's chance in that case?",
        "The cases are not equally likely. Each stands for "
        "`tally[mines] * comb(free, total - mines)` whole layouts, or none if `mines > total`.",
        "Add up each case's whole layouts times `Fraction(total - mines, free)`. "
        "Divide by the number of whole layouts in all the cases.",
    ],
)
def free_cell_chance(tally: dict[int, int], free: int, total: int) -> Fraction:
    everything = 0
    with_mine = Fraction(0)
    for mines, count in tally.items():
        if mines <= total:
            ways = count * comb(free, total - mines)
            everything += ways
            with_mine += ways * Fraction(total - mines, free)
    return with_mine / everything
