"""A usual slip is named in any exercise, and never when it is not the cause."""

import runpy

import pytest

from minelab.course import check, solution

FLOOD = """
from collections import deque
from minelab.course.exercises.lesson01 import count_mines, neighbours

log = []

def flood_queue(cell, rows, cols, mines, opened):
    seen = set()
    queue = deque([cell])
    while queue:
        row, col = queue.popleft()
        here = (row, col)
        if here not in seen and here not in opened:
            seen.add(here)
            opened[here] = count_mines(here, mines)
            if opened[here] == 0:
                queue.extend(neighbours(here, rows, cols))
"""
READ = """
from minelab.solver.clues import Clue

def showing(position, cell, value):
    row, col = cell
    near = [(r, c) for r in range(row - 1, row + 2) for c in range(col - 1, col + 2)]
    near = [(r, c) for r, c in near if 0 <= r < position.rows and 0 <= c < position.cols]
    return frozenset(one for one in near if position[one] == value)

def read_clue(position, cell):
    cells = set(position.around(cell, -1))
    cells = {one for one in cells if position[one] == -1}
    return Clue(frozenset(cells), position[cell] - len(showing(position, cell, -2)))
"""
COUNT = """
def touches(cell, mines):
    steps = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    return [(cell[0] + r, cell[1] + c) in list(mines) for r, c in steps]

def count_mines(cell, mines):
    return sum(touches(cell, mines))
"""
SOURCES = {"flood_queue": FLOOD, "read_clue": READ, "count_mines": COUNT}


@pytest.fixture
def checked(tmp_path):
    def checked(name, *changes):
        source = SOURCES.get(name) or solution(name)
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        (tmp_path / "page.py").write_text(source)
        checked.page = runpy.run_path(str(tmp_path / "page.py"))
        return check(name, checked.page[name])

    return checked


@pytest.mark.parametrize("name", SOURCES)
def test_these_answers_pass_without_their_slips(checked, name):
    assert checked(name)


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("flood_queue", "here = (row, col)", "here = [row, col]", "square brackets make a list"),
        ("count_mines", "(cell[0] + r, cell[1] + c)", "[cell[0] + r, cell[1] + c]", "a tuple"),
        ("flood_queue", "seen = set()", "seen = {}", "An empty set is `set()`"),
        ("flood_queue", "seen.add(here)", "seen = seen.add(here)", "returns None"),
        ("flood_queue", "seen.add(here)", "seen = seen | here", "`|` joins two sets"),
        ("flood_queue", "seen.add(here)", "seen |= (row, col)", "`|` joins two sets"),
        ("flood_queue", "deque([cell])", "deque(cell)", "Write `deque([cell])`"),
        ("flood_queue", "queue.extend(", "queue.append(", "`extend` adds each"),
        ("read_clue", "== -1", "== '?'", "Compare with UNKNOWN"),
        ("double_layouts", "| {cell}", "| cell", "`|` joins two sets"),
    ],
)
def test_a_slip_is_named_with_its_line(checked, name, old, new, words):
    message = checked(name, (old, new)).message
    _, line, rest = message.split("`", 2)
    assert message.startswith("In `") and new in line and words in rest and "In `" not in rest


def test_two_slips_are_both_named(checked):
    message = checked("flood_queue", ("set()", "{}"), ("deque([cell])", "deque(cell)")).message
    assert "In `seen = {}`" in message and "In `queue = deque(cell)`" in message


def test_a_slip_is_named_in_a_game_too(checked):
    extra = "tried = {}\n    tried.add(1)\n    while True:"
    message = checked("game_loop", ("while True:", extra)).message
    assert "In `tried = {}`" in message and "In `opened" not in message


@pytest.mark.parametrize(
    "fault",
    [("== 0", "== 1"), ("seen.add(here)", "opened.add(here)"), ("seen.add(here)", "here + 1")],
)
def test_what_only_looks_like_a_slip_is_not_blamed_and_the_page_is_left_alone(checked, fault):
    innocent = "spare = {}\n    log.append([rows, cols])\n    seen = set()"
    result = checked("flood_queue", ("seen = set()", innocent), fault)
    assert result.status == "failed" and "In `" not in result.message
    assert {type(entry) for entry in checked.page["log"]} == {list}
