"""Read the numbers back out of reasons, and compare them with the board and with brute force."""

import re
from collections import Counter

from boards import positions, stored
from hypothesis import given, settings

from minelab import Position, explain, probabilities
from minelab.solver.brute import all_layouts

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]
CELL = r"\(\d+, \d+\)"
CELLS = rf"{CELL}(?:(?:, | and ){CELL})*"


def number(word):
    return WORDS.index(word) if word in WORDS else int(word.replace(",", ""))


def cells(text):
    return [(int(row), int(col)) for row, col in re.findall(r"\((\d+), (\d+)\)", text)]


def test_the_weights_are_the_layouts_of_the_rest():
    reason = explain(Position.parse("????/?13?/????/????", mines=6), (0, 1))
    weighed = re.findall(r"With (\w+) mines: (\w+) ways?, .* goes with (\w+) layout", str(reason))
    near = Counter(sum(row < 3 for row, _ in mines) for mines in all_layouts(reason.position))
    assert {number(m): number(ways) * number(rest) for m, ways, rest in weighed} == near


def check_counts(position, text):
    for shown, place in re.findall(rf"he (\d) at ({CELL})", text):
        assert position[cells(place)[0]] == int(shown)
    for pattern in [
        rf"has its (\w+) mines, at ({CELLS})",
        rf"only (\w+) (?:other )?unknown cells?, ({CELLS})",
    ]:
        for count, named in re.findall(pattern, text):
            assert number(count) == len(cells(named))
    for shown, count in re.findall(rf"he (\d) at {CELL} would touch (\w+) mine", text):
        assert number(count) > int(shown)
    for shown, count in re.findall(rf"he (\d) at {CELL} would have room for only (\w+)", text):
        assert number(count) < int(shown)


@settings(max_examples=100)
@given(positions(most_unknown=8))
def test_what_a_number_is_said_to_need_is_true_in_every_layout(position):
    layouts = all_layouts(position)
    for cell in position.unknown:
        text = str(explain(position, cell))
        check_counts(position, text)
        if "Suppose" not in text:
            for count, named in re.findall(rf"needs (\w+) (?:more )?mines? \w+ ({CELLS})", text):
                assert {len(mines & {*cells(named)}) for mines in layouts} == {number(count)}


def test_the_counts_in_expert_proofs_are_true():
    for _, position in stored("played")[::30]:
        chances = probabilities(position)
        for cell in [cell for cell in chances if chances[cell] in (0, 1)][:12]:
            check_counts(position, str(explain(position, cell)))


def test_an_overlap_gives_both_limits():
    (step,) = explain(Position.parse("????/?14?/????"), (0, 3)).steps
    assert "allows at most one mine" in step
    assert "must find three mines elsewhere" in step


def test_the_total_is_shared_out_correctly():
    steps = explain(Position.parse("?1???", mines=3), (0, 4)).steps
    assert "three mines are left" in steps[0]
    assert "leaves two mines for the two other unknown cells" in steps[-1]
