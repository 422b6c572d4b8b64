"""Wrong and right answers to the exercises of lesson 05."""

from itertools import combinations, permutations

from minelab.grid import FLAG, UNKNOWN
from minelab.solver.logic import deductions, overlap_rule, reduced, single_rule


def forgets_flags(position, cell):
    return position.around(cell, UNKNOWN), position[cell]


def flags_among_the_cells(position, cell):
    return position.around(cell, UNKNOWN) + position.around(cell, FLAG), position[cell]


def plain_pair(position, cell):
    return position.around(cell, UNKNOWN), position[cell] - len(position.around(cell, FLAG))


def by_regions(a, b):
    if len(a.cells - b.cells) + b.mines != a.mines:
        return {}
    return {cell: cell in a.cells for cell in a.cells ^ b.cells}


def rounds(clues, count, pairs):
    known = {}
    for _ in range(count):
        for clue in clues:
            known |= single_rule(reduced(clue, known))
        for a, b in pairs(clues, 2):
            known |= overlap_rule(reduced(a, known), reduced(b, known))
    return known


def no_pairs(clues, size):
    return []


def at_most_apart(places):
    def pairs(clues, size):
        numbered = permutations(enumerate(clues), size)
        return [(a, b) for (i, a), (j, b) in numbered if abs(i - j) <= places]

    return pairs


def reduces_one_of_a_pair(clues):
    known = {}
    for _ in range(12):
        for a in clues:
            known |= single_rule(reduced(a, known))
            for b in clues:
                known |= overlap_rule(reduced(a, known), b)
    return known


def with_a_queue(clues):
    steps = deductions(dict(enumerate(clues)))
    return {cell: mine for step in steps for cell, mine in step.proved.items()}


def clashes(clues, cell, mine, count=40, broken=lambda c: not 0 <= c.mines <= len(c.cells)):
    known = {cell: mine}
    for _ in range(count):
        for clue in reversed(clues):
            known |= single_rule(reduced(clue, known))
    return any(broken(reduced(clue, known)) for clue in clues)


def clashes_by_both_rules(clues, cell, mine):
    known = {cell: mine} | rounds([reduced(clue, {cell: mine}) for clue in clues], 12, permutations)
    return clashes([reduced(clue, known) for clue in clues], cell, mine)


WRONG = {
    "outside_is_full": [
        lambda a, b: a.mines - b.mines == len(b.cells - a.cells),
        lambda a, b: a.mines - 1 == len(a.cells - b.cells),
    ],
    "repeat_single_rule": [lambda clues: rounds(clues, 3, no_pairs), with_a_queue],
    "read_clue": [
        (forgets_flags, "lowers the count"),
        (flags_among_the_cells, "not among a clue's cells"),
    ],
    "use_one_clue": [
        lambda clue: dict.fromkeys(clue.cells, clue.mines > 0),
        lambda clue: dict.fromkeys(clue.cells, True) if clue.mines == len(clue.cells) else {},
    ],
    "use_two_clues": [
        lambda a, b: by_regions(a, b) if a.cells <= b.cells or b.cells <= a.cells else {},
        lambda a, b: {cell: True for cell, mine in by_regions(a, b).items() if mine},
        lambda a, b: by_regions(b, a),
    ],
    "keep_deducing": [
        lambda clues: rounds(clues, 1, permutations),
        lambda clues: rounds(clues, 40, combinations),
        (lambda clues: rounds(clues, 40, no_pairs), "overlap rule proves more"),
        (lambda clues: rounds(clues, 3, permutations), "until a round proves nothing"),
        lambda clues: rounds(clues, 6, permutations),
        reduces_one_of_a_pair,
        (lambda clues: rounds(clues, 40, at_most_apart(1)), "not next to each other"),
        (lambda clues: rounds(clues, 40, at_most_apart(2)), "not next to each other"),
    ],
    "leads_to_clash": [
        lambda *args: clashes(*args, count=0),
        (lambda *args: clashes(*args, count=3), "appears only later"),
        lambda *args: clashes(*args, count=6),
        lambda *args: clashes(*args, broken=lambda clue: clue.mines < 0),
        lambda *args: clashes(*args, broken=lambda clue: clue.mines > len(clue.cells)),
        clashes_by_both_rules,
    ],
}
RIGHT = {
    "outside_is_full": [lambda a, b: len(a.cells - b.cells) + b.mines == a.mines],
    "repeat_single_rule": [lambda clues: rounds(clues, len(clues), no_pairs)],
    "read_clue": [plain_pair],
    "use_one_clue": [single_rule],
    "use_two_clues": [by_regions, overlap_rule],
    "keep_deducing": [with_a_queue],
    "leads_to_clash": [clashes],
}
