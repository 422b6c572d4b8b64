"""Lesson 04: how does a click become a move?"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from inspect import signature
from itertools import product
from random import Random
from typing import Any

from minelab.course.boards import random_layouts
from minelab.course.checker.answers import Wrong, cell_set
from minelab.course.checker.registry import Case, exercise
from minelab.course.pictures import picture
from minelab.errors import quote
from minelab.grid import FLAG, UNKNOWN, Cell, all_cells
from minelab.look import Looks


def with_picture(widget: Any, board: Any, purpose: str = "to play") -> Any:
    """Give a widget a still picture of a position's text, or of one of the lesson's games."""
    from minelab.views.preview import with_preview

    def looks() -> Looks:
        if isinstance(board, str):
            return picture(board).looks
        game = board if isinstance(board, dict) else vars(board)  # The first edition has a dict.
        shown = dict.fromkeys(game["flags"], FLAG) | game["opened"]
        return picture(_grid(game["rows"], game["cols"], shown)).looks

    return with_preview(widget, looks, f"run this cell {purpose}")


def _grid(rows: int, cols: int, shown: dict[Cell, int]) -> list[list[int]]:
    return [[shown.get((r, c), UNKNOWN) for c in range(cols)] for r in range(rows)]


def _buttons() -> Iterator[Case]:
    advice = "The check makes a callback for every cell, then clicks the ringed one twice. "
    advice += "The answers list the cells that act was given."
    for cell in all_cells(2, 3):
        yield Case(cell, lambda _: None, board=picture(_grid(2, 3, {}), ring=[cell]), advice=advice)


def _click_twice(function: Callable[..., Any], cell: Cell, _: object) -> list[Cell] | None:
    acted: list[Cell] = []
    callback = function(cell, acted.append)
    if acted:
        raise Wrong("You called act before any click. Call it inside the inner function.")
    if callback is None:
        return None
    if not callable(callback):
        raise Wrong(f"Return a function, with no brackets after its name, not {quote(callback)}.")
    for other in all_cells(2, 3):
        function(other, lambda _: None)
    try:
        signature(callback).bind("button")
    except TypeError:
        raise Wrong("A callback must take one argument, the button that was clicked.") from None
    for _ in range(2):
        callback("the button")
    return acted


def _misdirected(yours: tuple[object, ...], *_: object) -> str | None:
    return "Give act the cell, and not the button." if "the button" in yours else None


@exercise(
    cases=_buttons,
    observe=_click_twice,
    diagnose=_misdirected,
    tidy=tuple,
    hints=[
        "Put a second `def` inside `make_callback`, as `make_adder` does.",
        "The inner function takes one argument, `button`, and ignores it. It can use `cell` and "
        "`act`, because they belong to the function around it.",
        "Write `def callback(button):` with the body `act(cell)`. After it, `return callback`, "
        "with no brackets.",
    ],
)
def make_callback(cell: Cell, act: Callable[[Cell], object]) -> Callable[[object], None]:
    def callback(button: object) -> None:
        act(cell)

    return callback


_CLICKED = (0, 1)


def _flag_clicks() -> Iterator[Case]:
    rules = {
        (True, "hidden"): "In flag mode a hidden cell gets a flag, and is not opened.",
        (True, "flag"): "In flag mode a click on a flag lifts it, and opens nothing.",
        (True, "open"): "An open cell cannot be flagged.",
        (False, "hidden"): "Out of flag mode, a hidden cell with no flag should be opened.",
        (False, "flag"): "A flag protects its cell from being opened, and stays where it is.",
        (False, "open"): "A cell that is already open is not opened again.",
    }
    for other_flags, ((flagging, kind), advice) in product([[], [(1, 2)]], rules.items()):
        cell = _CLICKED
        flags = {*other_flags, *([cell] if kind == "flag" else [])}
        opened = {(0, 0): 1} | ({cell: int(bool(other_flags))} if kind == "open" else {})
        board = picture(_grid(2, 3, opened | dict.fromkeys(flags, FLAG)), ring=[cell])
        yield Case(cell, flagging, flags, opened, board=board, advice=partial(_rule, advice, flags))


def _rule(rule: str, before: set[Cell], yours: dict[str, Any]) -> str:
    others_changed = (yours["flags"] ^ before) - {_CLICKED}
    return "A click leaves the flags of all other cells as they are." if others_changed else rule


def _answer_and_flags(function: Callable[..., Any], *args: Any) -> Any:
    answer = function(*args)
    if answer not in (True, False):
        raise Wrong(f"Every path should return True or False, and this one gave {quote(answer)}.")
    return {"returned": bool(answer), "flags": cell_set(args[2])}


def _draw_flags(answer: dict[str, Any], case: Case) -> Looks:
    return picture(_grid(2, 3, case.args[3] | dict.fromkeys(answer["flags"], FLAG))).looks


@exercise(
    cases=_flag_clicks,
    observe=_answer_and_flags,
    draw=_draw_flags,
    may_change=(2,),
    hints=[
        "Only one of the six entries in the table returns `True`, and only two change `flags`.",
        "Deal with an open cell first, and return. Then deal with flag mode, and return. What is "
        "left is an ordinary click.",
        "In flag mode, `flags.remove(cell)` if `cell in flags`, or else `flags.add(cell)`, and "
        "return `False`. For an ordinary click, `return cell not in flags`.",
    ],
)
def handle_flags(cell: Cell, flagging: bool, flags: set[Cell], opened: dict[Cell, int]) -> bool:
    if cell in opened:
        return False
    if flagging:
        if cell in flags:
            flags.remove(cell)
        else:
            flags.add(cell)
        return False
    return cell not in flags


_FAIRNESS_BOARD, _DEALS = (3, 4, 4), 1100  # 400 mines for each cell, give or take 16


def _deals() -> Iterator[Case]:
    boards = [(1, 2, 1, (0, 0)), (1, 2, 1, (0, 1)), (3, 1, 2, (1, 0)), (2, 2, 0, (0, 0))]
    boards += [(2, 3, 5, (0, 2)), (3, 3, 8, (1, 1)), (*_FAIRNESS_BOARD, (1, 2))]
    boards += [(r, c, len(mines), min(mines)) for r, c, mines in random_layouts(20, seed=4)]
    for seed, (rows, cols, count, first) in enumerate(boards):
        yield Case(
            rows, cols, count, first, seed, board=picture(_grid(rows, cols, {}), ring=[first])
        )


def _deal(
    function: Callable[..., Any], rows: int, cols: int, count: int, first: Cell, seed: int
) -> set[Cell] | None:
    if (answer := function(rows, cols, count, first, seed)) is None:
        return None
    mines = cell_set(answer)
    if mines != cell_set(function(rows, cols, count, first, seed)):
        raise Wrong("The same seed gave two different boards. Draw only from Random(seed).")
    if (rows, cols, count) == _FAIRNESS_BOARD:
        deals = (cell_set(function(rows, cols, count, first, other)) for other in range(_DEALS))
        tally = Counter(cell for deal in deals for cell in deal)
        fair = _DEALS * count // (rows * cols - 1)
        for cell in all_cells(rows, cols):
            if cell != first and abs(tally[cell] - fair) > fair / 4:
                raise Wrong(
                    f"Over {_DEALS} seeds, {cell} held a mine {tally[cell]} times. A fair deal "
                    f"gives every cell but the first click about {fair}."
                )
    return mines


def _judge_deal(mines: set[Cell], case: Case) -> None:
    rows, cols, count, first, _ = case.args
    if outside := mines - set(all_cells(rows, cols)):
        raise Wrong(f"The mine at {min(outside)} is off the board.")
    if first in mines:
        raise Wrong(f"There is a mine on the first click, {first}.")
    if len(mines) != count:
        raise Wrong(f"The number of mines should be {count}, and you laid {len(mines)}.")


def _draw_deal(mines: set[Cell], case: Case) -> Looks:
    rows, cols, _, first, _ = case.args
    return picture(_grid(rows, cols, {}), mines=mines, ring=[first]).looks


@exercise(
    cases=_deals,
    observe=_deal,
    judge=_judge_deal,
    draw=_draw_deal,
    hints=[
        "Do not lay the mines and then repair the board. Decide first which cells may hold one.",
        "Make a list of every cell except `first`, and draw `count` different cells from it.",
        "With that list in `allowed`, the answer is `set(Random(seed).sample(allowed, count))`.",
    ],
)
def lay_mines(rows: int, cols: int, count: int, first: Cell, seed: int) -> set[Cell]:
    allowed = []
    for row in range(rows):
        for col in range(cols):
            if (row, col) != first:
                allowed.append((row, col))
    return set(Random(seed).sample(allowed, count))
