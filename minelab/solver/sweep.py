"""Count the layouts of one part, a group at a time, merging partial layouts with equal futures.

A clue is open while the sweep has passed some of its cells but not all. Two partial layouts with
the same number of mines, whose open clues each need the same, can be finished in the same ways.
So the sweep keeps only a state, and how many partial layouts lead to it.

For speed, `_stages` packs each state into one integer. A first reading can skip it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb

from minelab.grid import Cell
from minelab.solver.clues import Clue
from minelab.solver.parts import Group, split
from minelab.solver.work import WEIGHTS_IN_A_FRACTION, Work, cost_of_long_weight, cost_of_new_states

Tally = dict[int, int]  # number of mines -> number of layouts
State = int
Choice = tuple[int, int, int]  # mines in a group, ways to place them, what that adds to a state
Stage = tuple[list[Cell], list[Choice], Callable[[State], bool], int]

START = 0  # no mine is placed, and no clue is open
_MINE_BITS = 20
_FIELD_BITS = 5
_FIELD = 0b01111
_SIGN = 0b10000


class Sweep:
    """The forward pass over one part. `tally` is its result; `chances` is the backward pass."""

    def __init__(
        self, groups: list[Group], clues: Sequence[Clue], count_mines: bool, work: Work
    ) -> None:
        self.work = work
        self.steps = []
        states = {START: 1}
        for cells, choices, fits, state_bits in _stages(groups, clues, count_mines):
            count_bits = max(states.values()).bit_length() if states else 0
            work.spend(cost_of_new_states(len(states) * len(choices), state_bits + count_bits))
            after: dict[State, int] = {}
            for _, ways, change in choices:  # no mine in these cells, or one, or two...
                for state, count in states.items():
                    new = state + change
                    if fits(new):
                        after[new] = after.get(new, 0) + count * ways
            self.steps.append((cells, choices, states))
            states = after
        self.tally: Tally = states  # every clue is closed, so a state is just its mine count

    def chances(self, weights: Mapping[int, int]) -> dict[Cell, Fraction]:
        """Each cell's chance of a mine, if a layout with m mines counts `weights[m]` times."""
        total = sum(count * weights[mines] for mines, count in self.tally.items())
        per_state = cost_of_long_weight(total.bit_length())
        chances = {}
        later = weights  # for each state, the weight of all the ways to finish from it
        for cells, choices, states in reversed(self.steps):
            if per_state:
                self.work.spend(per_state * (len(later) + WEIGHTS_IN_A_FRACTION))
            earlier: dict[State, int] = {}
            expected = 0  # mines in these cells, summed over the weighted layouts
            for mines, ways, change in choices:
                for new, weight in later.items():
                    state = new - change
                    if state in states:
                        weight *= ways
                        earlier[state] = earlier.get(state, 0) + weight
                        if mines:
                            expected += mines * states[state] * weight
            chance = Fraction(expected, total * len(cells))
            for cell in cells:
                chances[cell] = chance
            later = earlier
        return chances


def sweep_parts(clues: Sequence[Clue], work: Work) -> list[Sweep]:
    """A sweep of each part of these clues' frontier, with a tally by number of mines."""
    return [Sweep(part, clues, True, work) for part in split(clues, work)]


def _stages(groups: list[Group], clues: Sequence[Clue], count_mines: bool) -> Iterator[Stage]:
    """For each group: its cells, its choices, a test that a state fits, and a state's length.

    The low bits of a state count the mines so far. Above them, each open clue has a five-bit field
    for what it still needs. Placing mines is then one addition, and a field that goes below zero
    shows it by its top bit.
    """
    fields: dict[int, int] = {}  # open clue -> the lowest bit of its field
    spare: list[int] = []  # the fields of closed clues, to be used again
    room = (1 << _MINE_BITS) - 1  # the state in which every open clue needs all its other cells
    for cells, indexes in groups:
        opening = touched = 0
        most = size = len(cells)
        for index in indexes:
            seen, needs = clues[index]
            if index not in fields:
                fields[index] = spare.pop() if spare else _MINE_BITS + _FIELD_BITS * len(fields)
                opening += needs << fields[index]
                room += len(seen) << fields[index]
            touched += 1 << fields[index]
            if needs < most:
                most = needs
        room -= size * touched
        for index in indexes:
            if not room >> fields[index] & _FIELD:
                spare.append(fields.pop(index))

        def fits(state: State, room: State = room, signs: int = touched * _SIGN) -> bool:
            """No clue needs fewer than 0 mines, or more than it has cells left."""
            return not (state | room - state) & signs

        one_mine = count_mines - touched  # one more mine so far, and one fewer for each clue
        choices = []
        for mines in range(most + 1):
            choices.append((mines, comb(size, mines), opening + mines * one_mine))
        yield cells, choices, fits, room.bit_length()
