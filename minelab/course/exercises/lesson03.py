"""Lesson 03: why do zeros spread?"""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from random import Random
from typing import Any

from minelab.course.boards import PRACTICE_MINES, random_layouts
from minelab.course.checker.answers import Wrong, cell_map
from minelab.course.checker.registry import Case, exercise
from minelab.course.exercises.lesson01 import board_picture, board_text, count_mines, neighbours
from minelab.course.exercises.lesson02 import (
    first_slip,
    game_to_win,
    has_won,
    parse_move,
    transcript,
    whole_games,
)
from minelab.course.pictures import Picture
from minelab.errors import MinelabError, quote
from minelab.grid import Cell, all_cells
from minelab.layouts import random_layout
from minelab.look import Looks
from minelab.notation import parse_layout


def wave_pictures(cell: Cell, rows: int, cols: int, mines: set[Cell]) -> list[Picture]:
    """A flood in slow motion. Each wave is the unknown cells that touch a 0 of the one before."""
    _check_start(cell, rows, cols, mines)
    opened: dict[Cell, int] = {}
    pictures: list[Picture] = []
    wave = {cell}
    while wave:
        opened |= {one: count_mines(one, mines) for one in wave}
        caption = f"Wave {len(pictures)}: {len(opened)} open"
        pictures.append(board_picture(rows, cols, mines, opened, caption, ring=wave))
        zeros = [one for one in wave if opened[one] == 0]
        wave = {other for one in zeros for other in neighbours(one, rows, cols)} - set(opened)
    return pictures


def flood_pictures(
    flood: Callable[..., object], cell: Cell, rows: int, cols: int, mines: set[Cell]
) -> list[Picture]:
    """A picture for each cell that `flood` opens. A dictionary keeps its keys in that order."""
    _check_start(cell, rows, cols, mines)
    opened: dict[Cell, int] = {}
    flood(cell, rows, cols, mines, opened)
    order = list(opened.items())
    return [
        board_picture(rows, cols, mines, dict(order[:n]), f"Cell {n} of {len(order)}", ring=[one])
        for n, one in enumerate(opened, 1)
    ]


def _check_start(cell: Cell, rows: int, cols: int, mines: set[Cell]) -> None:
    if cell not in all_cells(rows, cols):
        raise MinelabError(f"{quote(cell)} is not a cell of a {rows}x{cols} board. Count from 0.")
    if cell in mines:
        raise MinelabError(f"{cell} holds a mine. A flood starts from a safe cell.")


def random_mines(rows: int, cols: int, count: int, seed: int) -> set[Cell]:
    """Mines laid at random, so that the top left cell is a 0."""
    corner = [(0, 0), *neighbours((0, 0), rows, cols)]
    if count not in range(room := rows * cols - len(corner) + 1):
        raise MinelabError(f"This board takes 0 to {max(room - 1, 0)} mines, not {quote(count)}.")
    return set(random_layout(rows, cols, count, corner, Random(seed)))


def _click(
    cell: Cell, rows: int, cols: int, mines: Collection[Cell], before: Iterable[Cell] = ()
) -> Case:
    opened = {one: count_mines(one, set(mines)) for one in before}
    board = board_picture(rows, cols, mines, opened, ring=[cell])
    return Case(cell, rows, cols, set(mines), opened, board=board)


def _clicks() -> Iterator[Case]:
    for cell, layout, before in [
        ((0, 0), ".*", []),
        ((0, 1), "..*", []),
        ((0, 0), "..*", []),
        ((0, 0), "...*", []),
        ((0, 0), "..*.", [(0, 3)]),
        ((0, 0), "..*.", [(0, 0), (0, 1)]),  # A player may choose a cell that is open already.
        ((0, 0), "../../.*", []),
        ((0, 0), ".../.../..*", []),
        ((0, 0), "...*/..../..../*...", []),
    ]:
        yield _click(cell, *parse_layout(layout), before)
    yield _click((3, 0), 4, 4, PRACTICE_MINES)
    for rows, cols, mines in random_layouts(25, seed=3, side=7):
        safe = [cell for cell in all_cells(rows, cols) if cell not in mines]
        yield _click(min(safe, key=lambda cell: count_mines(cell, set(mines))), rows, cols, mines)


def _clicks_and_a_long_one() -> Iterator[Case]:
    yield from _clicks()
    yield _click((0, 0), 4, 1000, {(3, 999)})


def _misflood(yours: dict[Cell, int], case: Case, _: object) -> str | None:
    cell, rows, cols, mines, before = case.args
    flood_queue(cell, rows, cols, mines, right := dict(before))
    if before.keys() - yours.keys():
        return "Cells that were open before stay open."
    if yours == before:
        return "Nothing was added to opened. Store the cell's clue there, whether or not it is a 0."
    if yours.keys() - right.keys():
        return "Only a 0 spreads, and only to its neighbours. Any other clue opens alone."
    if any(yours[one] != right[one] for one in yours):
        return "Store each cell's own clue, as a number."
    missed = right.keys() - yours.keys()
    if cell in missed:
        return "The chosen cell gets its clue too."
    zeros = [one for one in yours if yours[one] == 0]
    if all(abs(r - row) + abs(c - col) > 1 for r, c in missed for row, col in zeros):
        return "A flood also spreads diagonally."
    return "Every 0 that is opened must open all of its neighbours, whatever their clues."


def _opened_after(function: Callable[..., Any], *args: Any) -> Any:
    opened = args[-1]
    before = dict(opened)
    if function(*args) and opened == before and args[0] not in before:
        raise Wrong("Your function returned something, but it should add the cells to opened.")
    return opened


def _opened_by_a_loop(function: Callable[..., Any], *args: Any) -> Any:
    try:
        return _opened_after(function, *args)
    except RecursionError:
        raise Wrong(
            "Too many calls were waiting at once (RecursionError). This version must not call "
            "itself: put the neighbours in the queue instead."
        ) from None


def _draw_opened(opened: dict[Cell, int], case: Case) -> Looks:
    _, rows, cols, mines, _ = case.args
    return board_picture(rows, cols, mines, opened).looks


@exercise(
    cases=_clicks,
    observe=_opened_after,
    diagnose=_misflood,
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
    observe=_opened_by_a_loop,
    diagnose=_misflood,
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


def _misplay(yours: str, case: Case, function: object) -> str | None:
    if yours == transcript(game_to_win, *case.args):
        return "Each move opens only one cell. Call flood_queue, in place of reveal."
    return first_slip("full_game", yours, case, function)


@exercise(
    cases=whole_games,
    observe=transcript,
    diagnose=_misplay,
    hints=[
        "Copy the body of `game_to_win`. Only the two lines from `if not reveal` have to change.",
        "`reveal` did two jobs: it noticed a mine, and it opened a safe cell. A flood does only "
        "the second, so test `cell in mines` yourself, before the flood.",
        'For a mine, `print("you lose")` and `return`. After that `if`, call '
        "`flood_queue(cell, rows, cols, mines, opened)`, and print the board.",
    ],
)
def full_game(rows: int, cols: int, mines: set[Cell], ask: Callable[[str], str]) -> None:
    from minelab.course.exercises.lesson03 import flood_queue  # Your own will do as well.

    opened: dict[Cell, int] = {}
    print(board_text(rows, cols, mines, opened))
    while not has_won(rows, cols, mines, opened):
        cell = parse_move(ask("row,col: "), rows, cols)
        if cell is None:
            print("That is not a move.")
            continue
        if cell in mines:
            print("you lose")
            return
        flood_queue(cell, rows, cols, mines, opened)
        print(board_text(rows, cols, mines, opened))
    print("you win")


def _layouts() -> Iterator[Case]:
    fixed = [
        ".*",
        "..*",
        "...*",
        "..*..",
        "../../*./../..",
        "...*/..../..../*...",  # zeros that touch only at a corner
        "..*../...../.....",  # two arms that meet further down
        "....*/...../...../...../*....",
        "..*../...../*...*/...../..*..",  # openings that share a clue
    ]
    for rows, cols, mines in [*map(parse_layout, fixed), *random_layouts(30, seed=4, side=8)]:
        safe = [cell for cell in all_cells(rows, cols) if cell not in mines]
        numbers = {cell: count_mines(cell, set(mines)) for cell in safe}
        yield Case(rows, cols, set(mines), board=board_picture(rows, cols, mines, numbers))


def _miscount(yours: int, case: Case, function: Callable[..., Any]) -> str | None:
    rows, cols, mines = case.args
    untouched = {cell for cell in all_cells(rows, cols) if count_mines(cell, mines) == 0}
    if yours == len(untouched - mines):
        return "That is the number of zeros. Zeros that touch belong to the same opening."
    if function(1, 3, {(0, 0), (0, 1)}) == 1:  # a 1 beside two mines that touch each other
        return "Only a 0 starts an opening. A cell with any other clue does not count."
    if yours == len(untouched & mines) > 0 and untouched <= mines:
        return "A mine is not a 0, even with no mine beside it."
    return None


@exercise(
    cases=_layouts,
    diagnose=_miscount,
    hints=[
        "Imagine playing with the mines in view, and clicking only on zeros that are still "
        "unknown. How many clicks do you make?",
        "Keep one `opened` dictionary for the whole board. Visit every cell. Each time you meet a "
        "safe 0 that is not in it, count one and flood from there.",
        "The test is `cell not in mines and cell not in opened and count_mines(cell, mines) == 0`. "
        "When it holds, add 1 and call `flood_queue(cell, rows, cols, mines, opened)`.",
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
