"""Small positions to solve by hand, taken from real games and checked by the solver."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, count, permutations
from random import Random
from typing import NamedTuple, TypeVar

from minelab.errors import MinelabError, quote, whole_number
from minelab.game import Game
from minelab.grid import Cell
from minelab.position import Position
from minelab.solver.clues import clues_of, frontier_of
from minelab.solver.exact import probabilities, proved_in
from minelab.solver.logic import Proved, single_rule
from minelab.solver.reasons.explanation import Explanation
from minelab.solver.reasons.patterns import NAMES, patterns_from
from minelab.solver.reasons.uncertain import FEW
from minelab.solver.reasons.why import explain
from minelab.words import listed

ONE_CLUE, GUESS = "one clue", "guess"
KINDS = (ONE_CLUE, *NAMES, GUESS)  # from easy to hard
_ROWS, _COLS, _MINES = 6, 8, 10
_CLEAR_GAP = Fraction(1, 10)  # the safest guess is at least this much safer than the others
_DONE = {True: "marked {} as a mine", False: "marked {} as safe", None: "left {} blank"}
_TRUTH = {True: "is a mine", False: "is safe", None: "could be either"}

Thing = TypeVar("Thing")


class Puzzle(NamedTuple):
    """A position, and the true chances of the cells that the learner is asked about."""

    kind: str
    position: Position
    chances: dict[Cell, Fraction]

    @property
    def answer(self) -> Proved:
        """The right marks, True for a mine. The safest guess is marked like a safe cell."""
        if self.kind == GUESS:
            return {min(self.chances, key=self.chances.__getitem__): False}
        return proved_in(self.chances)

    def mistakes(self, marked: Mapping[Cell, bool]) -> list[Cell]:
        """The cells that are marked wrongly, then those that should have been marked."""
        answer = self.answer
        judged = marked if self.kind == GUESS else {**marked, **answer}  # a guess is one choice
        return [cell for cell in judged if marked.get(cell) != answer.get(cell)]

    def correction(self, cell: Cell, mark: bool | None) -> str:
        """What is wrong with this mark, which is None for a blank."""
        if self.kind == GUESS:
            return f"You chose {cell}, but the safest is {min(self.answer)}."
        return f"You {_DONE[mark].format(cell)}, but it {_TRUTH[self.answer.get(cell)]}."

    def reason(self) -> Explanation:
        """The shortest reason for a cell of the answer, which names the pattern if it has one."""
        reasons = [explain(self.position, cell) for cell in self.answer]
        return min(reasons, key=lambda one: (self.kind not in one.patterns, len(one.frames)))


def puzzles(pattern: str | None = None, seed: int | None = None) -> Iterator[Puzzle]:
    """An endless supply. A mixed one has each kind once from easy to hard, then in any order."""
    if pattern is not None and pattern not in KINDS:
        raise MinelabError(
            f"There is no drill for {quote(pattern)}. Choose {listed(map(repr, KINDS), 'or')}, "
            "or leave the pattern out for a mixture."
        )
    rng = Random(None if seed is None else whole_number(seed, "The seed"))
    mixed = chain(KINDS, (_any(KINDS, rng) for _ in count()))
    return (_puzzle(pattern or kind, rng) for kind in mixed)


def _any(things: Sequence[Thing], rng: Random) -> Thing:
    """Unlike `choice`, `random` gives the same for a seed in every version of Python."""
    return things[int(rng.random() * len(things))]


def _puzzle(kind: str, rng: Random) -> Puzzle:
    while True:
        found = [one for position in _a_game(rng) for one in _puzzles_in(position, kind)]
        if found:
            return _any(found, rng)


def _a_game(rng: Random) -> Iterator[Position]:
    """The positions in a game of a player who makes the simplest moves, and guesses luckily."""
    game = Game(_ROWS, _COLS, _MINES, seed=int(rng.random() * 2**32), start="opening")
    game.reveal(_any(game.position.unknown, rng))
    while game.status == "playing":
        position = game.position
        yield position
        clues = clues_of(position).values()
        moves = [cell for clue in clues for cell in single_rule(clue)]
        if not moves:
            chances = probabilities(position)
            moves = [min(sorted(set(chances) - game.mine_cells), key=chances.__getitem__)]
        for cell in moves:
            if cell in game.mine_cells:
                game.flag(cell, on=True)
            else:
                game.reveal(cell)


def _puzzles_in(position: Position, kind: str) -> Iterator[Puzzle]:
    """Each asks about cells of which the solver proves exactly what its kind proves."""
    clues = clues_of(position)
    easy = {place: proved for place, clue in clues.items() if (proved := single_rule(clue))}
    if kind == GUESS:
        if not easy:
            yield from _guesses(position)
        return
    if kind == ONE_CLUE:
        found = [([place], proved) for place, proved in easy.items() if len(proved) > 1]
    else:
        pairs = () if easy else permutations(clues, 2)
        seen = (pattern for pair in pairs for pattern in patterns_from(*pair, clues))
        found = [(places, proved) for name, places, proved in seen if name == kind]
    position = position.without_total()
    chances = probabilities(position) if found else {}
    for places, proved in found:
        asked = sorted(frontier_of(clues[place] for place in places))
        puzzle = Puzzle(kind, position, {cell: chances[cell] for cell in asked})
        if puzzle.answer == proved and (kind == ONE_CLUE or kind in puzzle.reason().patterns):
            yield puzzle


def _guesses(position: Position) -> Iterator[Puzzle]:
    """With no safe cell: the safest cell, if its reason is short, and two clearly riskier ones."""
    chances = probabilities(position)
    cell_at = {chance: cell for cell, chance in chances.items() if chance < 1}
    lowest = min(cell_at)
    riskier = sorted(chance for chance in cell_at if chance >= lowest + _CLEAR_GAP)
    if lowest and riskier[1:]:
        asked = {cell_at[chance]: chance for chance in (lowest, *riskier[:2])}
        if all(sum(way.alike for way in explain(position, c).ways) <= FEW for c in asked):
            yield Puzzle(GUESS, position, dict(sorted(asked.items())))
