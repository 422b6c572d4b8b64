from fractions import Fraction

from minelab import Position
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


WRONG = {
    "estimate_chances": [
        lambda position, deals: shares(position, fitting(position, deals), len(deals)),
        lambda position, deals: estimate(position, set(deals)),
    ],
    "disagreements": [
        lambda solver, positions: [p for p in positions if far_apart(solver, p)],
        lambda solver, positions: [
            p for p in positions if any(brute_force(p)[c] != v for c, v in solver(p).items())
        ],
        lambda solver, positions: [p for p in positions if solver(p) != brute_force(p)][:1],
    ],
    "expose_bug": [
        first_of(Position.parse("1??/???/???", mines=2)),
        lambda solver: Position.parse("2?"),
        first_of(Position.parse("F/?/?", mines=1)),
    ],
}
RIGHT = {
    "estimate_chances": [estimate],
    "disagreements": [
        lambda solver, positions: [p for p in positions[::-1] if brute_force(p) != solver(p)]
    ],
    "expose_bug": [first_of(Position.parse("F/?/?", mines=1), Position.parse("??"))],
}
