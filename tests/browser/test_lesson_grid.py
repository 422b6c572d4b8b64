"""Lesson 04 as it is shipped, played with a mouse on the grids that its own cells build."""

import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

LESSON = Path(__file__).parents[2] / "notebooks" / "04_buttons.ipynb"
HIDDEN = "????/????/????/????"
FLOODED = "02??/02??/0111/0000"


def grids_of(page, source):
    """The grids under the cell that holds this code."""
    return page.locator(".jp-CodeCell", has_text=source).locator(".widget-vbox")


def click(grid, row, col):
    grid.get_by_title(f"row {row}, column {col}", exact=True).click()


def switch_flag_mode(grid):
    grid.get_by_role("button", name="Flag mode").click()


def expect_board(grid, board, line):
    faces = [face.replace("?", "") for face in board.replace("/", "")]
    expect(grid.locator(".widget-gridbox button")).to_have_text(faces)
    expect(grid.locator(".widget-label:visible")).to_have_text(line)


def test_the_grids_that_lesson_04_builds_can_be_played(lab, open_notebook):
    shutil.copy(LESSON, lab.folder)
    page = open_notebook(LESSON.name)
    page.evaluate("() => jupyterapp.commands.execute('notebook:run-all-cells')")

    # The first grid floods, and is won.
    first = grids_of(page, "def first_act")
    click(first, 3, 0)
    expect_board(first, FLOODED, "playing")
    click(first, 0, 3)
    click(first, 1, 3)
    expect_board(first, "02?2/02?2/0111/0000", "you win")

    # Two grids share neither a game nor a flag mode, and a flag protects its cell.
    left, right = (grids_of(page, "left = make_grid").nth(index) for index in (0, 1))
    switch_flag_mode(left)
    click(left, 0, 2)
    expect_board(left, "??⚑?/????/????/????", "playing")
    click(right, 0, 1)
    click(right, 2, 4)
    expect_board(right, "?1???/?????/????✹", "you lose")
    switch_flag_mode(left)
    click(right, 2, 0)
    click(left, 0, 2)
    click(left, 3, 0)
    expect_board(left, "02⚑?/02??/0111/0000", "playing")
    expect_board(right, "?1???/?????/????✹", "you lose")

    # A callback's exception shows in the widget, which keeps working.
    faulty = grids_of(page, "def faulty_move")
    switch_flag_mode(faulty)
    click(faulty, 0, 0)
    expect_board(faulty, HIDDEN, "KeyError: 'flag'")
    switch_flag_mode(faulty)
    click(faulty, 3, 0)
    expect_board(faulty, FLOODED, "playing")

    # The first click lays the mines, and shows a number.
    last = grids_of(page, "def safe_start")
    click(last, 4, 4)
    expect(last.get_by_title("row 4, column 4")).to_have_text(re.compile("[0-8]"))
    expect(last.locator(".widget-label:visible")).to_have_text("playing")
    expect(page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
