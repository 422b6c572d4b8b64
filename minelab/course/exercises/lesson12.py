"""Lesson 12: is safest best?"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from minelab.bots import safest
from minelab.course.boards import random_positions
from minelab.course.checker.answers import Wrong, cell_sets
from minelab.course.checker.registry import Case, exercise
from minelab.errors import ImpossiblePosition, TooHard, quote
from minelab.game import Game
from minelab.grid import Cell, Layout
from minelab.look import grid_looks
from minelab.position import Position
from minelab.solver import probabilities, win_chances
from minelab.solver.brute import all_layouts


def _positions() -> Iterator[Position]:
    for text, total in [("?1???", 2), ("?1?1???", 2), ("??/??/1?", 2), ("???/???", 2)]:
        yield Position.parse(text, mines=total)
    for position in random_positions(60, seed=120, unknown=6, total=True):
        if len(position.unknown) <= 6 and probabilities(position).layouts > 1:
            yield position


def _as_groups(value: Any) -> dict[int, list[list[Cell]]]:
    """The groups in order, without the empty ones."""
    if not isinstance(value, Mapping) or not all(isinstance(key, int) for key in value):
        raise Wrong(f"Return a dictionary from numbers to lists of layouts, not {quote(value)}.")
    return {number: group for number in sorted(value) if (group := cell_sets(value[number]))}


def _split_cases() -> Iterator[Case]:
    advice = (
        "Leave out the layouts with a mine on the cell. Add each of the others to the list for "
        "its number, and count diagonal neighbours too."
    )
    for position in _positions():
        layouts = all_layouts(position)
        for cell in position.unknown[::2]:
            yield Case(layouts, cell, board=position, advice=advice)


@exercise(
    cases=_split_cases,
    tidy=_as_groups,
    hints=[
        "Look at each layout once. Skip it if `cell in layout`: that click loses.",
        "The number is how many of the layout's mines are at most one row and at most one "
        "column away from the cell.",
        "Count the `(r, c)` in the layout with `abs(r - row) <= 1 and abs(c - col) <= 1`. "
        "Then `groups[number] = groups.get(number, []) + [layout]`.",
    ],
)
def split_by_number(layouts: list[Layout], cell: Cell) -> dict[int, list[Layout]]:
    row, col = cell
    groups: dict[int, list[Layout]] = {}
    for layout in layouts:
        if cell not in layout:
            near = [(r, c) for r, c in layout if abs(r - row) <= 1 and abs(c - col) <= 1]
            groups[len(near)] = groups.get(len(near), []) + [layout]
    return groups


def _win_cases() -> Iterator[Case]:
    for text, total, advice in [
        ("1?", 1, "One layout is left, so you know where the mines are, and win it."),
        ("?1?", 1, "Either click survives one layout. You can choose only one of them."),
        ("???", 1, "Search each group without the opened cell, and add up all their wins."),
        ("??/??", 1, "Surviving a click is not yet winning. Ask how much of each group is won."),
    ]:
        position = Position.parse(text, mines=total)
        yield Case(all_layouts(position), position.unknown, board=position, advice=advice)
    for position in _positions():
        yield Case(all_layouts(position), position.unknown, board=position)
    trap = Position.parse("??2?/????", mines=3)
    yield Case(all_layouts(trap), trap.unknown, board=trap, advice="Try the riskier cells too.")


@exercise(
    cases=_win_cases,
    hints=[
        "Begin with the base case: if there is one layout, return 1.",
        "For each cell, split the layouts. Call `most_wins` on each group, with a new list of "
        "cells that leaves this one out.",
        "A cell's score is `sum(most_wins(group, rest) for group in groups.values())`. "
        "Return the largest score.",
    ],
)
def most_wins(layouts: list[Layout], cells: list[Cell]) -> int:
    if len(layouts) == 1:
        return 1
    best = 0
    for row, col in cells:
        groups: dict[int, list[Layout]] = {}  # as in exercise 1
        for layout in layouts:
            if (row, col) not in layout:
                near = [(r, c) for r, c in layout if abs(r - row) <= 1 and abs(c - col) <= 1]
                groups[len(near)] = groups.get(len(near), []) + [layout]
        rest = [cell for cell in cells if cell != (row, col)]
        best = max(best, sum(most_wins(group, rest) for group in groups.values()))
    return best


def _trap_cases() -> Iterator[Case]:
    advice = "Several cells can share the lowest risk. If any of them is best, it is no trap."
    traps = [("??2?/????", 3), ("??/2?/??/??", 3), ("2?2/???/???", 5)]
    others = [("???", 1), ("????", 1), ("1???/????", 3), ("???/???", 1)]
    fixed = [Position.parse(text, mines=total) for text, total in traps + others]
    for position in [*fixed, *_positions()]:
        risks, wins = dict(probabilities(position)), dict(win_chances(position))
        yield Case(risks, wins, board=position, advice=advice)


@exercise(
    cases=_trap_cases,
    hints=[
        "Find the lowest risk and the highest win chance first: `min(risks.values())`.",
        "Look for a cell that has both. One such cell is enough to make the answer `False`.",
        "In a loop over the cells: `if risks[cell] == lowest and wins[cell] == highest`, "
        "return `False`. After the loop, return `True`.",
    ],
)
def is_trap(risks: dict[Cell, Fraction], wins: dict[Cell, Fraction]) -> bool:
    lowest, highest = min(risks.values()), max(wins.values())
    return not any(risks[cell] == lowest and wins[cell] == highest for cell in risks)


def _as_position(value: Any) -> Position:
    if not isinstance(value, Position):
        raise Wrong(f"Return a Position, such as game.position, not {quote(value)}.")
    return value


def _judge_trap(position: Position, _case: Case) -> None:
    if position.mines is None:
        raise Wrong("Win chances need a total. Give the position one, with mines=.")
    if sorted((position.rows, position.cols)) == [2, 4] or position.rows * position.cols > 12:
        raise Wrong("Use a board of at most 12 cells that is neither 2x4 nor 4x2.")
    try:
        risks, wins = probabilities(position), win_chances(position, max_work=1_000_000)
    except ImpossiblePosition as error:
        raise Wrong(str(error)) from None
    except TooHard:
        raise Wrong("That has too many layouts to check. Find one with more cells open.") from None
    if not wins or not is_trap(risks, wins):
        raise Wrong("That is no trap: no cell wins more often than the best of the safest cells.")


@exercise(
    cases=lambda: [Case(advice="If your search finds nothing, try another size or total.")],
    tidy=_as_position,
    judge=_judge_trap,
    secret=True,
    draw=lambda position, _case: grid_looks(position.grid),
    hints=[
        "Loop over a hundred seeds. A trap can come late in a game, so play each one to its end.",
        "For each seed, make `Game(3, 3, 5, seed=seed)` and open a corner. Then play it with "
        "`safest`, and test `game.position` before every click.",
        '`while game.status == "playing":` return `game.position` if it is a trap, and otherwise '
        "`game.reveal(*safest(game.position)[0])`.",
    ],
)
def another_trap() -> Position | None:
    for seed in range(100):
        game = Game(3, 3, 5, seed=seed)
        game.reveal(0, 0)
        while game.status == "playing":
            risks, wins = probabilities(game.position), win_chances(game.position)
            least_risky = [cell for cell in risks if risks[cell] == min(risks.values())]
            if max(wins[cell] for cell in least_risky) < max(wins.values()):
                return game.position
            game.reveal(*safest(game.position)[0])
    return None
