"""The simplest argument that a cell is safe, or is a mine."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from minelab.grid import Cell
from minelab.position import Position
from minelab.solver import costs
from minelab.solver.clues import Clue, clues_of, frontier_of, mines_left
from minelab.solver.logic import (
    Proved,
    Step,
    clues_by_cell,
    deductions,
    overlap_rule,
    overlapping,
    plain_clash,
    reduced,
    single_rule,
)
from minelab.solver.reasons import sentences
from minelab.solver.reasons.sentences import name_clues
from minelab.solver.what_if import WhatIf, shrink
from minelab.solver.work import Work
from minelab.words import counted

_LONGEST_CASES = 24  # steps; nobody follows more
_MOST_ADDED = 12  # clues that are added up one by one


class Proof(NamedTuple):
    clues: list[Cell]
    uses_total: bool
    steps: list[str]


class Prover:
    """Proves that `cell` is a mine, or is not. That must be so in every layout."""

    def __init__(self, position: Position, cell: Cell, mine: bool, work: Work) -> None:
        self.position, self.cell, self.mine, self.work = position, cell, mine, work
        self.clues = clues_of(position)
        self.seen_by = clues_by_cell(self.clues)
        self.verdict = sentences.state({cell: mine})

    def prove(self) -> Proof:
        """One clue; or else two; or else a chain of such steps; or cases; or the total."""
        if short := self._short_proofs():
            told = [Proof(p, False, self._told(self._chain(p), {}, {self.cell})) for p in short]
            return min(told, key=lambda proof: len("".join(proof.steps)))
        # A set of clues is a proof if it clashes with the opposite of the verdict.
        opposite = WhatIf(self.position.without_total(), {self.cell: not self.mine}, self.work)
        proofs = []
        for places in self._chains():
            proofs.append(opposite.clash(places))
            if steps := self._chain(proofs[-1]):  # trimming can leave a proof that is no chain
                return Proof(proofs[-1], False, self._told(steps, {}, {self.cell}))
        if not proofs:
            enough = next((near for near in self._rings() if not opposite.layouts(near)), None)
            if enough is None:
                return self._by_total()
            proofs.append(opposite.clash(enough))
        places = min(proofs, key=len)
        return Proof(places, False, self._by_cases(places) or self._by_counting(places))

    def _short_proofs(self) -> list[list[Cell]]:
        """Each single clue that proves the cell; failing that, each pair."""
        clues, touching = self.clues, self.seen_by[self.cell]
        return [[place] for place in touching if single_rule(clues[place])] or [
            [a, b]
            for place in touching
            for other in overlapping(clues[place], self.seen_by)
            for a, b in ((place, other), (other, place))
            if self.cell in overlap_rule(clues[a], clues[b])
        ]

    def _rings(self) -> Iterator[list[Cell]]:
        """Ever more of the clues that are linked to the cell, nearest first."""
        places = linked(self.cell, self.clues)
        size = 4
        while size < len(places):
            yield places[:size]
            size *= 2
        yield places

    def _chains(self) -> Iterator[list[Cell]]:
        """Sets of clues from which the two rules reach the cell."""
        for near in self._rings():
            if steps := self._chain(near):
                used = {at for step, _ in self._needed(steps, {}, {self.cell}) for at in step.clues}
                for places in ([place for place in near if place in used], near, near[::-1]):
                    yield shrink(places, lambda some: bool(self._chain(some)))

    def _chain(self, places: list[Cell]) -> list[Step]:
        """The steps that these clues allow until they reach the cell, or none if they do not."""
        self.work.spend(costs.CLUE_IN_A_CHAIN * len(places))
        steps = []
        for step in deductions({place: self.clues[place] for place in places}):
            steps.append(step)
            if self.cell in step.proved:
                return steps
        return []

    def _needed(
        self, steps: list[Step], given: Proved, goal: set[Cell]
    ) -> list[tuple[Step, Proved]]:
        """The steps that lead to the goal, each with the earlier findings that it rests on."""
        found = given | {cell: mine for step in steps for cell, mine in step.proved.items()}
        needed, wanted = [], set(goal)
        for step in reversed(steps):
            if proved := {cell: mine for cell, mine in step.proved.items() if cell in wanted}:
                used = self._findings(step.clues, found)
                if len(step.clues) == 1:  # mines found make cells safe, and safe cells make mines
                    used = {c: mine for c, mine in used.items() if mine not in proved.values()}
                wanted.update(used)
                needed.append((Step(step.clues, proved), used))
        return needed[::-1]

    def _findings(self, now: Mapping[Cell, Clue], found: Proved) -> Proved:
        """The cells that had been settled when these clues stood as they do in `now`."""
        return {c: found[c] for place in now for c in self.clues[place].cells - now[place].cells}

    def _told(self, steps: list[Step], given: Proved, goal: set[Cell]) -> list[str]:
        needed = self._needed(steps, given, goal)
        return [sentences.step_words(self.position, step, used) for step, used in needed]

    def _by_cases(self, places: list[Cell]) -> list[str]:
        supposed = {self.cell: not self.mine}
        for depth in range(3):
            steps = self._refute(places, supposed, depth)
            if 0 < len(steps) <= _LONGEST_CASES:
                return [f"Suppose that {sentences.state(supposed)}.", *steps, f"So {self.verdict}."]
        return []

    def _refute(self, places: list[Cell], given: Proved, depth: int) -> list[str]:
        """Steps from the given cells to a clash, splitting into cases up to `depth` times."""
        if len(places) > 2 * _LONGEST_CASES:
            return []
        start = {place: reduced(self.clues[place], given) for place in places}
        now, found, steps, more = start, dict(given), [], deductions(start)
        while not (clash := plain_clash(now)) and (step := next(more, None)):
            self.work.spend(costs.CLUE_IN_A_CASE * len(places))
            steps.append(step)
            found |= step.proved
            now = {place: reduced(clue, step.proved) for place, clue in now.items()}
        if clash:
            broken = {place: now[place] for place in clash}
            used = self._findings(broken, found)
            if len(clash) == 1:
                used = {c: mine for c, mine in used.items() if mine == (now[clash[0]].mines < 0)}
            last = sentences.clash_words(self.position, broken, used)
            return [*self._told(steps, given, set(used)), last]
        seen_by, best = clues_by_cell(now), list[str]()
        for cell in sorted(seen_by, key=lambda c: (-len(seen_by[c]), c))[: 6 if depth else 0]:
            yes = self._refute(places, found | {cell: True}, depth - 1)
            no = yes and self._refute(places, found | {cell: False}, depth - 1)
            if no and (not best or len(yes) + len(no) + 3 < len(best)):
                best = [f"Now {cell} is either a mine or safe. First, say it is a mine.", *yes]
                best += [f"Second, say {cell} is safe.", *no, f"Both cases for {cell} fail."]
        return best and [*self._told(steps, given, set(found)), *best]

    def _by_counting(self, places: list[Cell]) -> list[str]:
        clues = [self.clues[place] for place in places]
        untouched = len(self.position.unknown) - len(frontier_of(clues))
        ways = WhatIf(self.position.without_total(), {}, self.work).layouts(places) >> untouched
        return [
            f"Only counting proves this one. Take {name_clues(self.position, places)}.",
            f"Mines can be placed around these numbers in {counted(ways, 'way')}, "
            f"and in every one {self.verdict}.",
        ]

    def _by_total(self) -> Proof:
        position, supposed = self.position, {self.cell: not self.mine}
        opposite = WhatIf(position, supposed, self.work)
        places = opposite.clash(sorted(self.clues, key=lambda at: _distance(at, self.cell)))
        left = mines_left(position) or 0
        start = f"The numbers alone do not decide {self.cell}, so use the total: "
        start += f"{counted(left, 'mine')} {'is' if left == 1 else 'are'} left to find."
        clues = {place: self.clues[place] for place in sorted(places)}
        if len(clues) <= _MOST_ADDED and all(len(at) == 1 for at in clues_by_cell(clues).values()):
            return Proof(places, True, [start, *sentences.sum_words(position, clues, self.cell)])
        lefts = [total - len(position.flags) for total in opposite.totals(places)]
        if left < lefts[0]:
            outcome = f"takes at least {lefts[0]}"
        elif left > lefts[-1]:
            outcome = f"has room for at most {lefts[-1]}"
        else:
            outcome = f"takes fewer than {left} or more, and none exactly {left}"
        steps = [
            start,
            f"Only counting proves this one. Take {name_clues(position, places)}.",
            f"Suppose that {sentences.state(supposed)}, and count the mines on the unknown cells. "
            f"Every layout that satisfies those numbers {outcome}.",
            f"There must be exactly {left}, so {self.verdict}.",
        ]
        return Proof(places, True, steps)


def linked(cell: Cell, clues: Mapping[Cell, Clue]) -> list[Cell]:
    """The places of the clues that shared cells join to this cell, nearest first."""
    seen_by = clues_by_cell(clues)
    places, reached = list(seen_by[cell]), set(seen_by[cell])
    for place in places:
        new = [other for other in overlapping(clues[place], seen_by) if other not in reached]
        places += new
        reached.update(new)
    return places


def _distance(a: Cell, b: Cell) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))
