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


def lowest(chances, rough=lambda chance: chance):
    least = min(map(rough, chances.values()))
    cells = [cell for cell in chances if rough(chances[cell]) == least]
    return cells if least == 0 else cells[-1:]


def trimmed(scores, cut):
    kept = scores[cut : len(scores) - cut]
    return [kept[0], kept[-1]]


def sole(first, second):
    pairs = list(zip(first, second, strict=True))
    return [pairs.count((True, False)), pairs.count((False, True))]


WRONG = {
    "cells_to_open": [
        lambda chances: lowest(chances)[:1],
        lambda chances: lowest(chances)[0],
        (lambda chances: list(lowest(chances)[0]), "even for one cell: [(0, "),
        lambda chances: lowest(chances, lambda chance: round(chance, 3)),
        lambda chances: [cell for cell in chances if chances[cell] == 0],
        lambda chances: [cell for cell in chances if chances[cell] == min(chances.values())],
        lambda chances: [list(cell) for cell in lowest(chances)],
        lambda chances: iter(lowest(chances)),
    ],
    "usual_range": [
        (lambda scores: trimmed(scores, len(scores) // 40), "in order first"),
        lambda scores: (min(scores), max(scores)),
        (
            lambda scores: (
                sorted(scores)[len(scores) // 40],
                sorted(scores)[-(len(scores) // 40)],
            ),
            "-1 - cut",
        ),
        lambda scores: trimmed(sorted(scores), len(scores) // 20),
        lambda scores: trimmed(sorted(set(scores)), len(set(scores)) // 40),
    ],
    "sole_wins": [
        (lambda first, second: (sum(first), sum(second)), "counts for neither"),
        lambda first, second: sole(second, first),
        lambda first, second: sole(sorted(first), sorted(second)),
        (lambda first, second: (sole(first, second)[0], sum(second)), "counts for neither"),
        (lambda first, second: (0, 0), "second[i]"),
    ],
    "careful_bot": [
        tied,
        lambda position: tied(position)[:1],
        lambda position: tied(position)[0],
        (lambda position: bots.safest(position.without_total()), "the total proves"),
    ],
    "win_interval": [
        simple_interval,
        lambda wins, games: quadratic_roots(wins, games)[::-1],
        (
            lambda wins, games: [100 * end for end in quadratic_roots(wins, games)],
            "not percentages",
        ),
    ],
    "paired_gap": [
        (lambda first, second: from_differences(second, first), "negative just when"),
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
    "cells_to_open": [lowest, lambda chances: set(lowest(chances))],
    "usual_range": [
        lambda scores: trimmed(sorted(scores), len(scores) // 40),
        lambda scores: scores.sort() or trimmed(scores, len(scores) // 40),
    ],
    "sole_wins": [sole],
    "careful_bot": [bots.safest, guessing(lambda p, cells: cells[-1])],
    "win_interval": [quadratic_roots],
    "paired_gap": [from_differences],
    "zero_seeker": [guessing(lambda p, cells: max(cells[::-1], key=lambda cell: zeros(p, cell)))],
}
