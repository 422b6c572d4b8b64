"""Lesson 05: what its page does beyond the tips in answers_05.py."""

import re
from pathlib import Path

import nbformat

LESSON = Path(__file__).parents[2] / "notebooks" / "05_logic.ipynb"
BLOCKS = [one.source for one in nbformat.read(LESSON, 4).cells if one.cell_type == "code"]


def test_each_block_fetches_the_answers_that_it_uses_so_any_order_works():
    for block in BLOCKS:
        fetched = "".join(re.findall(r"your_code\(.*\)", block))
        assert [name for name in re.findall(r"yours\.(\w+)", block) if name not in fetched] == []


def test_winning_the_first_board_by_proof_takes_no_guesses():
    *set_up, shown = BLOCKS[0].splitlines()
    page = {}
    exec("\n".join(set_up), page)
    board = eval(shown, page)
    for cell in (0, 0), (0, 2), (0, 4), (1, 0), (1, 4):
        board.buttons[cell].click()
    assert "You win" in board.status.value and " 0 guesses" in board.status.value
