"""A drill, and a proof that is stepped through, with a mouse and keys."""

import nbformat
import pytest
from panels import cell, expect_cell, press
from playwright.sync_api import expect

from minelab import Position, explain
from minelab.coach.drills import puzzles

pytestmark = pytest.mark.slow


def test_a_drill_marks_checks_explains_and_keeps_its_cell(notebook):
    page = notebook("from minelab import drill\ndrill('1-2-1', seed=1)", "2")
    panel, supply = page.locator(".minelab-panel"), puzzles("1-2-1", 1)
    for (row, col), mine in next(supply).answer.items():
        cell(page, row, col).click(click_count=2 if mine else 1)
    page.keyboard.type("ddx")
    panel.get_by_role("button", name="Check").dblclick()
    page.keyboard.type("ddx")
    expect(panel).to_contain_text("Streak 1")
    expect(panel.locator("mark")).to_have_text("1-2-1 pattern")
    press(page, "Next")
    expect(panel).to_contain_text("Players call this the 1-2 pattern")
    page.keyboard.type("ddx")
    panel.get_by_text("Streak 1").click()
    page.keyboard.type("ddx")

    press(page, "Next position")
    expect(panel.locator(".minelab-reason")).to_be_hidden()
    wrong = next(place for place, mine in next(supply).answer.items() if mine)
    cell(page, *wrong).click()
    press(page, "Check")
    expect(panel.get_by_role("alert")).to_contain_text(f"You marked {wrong} as safe")
    expect(panel.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect_cell(page, *wrong, "pencilled as safe, marked as clash")
    expect(panel).to_contain_text("Streak 0")
    expect(page.locator(".jp-CodeCell")).to_have_count(2)


def test_a_proof_is_stepped_through_on_the_board(notebook):
    page = notebook("from minelab import *\neditor(Position.parse('12?1/????'))")
    reason = page.locator(".minelab-reason")
    cell(page, 1, 3).press("w")
    expect(reason).to_contain_text("Suppose that (1, 3) is a mine")
    press(page, "Next")
    expect(reason.locator("blockquote")).to_contain_text("This 1 already has its mine")
    expect_cell(page, 1, 2, "pencilled as safe, marked as target")
    page.keyboard.press("ArrowRight")
    expect_cell(page, 0, 1, "2, marked as clash")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(reason).to_contain_text("4 of 4")
    expect_cell(page, 1, 2, "unknown")
    expect_cell(page, 1, 3, "pencilled as safe, marked as target")


def test_an_untrusted_notebook_shows_a_reason_s_pictures(lab, open_notebook):
    html = explain(Position.parse("?1?1???", mines=2), (0, 2))._repr_html_()
    output = nbformat.v4.new_output("display_data", {"text/html": html})
    cells = [nbformat.v4.new_code_cell("", outputs=[output])]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.folder / "r.ipynb")
    images = open_notebook("r.ipynb").locator(".jp-OutputArea img")
    expect(images).to_have_count(3)
    for image in images.all():
        expect(image).not_to_have_js_property("naturalWidth", 0)
    assert images.nth(1).bounding_box()["y"] == images.nth(2).bounding_box()["y"]
