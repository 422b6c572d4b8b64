from collections import Counter
from fractions import Fraction
from itertools import takewhile
from math import comb


def weight(free, spare):
    return comb(free, spare) if spare >= 0 else 0


def chances_with(weigh, divide=Fraction):
    def chances(cells, layouts, free, total):
        weights = {layout: weigh(free, total - len(layout)) for layout in layouts}
        return {
            cell: divide(sum(w for one, w in weights.items() if cell in one), sum(weights.values()))
            for cell in cells
        }

    return chances


def one_cell_set_aside(tally, free, total):
    mined = sum(n * weight(free - 1, total - mines - 1) for mines, n in tally.items())
    return Fraction(mined, sum(n * weight(free, total - mines) for mines, n in tally.items()))


def shares(weights):
    return {case: weight / sum(weights.values()) for case, weight in weights.items()}


def products(priors, likelihoods):
    return {case: prior * likelihoods[case] for case, prior in priors.items()}


def by_place(priors, likelihoods):
    return shares(products(priors, dict(zip(priors, likelihoods.values(), strict=True))))


def averaged(weigh):
    def chance(tally, free, total):
        weights = {total - mines: n * weigh(free, total - mines) for mines, n in tally.items()}
        return Fraction(sum(k * w for k, w in weights.items()), free * sum(weights.values()))

    return chance


def layouts_until_too_big(cells, layouts, free, total):
    early = takewhile(lambda one: len(one) <= total, layouts)
    return chances_with(weight)(cells, early, free, total)


def tally_until_too_big(tally, free, total):
    early = takewhile(lambda mines: mines <= total, tally)
    return one_cell_set_aside({mines: tally[mines] for mines in early}, free, total)


WRONG = {
    "bayes_rule": [
        (products, "Those are the weights"),
        (lambda priors, likelihoods: shares(likelihoods), "left out the priors"),
        (by_place, "different orders"),
    ],
    "keep_total": [
        lambda layouts, total: [one for one in layouts if len(one) <= total],
        lambda layouts, total: [one for one in layouts if len(one) == total][:1],
        (lambda layouts, total: filter(lambda one: len(one) == total, layouts), "filter object"),
    ],
    "tally_by_mines": [
        (lambda layouts: {len(one): 1 for one in layouts}, "Each of your counts is 1"),
        (lambda layouts: Counter(len(one) for one in layouts if one), "no mines is still a layout"),
    ],
    "weighted_chances": [
        (chances_with(lambda free, spare: int(0 <= spare <= free)), "count each layout once"),
        (chances_with(comb), "negative number"),
        (layouts_until_too_big, "do not leave the loop"),
        chances_with(weight, lambda a, b: a / b),
    ],
    "free_cell_chance": [
        lambda tally, free, total: Fraction(total - min(tally), free),
        lambda tally, free, total: one_cell_set_aside(dict.fromkeys(tally, 1), free, total),
        averaged(comb),
        (tally_until_too_big, "do not leave the loop"),
        averaged(lambda free, spare: int(0 <= spare <= free)),
        (lambda tally, free, total: free * one_cell_set_aside(tally, free, total), "They share it"),
        # These four go wrong only on what the reader's whole solver hands to the function.
        averaged(lambda free, spare: weight(free, spare) if spare <= free else 1),
        averaged(lambda free, spare: int(float(weight(free, spare)))),
        lambda *args: one_cell_set_aside(*args).limit_denominator(1000),
        lambda tally, free, total: one_cell_set_aside(tally, free, total) * total / total,
    ],
}
RIGHT = {
    "bayes_rule": [lambda *args: shares(products(*args))],
    "keep_total": [lambda layouts, total: {one for one in layouts if len(one) == total}],
    "tally_by_mines": [lambda layouts: Counter(map(len, layouts))],
    "weighted_chances": [
        chances_with(weight),
        lambda cells, layouts, *rest: layouts_until_too_big(cells, sorted(layouts, key=len), *rest),
    ],
    "free_cell_chance": [
        one_cell_set_aside,
        averaged(weight),
        lambda tally, *rest: tally_until_too_big(dict(sorted(tally.items())), *rest),
    ],
}
