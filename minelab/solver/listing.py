"""List layouts where they are few, with no dead ends."""

from collections.abc import Iterator
from itertools import combinations

from minelab.grid import Cell, Layout
from minelab.position import Position
from minelab.solver.clues import Clue, clues_of, mines_left
from minelab.solver.counting import count_layouts
from minelab.solver.exact import proved_in
from minelab.solver.logic import reduced
from minelab.solver.work import Work, cost_of_one_layout, cost_of_splitting_layouts


def layouts_of(position: Position, work: Work) -> list[Layout]:
    """Every layout of a position, which must have one."""
    clues = list(clues_of(position).values())
    return list(list_layouts(clues, position.unknown, mines_left(position), work))


def list_layouts(
    clues: list[Clue], cells: list[Cell], left: int | None, work: Work
) -> Iterator[Layout]:
    """Every layout of `cells`, which must have one. Settle what is certain; split on a doubt."""
    stack = [(clues, cells, left, frozenset[Cell]())]
    while stack:
        clues, cells, left, mines = stack.pop()
        work.spend(cost_of_splitting_layouts(len(cells)))
        if left is not None and not clues:
            for rest in combinations(cells, left):
                work.spend(cost_of_one_layout(len(mines) + left))
                yield mines.union(rest)
            continue
        count = count_layouts(clues, len(cells), left, work)
        known = proved_in({cell: count.frontier.get(cell, count.free) for cell in cells})
        doubts = [cell for cell in cells if cell not in known]
        if not doubts:
            yield mines.union(cell for cell in known if known[cell])
            continue
        split = next((cell for cell in doubts if cell in count.frontier), doubts[0])
        doubts.remove(split)
        for mine in (False, True):
            known[split] = mine
            found = [cell for cell in known if known[cell]]
            still = [clue for clue in (reduced(clue, known) for clue in clues) if clue.cells]
            stack.append(
                (still, doubts, None if left is None else left - len(found), mines.union(found))
            )
