"""Lesson 11: which bot wins?"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import dist, sqrt
from numbers import Integral, Real
from random import Random
from typing import Any

from minelab.course.boards import random_positions
from minelab.course.checker.answers import Wrong, cell_set, items
from minelab.course.checker.registry import Case, exercise
from minelab.course.pictures import Picture, picture
from minelab.errors import ImpossiblePosition, quote
from minelab.game import Game
from minelab.grid import Cell
from minelab.position import Position
from minelab.solver import probabilities
from minelab.words import counted, percent

Pair = tuple[float, float]
Chances = Mapping[Cell, Fraction]

_TURNS = [("1?/??", 1), ("?0?1?", 1), ("?1?1???", 1), ("?1?1???", 2), ("????/?12?", 3)]
_ZEROS = [("?1???", 2), ("1??/???", 2), ("1???/????/????", 2), ("001??/123??/?????", 4)]


def watch(bot: Callable[[Position], Iterable[Cell]], game: Game) -> list[Picture]:
    """Let a bot play to the end, with a picture of each turn and one of the result."""
    turns: list[Picture] = []
    guesses = 0
    while game.status == "playing":
        position = game.position
        cells, chances = list(bot(position)), probabilities(position)
        risks = [chances[cell] for cell in cells if cell in chances]
        if not risks:
            return [*turns, picture(game, "The bot chose no unknown cell, so it is stuck.")]
        if not any(risks):
            caption = f"The bot opens {counted(len(risks), 'cell')}, proved safe."
        elif risks == [min(chances.values())]:
            caption = f"No cell is proved safe. The bot guesses, at a risk of {percent(risks[0])}."
        else:
            caption = "The bot takes a needless risk here. Is one of its functions wrong?"
        guesses += any(risks)
        turns.append(picture(game, caption, chances=chances, ring=chances.keys() & set(cells)))
        for cell in cells:
            game.reveal(cell)
    guessed = f"{guesses} guess" + "es" * (guesses != 1)
    result = f"The bot {game.status}, after {counted(len(turns), 'turn')} and {guessed}."
    return [*turns, picture(game, result, mines=game.mine_cells)]


def _turns(fixed: list[tuple[str, int]], seed: int) -> Iterator[Case]:
    """Positions of games that are not over, drawn with their chances."""
    turns = [Position.parse(text, mines=total) for text, total in fixed]
    for position in [*turns, *random_positions(40, seed=seed, unknown=13, total=True)]:
        chances = probabilities(position)
        if any(chance < 1 for chance in chances.values()) and position.rows * position.cols > 3:
            yield Case(position, board=picture(position, chances=chances))


def _chance_maps() -> Iterator[Case]:
    for turn in _turns(_TURNS, seed=114):
        yield Case(dict(probabilities(turn.args[0])), board=turn.board)
    # A real game has chances that are nearly 0, nearly equal or all high, and long lists of zeros.
    tiny, third = Fraction(1, 10**7), Fraction(1, 3)
    rows: list[list[Fraction | int]] = [
        [third, tiny, 2 * tiny],
        [tiny, 0, third],
        [third + tiny, third, 1],
        [1, 1 - tiny, 1],
        [third, *[0] * 29],
    ]
    for row in rows:
        chances = {(0, col): Fraction(chance) for col, chance in enumerate(row)}
        yield Case(chances, board=picture("?" * len(row), chances=chances))


def _move(value: Any) -> set[Cell]:
    cells = items(value, "a list of cells")
    if cells and isinstance(cells[0], int):
        raise Wrong(f"Return a list of cells, even for one cell: [{quote(tuple(cells))}].")
    return cell_set(cells)


def _judge_move(move: set[Cell], chances: Chances) -> None:
    lowest = min(chances.values())
    safest = {cell for cell in chances if chances[cell] == lowest}
    if lowest == 0:
        if move != safest:
            raise Wrong(
                f"Return all the cells with a chance of 0, and no others: {sorted(safest)}."
            )
    elif len(move) != 1:
        raise Wrong(f"No cell is proved safe, so guess one cell, not {len(move)}.")
    elif not move <= safest:
        raise Wrong(f"{min(move)} is not one of the cells with the lowest chance, {lowest}.")


def _judge_careful(move: set[Cell], case: Case) -> None:
    _judge_move(move, probabilities(case.args[0]))


def _lost_total(move: set[Cell], case: Case, _: object) -> str | None:
    (position,) = case.args
    if move == set(careful_bot(position.without_total())) and 0 in probabilities(position).values():
        return "That would be right with no total, but here the total proves a cell safe."
    return None


@exercise(
    cases=_chance_maps,
    tidy=_move,
    judge=lambda move, case: _judge_move(move, case.args[0]),
    hints=[
        "`for cell in chances` goes through the cells, and `chances[cell]` is one cell's chance.",
        "Collect the cells with a chance of 0 in a list, and return it unless it is empty.",
        "Otherwise return `[min(chances, key=lambda cell: chances[cell])]`. Mind the brackets.",
    ],
)
def cells_to_open(chances: Chances) -> list[Cell]:
    safe = [cell for cell in chances if chances[cell] == 0]
    if safe:
        return safe
    return [min(chances, key=lambda cell: chances[cell])]


@exercise(
    cases=lambda: _turns(_TURNS, seed=110),
    tidy=_move,
    judge=_judge_careful,
    diagnose=_lost_total,
    hints=[
        "The solver needs to be told what the player sees, which is the bot's one argument.",
        "`cells_to_open` takes the dictionary that the line above has just made.",
    ],
)
def careful_bot(position: Position) -> list[Cell]:
    chances = probabilities(position)
    # These two lines do the work of your `cells_to_open(chances)`.
    safe = [cell for cell in chances if chances[cell] == 0]
    return safe or [min(chances, key=lambda cell: chances[cell])]


def _two_counts(value: Any) -> tuple[int, ...]:
    return tuple(map(int, items(value, "two whole numbers", Integral, count=2)))


def _score_lists() -> Iterator[Case]:
    rng = Random(115)
    for count in 3, 40, 39, 80, 100, 1000:
        yield Case(rng.sample(range(1, count + 1), count))
    yield Case([rng.randint(8, 12) for _ in range(200)] + [0, 20, 20, 1])


def _wrong_cut(yours: tuple[int, int], case: Case, _: object) -> str | None:
    (scores,) = case.args
    low, high = usual_range(scores)
    ordered, cut = sorted(scores), len(scores) // 40
    if yours == (scores[cut], scores[-1 - cut]):
        return "Put the scores in order first."
    if yours == (high, low):
        return "The lower score comes first."
    if yours == (low, ordered[-cut]):
        return "The last place in a list is -1, so after dropping `cut` scores it is `-1 - cut`."
    if cut and yours == (ordered[0], ordered[-1]):
        return f"Of {len(scores)} scores, drop {cut} from each end."
    return None


@exercise(
    cases=_score_lists,
    tidy=_two_counts,
    diagnose=_wrong_cut,
    may_change=(0,),  # `scores.sort()` is a fair way to put them in order
    hints=[
        "`sorted(scores)` gives a new list in order, and leaves `scores` as it was.",
        "With `cut = len(scores) // 40`, the lowest score that is kept has the index `cut`.",
        "The highest that is kept has the index `len(scores) - 1 - cut`.",
    ],
)
def usual_range(scores: list[int]) -> tuple[int, int]:
    ordered = sorted(scores)
    cut = len(scores) // 40
    return ordered[cut], ordered[len(scores) - 1 - cut]


def _results() -> Iterator[Case]:
    won, lost = True, False
    yield Case([won, won, won, lost], [won, lost, lost, lost])
    yield Case([won, lost], [won, lost])
    yield Case([lost, lost, won], [won, lost, won])
    yield Case([won, lost], [lost, won])
    rng = Random(112)
    for games in range(5, 13):
        yield Case(*([rng.random() < 0.6 for _ in range(games)] for _ in range(2)))


def _wrong_boards(yours: tuple[int, int], case: Case, _: object) -> str | None:
    first, second = case.args
    if yours == (0, 0):
        return "On board i, one bot's result is first[i] and the other's is second[i]."
    if yours == sole_wins(second, first):
        return "The first bot's count comes first."
    if yours in [(sum(first), sum(second)), (sole_wins(first, second)[0], sum(second))]:
        return "A board that both bots won counts for neither."
    return None


@exercise(
    cases=_results,
    tidy=_two_counts,
    diagnose=_wrong_boards,
    hints=[
        "Go through the boards by index, and compare `first[i]` with `second[i]`.",
        "Only the first bot won board `i` if `first[i] and not second[i]`.",
    ],
)
def sole_wins(first: list[bool], second: list[bool]) -> tuple[int, int]:
    only_first, only_second = 0, 0
    for i in range(len(first)):
        if first[i] and not second[i]:
            only_first += 1
        if second[i] and not first[i]:
            only_second += 1
    return only_first, only_second


def _rounded_pair(value: Any) -> tuple[float, ...]:
    pair = items(value, "two numbers", Real, count=2)
    return tuple(round(float(number), 6) + 0.0 for number in pair)  # never -0.0


def _near(answer: Pair, right: Pair, *names: str) -> None:
    wrong = [name for name, a, b in zip(names, answer, right, strict=True) if not abs(a - b) < 1e-3]
    if wrong:
        raise Wrong(f"The formulas give a different {' and '.join(wrong)}.")


def _judge_interval(answer: Pair, case: Case) -> None:
    _near(answer, win_interval(*case.args), "low end", "high end")


def _judge_gap(answer: Pair, case: Case) -> None:
    _near(answer, paired_gap(*case.args), "gap", "margin")


def _scores() -> Iterator[Case]:
    yield from (Case(wins, 20) for wins in (15, 0, 20))
    rng = Random(111)
    for games in 1, 7, 50, 400, 20_000:
        yield Case(rng.randint(0, games), games)


def _wrong_ends(yours: Pair, case: Case, _: object) -> str:
    low, high = win_interval(*case.args)
    centre, margin = (low + high) / 2, (high - low) / 2
    if dist(yours, (100 * low, 100 * high)) < 0.1:
        return "Give shares from 0 to 1, not percentages."
    if min(dist(yours, (high, low)), dist(yours, (centre, margin))) < 1e-3:
        return "Return (centre - margin, centre + margin), in that order."
    return f"To find the slip: the centre here is {centre:.3f}, and the margin is {margin:.3f}."


@exercise(
    cases=_scores,
    tidy=_rounded_pair,
    judge=_judge_interval,
    diagnose=_wrong_ends,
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


def _wrong_gap(yours: Pair, case: Case, _: object) -> str:
    (a, b), n = sole_wins(*case.args), len(case.args[0])
    if a != b and abs(yours[0] - (b - a) / n) < 1e-3:
        return "The gap is a - b over n, so it is negative just when the first bot is behind."
    return f"To find the slip: here a = {a}, b = {b} and n = {n}."


@exercise(
    cases=_results,
    tidy=_rounded_pair,
    judge=_judge_gap,
    diagnose=_wrong_gap,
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
    cases=lambda: _turns(_TURNS + _ZEROS, seed=113),
    tidy=_move,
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
