"""Cut the frontier into independent parts, and choose the order in which to sweep each."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from minelab.grid import Cell
from minelab.solver.clues import Clue
from minelab.solver.work import FRONTIER_CELL_COST, Work, cost_of_choosing_a_clue

_SMALL = 16  # a part with no more groups than this is quick in any sensible order


class Group(NamedTuple):
    """Cells that are seen by the same clues, and so can stand in for each other."""

    cells: list[Cell]
    clues: tuple[int, ...]  # indexes into the list of clues


def split(clues: Sequence[Clue], work: Work) -> list[list[Group]]:
    """The frontier as parts that share no clue, each with its groups in sweeping order."""
    seen_by: dict[Cell, tuple[int, ...]] = {}
    for index, clue in enumerate(clues):
        for cell in clue.cells:
            seen_by[cell] = (*seen_by.get(cell, ()), index)
    work.spend(FRONTIER_CELL_COST * len(seen_by))
    alike = defaultdict(list)
    for cell, indexes in seen_by.items():
        alike[indexes].append(cell)
    groups_of: list[list[Group]] = [[] for _ in clues]
    for indexes, cells in alike.items():
        group = Group(cells, indexes)
        for index in indexes:
            groups_of[index].append(group)

    parts, reached = [], set[int]()
    for index in range(len(clues)):
        if index not in reached:
            part = _connected(index, groups_of, reached)
            parts.append(part if len(part) <= _SMALL else _narrow_order(part, groups_of, work))
    return parts


def _connected(first: int, groups_of: list[list[Group]], reached: set[int]) -> list[Group]:
    """The groups that can be reached from a clue, nearest first."""
    part, queue = {}, [first]
    reached.add(first)
    for index in queue:
        for group in groups_of[index]:
            part[group.clues] = group
            for other in group.clues:
                if other not in reached:
                    reached.add(other)
                    queue.append(other)
    return list(part.values())


def _narrow_order(part: list[Group], groups_of: list[list[Group]], work: Work) -> list[Group]:
    """An order that keeps few clues open at once. The sweep's cost is exponential in that number.

    A greedy walk is only as good as its start, so wide parts get more tries, each from
    where the last one ended or from somewhere new.
    """
    cost, order = _walk(part[-1].clues[0], groups_of, work)
    tries = 1
    while cost > 40 * tries * len(part) and tries < 12:  # while sweeping costs more than looking
        start = order[-1] if tries == 1 else part[tries * 7919 % len(part)]
        cost, order = min((cost, order), _walk(start.clues[0], groups_of, work), key=lambda o: o[0])
        tries += 1
    return order


def _walk(first: int, groups_of: list[list[Group]], work: Work) -> tuple[int, list[Group]]:
    """Keep closing the open clue that opens fewest others. Returns a cost estimate too."""
    cost, order = 0, []
    waiting = {first: list(groups_of[first])}  # each open clue's groups not yet swept

    def price(index: int) -> tuple[int, int]:
        touched = {other for group in waiting[index] for other in group.clues}
        return len(touched - waiting.keys()), len(waiting[index])

    while waiting:
        work.spend(cost_of_choosing_a_clue(len(waiting)))
        for group in list(waiting[min(waiting, key=price)]):
            order.append(group)
            for index in group.clues:
                if index not in waiting:
                    waiting[index] = list(groups_of[index])
                waiting[index].remove(group)
                if not waiting[index]:
                    del waiting[index]
            # Later states come with more different mine counts, so width costs more there.
            cost += 2 ** len(waiting) * min(1 + len(order) // 20, 10)
    return cost, order
