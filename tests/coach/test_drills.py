from fractions import Fraction
from itertools import islice

import pytest

from minelab import MinelabError, probabilities
from minelab.coach.drills import KINDS, puzzles
from minelab.solver.reasons.patterns import NAMES


@pytest.mark.parametrize("kind", KINDS)
def test_every_puzzle_agrees_with_the_solver_and_shows_its_pattern(kind):
    found = list(islice(puzzles(kind, seed=1), 4))
    assert len({puzzle.position for puzzle in found}) == 4
    for puzzle in found:
        chances = probabilities(puzzle.position)
        assert puzzle.chances.items() <= chances.items()
        assert puzzle.answer and not puzzle.mistakes(puzzle.answer)
        assert kind not in NAMES or kind in puzzle.reason().patterns
        if kind == "guess":
            lowest, second, _ = sorted(puzzle.chances.values())
            assert 0 < min(chances.values()) == lowest <= second - Fraction(1, 10)
            assert [chances[cell] for cell in puzzle.answer] == [lowest]
        else:
            assert all(chances[cell] == mine for cell, mine in puzzle.answer.items())


def test_a_seed_sets_the_same_mixture_which_begins_with_each_kind_from_easy_to_hard():
    first, again = (list(islice(puzzles(seed=7), 7)) for _ in range(2))
    assert first == again
    assert tuple(puzzle.kind for puzzle in first[:6]) == KINDS
    assert next(puzzles(seed=8)) != first[0]


def test_a_mark_on_a_cell_that_could_be_either_is_a_mistake_and_so_is_a_missing_one():
    puzzle = next(puzzles("1-1", seed=1))
    either = next(cell for cell in puzzle.chances if cell not in puzzle.answer)
    assert puzzle.mistakes(puzzle.answer | {either: False}) == [either]
    assert puzzle.mistakes({}) == list(puzzle.answer)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(("121",), "no drill for '121'.*'1-2-1'"), ((-1,), "no drill for -1"), ((None, "x"), "seed")],
)
def test_a_bad_pattern_or_seed_is_refused_at_once(arguments, message):
    with pytest.raises(MinelabError, match=message):
        puzzles(*arguments)
