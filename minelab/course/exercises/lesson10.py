"""Lesson 10: can we trust it?"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from random import Random
from typing import Any

from minelab.course.boards import random_positions
from minelab.course.checker.answers import Wrong, cell_map, items
from minelab.course.checker.registry import Case, exercise
from minelab.errors import ImpossiblePosition, quote
from minelab.grid import FLAG, UNKNOWN, Cell, Layout, all_cells, neighbours
from minelab.position import Position
from minelab.solver import probabilities
from minelab.solver.brute import brute_force
from minelab.solver.clues import agrees, clues_of, frontier_of

Solver = Callable[[Position], Mapping[Cell, Fraction]]


@dataclass(frozen=True, repr=False)
class Suspect:
    """A solver with a planted bug, under a name that does not give the bug away."""

    name: str
    solver: Solver

    def __call__(self, position: Position) -> dict[Cell, Fraction]:
        try:
            return dict(self.solver(position))
        except ImpossiblePosition:  # the bug has made nonsense of the position
            return {}

    def __repr__(self) -> str:
        return f"<suspect {self.name}>"


def _ignores_total(position: Position) -> Mapping[Cell, Fraction]:
    return probabilities(position.without_total())


def _forgets_flags_in_total(position: Position) -> Mapping[Cell, Fraction]:
    if position.mines is None:
        return probabilities(position)
    total = min(position.mines + len(position.flags), position.rows * position.cols)
    return probabilities(Position(position.grid, total))


def _loses_low_rows(position: Position) -> Mapping[Cell, Fraction]:
    return {cell: p for cell, p in probabilities(position).items() if cell[0] < position.cols}


def _no_total_means_one_in_five(position: Position) -> Mapping[Cell, Fraction]:
    chances = dict(probabilities(position))
    if position.mines is None:
        seen = frontier_of(clues_of(position).values())
        chances.update(dict.fromkeys(chances.keys() - seen, Fraction(1, 5)))
    return chances


def _is_a_hair_out(position: Position) -> Mapping[Cell, Fraction]:
    return {cell: Fraction(float(p)) for cell, p in probabilities(position).items()}


SUSPECTS = [
    Suspect("A", _ignores_total),
    Suspect("B", _forgets_flags_in_total),
    Suspect("C", _loses_low_rows),
    Suspect("D", _no_total_means_one_in_five),
]


def _sample_cases() -> Iterator[Case]:
    row = Position.parse("?1?", mines=1)
    left, right = frozenset({(0, 0)}), frozenset({(0, 2)})
    yield Case(row, [left, right, left], advice="A deal that turns up twice counts twice.")
    yield Case(row, [left], advice="A cell that never held a mine still needs its entry, 0.")
    longer, far = Position.parse("?1??", mines=1), frozenset({(0, 3)})
    yield Case(longer, [left, far], advice="Divide by the deals kept, not by all the deals.")
    yield Case(longer, [far], advice="No deal agrees with the clue, so return {}.")
    rng = Random(100)
    advice = "Use this position's own clues, and divide by the number of deals kept."
    for position in random_positions(20, seed=100, unknown=7, total=True):
        deals = [frozenset(rng.sample(position.unknown, position.mines or 0)) for _ in range(12)]
        yield Case(position, deals, advice=advice)


def _as_estimates(value: Any) -> dict[Cell, float]:
    shares = cell_map(value)
    if not all(isinstance(share, Real) for share in shares.values()):
        raise Wrong("Each cell's estimate should be a number from 0 to 1.")
    return {cell: round(float(share), 9) for cell, share in shares.items()}


@exercise(
    cases=_sample_cases,
    tidy=_as_estimates,
    hints=[
        "First make a list of the deals that agree with the clues. Forget the others.",
        "`agrees(deal, clues_of(position).values())` tests one deal. If none passes, return `{}`.",
        "For each cell of `position.unknown`: `sum(cell in deal for deal in kept) / len(kept)`.",
    ],
)
def estimate_chances(position: Position, deals: list[Layout]) -> dict[Cell, float]:
    clues = clues_of(position).values()
    kept = [deal for deal in deals if agrees(deal, clues)]
    if not kept:
        return {}
    return {cell: sum(cell in deal for deal in kept) / len(kept) for cell in position.unknown}


def _comparison_cases() -> Iterator[Case]:
    third, tall = Position.parse("1?/??"), Position.parse("?/1/?")
    yield Case(Suspect("E", _is_a_hair_out), [third], board=third, advice="Close is not equal.")
    yield Case(SUSPECTS[2], [tall], board=tall, advice="This solver leaves a cell out.")
    for seed, suspect in enumerate(SUSPECTS):
        positions = list(random_positions(6, seed=seed, unknown=6, total=seed < 3, flags=True))
        yield Case(suspect, positions, board=max(positions, key=lambda one: one.rows * one.cols))


def _as_position(value: Any) -> Position:
    if not isinstance(value, Position):
        raise Wrong(f"Expected a Position, not {quote(value)}.")
    return value


def _as_positions(value: Any) -> list[Position]:
    return sorted(map(_as_position, items(value, "a list of positions")), key=repr)


@exercise(
    cases=_comparison_cases,
    tidy=_as_positions,
    hints=[
        "`solver` is a function, so you can call it: `solver(position)`.",
        "Two dictionaries are equal when they have the same keys and the same values.",
        "Keep each position for which `solver(position) != brute_force(position)`.",
    ],
)
def disagreements(solver: Solver, positions: list[Position]) -> list[Position]:
    return [position for position in positions if solver(position) != brute_force(position)]


def _suspect_cases() -> Iterator[Case]:
    for suspect in SUSPECTS:
        yield Case(suspect, advice="What do all of your test positions have in common?")


def _search(function: Callable[..., Any], suspect: Suspect) -> Any:
    if (position := function(suspect)) is None:
        raise Wrong(
            f"Your function returned None: it found no position that fools suspect {suspect.name}, "
            "or a return is missing."
        )
    return position


def _judge_witness(position: Position, case: Case) -> None:
    if len(position.unknown) > 12:
        raise Wrong("Your position has more than 12 unknown cells. Find a smaller one.")
    try:
        right = brute_force(position)
    except ImpossiblePosition:
        raise Wrong("No layout fits your position, so it has no right answer.") from None
    if case.args[0](position) == right:
        raise Wrong(f"Suspect {case.args[0].name} gets your position right.")


@exercise(
    cases=_suspect_cases,
    observe=_search,
    tidy=_as_position,
    judge=_judge_witness,
    secret=True,
    hints=[
        "Read `square_position` again. Which kinds of position can it never make?",
        "Its boards are all square, they all have a total, and none has a flag. Vary all three.",
        "Draw rows and columns separately, up to 4 and 3. Show some mines as flags (-2), and "
        "pass `None` as the total half the time. Return the first position that disagrees.",
    ],
)
def expose_bug(solver: Solver) -> Position | None:
    rng = Random(0)
    for _ in range(1000):
        rows, cols = rng.randint(1, 4), rng.randint(1, 3)
        layout = {cell for cell in all_cells(rows, cols) if rng.random() < 0.3}
        grid = [[UNKNOWN] * cols for _ in range(rows)]
        for row, col in all_cells(rows, cols):
            if rng.random() < 0.4:
                around = layout.intersection(neighbours((row, col), rows, cols))
                grid[row][col] = FLAG if (row, col) in layout else len(around)
        position = Position(grid, rng.choice([len(layout), None]))
        if solver(position) != brute_force(position):
            return position
    return None
