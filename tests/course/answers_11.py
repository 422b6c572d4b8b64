from math import sqrt
from statistics import fmean, pstdev

from minelab import bots, probabilities
from minelab.grid import UNKNOWN, neighbours
from minelab.solver.brute import all_layouts


def tied(position):
    chances = probabilities(position)
    return [cell for cell in chances if chances[cell] == min(chances.values())]


def guessing(choose):
    def bot(position):
        cells = tied(position)
        return cells if probabilities(position)[cells[0]] == 0 else [choose(position, cells)]

    return bot


def zeros(position, cell):
    near = {cell, *neighbours(cell, position.rows, position.cols)}
    return sum(not near & layout for layout in all_layouts(position))


def simple_interval(wins, games):
    rate = wins / games
    margin = 1.96 * sqrt(rate * (1 - rate) / games)
    return rate - margin, rate + margin


def quadratic_roots(wins, games):
    a, b, c = games + 1.96**2, 2 * wins + 1.96**2, wins**2 / games
    return [(b + sign * sqrt(b * b - 4 * a * c)) / (2 * a) for sign in (-1, 1)]


def from_differences(first, second):
    differences = [one - other for one, other in zip(first, second, strict=True)]
    return fmean(differences), 1.96 * pstdev(differences) / sqrt(len(first))


WRONG = {
    "careful_bot": [
        tied,
        lambda position: tied(position)[:1],
        lambda position: tied(position)[0],
        lambda position: bots.safest(position.without_total()),
    ],
    "win_interval": [
        simple_interval,
        lambda wins, games: quadratic_roots(wins, games)[::-1],
        lambda wins, games: [100 * end for end in quadratic_roots(wins, games)],
    ],
    "paired_gap": [
        lambda first, second: from_differences(second, first),
        lambda first, second: from_differences(sorted(first), sorted(second)),
        lambda first, second: [abs(number) for number in from_differences(first, second)],
    ],
    "zero_seeker": [
        guessing(lambda p, cells: cells[0]),
        guessing(lambda p, cells: min(cells, key=lambda cell: len(p.around(cell, UNKNOWN)))),
        guessing(lambda p, cells: max(p.unknown, key=lambda cell: zeros(p, cell))),
    ],
}
RIGHT = {
    "careful_bot": [bots.safest, guessing(lambda p, cells: cells[-1])],
    "win_interval": [quadratic_roots],
    "paired_gap": [from_differences],
    "zero_seeker": [guessing(lambda p, cells: max(cells[::-1], key=lambda cell: zeros(p, cell)))],
}
