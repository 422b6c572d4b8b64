"""Turn the bare steps of a proof into frames, pencilling in each result as it is found."""

from collections.abc import Callable
from typing import NamedTuple

from minelab.grid import Cell, distance
from minelab.position import Position
from minelab.solver.clues import Clue, frontier_of
from minelab.solver.logic import Proved, Step, reduced, single_rule
from minelab.solver.reasons.frames import Frame, rings
from minelab.solver.reasons.patterns import Pattern, patterns_from
from minelab.solver.reasons.sentences import Voice, digits, pattern_words, state


class Refutation(NamedTuple):
    """Steps that end in a clash, or else in a cell whose two cases are both refuted."""

    steps: list[Step]
    rests_on: set[Cell]  # the cells whose values it uses
    length: int
    clash: tuple[Cell, ...] = ()
    cases: tuple[tuple[Proved, "Refutation"], ...] = ()


class Teller:
    """Collects `frames`. `obvious` holds what single clues prove, which a player sees at once."""

    def __init__(self, position: Position, clues: dict[Cell, Clue], obvious: Proved) -> None:
        self.position, self.clues, self.obvious = position, clues, obvious
        self.frames: list[Frame] = []
        self.pencil: Proved = {}
        self.supposing: tuple[str, ...] = ()
        self.named: list[set[Cell]] = []  # the long patterns that have been introduced

    def say(self, text: str, marks: dict[Cell, str], pointing: str = "", pattern: str = "") -> None:
        self.frames.append(Frame(text, marks, self.pencil, pointing, self.supposing, pattern))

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
            name, tail = patterns[0].name, f" Players call this the {patterns[0].name} pattern."
            if b.mines > 1:
                tail = (
                    f" Take away the mines that they have already, and "
                    f"{digits(self.position, patterns[0])} acts as the {name} pattern."
                )
        self.pencil = self.pencil | step.proved
        marks = dict.fromkeys(a.cells & b.cells, "counted") | dict.fromkeys(step.clues, "clue")
        self.say(text + tail, marks | rings(step.proved), pointing + tail, name)

    def _patterns(self, step: Step) -> tuple[list[Pattern], Proved]:
        """The patterns of which this step is one end, and the known cells that make them so."""
        (first, _), (second, _) = step.clues.items()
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
        self.frames.append(Frame(text, marks, pencil, pointing, (), pattern.name))
