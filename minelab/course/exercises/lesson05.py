"""Lesson 05: what can logic prove?"""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from minelab.course.boards import random_positions
from minelab.course.checker.answers import Wrong, cell_map, cell_set, items
from minelab.course.checker.registry import Case, exercise
from minelab.course.pictures import picture
from minelab.errors import quote
from minelab.grid import FLAG, UNKNOWN, Cell, neighbours
from minelab.look import Looks
from minelab.position import Position
from minelab.solver import logic
from minelab.solver.clues import Clue, clues_of


def tidy_clue(value: Any) -> tuple[list[Cell], Any]:
    """A `Clue`, or any other pair of cells and a count."""
    pair = items(value, "a clue")
    if len(pair) != 2:
        raise Wrong(f"A clue has two parts, its cells and its mines, and {quote(value)} has not.")
    return sorted(cell_set(pair[0])), pair[1]


def _draw_clue(answer: tuple[list[Cell], int], case: Case) -> Looks:
    return picture(case.args[0], clues=[case.args[1]], ring=answer[0]).looks


def _positions(fixed: dict[str, str], count: int, seed: int) -> Iterator[tuple[Position, str]]:
    """The fixed positions with their advice, then random ones."""
    for text, advice in fixed.items():
        yield Position.parse(text), advice
    for position in random_positions(count, seed=seed, side=5, unknown=12, flags=True):
        if position.rows * position.cols > 6:
            yield position, ""


def _numbers() -> Iterator[Case]:
    fixed = {
        "?1?": "A neighbour is one of the clue's cells if position[other] == UNKNOWN.",
        "F2?": "A flag is a mine already found: it lowers the count, and is not one of the cells.",
        "?1/?1": "Opened neighbours are not among a clue's cells.",
        "1?/??/??": "Only the cells that touch the number belong to its clue.",
    }
    for position, advice in _positions(fixed, 15, seed=50):
        for cell in clues_of(position):
            yield Case(position, cell, board=picture(position, clues=[cell]), advice=advice)


@exercise(
    cases=_numbers,
    tidy=tidy_clue,
    draw=_draw_clue,
    hints=[
        "Loop over `neighbours(cell, position.rows, position.cols)`, and look at what each shows.",
        "Start with no cells and `mines = position[cell]`. An unknown neighbour changes the "
        "first, and a flag changes the second.",
        "If `position[other] == UNKNOWN`, add `other` to a set. If it is `FLAG`, do `mines -= 1`. "
        "End with `return Clue(frozenset(cells), mines)`.",
    ],
)
def read_clue(position: Position, cell: Cell) -> Clue:
    cells = set()
    mines = position[cell]
    for other in neighbours(cell, position.rows, position.cols):
        if position[other] == UNKNOWN:
            cells.add(other)
        elif position[other] == FLAG:
            mines -= 1
    return Clue(frozenset(cells), mines)


def _single_clues() -> Iterator[Case]:
    fixed = {
        "?0?": "A clue that needs no mines proves that all its cells are safe.",
        "?2?": "A clue that needs as many mines as it has cells proves that all are mines.",
        "?1?": "When a clue proves nothing, return an empty dictionary.",
    }
    for position, advice in _positions(fixed, 15, seed=51):
        for cell, clue in clues_of(position).items():
            yield Case(clue, board=picture(position, clues=[cell]), advice=advice)


@exercise(
    cases=_single_clues,
    tidy=cell_map,
    hints=[
        "There are three cases. Compare `clue.mines` with 0, and with `len(clue.cells)`.",
        "In the first two cases every cell gets the same value. In the third, return `{}`.",
        "`dict.fromkeys(clue.cells, False)` says that all the cells are safe.",
    ],
)
def use_one_clue(clue: Clue) -> dict[Cell, bool]:
    if clue.mines == 0:
        return dict.fromkeys(clue.cells, False)
    if clue.mines == len(clue.cells):
        return dict.fromkeys(clue.cells, True)
    return {}


def _clue_pairs() -> Iterator[Case]:
    fixed = {
        "???/11?": "If a has no cells outside b, the rule can still clear b's other cells.",
        "???/12?": "",
        "????/?12?": "The rule applies even when each clue has cells that the other lacks.",
        "?????/?121?": "The rule applies even when each clue has cells that the other lacks.",
    }
    for position, advice in _positions(fixed, 12, seed=52):
        for (first, a), (second, b) in permutations(clues_of(position).items(), 2):
            if a.cells & b.cells:
                board = picture(position, clues=[first, second])
                said = (
                    advice if logic.overlap_rule(a, b) else "The rule proves nothing in this order."
                )
                yield Case(a, b, board=board, advice=said)


@exercise(
    cases=_clue_pairs,
    tidy=cell_map,
    hints=[
        "Name the two outer regions first: `only_a = a.cells - b.cells`, and `only_b` likewise.",
        "The rule applies when `a.mines - b.mines == len(only_a)`. Otherwise return `{}`.",
        "When it applies, map each cell of `only_a` to `True` and each cell of `only_b` to "
        "`False`. The shared cells stay out of the answer.",
    ],
)
def use_two_clues(a: Clue, b: Clue) -> dict[Cell, bool]:
    only_a = a.cells - b.cells
    only_b = b.cells - a.cells
    proved = {}
    if a.mines - b.mines == len(only_a):
        for cell in only_a:
            proved[cell] = True
        for cell in only_b:
            proved[cell] = False
    return proved


def _clue_lists() -> Iterator[Case]:
    again = "A new fact can make an earlier clue useful. Go round until nothing new is proved."
    pairs = "Try the overlap rule on each pair of clues, in both orders."
    both = "Reduce both clues before you give them to the overlap rule, and go round again."
    fixed = {
        "?1?": "When nothing can be proved, return an empty dictionary.",
        "1?": "Try the single rule on each clue.",
        "?1?1": again,
        "???/11?": pairs,
        "???/?11": pairs,
        "???/12?": "The rules prove nothing here.",
        "??2/?3?/?2?": both,
        "0??1/??32/????": both,
        "?1?1?1?1": again,
        "?????/?121?": again,
    }
    for position, advice in _positions(fixed, 30, seed=53):
        yield Case(list(clues_of(position).values()), board=position, advice=advice)


@exercise(
    cases=_clue_lists,
    tidy=cell_map,
    hints=[
        "Keep a dictionary `known`. Each round, reduce every clue by it and try both rules.",
        "In a round, collect what the rules prove in a new dictionary, `found`. Two loops, "
        "`for a in now` and `for b in now`, give every pair in both orders.",
        "Inside `while True`: make `now = [reduced(clue, known) for clue in clues]` and fill "
        "`found`. If it is empty, return `known`. Otherwise `known.update(found)`.",
    ],
)
def keep_deducing(clues: list[Clue]) -> dict[Cell, bool]:
    # `logic` holds the package's copies of the page's three functions. Either will do.
    known: dict[Cell, bool] = {}
    while True:
        now = [logic.reduced(clue, known) for clue in clues]
        found = {}
        for a in now:
            found.update(logic.single_rule(a))
            for b in now:
                found.update(logic.overlap_rule(a, b))
        if not found:
            return known
        known.update(found)


def _suppositions() -> Iterator[Case]:
    fixed = {
        "1?": "A clue clashes if it needs more mines than it has cells left.",
        "0?": "A clue clashes if it needs fewer than 0 mines.",
        "?1?": "A supposition that leads to no clash gives False.",
        "12?1/????": "A clash may take several rounds of the single rule to appear.",
        "????/1?11": "Follow the supposition with the single rule only, not the overlap rule.",
    }
    for position, advice in _positions(fixed, 6, seed=54):
        for cell in position.unknown:
            for mine in True, False:
                board = picture(position, ring=[cell], mines=[cell] * mine)
                clues = list(clues_of(position).values())
                yield Case(clues, cell, mine, board=board, advice=advice)


@exercise(
    cases=_suppositions,
    hints=[
        "This is the loop that repeats until nothing changes, but it starts from "
        "`known = {cell: mine}`.",
        "Reduce each clue by `known`, and test it for a clash before you use the single rule.",
        "Return `True` as soon as a reduced clue has `left.mines < 0` or "
        "`left.mines > len(left.cells)`. Return `False` after a round in which `known` did "
        "not grow.",
    ],
)
def leads_to_clash(clues: list[Clue], cell: Cell, mine: bool) -> bool:
    # `logic` holds the package's copies of the page's functions. Either will do.
    known = {cell: mine}
    while True:
        size = len(known)
        for clue in clues:
            left = logic.reduced(clue, known)
            if left.mines < 0 or left.mines > len(left.cells):
                return True
            known.update(logic.single_rule(left))
        if len(known) == size:
            return False
