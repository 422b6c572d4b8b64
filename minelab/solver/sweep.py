"""Count the layouts of one part, a group at a time, merging partial layouts with equal futures.

A clue is open while the sweep has passed some of its cells but not all. Two partial layouts with
the same number of mines, whose open clues each need the same, can be finished in the same ways.
So the sweep keeps only a state, and how many partial layouts lead to it.

A state is one integer. Its low bits count the mines so far, and above them each open clue has a
five-bit field for what it still needs. Placing mines is then one addition, and a field that goes
below zero shows it by its top bit.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb

from minelab.grid import Cell
from minelab.solver.clues import Clue
from minelab.solver.parts import Group
from minelab.solver.work import Work

Tally = dict[int, int]  # number of mines -> number of layouts

_MINE_BITS = 20
_FIELD_BITS = 5


class Sweep:
    """The forward pass over one part. `tally` is its result; `chances` is the backward pass."""

    def __init__(
        self, groups: list[Group], clues: Sequence[Clue], count_mines: bool, work: Work
    ) -> None:
        self.work = work
        self.steps = []
        states = {0: 1}
        for group, changes, room, signs in _plan(groups, clues, count_mines):
            # Pay first, for every entry that could be made. Long numbers take more memory.
            bits = room.bit_length() + max(states.values(), default=0).bit_length()
            work.spend(len(states) * len(changes) * (1 + bits // 400))
            after: dict[int, int] = {}
            for mines, change in enumerate(changes):
                ways = comb(len(group.cells), mines)
                for state, count in states.items():
                    new = state + change
                    # No clue may need fewer than 0 mines, or more than it has cells left.
                    if not (new | room - new) & signs:
                        after[new] = after.get(new, 0) + count * ways
            self.steps.append((group, changes, states))
            states = after
        self.tally: Tally = states  # every clue is closed, so a state is just its mine count

    def chances(self, weights: Mapping[int, int]) -> dict[Cell, Fraction]:
        """Each cell's chance of a mine, if a layout with m mines counts `weights[m]` times."""
        total = sum(count * weights[mines] for mines, count in self.tally.items())
        extra = total.bit_length() ** 2 // 1_000_000  # the work of one long multiplication
        chances = {}
        later = weights  # for each state, the weight of all the ways to finish from it
        for group, changes, states in reversed(self.steps):
            if extra:
                self.work.spend(extra * (len(later) + 10))
            earlier: dict[int, int] = {}
            expected = 0  # mines in this group, summed over the weighted layouts
            for mines, change in enumerate(changes):
                ways = comb(len(group.cells), mines)
                for new, weight in later.items():
                    state = new - change
                    if state in states:
                        weight *= ways
                        earlier[state] = earlier.get(state, 0) + weight
                        if mines:
                            expected += mines * states[state] * weight
            chance = Fraction(expected, total * len(group.cells))
            for cell in group.cells:
                chances[cell] = chance
            later = earlier
        return chances


def _plan(
    groups: list[Group], clues: Sequence[Clue], count_mines: bool
) -> Iterator[tuple[Group, list[int], int, int]]:
    """For each group: what 0, 1, 2... mines in it add to a state, the state in which every open
    clue needs all its remaining cells, and the top bits of the fields that the group changes.
    """
    fields: dict[int, int] = {}  # open clue -> the lowest bit of its field
    spare: list[int] = []  # the fields of closed clues, to be used again
    room = (1 << _MINE_BITS) - 1
    for group in groups:
        opening = touched = 0
        most = size = len(group.cells)
        for index in group.clues:
            cells, mines = clues[index]
            if index not in fields:
                fields[index] = spare.pop() if spare else _MINE_BITS + _FIELD_BITS * len(fields)
                opening += mines << fields[index]
                room += len(cells) << fields[index]
            touched += 1 << fields[index]
            if mines < most:
                most = mines
        room -= size * touched
        for index in group.clues:
            if not room >> fields[index] & 15:
                spare.append(fields.pop(index))
        one_mine = count_mines - touched
        changes = [opening + mines * one_mine for mines in range(most + 1)]
        yield group, changes, room, touched << _FIELD_BITS - 1
