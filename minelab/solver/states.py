"""The sweep's states, each packed into one integer for speed.

The low bits of a state count the mines so far. Above them, each open clue has a five-bit field
for what it still needs. Placing mines is then one addition, and a field that goes below zero
shows it by its top bit.
"""

from collections.abc import Callable, Iterator, Sequence
from math import comb

from minelab.grid import Cell
from minelab.solver.clues import Clue
from minelab.solver.parts import Group

State = int
Choice = tuple[int, int, int]  # mines in a group, ways to place them, what that adds to a state
Stage = tuple[list[Cell], list[Choice], Callable[[State], bool], int]

START = 0  # no mine is placed, and no clue is open
_MINE_BITS = 20
_FIELD_BITS = 5
_FIELD = 0b01111
_SIGN = 0b10000


def stages(groups: list[Group], clues: Sequence[Clue], count_mines: bool) -> Iterator[Stage]:
    """For each group: its cells, its choices, a test that a state fits, and a state's length."""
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
