"""Read the numbers back out of reasons, and compare them with the board and with brute force."""

import re
from collections import Counter
from fractions import Fraction
from math import prod

import pytest
from boards import positions, stored
from hypothesis import given, settings

from minelab import Position, explain, probabilities
from minelab.solver.brute import all_layouts
from minelab.solver.clues import clues_of, frontier_of
from minelab.solver.logic import reduced
from minelab.words import percent

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"]
CELL = r"\(\d+, \d+\)"


def number(word):
    return WORDS.index(word) if word in WORDS else int(word.replace(",", ""))


def said(pattern, text):
    return [number(word) for word in re.findall(pattern, text)]


def check_step(position, frame, before):
    """Every count in a step about one or two clues, worked out again from the board."""
    assert "only no" not in frame.text
    text, places = frame.text, [c for c, mark in frame.marks.items() if mark in ("clue", "clash")]
    for shown, row, col in re.findall(r"he (\d) at \((\d+), (\d+)\)", text):
        assert position[int(row), int(col)] == int(shown)
    if len(places) > 2 or not places:
        return
    clues = [reduced(clues_of(position)[place], before) for place in places]
    has = [position[place] - clue.mines for place, clue in zip(places, clues, strict=True)]
    a, b = clues[0], clues[-1]
    true = {
        r"touches only (\w+) cell": len(a.cells),
        r"has only (\w+) unknown": len(a.cells),
        r"has all (\w+) of its": has[0],
        r"(?:needs|must find) (\w+) (?:more )?mine": a.mines,
        r"mines? in (\w+) cell": len(a.cells),
        r"(?:allows only|must hold) (\w+)": b.mines,
        r"the (\w+) cells (?:they share|that it shares)": len(a.cells & b.cells),
        r"(\w+) (?:elsewhere\. It|other cell|outside)": len(a.cells - b.cells),
        r"room for only (\w+) elsewhere": len(a.cells - b.cells),
        r"now the .* touches (\w+) mine": has[0],
        r"now the .* has room for (?:only )?(\w+) mine": has[0] + len(a.cells),
    }
    for pattern, count in true.items():
        assert set(said(pattern, text)) <= {count}, (pattern, text)
    acting = re.findall(r"has (\w+) mines? already, so it acts as a (\d)", text)
    reductions = [(found, clue.mines) for found, clue in zip(has, clues, strict=True) if found]
    assert [(number(found), int(acts)) for found, acts in acting] in ([], reductions)
    if "impossible" in text:
        assert not a.possible or a.mines > b.mines + len(a.cells - b.cells)


def check_proof(reason, chances):
    for frame in reason.frames:
        assert re.findall(CELL, frame.pointing) == []
        new = {cell for cell, mark in frame.marks.items() if mark in ("mine", "target")}
        before = {cell: mine for cell, mine in frame.pencil.items() if cell not in new}
        if frame.pointing:
            check_step(reason.position, frame, before)
        if not frame.supposing and not frame.text.startswith("Suppose"):
            assert all(chances[cell] == mine for cell, mine in frame.pencil.items())
    assert reason.frames[-1].pencil[reason.cell] == reason.probability


def check_ways(reason, layouts):
    """The weights on the small boards are the true shares of the layouts."""
    undecided, cell = reason.undecided, reason.cell
    assert not any(len({one in mines for mines in layouts}) == 1 for one in undecided)
    true = Counter(mines & undecided for mines in layouts)
    whole = sum(way.weight * way.alike for way in reason.ways)
    for way in reason.ways:
        alike = [m for m in true if (len(m), cell in m) == (len(way.mines), cell in way.mines)]
        assert way.alike in (1, len(alike))
        assert way.weight / whole == pytest.approx(true[way.mines] / len(layouts), abs=0.01)
    assert sum(way.alike for way in reason.ways) == len(true)
    assert said(r"leave (\w+) cells? undecided", str(reason)) == [len(undecided)]
    assert said(r"(?:those in|but only) (\w+)", str(reason))[-1] == len(true)


@settings(max_examples=200)
@given(positions(most_unknown=9))
def test_every_number_in_a_reason_is_true(position):
    chances, layouts = probabilities(position), all_layouts(position)
    for cell in position.unknown:
        reason = explain(position, cell)
        if chances[cell] in (0, 1):
            check_proof(reason, chances)
        elif reason.clues:
            check_ways(reason, layouts)


def test_the_counts_in_expert_proofs_are_true():
    played = [position for _, position in stored("played")]
    for position in [*played[::40], played[64]]:
        chances = probabilities(position)
        for cell in [cell for cell in chances if chances[cell] in (0, 1)][-14:]:
            check_proof(explain(position, cell), chances)


def test_the_weights_on_expert_boards_visibly_give_the_percentage():
    sums = 0
    for _, position in stored("played")[::25]:
        chances = probabilities(position)
        frontier = sorted(frontier_of(clues_of(position).values()))
        for cell in [cell for cell in frontier if 0 < chances[cell] < 1][::5]:
            reason = explain(position, cell)
            here = sum(way.weight * way.alike for way in reason.ways if cell in way.mines)
            whole = sum(way.weight * way.alike for way in reason.ways)
            assert percent(Fraction(here, whole)) == percent(chances[cell])
            if found := re.search(r"weigh (.*), and all the ways weigh (.*)\. One", str(reason)):
                sums += 1
                for words, total in zip(found.groups(), (here, whole), strict=True):
                    terms = words.split(" = ")[0].split(" + ")
                    assert sum(prod(map(number, term.split(" × "))) for term in terms) == total
                    assert number(words.split(" = ")[-1]) == total
    assert sums > 10


def test_one_more_mine_is_about_a_fifth_as_likely_where_a_sixth_of_the_cells_are_mines():
    position = Position.parse("?1?1" + "?" * 600, mines=105)
    assert "two mines is about a fifth as likely as a way with one, because it uses one more" in (
        str(explain(position, (0, 2)))
    )


def test_an_overlap_gives_both_limits():
    (step,) = explain(Position.parse("????/?14?/????"), (0, 3)).steps
    assert "allows only one in the four cells they share" in step
    assert "must find three elsewhere" in step


def test_the_total_is_shared_out_correctly():
    steps = explain(Position.parse("?1???", mines=3), (0, 4)).steps
    assert "three mines left to find" in steps[0]
    assert "leaves two mines for the two other unknown cells" in steps[-1]
    away = explain(Position.parse("1??1????", mines=3), (0, 7))
    assert "three such cells" in str(away) and "leave 1 for them" in str(away)
