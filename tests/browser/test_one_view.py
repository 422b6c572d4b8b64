"""`play` fits a laptop and a tablet, and no key typed on a widget removes its cell."""

import pytest
from panels import IMPORTS, SMALL, cell, choose, expect_cell, press
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

REASON = 165  # pixels that the tallest reason takes
MEASURE = """panel => {
    const box = (selector) => panel.querySelector(selector).getBoundingClientRect();
    const [frame, board, image] = [".minelab-frame", ".minelab-board", ".minelab-heatmap"].map(box);
    return {
        cell: box(".minelab-board").width - 23,
        cut: board.width > frame.width || image.right > panel.getBoundingClientRect().right + 1,
        beside: image.left >= board.right,
        spare: panel.closest(".jp-WindowedPanel-outer").clientHeight
            - (Math.max(board.bottom, image.bottom) - panel.getBoundingClientRect().top),
    };
}"""
DRAWN_TO_FIT = """() => {
    const image = document.querySelector(".minelab-heatmap");
    const board = document.querySelector(".minelab-board");
    return Math.abs(image.naturalWidth - image.clientWidth) < 2
        && image.clientHeight <= Math.max(board.offsetHeight, 240);
}"""


def fit(page, rows, cols):
    expect(page.locator("[data-row]")).to_have_count(rows * cols)
    page.wait_for_function(DRAWN_TO_FIT)
    found = page.locator(".minelab-panel").evaluate(MEASURE)
    assert not found["cut"] and found["spare"] >= REASON, found
    return found["cell"] / cols, found["beside"]


def test_every_level_shows_its_controls_board_heatmap_and_reason_together(notebook):
    page = notebook(IMPORTS + "play(heatmap=True, overlay=True)")
    for level, rows, cols, least in [
        ("beginner", 9, 9, 36),
        ("intermediate", 16, 16, 21),
        ("expert", 16, 30, 16),
    ]:
        choose(page, "Level", level)
        size, beside = fit(page, rows, cols)
        assert size >= least and beside
    assert page.locator(".minelab-toolbar :is(button, select, input):visible").count() == 10
    press(page, "More")
    expect(page.get_by_role("button", name="Solver step")).to_be_visible()
    assert fit(page, 16, 30) == (16, True)
    press(page, "More")

    page.set_viewport_size({"width": 820, "height": 1180})
    assert not fit(page, 16, 30)[1]
    page.evaluate("jupyterapp.shell.collapseLeft()")
    page.wait_for_function("document.querySelector('.minelab-board').offsetWidth > 560")
    assert fit(page, 16, 30)[0] >= 18


def test_real_buttons_and_their_heatmap_are_in_view_side_by_side(notebook):
    page = notebook(IMPORTS + "button_grid(Game.level('beginner', seed=3), heatmap=True)")
    grid, image = page.locator(".minelab-buttons"), page.locator(".minelab-heatmap")
    page.wait_for_function(
        """() => {
            const image = document.querySelector(".minelab-heatmap");
            return image?.clientWidth && Math.abs(image.naturalWidth - image.clientWidth) < 2;
        }"""
    )
    before = image.get_attribute("src")
    grid.locator("button").nth(40).click()
    expect(image).not_to_have_attribute("src", before)
    expect(grid).to_be_in_viewport(ratio=1)
    expect(image).to_be_in_viewport(ratio=1)
    assert image.bounding_box()["x"] > grid.bounding_box()["x"] + grid.bounding_box()["width"]


def test_no_key_on_any_widget_removes_its_cell(notebook, run_cell):
    own = "import ipywidgets\nfrom minelab.views.panel import guarded_box\n"
    page = notebook(
        own + "guarded_box([ipywidgets.ToggleButton(description='Own')])",
        SMALL + "play(game)",
        SMALL + "button_grid(game)",
    )

    def slip():
        page.keyboard.type("ddx")
        expect(page.locator(".jp-CodeCell")).to_have_count(3)

    press(page, "Own")
    slip()

    run_cell(1)
    corner = cell(page, 1, 1).bounding_box()
    page.mouse.click(corner["x"] - 1, corner["y"] - 1)  # between four cells
    slip()
    cell(page, 1, 1).click()
    press(page, "Undo")
    undo = page.get_by_role("button", name="Undo")
    expect(undo).to_be_disabled()  # while it has the focus
    slip()
    undo.click(force=True)
    slip()

    cell(page, 1, 1).click()
    expect(page.get_by_role("timer")).not_to_have_text("0:00")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Shift+Enter")  # moves on, and neither plays nor starts the game again
    page.keyboard.press("Control+Enter")
    button = page.locator(".minelab-buttons button").nth(5)
    button.press("Enter")
    expect(button).to_have_text("1")
    expect(button).to_be_focused()
    slip()
    expect_cell(page, 1, 1, "1")
    expect_cell(page, 0, 1, "unknown")

    page.get_by_label("Level").press("ArrowUp")
    expect(page.locator("[data-row]")).to_have_count(480)
    page.get_by_role("button", name="Undo").first.click()
    expect_cell(page, 1, 1, "1")
