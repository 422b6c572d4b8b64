"""Tell the bare steps of a proof in words that a beginner can follow, a frame for each."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from minelab.grid import Cell, distance
from minelab.position import Position
from minelab.solver.clues import Clue, frontier_of
from minelab.solver.logic import Proved, Step, reduced, single_rule
from minelab.solver.reasons.explanation import ReasonFrame, rings
from minelab.solver.reasons.patterns import NEEDS, Pattern, pattern_words, patterns_from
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
            ringed = f"the {plural(len(cells), 'cell')} ringed in {colour}"
            said.append(f"{ringed if pointing else listed(cells)} {many if cells[1:] else one}")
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


class Refutation(NamedTuple):
    """Steps that end in a clash, or else in a cell whose two cases are both refuted."""

    steps: list[Step]
    rests_on: set[Cell]  # the cells whose values it uses
    length: int
    clash: tuple[Cell, ...] = ()
    cases: tuple[tuple[Proved, "Refutation"], ...] = ()


class Teller:
    """Collects `frames`, and pencils in each result. `obvious` is what single clues prove."""

    def __init__(self, position: Position, clues: dict[Cell, Clue], obvious: Proved) -> None:
        self.position, self.clues, self.obvious = position, clues, obvious
        self.frames: list[ReasonFrame] = []
        self.pencil: Proved = {}
        self.supposing: tuple[str, ...] = ()
        self.named: list[set[Cell]] = []  # the long patterns that have been introduced

    def say(self, text: str, marks: dict[Cell, str], pointing: str = "", pattern: str = "") -> None:
        self.frames.append(ReasonFrame(text, marks, self.pencil, pointing, self.supposing, pattern))

    def steps(self, steps: list[Step]) -> None:
        for step in steps:
            (self._single if len(step.clues) == 1 else self._overlap)(step)

    def suppose(self, words: str, supposed: Proved, refutation: Refutation) -> None:
        """Follow a supposition to its end, and then rub out all that came of it."""
        before = self.pencil, self.supposing
        self.pencil = self.pencil | supposed
        self.say(words, dict.fromkeys(supposed, "counted"))
        self.supposing += (state(supposed),)
        self.steps(refutation.steps)
        if refutation.clash:
            text, pointing = self.both_voices(list(refutation.clash), Voice.clash)
            seen = (reduced(self.clues[place], self.pencil).cells for place in refutation.clash)
            shared = dict.fromkeys(frozenset.intersection(*seen), "counted")
            self.say(text, shared | dict.fromkeys(refutation.clash, "clash"), pointing)
        leads = ("No number decides the next cell, so try it both ways. First", "Second")
        for lead, (case, inner) in zip(leads, refutation.cases, strict=False):
            self.suppose(f"{lead}, say that {state(case)}.", case, inner)
        self.pencil, self.supposing = before

    def both_voices(self, places: list[Cell], words: Callable[[Voice], str]) -> tuple[str, str]:
        now = {place: reduced(self.clues[place], self.pencil) for place in places}
        return words(Voice(self.position, now, False)), words(Voice(self.position, now, True))

    def _single(self, step: Step) -> None:
        ((place, clue),) = step.clues.items()
        # All of a clue's mines are told, since the words count them; of its safe cells, only
        # those that the proof needs.
        proved = single_rule(reduced(self.clues[place], self.pencil)) if clue.mines else step.proved
        text, pointing = self.both_voices([place], lambda voice: voice.single(proved))
        self.pencil = self.pencil | proved
        self.say(text, {place: "clue"} | rings(proved), pointing)

    def _overlap(self, step: Step) -> None:
        (first, a), (second, b) = step.clues.items()
        text, pointing = self.both_voices([first, second], lambda voice: voice.overlap(step.proved))
        patterns, known = self._patterns(step)
        name = tail = ""
        if patterns:
            self._introduce(patterns[-1], known)
            # The name fits only if the words have brought both numbers down to it.
            told = [reduced(self.clues[place], self.pencil).mines for place in (second, first)]
            if told == NEEDS[patterns[0].name]:
                name, tail = patterns[0].name, f" Players call this the {patterns[0].name} pattern."
        self.pencil = self.pencil | step.proved
        marks = dict.fromkeys(a.cells & b.cells, "counted") | dict.fromkeys(step.clues, "clue")
        self.say(text + tail, marks | rings(step.proved), pointing + tail, name)

    def _patterns(self, step: Step) -> tuple[list[Pattern], Proved]:
        """The patterns of which this step is one end, and the known cells that make them so."""
        first, second = step.clues
        near = [at for at in self.clues if distance(at, first) < 3]
        options = []
        for known in (self.pencil, self.obvious | self.pencil):
            now = {place: reduced(self.clues[place], known) for place in near}
            found = patterns_from(second, first, now)
            options.append(([p for p in found if step.proved.items() <= p.proved.items()], known))
        return max(options, key=lambda option: len(option[0]))

    def _introduce(self, pattern: Pattern, known: Proved) -> None:
        if len(pattern.places) == 2 or self.supposing or set(pattern.places) in self.named:
            return
        self.named.append(set(pattern.places))
        around = frontier_of(self.clues[place] for place in pattern.places)
        pencil = self.pencil | {cell: known[cell] for cell in around if cell in known}
        text, pointing = (pattern_words(self.position, pattern, way) for way in (False, True))
        marks = dict.fromkeys(pattern.places, "clue") | rings(pattern.proved)
        self.frames.append(ReasonFrame(text, marks, pencil, pointing, (), pattern.name))


def in_ways(ways: int) -> str:
    return f"in {counted(ways, 'way') if ways <= MILLION else 'over a million ways'}"


def _the(count: int, noun: str) -> str:
    return f"the {noun}" if count == 1 else f"the {counted(count, noun)}"


def _only(count: int) -> str:
    return f"only {spelled(count)}" if count else "none"


def _its(mines: int) -> str:
    return {1: "its mine", 2: "both its mines"}.get(mines, f"all {spelled(mines)} of its mines")
