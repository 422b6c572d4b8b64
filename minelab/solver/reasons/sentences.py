"""Deductions in words that a beginner can follow."""

from collections.abc import Iterable, Mapping

from minelab.grid import Cell
from minelab.position import Position
from minelab.solver.clues import Clue
from minelab.solver.reasons.patterns import Pattern
from minelab.words import counted, listed, plural, spelled

MILLION = 10**6  # a count above this tells a reader nothing


def name_clues(position: Position, places: Iterable[Cell], most: int = 12) -> str:
    return listed((f"the {position[place]} at {place}" for place in sorted(places)), most=most)


def state(proved: Mapping[Cell, bool], pointing: bool = False) -> str:
    """Such as "(0, 1) is a mine, and (0, 2) and (0, 3) are safe", or the same by their rings."""
    said = []
    for mine, colour, one, many in (
        (True, "orange", "is a mine", "are mines"),
        (False, "blue", "is safe", "are safe"),
    ):
        if cells := sorted(cell for cell in proved if proved[cell] == mine):
            names = (
                f"the {plural(len(cells), 'cell')} ringed in {colour}"
                if pointing
                else listed(cells)
            )
            said.append(f"{names} {many if cells[1:] else one}")
    return ", and ".join(said)


class Voice:
    """The words for one step, about one clue or two as they now stand.

    It names things by their coordinates, unless it is `pointing` at a board that rings them.
    """

    def __init__(self, position: Position, clues: dict[Cell, Clue], pointing: bool) -> None:
        self.position, self.clues, self.pointing = position, clues, pointing
        self.to_introduce = set() if pointing else set(clues)

    def single(self, proved: dict[Cell, bool]) -> str:
        ((place, clue),) = self.clues.items()
        number, so = self.position[place], state(proved, self.pointing)
        if not clue.mines:
            has = f"already has {_its(number)}" if number else "touches no mine"
            return f"{self._name(place, True)} {has}, so {so}."
        if clue.mines < number:
            left = counted(clue.mines, "unknown cell")
            return f"{self._acts_as()}It has only {left} left, so {so}."
        cells = counted(number, "cell")
        return f"{self._name(place, True)} touches only {cells} that could hold a mine, so {so}."

    def overlap(self, proved: dict[Cell, bool]) -> str:
        (first, a), (second, b) = self.clues.items()
        mines, safe = ({c: m for c, m in proved.items() if m == mine} for mine in (True, False))
        words, shared = self._acts_as(), _the(len(a.cells & b.cells), "cell")
        if a.cells <= b.cells:
            words += (
                f"{self._name(first, True)} must find {self._mines(first)} in "
                f"{counted(len(a.cells), 'cell')}, and {self._name(second)} touches "
                f"{'both' if len(a.cells) == 2 else 'all'} of them. "
            )
        else:
            words += f"{self._name(first, True)} needs {self._mines(first)}, but "
            spare = len(a.cells - b.cells)
            if mines:
                words += (
                    f"{self._name(second)} allows only {spelled(b.mines)} in {shared} they share. "
                    f"Then {self._name(first)} must find {spelled(spare)} elsewhere. It has just "
                    f"{counted(spare, 'other cell')}, so {state(mines, self.pointing)}. "
                )
            else:
                words += (
                    f"has room for only {spelled(spare)} outside {shared} that it shares with "
                    f"{self._name(second)}. "
                )
            if safe:
                words += f"The shared cells must hold {counted(b.mines, 'mine')}. "
        if safe:
            that = "That mine is" if b.mines == 1 else "Those mines are"
            words += f"{that} all that {self._name(second)} needs, so {state(safe, self.pointing)}."
        return words.strip()

    def clash(self) -> str:
        (place, clue), *rest = self.clues.items()
        name, found = self._name(place), self.position[place] - clue.mines
        if rest:
            ((other, limit),) = rest
            spare = len(clue.cells - limit.cells)
            words = (
                f"needs {self._mines(place)}. {self._name(other, True)} allows "
                f"{_only(limit.mines)} in the cells they share, and there is room for "
                f"{_only(spare)} elsewhere"
            )
        elif clue.mines < 0:
            words = f"touches {counted(found, 'mine')}"
        else:
            room = found + len(clue.cells)
            words = f"has room for {'only ' if room else ''}{counted(room, 'mine')}"
        return f"But now {name} {words}. That is impossible."

    def needs(self) -> str:
        ((place, clue),) = self.clues.items()
        cells = _the(len(clue.cells), "cell")
        where = f"{cells} ringed in purple" if self.pointing else listed(sorted(clue.cells))
        return f"{self._name(place, True)} needs {self._mines(place)} among {where}."

    def _acts_as(self) -> str:
        return "".join(
            f"{self._name(place, True)} has {counted(self.position[place] - clue.mines, 'mine')} "
            f"already, so it acts as a {clue.mines}. "
            for place, clue in self.clues.items()
            if clue.mines < self.position[place]
        )

    def _mines(self, place: Cell) -> str:
        needs = self.clues[place].mines
        return counted(needs, "mine" if needs == self.position[place] else "more mine")

    def _name(self, place: Cell, capital: bool = False) -> str:
        number, the = self.position[place], "The" if capital else "the"
        if place in self.to_introduce:
            self.to_introduce.remove(place)
            return f"{the} {number} at {place}"
        if len(self.clues) == 1:
            return f"{'This' if capital else 'this'} {number}"
        (other,) = set(self.clues) - {place}
        if self.position[other] != number:
            return f"{the} {number}"
        if place[1] == other[1]:
            return f"{the} {'upper' if place < other else 'lower'} {number}"
        return f"{the} {'left' if place[1] < other[1] else 'right'} {number}"


def pattern_words(position: Position, pattern: Pattern, pointing: bool) -> str:
    """Introduce a pattern of three or four numbers."""
    name, places, _ = pattern
    numbers = "these numbers" if pointing else f"the numbers from {min(places)} to {max(places)}"
    seen = f"{numbers.capitalize()} make the {name} pattern."
    if digits(position, pattern) != name:
        seen = (
            f"Take away the mines that {numbers} have already, and {digits(position, pattern)} "
            f"acts as the {name} pattern."
        )
    beside = "its two ends" if len(places) == 3 else "its two middle numbers"
    return f"{seen} Its mines lie beside {beside}, and its other cells are safe. Here is why."


def in_ways(ways: int) -> str:
    return f"in {counted(ways, 'way') if ways <= MILLION else 'over a million ways'}"


def digits(position: Position, pattern: Pattern) -> str:
    return "-".join(str(position[place]) for place in pattern.places)


def _the(count: int, noun: str) -> str:
    return f"the {noun}" if count == 1 else f"the {counted(count, noun)}"


def _only(count: int) -> str:
    return f"only {spelled(count)}" if count else "none"


def _its(mines: int) -> str:
    return {1: "its mine", 2: "both its mines"}.get(mines, f"all {spelled(mines)} of its mines")
