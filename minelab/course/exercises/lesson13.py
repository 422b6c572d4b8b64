"""Lesson 13: can a board be fair?"""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import Any

from minelab.course.checker.answers import Wrong, cell_set, cell_sets, chance_map, plain
from minelab.course.checker.registry import Case, exercise
from minelab.course.pictures import picture
from minelab.errors import quote
from minelab.game import Game
from minelab.grid import Cell, Layout, all_cells, neighbours
from minelab.layouts import random_layout
from minelab.notation import parse_layout
from minelab.position import Position
from minelab.solver import probabilities
from minelab.solver.brute import all_layouts

Board = tuple[int, int, Layout, Cell]  # rows, columns, mines and the first click


def won_by_proof(rows: int, cols: int, layout: Layout, first: Cell) -> bool:
    """Do the first click and the cells that are proved safe win the game?"""
    game = Game.from_mines(rows, cols, layout)
    safe = [first]
    while safe:
        for row, col in safe:
            game.reveal(row, col)
        chances = probabilities(game.position)
        safe = [cell for cell in chances if chances[cell] == 0]
    return game.status == "won"


def _board(text: str, first: Cell = (0, 0)) -> Board:
    rows, cols, mines = parse_layout(text)
    return rows, cols, frozenset(mines), first


def _random_boards(count: int, seed: int) -> Iterator[Board]:
    """Small boards whose first click, in one corner or another, shows a 0."""
    rng = Random(seed)
    for _ in range(count):
        rows, cols = rng.choice([(3, 4), (4, 3), (2, 6), (3, 5)])
        first = rng.choice([0, rows - 1]), rng.choice([0, cols - 1])
        clear = [first, *neighbours(first, rows, cols)]
        yield rows, cols, random_layout(rows, cols, rng.randint(2, 3), clear, rng), first


def _case(board: Board, advice: str = "") -> Case:
    rows, cols, layout, first = board
    drawn = picture(Game(rows, cols, 0), mines=layout, ring=[first])
    return Case(*board, board=drawn, advice=advice)


def _guess_cases() -> Iterator[Case]:
    yield _case(_board("..*"), "The first click wins, so no guess is needed.")
    yield _case(_board("..*/..."), "Nothing tells the last two cells apart.")
    yield _case(_board("..*."), "The mine total proves the last cell safe.")
    yield _case(_board(".../..*"), "A guess is still a guess when it would be lucky.")
    yield _case(_board("*../...", (0, 2)), "Start at `first`, which is not always (0, 0).")
    for board in [_board("..*../..*../....."), *_random_boards(30, seed=130)]:
        yield _case(board, "Open the safe cells and ask for chances again, until none is safe.")


def _as_bool(value: Any) -> bool:
    answer = plain(value)
    if not isinstance(answer, bool):
        raise Wrong(f"Return True or False, not {quote(value)}.")
    return answer


@exercise(
    cases=_guess_cases,
    tidy=_as_bool,
    hints=[
        'Make the game, reveal `first`, and loop for as long as `game.status` is `"playing"`.',
        "In each round, list the cells whose chance in `probabilities(game.position)` is 0.",
        "If that list is empty, return `True`. If not, reveal every cell in it. After the loop "
        "the game is won, so return `False`.",
    ],
)
def needs_guess(rows: int, cols: int, layout: Layout, first: Cell) -> bool:
    game = Game.from_mines(rows, cols, layout)
    game.reveal(*first)
    while game.status == "playing":
        chances = probabilities(game.position)
        safe = [cell for cell in chances if chances[cell] == 0]
        if not safe:
            return True
        for row, col in safe:
            game.reveal(row, col)
    return False


def _deal_cases() -> Iterator[Case]:
    blank = picture("???/???", ring=[(0, 0)])
    for mines, advice in [
        ([(0, 2), (1, 2)], "If no deal is fair, return an empty list."),
        ([(0, 0)], "A deal with a mine on the first click is not fair."),
    ]:
        yield Case(2, 3, [frozenset([m]) for m in mines], (0, 0), board=blank, advice=advice)
    rng = Random(131)
    for rows, cols, layout, first in _random_boards(8, seed=131):
        clear = [first, *neighbours(first, rows, cols)]
        deals = {random_layout(rows, cols, len(layout), clear, rng) for _ in range(5)}
        drawn = picture(Game(rows, cols, 0), ring=[first])
        advice = "Keep every deal that proof alone wins from `first`, and no others."
        yield Case(rows, cols, sorted(deals, key=sorted), first, board=drawn, advice=advice)


@exercise(
    cases=_deal_cases,
    tidy=cell_sets,
    hints=[
        "Test the deals one at a time, and collect those that pass.",
        "`prove(rows, cols, deal, first)` returns a game. Which `status` does a fair deal give?",
        'Keep a deal if that status is `"won"`. Testing for "not playing" lets a lost game in.',
    ],
)
def keep_fair(rows: int, cols: int, deals: list[Layout], first: Cell) -> list[Layout]:
    return [deal for deal in deals if won_by_proof(rows, cols, deal, first)]


def _repair_cases() -> Iterator[Case]:
    """Unfair boards, each of which some move of one mine makes fair."""
    for board in _random_boards(40, seed=132):
        if not won_by_proof(*board) and move_one_mine(*board) != board[2]:
            yield _case(board, "Make each new layout with (layout - {source}) | {target}.")


def _judge_repair(moved: set[Cell], case: Case) -> None:
    rows, cols, layout, first = case.args
    if outside := moved - set(all_cells(rows, cols)):
        raise Wrong(f"{min(outside)} is not on the board.")
    if len(moved) != len(layout):
        raise Wrong(f"The total must stay {len(layout)}, but your layout's is {len(moved)}.")
    if len(moved - layout) != 1:
        raise Wrong(f"Move exactly one mine. You moved {len(moved - layout)}.")
    if first in moved:
        raise Wrong("You moved a mine onto the first click.")
    if not won_by_proof(rows, cols, frozenset(moved), first):
        raise Wrong("Your layout still needs a guess. Test each move from the first click.")


@exercise(
    cases=_repair_cases,
    tidy=cell_set,
    judge=_judge_repair,
    hints=[
        "Try every move: one loop over the mines, and inside it one over the cells with no mine.",
        "`(layout - {source}) | {target}` is a new set, with one mine moved.",
        'Return the first such set for which `prove(rows, cols, moved, first).status == "won"`.',
    ],
)
def move_one_mine(rows: int, cols: int, layout: Layout, first: Cell) -> Layout:
    for source in sorted(layout):
        for target in all_cells(rows, cols):
            moved = (layout - {source}) | {target}
            if target not in layout and won_by_proof(rows, cols, moved, first):
                return moved
    return layout  # no single move helps


def _chance_cases() -> Iterator[Case]:
    advice = "Count only the layouts that are fair from `first`, and divide by how many they are."
    fixed = [_board("..*./..../*.*."), _board(".*.*/..../.*..", (2, 3)), _board("..**/..../*...")]
    for rows, cols, layout, first in [*fixed, *_random_boards(16, seed=133)]:
        game = Game.from_mines(rows, cols, layout)
        game.reveal(*first)
        if game.status == "playing" and won_by_proof(rows, cols, layout, first):
            yield Case(game.position, first, advice=advice)


@exercise(
    cases=_chance_cases,
    tidy=chance_map,
    hints=[
        "It is lesson 06 with one more filter: list the layouts, keep some, and count.",
        "From `all_layouts(position)`, keep those that `prove` wins from `first`. The size of the "
        "board is `position.rows` by `position.cols`.",
        "For each cell of `position.unknown`: "
        "`Fraction(sum(cell in layout for layout in kept), len(kept))`.",
    ],
)
def fair_chances(position: Position, first: Cell) -> dict[Cell, Fraction]:
    rows, cols = position.rows, position.cols
    kept = [layout for layout in all_layouts(position) if won_by_proof(rows, cols, layout, first)]
    return {
        cell: Fraction(sum(cell in layout for layout in kept), len(kept))
        for cell in position.unknown
    }
