from fractions import Fraction
from math import sqrt
from statistics import fmean

from minelab import Position, probabilities
from minelab.solver.brute import all_layouts, brute_force


def shares(position, kept, out_of):
    return {c: Fraction(sum(c in deal for deal in kept), out_of) for c in position.unknown if kept}


def fitting(position, deals):
    layouts = all_layouts(position)
    return [deal for deal in deals if deal in layouts]


def estimate(position, deals):
    kept = fitting(position, deals)
    return shares(position, kept, len(kept))


def far_apart(solver, position):
    right = brute_force(position)
    return any(abs(solver(position).get(cell, 9) - right[cell]) > 1e-9 for cell in right)


def first_of(*positions):
    return lambda solver: next((p for p in positions if solver(p) != brute_force(p)), positions[0])


def polling(ask, result=fmean):
    return lambda voters, size, polls, rng: [result(ask(voters, size, rng)) for _ in range(polls)]


def fairly(voters, size, rng):
    return sorted(voters, key=lambda _: rng.random())[:size]


def trusts_the_fast_solver(solver, positions):
    return [p for p in positions if solver(p) != probabilities(p)]


WRONG = {
    "poll_results": [
        (polling(lambda voters, size, rng: rng.choices(voters, k=size)), "Ask no voter twice"),
        polling(lambda voters, size, rng: voters[:size]),
        (polling(fairly, sum), "divided by the 4 who were asked"),
        polling(fairly, lambda asked: 1 - fmean(asked)),
        (
            lambda voters, size, polls, rng: [fmean(rng.sample(voters, size))] * polls,
            "Draw a new sample",
        ),
        lambda voters, size, polls, rng: [fmean(rng.sample(voters, size))],
    ],
    "poll_error": [lambda p, n: p * (1 - p) / n, lambda p, n: sqrt(p * (1 - p)) / n],
    "estimate_chances": [
        (
            lambda position, deals: shares(position, fitting(position, deals), len(deals)),
            "not by all the deals",
        ),
        (lambda position, deals: estimate(position, set(deals)), "counts twice"),
        (lambda position, deals: {}, "clues of `position`"),
    ],
    "disagreements": [
        (
            lambda solver, positions: [p for p in positions if far_apart(solver, p)],
            "Close is not equal",
        ),
        (
            lambda solver, positions: [
                p for p in positions if any(brute_force(p)[c] != v for c, v in solver(p).items())
            ],
            "leaves a cell out",
        ),
        (
            lambda solver, positions: [p for p in positions if solver(p) != brute_force(p)][:1],
            "Do not stop at the first",
        ),
        (trusts_the_fast_solver, "Compare with `brute_force`"),
        (
            lambda solver, positions: [p for p in positions if probabilities(p) != brute_force(p)],
            "You found none",
        ),
        (
            lambda solver, positions: [p for p in positions if solver != brute_force(p)],
            "You kept them all",
        ),
    ],
    "expose_bug": [
        first_of(Position.parse("1??/???/???", mines=2)),
        lambda solver: Position.parse("2?"),
        first_of(Position.parse("F/?/?", mines=1)),
    ],
}
RIGHT = {
    "poll_results": [polling(fairly), polling(fairly, lambda one: Fraction(sum(one), len(one)))],
    "poll_error": [lambda p, n: ((p - p * p) / n) ** 0.5],
    "estimate_chances": [estimate],
    "disagreements": [
        lambda solver, positions: [p for p in positions[::-1] if brute_force(p) != solver(p)]
    ],
    "expose_bug": [first_of(Position.parse("F/?/?", mines=1), Position.parse("??"))],
}
