"""Deductions that a person can make: from one clue, or from two that overlap."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from minelab.grid import Cell
from minelab.position import Position
from minelab.solver.clues import Clue, clues_of

Proved = dict[Cell, bool]  # True for a mine, False for a safe cell


class Step(NamedTuple):
    """One deduction: the clues used, as they stood at the time, and what they proved."""

    clues: dict[Cell, Clue]
    proved: Proved


def single_rule(clue: Clue) -> Proved:
    """A clue that needs no mines clears its cells; one that needs them all fills them."""
    if clue.mines in (0, len(clue.cells)):
        return dict.fromkeys(sorted(clue.cells), clue.mines > 0)
    return {}


def overlap_rule(a: Clue, b: Clue) -> Proved:
    """If `a` needs as many more mines than `b` as it has cells outside `b`, those are mines.

    The shared cells then hold all of `b`'s mines, so `b`'s other cells are safe.
    """
    only_a, only_b = a.cells - b.cells, b.cells - a.cells
    if a.mines - b.mines != len(only_a):
        return {}
    return {cell: cell in only_a for cell in sorted(only_a | only_b)}


def reduced(clue: Clue, known: Mapping[Cell, bool]) -> Clue:
    """What is left of a clue once the known cells are taken out."""
    settled = [cell for cell in clue.cells if cell in known]
    return Clue(clue.cells.difference(settled), clue.mines - sum(known[cell] for cell in settled))


def clues_by_cell(clues: Mapping[Cell, Clue]) -> dict[Cell, list[Cell]]:
    """For each unknown cell, the opened cells whose clues see it."""
    seen_by = defaultdict(list)
    for place, clue in clues.items():
        for cell in clue.cells:
            seen_by[cell].append(place)
    return seen_by


def overlapping(clue: Clue, seen_by: Mapping[Cell, list[Cell]]) -> list[Cell]:
    """The places of the clues that share a cell with this one, its own included."""
    return sorted({place for cell in clue.cells for place in seen_by[cell]})


def plain_clash(clues: Mapping[Cell, Clue]) -> list[Cell]:
    """One clue that cannot be satisfied, or two of which the first needs too many mines."""
    for place, clue in clues.items():
        if not clue.possible:
            return [place]
    seen_by = clues_by_cell(clues)
    for place, clue in clues.items():
        for other in overlapping(clue, seen_by):
            if clue.mines - clues[other].mines > len(clue.cells - clues[other].cells):
                return [place, other]
    return []


def deductions(clues: Mapping[Cell, Clue]) -> Iterator[Step]:
    """Apply both rules until nothing more follows, always trying single clues first."""
    now, seen_by = dict(clues), clues_by_cell(clues)
    singles, pairs = deque(now), deque(now)  # the clues that each rule has yet to look at
    while singles or pairs:
        if singles:
            place = singles.popleft()
            step = Step({place: now[place]}, single_rule(now[place]))
        else:
            step = _overlap_step(pairs.popleft(), now, seen_by)
        if step.proved:
            yield step
            changed = sorted({place for cell in step.proved for place in seen_by[cell]})
            now.update({place: reduced(now[place], step.proved) for place in changed})
            singles += changed
            pairs += sorted({*changed, *step.clues})


def _overlap_step(
    place: Cell, now: Mapping[Cell, Clue], seen_by: Mapping[Cell, list[Cell]]
) -> Step:
    for other in overlapping(now[place], seen_by):
        for a, b in ((place, other), (other, place)):
            if proved := overlap_rule(now[a], now[b]):
                return Step({a: now[a], b: now[b]}, proved)
    return Step({}, {})


def proved_cells(position: Position) -> Proved:
    """All that the two rules prove. Counting layouts sometimes proves more."""
    steps = deductions(clues_of(position))
    return {cell: mine for step in steps for cell, mine in step.proved.items()}
