"""Lesson 10: can we trust it?"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import isclose, sqrt
from numbers import Real
from random import Random
from statistics import fmean, pstdev
from typing import Any
from unittest.mock import patch

from minelab.course.boards import random_positions
from minelab.course.checker.answers import Wrong, cell_map, entries, expect, items
from minelab.course.checker.registry import Case, exercise
from minelab.errors import ImpossiblePosition
from minelab.game import Game
from minelab.grid import Cell, Layout
from minelab.position import Position, check_position
from minelab.solver import exact, probabilities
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
            return dict(self.solver(check_position(position)))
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


def forecasts(games: int) -> dict[str, list[tuple[float, bool]]]:
    """Two forecasters' chances for one frontier cell of each stuck game, and if it was a mine."""
    rng = Random(2)
    records: dict[str, list[tuple[float, bool]]] = {"The solver": [], "A rule of thumb": []}
    for seed in range(games):
        game, safe = Game(6, 6, 9, seed=seed, start="opening"), [(2, 2)]
        while safe:
            for cell in safe:
                game.reveal(cell)
            chances = probabilities(game.position)
            safe = [cell for cell in chances if chances[cell] == 0]
        clues = clues_of(game.position).values()
        if doubtful := [cell for cell in sorted(frontier_of(clues)) if chances[cell] < 1]:
            cell = rng.choice(doubtful)
            rough = max(clue.mines / len(clue.cells) for clue in clues if cell in clue.cells)
            both = float(chances[cell]), rough
            for record, chance in zip(records.values(), both, strict=True):
                record.append((chance, cell in game.mine_cells))
    return records


class _Seeded(Random):
    def __repr__(self) -> str:
        return "Random(1)"


def _polls() -> Iterator[Case]:
    for yes, no, size, polls in (2, 3, 2, 6), (3, 1, 4, 12), (6, 4, 5, 400), (60, 140, 40, 400):
        yield Case([True] * yes + [False] * no, size, polls, _Seeded(1))


def _judge_polls(shares: list[float], case: Case) -> None:
    """Any fair way to draw passes: the last two limits are six standard errors or more."""
    voters, size, polls, _ = case.args
    if len(shares) != polls:
        raise Wrong(f"There are {polls} polls, so return {polls} results, not {len(shares)}.")
    if not all(0 <= one <= 1 and isclose(one * size, round(one * size)) for one in shares):
        raise Wrong(f"A result is the number who say yes, divided by the {size} who were asked.")
    truth, spare = fmean(voters), len(voters) - size
    error = sqrt(truth * (1 - truth) / size * spare / (len(voters) - 1))
    if not spare and len(set(shares)) > 1:
        raise Wrong("A poll that asks everyone is always exact. Ask no voter twice in one poll.")
    if spare and polls < 100:
        return
    if spare and len(set(shares)) == 1:
        raise Wrong("Every poll gave the same result. Draw a new sample for each, at random.")
    if abs(fmean(shares) - truth) > 6 * error / sqrt(polls) + 1e-9:
        raise Wrong(f"Your polls average {fmean(shares):.2f}, but {truth:.2f} of voters say yes.")
    if abs(pstdev(shares) - error) > error / 4 + 1e-9:
        raise Wrong(f"Your results do not vary as those of {size} different, random voters do.")


@exercise(
    cases=_polls,
    tidy=lambda value: [*map(float, items(value, "a list with one number for each poll", Real))],
    judge=_judge_polls,
    hints=[
        "Start with an empty list, and add one result each time round `for _ in range(polls)`.",
        "Inside the loop, `asked = rng.sample(voters, size)` draws the people for one poll.",
        "That poll's result is `sum(asked) / size`.",
    ],
)
def poll_results(voters: list[bool], size: int, polls: int, rng: Random) -> list[float]:
    results = []
    for _ in range(polls):
        asked = rng.sample(voters, size)
        results.append(sum(asked) / size)
    return results


def _sample_cases() -> Iterator[Case]:
    row, longer = Position.parse("?1?", mines=1), Position.parse("?1??", mines=1)
    left, right, far = (frozenset({(0, col)}) for col in (0, 2, 3))
    yield Case(row, [left, right, left])
    yield Case(row, [left])
    yield Case(longer, [left, far])
    yield Case(longer, [far])
    rng = Random(100)
    for position in random_positions(20, seed=100, unknown=7, total=True):
        deals = [frozenset(rng.sample(position.unknown, position.mines or 0)) for _ in range(12)]
        yield Case(position, deals)


def _wrong_estimate(yours: dict[Cell, float], case: Case, _: object) -> str | None:
    position, deals = case.args
    right = estimate_chances(position, deals)
    if not right:
        return "No deal agrees with the clues, so return {}."
    kept = [deal for deal in deals if agrees(deal, clues_of(position).values())]

    def shares(some: list[Layout], out_of: int) -> dict[Cell, float]:
        return _rounded_estimates(
            {cell: sum(cell in deal for deal in some) / out_of for cell in right}
        )

    slips = {
        "A cell that never held a mine still needs its entry, 0.": {
            cell: share for cell, share in shares(kept, len(kept)).items() if share
        },
        "Some of these deals agree. Use the clues of `position`, not the lesson's `clues`.": {},
        "Divide by the deals kept, not by all the deals.": shares(kept, len(deals)),
        "Throw away the deals that disagree with the clues.": shares(deals, len(deals)),
        "A deal that turns up twice counts twice.": shares([*set(kept)], len(set(kept))),
        "Divide each count by the number of deals kept.": shares(kept, 1),
    }
    return next((tip for tip, answer in slips.items() if answer == yours), None)


def _rounded_estimates(value: Any) -> dict[Cell, float]:
    shares = entries(cell_map(value), "a dictionary from cells to numbers from 0 to 1", values=Real)
    return {cell: round(float(share), 9) for cell, share in shares.items()}


@exercise(
    cases=_sample_cases,
    tidy=_rounded_estimates,
    diagnose=_wrong_estimate,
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


_SPOILT = Suspect("F", probabilities)  # In its case, the bug is planted in the package itself.


def _comparison_cases() -> Iterator[Case]:
    easy, third, tall = map(Position.parse, ["1?", "1?/??", "?/1/?"])
    free = Position.parse("?1??", mines=1)
    yield Case(SUSPECTS[0], [easy, free, Position.parse("???", mines=1)], board=easy)
    yield Case(Suspect("E", _is_a_hair_out), [easy, third], board=third)
    yield Case(SUSPECTS[2], [easy, tall], board=tall)
    for seed, suspect in enumerate(SUSPECTS):
        positions = list(random_positions(6, seed=seed, unknown=6, total=seed < 3, flags=True))
        yield Case(suspect, positions, board=max(positions, key=lambda one: one.rows * one.cols))
    largest = Position.parse("0000/0000/????/????", mines=1)  # so that this case comes last
    yield Case(_SPOILT, [easy, largest], board=largest)


def _compare(function: Callable[..., Any], suspect: Suspect, positions: list[Position]) -> Any:
    """A test that trusts `probabilities` can be told from a right one only while that is wrong."""
    if suspect.name != _SPOILT.name:
        return function(suspect, positions)
    sound = exact.solve_or_refuse
    with patch.object(exact, "solve_or_refuse", lambda one, work: sound(one.without_total(), work)):
        return function(suspect, positions)


def _wrong_comparison(yours: list[Position], case: Case, _: object) -> str | None:
    suspect, positions = case.args
    if suspect.name == _SPOILT.name:
        return (
            "For this case we planted the bug in `probabilities` itself, so a test that trusts it "
            "sees nothing wrong. Compare with `brute_force`."
        )
    right = disagreements(suspect, positions)
    if set(yours) == set(right):
        return "List each position once, however many of its cells are wrong."
    if yours and set(yours) == set(positions) - set(right):
        return "Those are the positions on which the two agree."
    if not yours and suspect.name == "A":
        return "You found none. Call the `solver` that you are given, and not `probabilities`."
    if set(yours) == set(positions):
        return "You kept them all. Compare the two answers: `solver(position)` and the oracle's."
    if yours == right[:1]:
        return "Do not stop at the first one that you find."
    missed = {"C": "This solver leaves a cell out.", "E": "Close is not equal."}
    return missed.get(suspect.name) if set(yours) < set(right) else None


@exercise(
    cases=_comparison_cases,
    observe=_compare,
    tidy=lambda value: sorted(items(value, "a list of positions", Position), key=repr),
    diagnose=_wrong_comparison,
    hints=[
        "`solver` is a function, so you can call it: `solver(position)`.",
        "Two dictionaries are equal when they have the same keys and the same values.",
        "Keep each position for which `solver(position) != brute_force(position)`.",
    ],
)
def disagreements(solver: Solver, positions: list[Position]) -> list[Position]:
    return [position for position in positions if solver(position) != brute_force(position)]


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
        raise Wrong(
            f"Suspect {case.args[0].name} gets your position right. "
            "What do all of your test positions have in common?"
        )


@exercise(
    cases=lambda: map(Case, SUSPECTS),
    observe=_search,
    tidy=lambda value: expect(value, Position, "a Position"),
    judge=_judge_witness,
    secret=True,
    hints=[
        "Read `square_position` again. Which kinds of position can it never make?",
        "Its boards are all square, they all have a total, and none has a flag. Vary all three.",
        "Make a list with a tall position, a flagged one and one with no total. In each, leave a "
        "cell that no clue sees. Return the first on which the solver and `brute_force` differ.",
    ],
)
def expose_bug(solver: Solver) -> Position | None:
    awkward = [
        Position.parse("?1??", mines=1),  # The total matters.
        Position.parse("F1?/???/???", mines=2),  # It has a flag.
        Position.parse("?/1/?", mines=1),  # It is not square.
        Position.parse("?1??"),  # It has no total.
    ]
    for position in awkward:
        if solver(position) != brute_force(position):
            return position
    return None


def _judge_error(yours: float, case: Case) -> None:
    right = poll_error(*case.args)
    if not isclose(yours, right, abs_tol=1e-4):
        forgot = isclose(yours, right**2)
        raise Wrong("Take the square root." if forgot else "The formula gives a different number.")


@exercise(
    cases=lambda: (Case(p, n) for p, n in [(0.5, 100), (0.2, 25), (0.9, 1), (0, 9), (0.52, 1600)]),
    tidy=lambda value: float(expect(value, Real, "a number")),
    judge=_judge_error,
    hints=[
        "Python needs a `*` for each multiplication, and `1 - p` needs its brackets.",
        "All of `p * (1 - p) / n` goes inside `sqrt(...)`.",
    ],
)
def poll_error(p: float, n: int) -> float:
    return sqrt(p * (1 - p) / n)
