"""Lesson 11: which bot wins?"""

from collections.abc import Iterator
from math import sqrt
from numbers import Real
from random import Random
from typing import Any

from minelab.course.boards import random_positions
from minelab.course.checker.answers import Wrong, cell_set, items
from minelab.course.checker.registry import Case, exercise
from minelab.course.pictures import picture
from minelab.errors import ImpossiblePosition, quote
from minelab.grid import Cell
from minelab.position import Position
from minelab.solver import probabilities

Pair = tuple[float, float]

_ALL_SAFE = "When cells are proved safe, return all of them and no others."
_TURNS = {
    ("1?/??", 1): "With nothing proved safe, return just one cell, even if several tie.",
    ("?0?1?", 1): _ALL_SAFE,
    ("?1?1???", 1): "Keep the position's total: it can prove cells safe.",
    ("?1?1???", 2): "",
    ("????/?12?", 3): "",
}
_ZEROS = {
    ("1?/??", 1): "No cell here can show a 0. Count 0 layouts for each, and still return one.",
    ("?1???", 2): "The cell most likely to show a 0 must still be one of the safest.",
    ("1??/???", 2): "A cell that cannot show a 0 has no such layouts. That is not an error.",
    ("1???/????/????", 2): "Of the safest cells, take the one with the most layouts for a 0.",
    ("001??/123??/?????", 4): "Count the layouts: fewer neighbours need not mean a likelier 0.",
}


def _turns(fixed: dict[tuple[str, int], str], seed: int) -> Iterator[Case]:
    """Positions of games that are not over, drawn with their chances."""
    turns = [(Position.parse(text, mines=total), advice) for (text, total), advice in fixed.items()]
    turns += [(one, "") for one in random_positions(40, seed=seed, unknown=13, total=True)]
    for position, advice in turns:
        chances = probabilities(position)
        if any(chance < 1 for chance in chances.values()) and position.rows * position.cols > 3:
            yield Case(position, board=picture(position, chances=chances), advice=advice)


def _as_move(value: Any) -> set[Cell]:
    cells = items(value, "a list of cells")
    if cells and isinstance(cells[0], int):
        raise Wrong(f"Return a list of cells, even for one cell: [{quote(value)}].")
    return cell_set(cells)


def _judge_careful(move: set[Cell], case: Case) -> None:
    chances = probabilities(case.args[0])
    lowest = min(chances.values())
    safest = {cell for cell in chances if chances[cell] == lowest}
    if lowest == 0:
        if move != safest:
            raise Wrong(f"The cells that are proved safe are {sorted(safest)}.")
    elif len(move) != 1:
        raise Wrong(f"No cell is proved safe, so guess one cell, not {len(move)}.")
    elif not move <= safest:
        raise Wrong(f"{min(move)} is not one of the cells with the lowest chance, {lowest}.")


@exercise(
    cases=lambda: _turns(_TURNS, seed=110),
    tidy=_as_move,
    judge=_judge_careful,
    hints=[
        "Start with `chances = probabilities(position)`. A cell is proved safe if its chance is 0.",
        "Collect the safe cells in a list, and return it unless it is empty.",
        "Otherwise return `[min(chances, key=lambda cell: chances[cell])]`. Mind the brackets.",
    ],
)
def careful_bot(position: Position) -> list[Cell]:
    chances = probabilities(position)
    safe = [cell for cell in chances if chances[cell] == 0]
    if safe:
        return safe
    return [min(chances, key=lambda cell: chances[cell])]


def _as_pair(value: Any) -> Pair:
    pair = items(value, "a pair of numbers")
    if len(pair) != 2 or not all(isinstance(number, Real) for number in pair):
        raise Wrong(f"Return two numbers, not {quote(value)}.")
    return round(float(pair[0]), 6) + 0.0, round(float(pair[1]), 6) + 0.0  # never -0.0


def _near(answer: Pair, right: Pair, *names: str) -> None:
    wrong = [name for name, a, b in zip(names, answer, right, strict=True) if not abs(a - b) < 1e-3]
    if wrong:
        raise Wrong(f"The formulas give a different {' and '.join(wrong)}.")


def _judge_interval(answer: Pair, case: Case) -> None:
    _near(answer, win_interval(*case.args), "low end", "high end")


def _judge_gap(answer: Pair, case: Case) -> None:
    _near(answer, paired_gap(*case.args), "gap", "margin")


def _scores() -> Iterator[Case]:
    steps = "With z = 1.96, the centre here is 0.710 and the margin is 0.178."
    yield Case(15, 20, advice=f"{steps} Return (centre - margin, centre + margin).")
    yield Case(0, 20, advice="No wins in 20 games do not prove a rate of 0.")
    yield Case(20, 20, advice="No losses in 20 games do not prove a rate of 1.")
    rng = Random(111)
    for games in 1, 7, 50, 400, 20_000:
        yield Case(rng.randint(0, games), games)


@exercise(
    cases=_scores,
    tidy=_as_pair,
    judge=_judge_interval,
    hints=[
        "Set `z = 1.96`, and work out the centre and the margin on a line each. z² is `z**2`.",
        "Both lines divide by `(games + z**2)`, which needs its brackets.",
        "`margin = z * sqrt(wins * (games - wins) / games + z**2 / 4) / (games + z**2)`.",
    ],
)
def win_interval(wins: int, games: int) -> tuple[float, float]:
    z = 1.96
    centre = (wins + z**2 / 2) / (games + z**2)
    margin = z * sqrt(wins * (games - wins) / games + z**2 / 4) / (games + z**2)
    return centre - margin, centre + margin


def _results() -> Iterator[Case]:
    won, lost = True, False
    yield Case([won, won, won, lost], [won, lost, lost, lost], advice="Here a = 2, b = 0, n = 4.")
    yield Case([won, lost], [won, lost], advice="Boards with the same result count only in n.")
    yield Case([lost, lost, won], [won, lost, won], advice="The first bot is behind: a - b < 0.")
    yield Case([won, lost], [lost, won], advice="The totals are equal, but the boards differ.")
    rng = Random(112)
    for games in range(5, 13):
        yield Case(*([rng.random() < 0.6 for _ in range(games)] for _ in range(2)))


@exercise(
    cases=_results,
    tidy=_as_pair,
    judge=_judge_gap,
    hints=[
        "Go through the boards by index, and compare `first[i]` with `second[i]`.",
        "Add 1 to `a` if `first[i] and not second[i]`, and to `b` if it is the other way round.",
        "With `n = len(first)`, return `(a - b) / n, 1.96 * sqrt(a + b - (a - b) ** 2 / n) / n`.",
    ],
)
def paired_gap(first: list[bool], second: list[bool]) -> tuple[float, float]:
    n = len(first)
    a = sum(first[i] and not second[i] for i in range(n))
    b = sum(second[i] and not first[i] for i in range(n))
    return (a - b) / n, 1.96 * sqrt(a + b - (a - b) ** 2 / n) / n


def layouts_with_zero(position: Position, cell: Cell) -> int:
    """In how many layouts would this cell show a 0?"""
    try:
        return probabilities(position.with_cells({cell: 0})).layouts
    except ImpossiblePosition:
        return 0


def _judge_zero(move: set[Cell], case: Case) -> None:
    _judge_careful(move, case)
    (position,) = case.args
    yours, best = min(move), min(zero_seeker(position))
    count, most = layouts_with_zero(position, yours), layouts_with_zero(position, best)
    if count < most:
        raise Wrong(
            f"{best} is as safe as {yours}, and has more layouts for a 0: {most} to {count}."
        )


@exercise(
    cases=lambda: _turns(_TURNS | _ZEROS, seed=113),
    tidy=_as_move,
    judge=_judge_zero,
    hints=[
        "Find the lowest chance, and list the cells that have it. If it is 0, return them all.",
        "Write a helper that counts the layouts in which one cell shows a 0. Put the count under "
        "`try:`, and return 0 under `except ImpossiblePosition:`.",
        "The count is `probabilities(position.with_cells({cell: 0})).layouts`. Use your helper as "
        "the `key` of `max` over the tied cells, and return the winner in a list.",
    ],
)
def zero_seeker(position: Position) -> list[Cell]:
    chances = probabilities(position)
    lowest = min(chances.values())
    tied = [cell for cell in chances if chances[cell] == lowest]
    if lowest == 0:
        return tied
    return [max(tied, key=lambda cell: layouts_with_zero(position, cell))]
