"""Lesson 03: why do zeros spread?"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from minelab.course.boards import PRACTICE_MINES, random_layouts
from minelab.course.checker.answers import Wrong, cell_map
from minelab.course.checker.registry import Case, exercise
from minelab.course.exercises.lesson01 import board_picture, count_mines, neighbours
from minelab.grid import Cell, all_cells
from minelab.look import Looks
from minelab.notation import parse_layout


def _click(
    cell: Cell,
    rows: int,
    cols: int,
    mines: Collection[Cell],
    before: Iterable[Cell] = (),
    advice: str = "",
) -> Case:
    opened = {one: count_mines(one, set(mines)) for one in before}
    board = board_picture(rows, cols, mines, opened, ring=[cell])
    return Case(cell, rows, cols, set(mines), opened, board=board, advice=advice)


def _clicks() -> Iterator[Case]:
    for cell, layout, before, advice in [
        ((0, 0), ".*", [], "The clicked cell gets its clue, whether or not it is a 0."),
        ((0, 1), "..*", [], "Only a 0 spreads. Any other clue opens alone."),
        ((0, 0), "..*", [], "The clues at the edge of a flood are opened too."),
        ((0, 0), "...*", [], "A neighbour that is a 0 spreads in its turn, but only once."),
        ((0, 0), "..*.", [(0, 3)], "Cells that were open before stay open."),
        ((0, 0), "../../.*", [], ""),
        ((0, 0), ".../.../..*", [], "A flood also spreads diagonally."),
        ((0, 0), "...*/..../..../*...", [], "A flood also spreads diagonally."),
    ]:
        yield _click(cell, *parse_layout(layout), before, advice)
    yield _click((3, 0), 4, 4, PRACTICE_MINES)
    for rows, cols, mines in random_layouts(25, seed=3, side=7):
        safe = [cell for cell in all_cells(rows, cols) if cell not in mines]
        yield _click(min(safe, key=lambda cell: count_mines(cell, set(mines))), rows, cols, mines)


def _clicks_and_a_long_one() -> Iterator[Case]:
    yield from _clicks()
    advice = "This flood is too long for recursion. It is also too long to repeat work: "
    advice += "when a cell leaves the queue, skip it if it is already open."
    yield _click((0, 0), 4, 1000, {(3, 999)}, advice=advice)


def _opened_after(function: Callable[..., Any], *args: Any) -> Any:
    opened = args[-1]
    before = dict(opened)
    if function(*args) and opened == before:
        raise Wrong("Your function returned something, but it should add the cells to opened.")
    return opened


def _draw_opened(opened: dict[Cell, int], case: Case) -> Looks:
    _, rows, cols, mines, _ = case.args
    return board_picture(rows, cols, mines, opened).looks


@exercise(
    cases=_clicks,
    observe=_opened_after,
    tidy=cell_map,
    draw=_draw_opened,
    may_change=(4,),
    hints=[
        "There are three things to do: stop if the cell is already open, open it, and spread if "
        "it is a 0.",
        "Store the cell's clue in `opened` *before* you spread. Otherwise two zeros call each "
        "other for ever.",
        "After `if cell in opened: return` and `opened[cell] = count_mines(cell, mines)`, test for "
        "0. Then call `flood_recursive(other, rows, cols, mines, opened)` for each `other` in "
        "`neighbours(cell, rows, cols)`.",
    ],
)
def flood_recursive(
    cell: Cell, rows: int, cols: int, mines: set[Cell], opened: dict[Cell, int]
) -> None:
    if cell in opened:
        return
    opened[cell] = count_mines(cell, mines)
    if opened[cell] == 0:
        for other in neighbours(cell, rows, cols):
            flood_recursive(other, rows, cols, mines, opened)


@exercise(
    cases=_clicks_and_a_long_one,
    observe=_opened_after,
    tidy=cell_map,
    draw=_draw_opened,
    may_change=(4,),
    hints=[
        "Start with `queue = deque([cell])`, square brackets included, and loop until it is empty.",
        "Each time round, take one cell off the queue. If it is already open, do nothing with it. "
        "Where the recursive version calls itself, add to the queue.",
        "Inside `while queue:` write `current = queue.popleft()`. If `current not in opened`, "
        "store its clue, and if that is 0, `queue.extend(neighbours(current, rows, cols))`.",
    ],
)
def flood_queue(
    cell: Cell, rows: int, cols: int, mines: set[Cell], opened: dict[Cell, int]
) -> None:
    queue = deque([cell])
    while queue:
        current = queue.popleft()
        if current not in opened:
            opened[current] = count_mines(current, mines)
            if opened[current] == 0:
                queue.extend(neighbours(current, rows, cols))


def _layouts() -> Iterator[Case]:
    fixed = [
        (".*", "A board with no 0 has no opening. A mine is not a 0, even with no mine beside it."),
        ("..*", "One 0 on its own is an opening."),
        ("...*", "Zeros that touch belong to the same opening."),
        ("..*..", "The flood from one 0 does not reach the other."),
        ("../../*./../..", ""),
        ("...*/..../..../*...", "Zeros that touch only at a corner belong to the same opening."),
        ("..*../...../.....", "Two arms of one opening can meet further down the board."),
        ("....*/...../...../...../*....", ""),
        ("..*../...../*...*/...../..*..", "Two openings can share a clue on their edges."),
    ]
    boards = [(parse_layout(text), advice) for text, advice in fixed]
    boards += [(layout, "") for layout in random_layouts(30, seed=4, side=8)]
    for (rows, cols, mines), advice in boards:
        safe = [cell for cell in all_cells(rows, cols) if cell not in mines]
        numbers = {cell: count_mines(cell, set(mines)) for cell in safe}
        board = board_picture(rows, cols, mines, numbers)
        yield Case(rows, cols, set(mines), board=board, advice=advice)


@exercise(
    cases=_layouts,
    hints=[
        "Imagine playing with the mines in view, and clicking only on zeros that are still "
        "hidden. How many clicks do you make?",
        "Keep one `opened` dictionary for the whole board. Visit every cell. Each time you meet a "
        "safe 0 that is not in it, count one and flood from there.",
        "The test is `cell not in mines and cell not in opened and count_mines(cell, mines) == 0`. "
        "When it holds, add 1 and call `queue_flood(cell, rows, cols, mines, opened)`.",
    ],
)
def count_openings(rows: int, cols: int, mines: set[Cell]) -> int:
    zeros = set()
    for row in range(rows):
        for col in range(cols):
            if (row, col) not in mines and count_mines((row, col), mines) == 0:
                zeros.add((row, col))
    openings = 0
    while zeros:
        openings += 1
        queue = deque([zeros.pop()])  # any 0 that no flood has reached yet
        while queue:
            for other in neighbours(queue.popleft(), rows, cols):
                if other in zeros:
                    zeros.remove(other)
                    queue.append(other)
    return openings
