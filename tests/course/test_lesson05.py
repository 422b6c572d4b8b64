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
