from collections import Counter
from itertools import combinations, compress, product

from minelab.solver.clues import agrees
from minelab.solver.logic import reduced


def subsets(cells):
    return [set(one) for size in range(len(cells) + 1) for one in combinations(cells, size)]


def never_tests_the_last_cell(clues, cells):
    if not cells:
        return [set()]
    if not all(clue.possible for clue in clues):
        return []
    return [
        layout | set(cells[:mine])
        for mine in (False, True)
        for layout in never_tests_the_last_cell(
            [reduced(clue, {cells[0]: mine}) for clue in clues], cells[1:]
        )
    ]


def lazy_subsets(cells):
    return [set(compress(cells, mines)) for mines in product((0, 1), repeat=len(cells))]


def prunes_only_at_the_end(clues, cells, mines=frozenset()):
    if not cells:
        return [mines] if agrees(mines, clues) else []
    choices = mines, mines | {cells[0]}
    return [one for now in choices for one in prunes_only_at_the_end(clues, cells[1:], now)]


def grown_cell_by_cell(clues, cells):
    layouts = [set()]
    for cell in cells:
        layouts += [one | {cell} for one in layouts]
        layouts = [one for one in layouts if all(len(one & c.cells) <= c.mines for c in clues)]
    return [one for one in layouts if agrees(one, clues)]


def frontier(clues):
    return sorted({cell for clue in clues for cell in clue.cells})


def joins_only_the_first_part(clues):
    parts = []
    for clue in clues:
        touched = [part for part in parts if part & clue.cells]
        if touched:
            touched[0] |= clue.cells
        else:
            parts.append(set(clue.cells))
    return parts


def flood(clues, start):
    queue = [start]
    for cell in queue:
        queue += [new for new in frontier(c for c in clues if cell in c.cells) if new not in queue]
    return queue


def flooded_parts(clues):
    return {frozenset(flood(clues, cell)) for cell in frontier(clues)}


def flooded_order(clues):
    return [cell for part in flooded_parts(clues) for cell in flood(clues, max(part))]


def added_up(pairs):
    counts = Counter()
    for key, ways in pairs:
        counts[key] += ways
    return counts


def tally_pairs(a, b):
    return [(m + n, a[m] * b[n]) for m, n in product(a, b)]


def branches(states, cell):
    for ((clues, mines), ways), mine in product(states.items(), (1, 0)):
        rest = tuple(reduced(clue, {cell: mine}) for clue in clues)
        if all(0 <= clue.mines <= len(clue.cells) for clue in rest):
            yield (rest, mines + mine), ways


def one_clue(new, add):
    """The fill-in step, with these in its two blanks."""

    def step(counts):
        after = {}
        for needed, ways in counts.items():
            for left in [needed, new(needed)]:
                if left >= 0:
                    after[left] = after.get(left, 0) + add(ways)
        return after

    return step


WRONG = {
    "one_clue_step": [
        one_clue(lambda needed: needed + 1, lambda ways: ways),
        (one_clue(lambda needed: needed - 1, lambda ways: 1), "add its whole count"),
    ],
    "backtrack_layouts": [
        lambda clues, cells: (one for one in lazy_subsets(cells) if agrees(one, clues)),
        prunes_only_at_the_end,
        (never_tests_the_last_cell, "even when no cell is left"),
        lambda clues, cells: [one for one in subsets(cells) if one and agrees(one, clues)],
        lambda clues, cells: [
            one for one in subsets(cells) if all(len(one & c.cells) <= c.mines for c in clues)
        ],
    ],
    "split_frontier": [joins_only_the_first_part, lambda clues: [frontier(clues)]],
    "convolve_tallies": [
        (lambda a, b: dict(tally_pairs(a, b)), "Add each to what is"),
        (lambda a, b: added_up((m + n, a[m] + b[n]) for m, n in product(a, b)), "layouts multiply"),
    ],
    "sweep_step": [
        lambda states, cell: dict(branches(states, cell)),
        (
            lambda states, cell: Counter(state for state, _ in branches(states, cell)),
            "adds its whole count",
        ),
    ],
    "narrow_order": [
        frontier,
        lambda clues: sorted(frontier(clues), key=lambda cell: cell[::-1]),
        lambda clues: list(dict.fromkeys(cell for clue in clues for cell in sorted(clue.cells))),
        lambda clues: flood(clues, frontier(clues)[0]),
    ],
}
RIGHT = {
    "one_clue_step": [one_clue(lambda needed: -1 + needed, lambda ways: ways * 1)],
    "backtrack_layouts": [grown_cell_by_cell],
    "split_frontier": [flooded_parts],
    "convolve_tallies": [lambda a, b: added_up(tally_pairs(a, b))],
    "sweep_step": [lambda states, cell: added_up(branches(states, cell))],
    "narrow_order": [flooded_order],
}
