"""On the tour's first board, what is said and what can be pressed is where the player looks."""

import shutil
from io import BytesIO
from pathlib import Path

import pytest
from panels import IMPORTS, cell, press
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

TOUR = Path(__file__).parents[2] / "notebooks/00_tour.ipynb"


def tap(page, target):
    """Unlike `target.click()`, this cannot scroll."""
    expect(target).to_be_in_viewport(ratio=1)
    box = target.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_the_tours_first_board_on_a_laptop_and_a_phone(lab, open_notebook):
    shutil.copy(TOUR, lab.folder)
    page = open_notebook(TOUR.name)
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    panel = page.locator(".minelab-panel").first
    board = panel.locator(".minelab-board")
    expect(board).to_be_in_viewport(ratio=1)
    expect(panel.locator(".minelab-heatmap")).to_be_visible()
    place = board.bounding_box()

    def use(name):
        tap(page, panel.get_by_role("button", name=name, exact=True))

    use("Hint")
    expect(panel.get_by_text("Look at")).to_be_in_viewport(ratio=1)
    use("Which cell?")
    use("The reason")
    expect(panel.locator(".minelab-reason")).to_be_in_viewport(ratio=1)
    tap(page, board.locator(".minelab-certain").first)
    expect(panel.locator(".minelab-verdict [role]")).to_be_in_viewport(ratio=1)
    assert board.bounding_box() == place
    use("Review this game")
    expect(panel.get_by_text("Move 2 of 2")).to_be_in_viewport(ratio=1)
    use("End review")
    use("Undo")

    page.set_viewport_size({"width": 390, "height": 844})
    page.evaluate("jupyterapp.shell.collapseLeft()")
    page.wait_for_function("document.querySelector('.minelab-panel').offsetWidth > 200")
    panel.evaluate("panel => panel.scrollIntoView()")
    press(page, "Hint")
    expect(panel.get_by_text("Look at")).to_be_in_viewport(ratio=1)
    expect(board).to_be_in_viewport(ratio=1)
    assert cell(board, 0, 0).bounding_box()["width"] >= 28
    for control in panel.locator(".minelab-toolbar :is(button, select):visible").all():
        expect(control).to_be_in_viewport(ratio=1)
        assert min(control.bounding_box()[side] for side in ("width", "height")) >= 36


def test_the_keyboards_ring_has_black_and_white_in_both_themes_and_cells_need_no_round(notebook):
    game = "game = Game(7, 9, 12, seed=228, start='opening')\ngame.reveal(3, 4)\n"
    page = notebook(IMPORTS + game + "display(play(game, overlay=True), button_grid(game))")
    page.keyboard.press("Tab")  # A browser shows the ring only to someone who uses the keys.
    for light in ("true", "false"):
        page.evaluate("light => { document.body.dataset.jpThemeLight = light }", light)
        for kind in (".minelab-certain", ".minelab-safe", ".minelab-0", ".minelab-buttons button"):
            target = page.locator(kind).first
            target.focus()
            edge = Image.open(BytesIO(target.screenshot())).convert("L")
            across = [edge.getpixel((x, edge.height // 2)) for x in range(4)]
            assert min(across) < 40 and max(across) > 215, (light, kind, across)

    size = cell(page, 0, 0).bounding_box()["width"]
    page.evaluate(
        """() => document.querySelectorAll("style").forEach((sheet) => {
            if (sheet.textContent.includes("minelab-board"))
                sheet.textContent = sheet.textContent.replaceAll("round(", "unheard-of(");
        })"""
    )
    assert abs(cell(page, 0, 0).bounding_box()["width"] - size) < 1


def test_a_wide_reply_is_whole_beside_its_board(notebook):
    question = "course.predict(Position.parse('????/?12?'), reply='00.small_board')"
    page = notebook("from minelab import Position, course\n" + question)
    cell(page, 0, 0).click()
    expect(page.locator(".minelab-words img")).to_be_visible()
    for part in page.locator(".minelab-board, .minelab-words :is(p, img)").all():
        expect(part).to_be_in_viewport(ratio=1)
