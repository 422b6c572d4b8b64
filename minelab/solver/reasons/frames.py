"""A reason is told in frames, like a comic: each has a few words, and marks on the board."""

from collections.abc import Mapping
from typing import NamedTuple

from minelab.grid import Cell, Layout


class Way(NamedTuple):
    """One way to place the mines on the undecided cells, standing for `alike` such ways."""

    mines: Layout
    weight: int  # how likely each of them is, beside the other ways
    alike: int = 1


class Frame(NamedTuple):
    """One step of a reason."""

    text: str  # it names cells by their coordinates, so it needs no picture
    marks: Mapping[Cell, str]
    pencil: Mapping[Cell, bool]  # the results so far: True for a mine
    pointing: str = ""  # words that point at the marks, if they differ from `text`
    supposing: tuple[str, ...] = ()  # the cases that this step is inside, outermost first
    pattern: str = ""


class Account(NamedTuple):
    """All that is said about one cell."""

    clues: list[Cell]
    uses_total: bool
    frames: list[Frame]
    undecided: frozenset[Cell] = frozenset()
    ways: tuple[Way, ...] = ()


def rings(proved: Mapping[Cell, bool]) -> dict[Cell, str]:
    return {cell: "mine" if mine else "target" for cell, mine in proved.items()}
