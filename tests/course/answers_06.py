"""Wrong and right answers to the exercises of lesson 06."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from math import nan

from minelab.grid import neighbours
from minelab.solver.brute import all_layouts


def subsets(cells, sizes, choose=combinations):
    return [mines for size in sizes for mines in choose(cells, size)]


def filtered(test, join=all):
    return lambda layouts, clues: [one for one in layouts if join(test(one, c) for c in clues)]


def exactly(layout, clue):
    return sum(cell in layout for cell in clue.cells) == clue.mines


def tally(layouts):
    return Counter(cell for layout in layouts for cell in layout)


def filled(chances, table):
    for (row, col), chance in chances.items():
        table[row][col] = float(chance)
    return table


def numbers(position, cell, *, flags=True, survive=True, rescale=True):
    layouts = all_layouts(position)
    kept = [layout for layout in layouts if cell not in layout or not survive]
    near = set(neighbours(cell, position.rows, position.cols))
    counts = Counter(len(near & layout.union(position.flags * flags)) for layout in kept)
    return {n: Fraction(counts[n], len(kept if rescale else layouts)) for n in range(9)}


def shows(goat=True, out_of=None):
    def chance(host, opened, door):
        cars = [
            car for car in (1, 2, 3) for coin in ("heads", "tails") if host(car, coin) == opened
        ]
        kept = [car for car in cars if car != opened or not goat]
        return Fraction(kept.count(door), out_of or len(kept))

    return chance


WRONG = {
    "double_layouts": [
        (lambda layouts, cell: [one | {cell} for one in layouts] * 2, "just as it is"),
        (lambda layouts, cell: layouts + [{cell}] * len(layouts), "keeps its old mines"),
    ],
    "car_chance": [
        (shows(goat=False), "He showed a goat"),
        (shows(out_of=6), "not by all six"),
        lambda host, opened, door: Fraction(1, 2),
        lambda host, opened, door: 0 if door == opened else Fraction(1 if door == 1 else 2, 3),
        lambda host, opened, door: host(0, "heads"),
    ],
    "every_layout": [
        (lambda cells: subsets(cells, range(1, len(cells) + 1)), "set(), is missing"),
        lambda cells: subsets(cells, range(len(cells))),
        lambda cells: subsets(cells, range(len(cells) + 1), permutations),
    ],
    "keep_fitting": [
        (filtered(exactly, any), "after the loop over the clues"),
        filtered(lambda layout, clue: len(layout & clue.cells) >= clue.mines),
        filtered(lambda layout, clue: len(layout) == clue.mines),
    ],
    "mine_shares": [
        lambda layouts, cells: {c: tally(layouts)[c] / len(layouts) for c in cells},
        (
            lambda layouts, cells: {c: Fraction(tally(layouts)[c] / len(layouts)) for c in cells},
            "Fraction(a / b)",
        ),
        (
            lambda layouts, cells: {
                c: Fraction(n, len(layouts)) for c, n in tally(layouts).items()
            },
            "never a mine",
        ),
    ],
    "heat_rows": [
        lambda chances, rows, cols: filled(chances, [[nan] * cols] * rows),
        lambda chances, rows, cols: filled(chances, [[0.0] * cols for _ in range(rows)]),
        lambda chances, rows, cols: [
            [chances.get((r, c), nan) for c in range(cols)] for r in range(rows)
        ],
    ],
    "number_chances": [
        lambda *args: numbers(*args, flags=False),
        lambda *args: numbers(*args, survive=False),
        lambda *args: numbers(*args, rescale=False),
    ],
}
RIGHT = {
    "double_layouts": [lambda layouts, cell: layouts + [{*one, cell} for one in layouts]],
    "car_chance": [shows()],
    "every_layout": [lambda cells: subsets(cells, range(len(cells) + 1))],
    "keep_fitting": [filtered(exactly)],
    "mine_shares": [
        lambda layouts, cells: {c: Fraction(tally(layouts)[c], len(layouts)) for c in cells}
    ],
    "heat_rows": [
        lambda chances, rows, cols: filled(chances, [[float("nan")] * cols for _ in range(rows)])
    ],
    "number_chances": [numbers],
}
