"""Lesson 07: which move next?"""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from minelab.course.boards import random_positions
from minelab.course.checker import answers
from minelab.course.checker.answers import Wrong, items, plain
from minelab.course.checker.registry import Case, exercise
from minelab.course.exercises.lesson05 import tidy_clue
from minelab.course.pictures import picture
from minelab.errors import quote
from minelab.grid import FLAG, UNKNOWN, Cell, neighbours
from minelab.look import Looks, grid_looks
from minelab.position import Position
from minelab.solver import next_minesweeper_action, probabilities
from minelab.solver.clues import Clue

Board = list[list[int]]

_TIE = "Among equal chances, the first cell in row-major order wins."
_FLAG_FIRST = "A certain mine is flagged first, even if a safe cell comes before it."
_EXACT = "Compare exact values: floats and rounding can make or break a tie."
_ACTIONS = {
    "0": "With no unknown cell, the action is [2, -1, -1].",
    "1F": "A flag is not an unknown cell, so this board is done.",
    "??": _TIE,
    "1?": "A cell that is a mine in every layout gets a flag.",
    "0?/??": _TIE,
    "??0": "A 0 is a clue too: it proves its neighbours safe.",
    "F1?": "A flag counts as a mine.",
    "?01?": _FLAG_FIRST,
    "?2?": "Of several certain mines, flag the first in row-major order.",
    "??1?": "A cell that no number touches is exactly 1/2, and takes part in ties.",
    "1?/??": _TIE,
    "2??/???": "A cell that no number touches is exactly 1/2, which can be the lowest chance.",
    "????/?12?": "",
    "2FF/?5?/???": _EXACT,  # 1/6, added up six times in floats, falls short of 1
    "12?2/????": "Use all the numbers together: no one or two of them prove this mine.",
    "???1/F?4?/?F??": _EXACT,  # and 1/12 falls short of 1/2
    "????/?5??/??F3/2???": _EXACT,  # 22/45 is close to 1/2
}


def _positions(fixed: dict[str, str], seed: int) -> Iterator[tuple[Position, str]]:
    """The fixed positions with their advice, then random ones."""
    for text, advice in fixed.items():
        yield Position.parse(text), advice
    for position in random_positions(30, seed=seed, unknown=8, flags=True):
        if position.rows * position.cols > 4:
            yield position, ""


def _boards(fixed: dict[str, str], seed: int) -> Iterator[Case]:
    for position, advice in _positions(fixed, seed):
        yield Case([list(row) for row in position.grid], board=position, advice=advice)


def _decoded(value: Any) -> tuple[list[Cell], list[Clue]]:
    pair = items(value, "a pair: the unknown cells, and the clues")
    if len(pair) != 2:
        raise Wrong(f"Return two things, the unknown cells and the clues, not {quote(value)}.")
    unknown = [answers.cell(one) for one in items(pair[0], "a list of cells, then the clues")]
    clues = [tidy_clue(one) for one in items(pair[1], "the cells, then a list of clues")]
    kept = sorted(clue for clue in clues if clue != ([], 0))
    return unknown, [Clue(frozenset(cells), mines) for cells, mines in kept]


_DECODINGS = {
    "0?": "A 0 is an opened cell, and gives a clue like any other number.",
    "F2?": "A flag is not an unknown cell, and it lowers the count of the numbers beside it.",
    "1??": "Keep to the board: in Python, an index of -1 wraps round to the far side.",
    "??/??": "List the unknown cells in row-major order.",
}


@exercise(
    cases=lambda: _boards(_DECODINGS, seed=70),
    tidy=_decoded,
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
    for position, advice in _positions(_ACTIONS, seed):
        chances = dict(sorted(probabilities(position).items(), reverse=True))
        yield Case(chances, board=picture(position, chances=chances), advice=advice)
    hair = Fraction(1, 10**20)  # too small for a float to notice
    for low, high in (Fraction(1, 3), Fraction(1, 3) + hair), (Fraction(1, 2), 1 - hair):
        chances = {(0, 0): high, (0, 1): low}
        yield Case(chances, board=picture("???", chances=chances), advice=_EXACT)


def _choices() -> Iterator[Case]:
    for case in _chances(seed=71):
        if case.args[0]:
            yield Case(
                *case.args, board=case.board, advice=_EXACT if case.advice == _EXACT else _TIE
            )


def _ring(cells: list[Cell], case: Case) -> Looks:
    return [
        [look._replace(mark="target" if (r, c) in cells else "") for c, look in enumerate(row)]
        for r, row in enumerate(case.board.looks)
    ]


@exercise(
    cases=_choices,
    tidy=answers.cell,
    draw=lambda cell, case: _ring([cell], case),
    hints=[
        "`sorted(chances)` is the list of the cells in row-major order.",
        "Walk along that list and remember the best cell so far.",
        "Replace the best cell only when `chances[cell] < chances[best]`. With `<=`, the last of "
        "the tied cells would win.",
    ],
)
def safest_first(chances: dict[Cell, Fraction]) -> Cell:
    cells = sorted(chances)
    best = cells[0]
    for cell in cells:
        if chances[cell] < chances[best]:
            best = cell
    return best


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
    tidy=_action,
    draw=lambda action, case: _ring([(action[1], action[2])], case),
    hints=[
        "Write the three rules in their order, each with its own `return`.",
        "Look through all of `sorted(chances)` for a chance of 1 before you think of revealing.",
        "If there is none, `row, col = min(sorted(chances), key=lambda cell: chances[cell])`.",
    ],
)
def choose_action(chances: dict[Cell, Fraction]) -> list[int]:
    if not chances:
        return [2, -1, -1]
    for row, col in sorted(chances):
        if chances[row, col] == 1:
            return [1, row, col]
    row, col = min(sorted(chances), key=lambda cell: chances[cell])
    return [0, row, col]


@exercise(
    cases=lambda: _boards(_ACTIONS, seed=73),
    tidy=_action,
    draw=lambda action, case: _draw_actions([action], case),
    hints=[
        "There are three stages: board to clues, clues to chances, and chances to an action.",
        "Keep each layout as a set of cells, apart from the board. Then nothing needs undoing.",
        "`unknown, clues = decode(board)`. Keep the layouts of `layouts_of(unknown)` that agree "
        "with the clues, make a `Fraction` for each cell, and pass those to `action_from`.",
    ],
)
def decide_move(board: Board) -> list[int]:
    rows, cols = len(board), len(board[0])
    shows = {(row, col): board[row][col] for row in range(rows) for col in range(cols)}
    unknown = [cell for cell in shows if shows[cell] == UNKNOWN]
    if not unknown:
        return [2, -1, -1]

    # Every layout starts with the flags, so they count towards the numbers.
    layouts = [{cell for cell in shows if shows[cell] == FLAG}]
    for cell in unknown:
        layouts = layouts + [layout | {cell} for layout in layouts]
    for cell, number in shows.items():
        if number >= 0:
            near = set(neighbours(cell, rows, cols))
            layouts = [layout for layout in layouts if len(layout & near) == number]

    # Every chance is a count over len(layouts), so comparing the counts is exact.
    counts = {cell: sum(cell in layout for layout in layouts) for cell in unknown}
    for row, col in unknown:
        if counts[row, col] == len(layouts):
            return [1, row, col]
    row, col = min(unknown, key=lambda cell: counts[cell])
    return [0, row, col]


@exercise(
    cases=lambda: _boards(_ACTIONS | {"1?": "The list ends with a reveal, or with done."}, seed=74),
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
        kind, row, col = next_minesweeper_action(scratch)
        actions.append([kind, row, col])
        if kind != 1:
            return actions
        scratch[row][col] = FLAG
