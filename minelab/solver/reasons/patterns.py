"""The patterns that players know by name. They are read from clues, so known mines are left out."""

from collections.abc import Mapping
from typing import NamedTuple

from minelab.grid import Cell
from minelab.position import Position
from minelab.solver.clues import Clue, frontier_of
from minelab.solver.logic import Proved, overlap_rule, single_rule

NEEDS = {"1-1": [1, 1], "1-2": [1, 2], "1-2-1": [1, 2, 1], "1-2-2-1": [1, 2, 2, 1]}
NAMES = tuple(NEEDS)


class Pattern(NamedTuple):
    name: str
    places: list[Cell]  # its numbers, in the order of the name
    proved: Proved


def patterns_from(first: Cell, second: Cell, clues: Mapping[Cell, Clue]) -> list[Pattern]:
    """The patterns that begin with these two numbers and go on in a line, shortest first."""
    down, right = second[0] - first[0], second[1] - first[1]
    if abs(down) + abs(right) != 1:
        return []
    line = [(first[0] + n * down, first[1] + n * right) for n in range(4)]
    found = []
    for name, needs in NEEDS.items():
        places = line[: len(needs)]
        row = [clues[place] for place in places if place in clues]
        if [clue.mines for clue in row] == needs and (proved := _proved(row)):
            found.append(Pattern(name, places, proved))
    return found


def _proved(row: list[Clue]) -> Proved:
    """The right numbers are not enough: the unknown cells must lie so that they decide some."""
    one_end = overlap_rule(row[1], row[0])
    if len(row) == 2:
        return {} if single_rule(row[1]) else one_end
    # A longer pattern is a 1-2 from each end, and each of those finds the mine of the far 1.
    other_end = overlap_rule(row[-2], row[-1])
    if not (one_end and other_end) or any(map(single_rule, row)):
        return {}
    return dict.fromkeys(sorted(frontier_of(row)), False) | one_end | other_end


def pattern_words(position: Position, pattern: Pattern, pointing: bool) -> str:
    """Introduce a pattern of three or four numbers."""
    name, places, _ = pattern
    numbers = "these numbers" if pointing else f"the numbers from {min(places)} to {max(places)}"
    seen = f"{numbers.capitalize()} make the {name} pattern."
    digits = "-".join(str(position[place]) for place in places)
    if digits != name:
        seen = (
            f"Take away the mines that {numbers} have already, and {digits} "
            f"acts as the {name} pattern."
        )
    beside = "its two ends" if len(places) == 3 else "its two middle numbers"
    return f"{seen} Its mines lie beside {beside}, and its other cells are safe. Here is why."
