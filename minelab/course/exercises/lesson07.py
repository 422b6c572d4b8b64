"""Lesson 07: which move next?"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from minelab.course.boards import random_positions
from minelab.course.checker import answers
from minelab.course.checker.answers import Wrong, items, plain
from minelab.course.checker.registry import Case, exercise
from minelab.course.exercises.lesson05 import tidy_clue
from minelab.course.exercises.lesson06 import every_layout, keep_fitting, mine_shares
from minelab.course.pictures import picture
from minelab.errors import quote
from minelab.grid import FLAG, UNKNOWN, Cell, neighbours
from minelab.look import Looks, grid_looks
from minelab.position import Position
from minelab.solver import probabilities
from minelab.solver.clues import Clue, clues_of

Board = list[list[int]]

_ACTIONS = [
    *["0", "1F", "??", "1?", "0?/??", "??0", "F1?", "?01?", "?2?", "??1?", "1?/??", "2??/???"],
    "????/?12?",
    "2FF/?5?/???",  # 1/6, added up six times in floats, falls short of 1
    "12?2/????",  # no one or two of the clues prove this mine
    "???1/F?4?/?F??",  # 1/12, added up six times, falls short of 1/2
    "????/?5??/??F3/2???",  # 22/45 is close to 1/2
]


def _positions(fixed: list[str], seed: int) -> Iterator[Position]:
    """The fixed positions, then random ones."""
    yield from map(Position.parse, fixed)
    for position in random_positions(30, seed=seed, unknown=8, flags=True):
        if position.rows * position.cols > 4:
            yield position


def _boards(fixed: list[str], seed: int) -> Iterator[Case]:
    for position in _positions(fixed, seed):
        yield Case([list(row) for row in position.grid], board=position)


def _decoded(value: Any) -> tuple[list[Cell], list[Clue]]:
    pair = items(value, "a pair: the unknown cells, and the clues", count=2)
    unknown = [answers.cell(one) for one in items(pair[0], "a list of cells, then the clues")]
    clues = [tidy_clue(one) for one in items(pair[1], "the cells, then a list of clues")]
    kept = sorted(clue for clue in clues if clue != ([], 0))
    return unknown, [Clue(frozenset(cells), mines) for cells, mines in kept]


def _decoding_slip(yours: tuple[list[Cell], list[Clue]], case: Case, function: Any) -> str | None:
    position = Position(case.args[0])
    unknown, clues = _decoded(decode_board(case.args[0]))
    if yours[0] != unknown:
        return "List the cells that hold -1, and no others, in row-major order."
    reads_a_one = _decoded(function([[1, UNKNOWN]])) == decode_board([[1, UNKNOWN]])
    if reads_a_one and yours[1] == [clue for clue in clues if clue.mines]:
        return "A clue that needs 0 mines is still a clue."
    if any(min(cell) < 0 for clue in yours[1] for cell in clue.cells):
        return "Keep to the board: in Python, an index of -1 wraps round to the far side."
    if reads_a_one and position.flags:
        return "A flag is not one of a clue's cells, and it lowers the clue's count by 1."
    return None


@exercise(
    cases=lambda: _boards(["0?", "F2?", "1??", "??/??"], seed=70),
    tidy=_decoded,
    diagnose=_decoding_slip,
    hints=[
        "The board has `len(board)` rows and `len(board[0])` columns. Visit it row by row.",
        "A value of -1 goes in the list of unknown cells. A value of 0 or more makes a clue.",
        "For a number, loop over `neighbours((row, col), rows, cols)`. Collect those that hold "
        "-1, and take 1 off the number for each that holds -2.",
    ],
)
def decode_board(board: Board) -> tuple[list[Cell], list[Clue]]:
    rows, cols = len(board), len(board[0])
    unknown, clues = [], []
    for row in range(rows):
        for col in range(cols):
            if board[row][col] == UNKNOWN:
                unknown.append((row, col))
            elif board[row][col] >= 0:
                near = neighbours((row, col), rows, cols)
                cells = [(r, c) for r, c in near if board[r][c] == UNKNOWN]
                flags = [(r, c) for r, c in near if board[r][c] == FLAG]
                clues.append(Clue(frozenset(cells), board[row][col] - len(flags)))
    return unknown, clues


def _chances(seed: int) -> Iterator[Case]:
    """Chances listed backwards, since the order of a dictionary must not decide a tie."""
    for position in _positions(_ACTIONS, seed):
        chances = dict(sorted(probabilities(position).items(), reverse=True))
        yield Case(chances, board=picture(position, chances=chances))
    hair = Fraction(1, 10**20)  # too small for a float to notice
    for low, high in (Fraction(1, 3), Fraction(1, 3) + hair), (Fraction(1, 2), 1 - hair):
        chances = {(0, 0): high, (0, 1): low}
        yield Case(chances, board=picture("???", chances=chances))


def _cell_slip(yours: Cell, chances: dict[Cell, Fraction]) -> str:
    if yours not in chances:
        return f"{yours} is not one of the unknown cells."
    best = safest_first(chances)
    if chances[yours] == chances[best]:
        return f"{yours} ties exactly with {best}, and the first in row-major order wins."
    said = f"{yours} has the chance {chances[yours]}, but {best} has only {chances[best]}."
    is_close = chances[yours] - chances[best] < Fraction(1, 20)
    return f"{said} Floats or rounding can hide so small a difference." if is_close else said


def _action_slip(yours: list[int], chances: dict[Cell, Fraction]) -> str:
    kind, row, col = choose_action(chances)
    if kind == 2:
        return "No cell is unknown, so rule 1 gives [2, -1, -1]."
    if kind == 1 and yours[0] == 1:
        return f"Rule 2 flags the first certain mine in row-major order, which is {row, col}."
    if kind == 1:
        return f"{row, col} has a chance of exactly 1, and rule 2 comes before rule 3."
    if yours[0] != 0:
        return "Some cells are unknown, and none has a chance of exactly 1, so rule 3 applies."
    return _cell_slip((yours[1], yours[2]), chances)


def _ring(cells: list[Cell], case: Case) -> Looks:
    return [
        [look._replace(mark="target" if (r, c) in cells else "") for c, look in enumerate(row)]
        for r, row in enumerate(case.board.looks)
    ]


@exercise(
    cases=lambda: (case for case in _chances(seed=71) if case.args[0]),
    diagnose=lambda yours, case, _: _cell_slip(yours, case.args[0]),
    tidy=answers.cell,
    draw=lambda cell, case: _ring([cell], case),
    hints=[
        "`sorted(chances)` is the list of the cells in row-major order.",
        "`min` keeps the first of several equals, so give it that sorted list.",
        "Compare the cells by their chances, with `key=lambda cell: chances[cell]`.",
    ],
)
def safest_first(chances: dict[Cell, Fraction]) -> Cell:
    return min(sorted(chances), key=lambda cell: chances[cell])


def _action(value: Any) -> list[int]:
    action = plain(value)
    if not (isinstance(action, list) and [type(part) for part in action] == [int] * 3):
        raise Wrong(f"An action is three whole numbers, [kind, row, col], not {quote(value)}.")
    return action


def _draw_actions(actions: list[list[int]], case: Case) -> Looks:
    """The board with the flags placed, and a ring on each cell that is acted on."""
    flags = {(row, col): "flag" for kind, row, col in actions if kind == 1}
    marks = {(row, col): "target" for _, row, col in actions}
    return grid_looks(case.args[0], kinds=flags, marks=marks)


@exercise(
    cases=lambda: _chances(seed=72),
    diagnose=lambda yours, case, _: _action_slip(yours, case.args[0]),
    tidy=_action,
    draw=lambda action, case: _ring([(action[1], action[2])], case),
    hints=[
        "Write the three rules in their order, each with its own `return`.",
        "Look through all of `sorted(chances)` for a chance of 1 before you think of revealing.",
        "If there is none, write `row, col = safest_first(chances)` and return `[0, row, col]`.",
    ],
)
def choose_action(chances: dict[Cell, Fraction]) -> list[int]:
    if len(chances) == 0:
        return [2, -1, -1]
    for row, col in sorted(chances):
        if chances[row, col] == 1:
            return [1, row, col]
    row, col = safest_first(chances)
    return [0, row, col]


@exercise(
    cases=lambda: _boards(_ACTIONS, seed=73),
    tidy=_action,
    draw=lambda action, case: _draw_actions([action], case),
    diagnose=lambda yours, case, _: _action_slip(yours, probabilities(case.board)),
    hints=[
        "Start with `position = Position(board)`, and get its unknown cells and its clues as the "
        "block above does.",
        "The layouts that fit are `keep_fitting(every_layout(position.unknown), clues)`.",
        "Give those layouts and the unknown cells to `mine_shares`, and return what "
        "`choose_action` makes of the result.",
    ],
)
def decide_move(board: Board) -> list[int]:
    position = Position(board)
    clues = list(clues_of(position).values())
    layouts = keep_fitting(every_layout(position.unknown), clues)
    return choose_action(mine_shares(layouts, position.unknown))


def _plan_slip(yours: list[list[int]], case: Case, _: Any) -> str | None:
    right = plan_actions(case.args[0])
    if yours == right[: len(yours)] or yours[: len(right)] == right:
        return "The list ends with the first action that is not a flag, and includes it."
    return None


@exercise(
    cases=lambda: _boards(_ACTIONS, seed=74),
    diagnose=_plan_slip,
    tidy=lambda value: [_action(one) for one in items(value, "a list of actions")],
    draw=_draw_actions,
    hints=[
        "Ask for an action. If it is a flag, write -2 in that cell and ask again.",
        "Write on a copy. `list(board)` is not enough, because it shares its rows with `board`.",
        "Start with `scratch = [list(row) for row in board]`. In a `while True` loop, append the "
        "action, and return the list as soon as the action's kind is not 1.",
    ],
)
def plan_actions(board: Board) -> list[list[int]]:
    scratch = [list(row) for row in board]
    actions = []
    while True:
        kind, row, col = decide_move(scratch)
        actions.append([kind, row, col])
        if kind != 1:
            return actions
        scratch[row][col] = FLAG
