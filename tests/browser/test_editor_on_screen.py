"""The editor with a screenshot, at a laptop's size, and under slips of the keyboard."""

import random
from base64 import b64encode

import pytest
from panels import cell, expect_cell, press
from PIL import Image
from playwright.sync_api import expect

from minelab import Game, Position
from minelab.look import grid_looks
from minelab.png import as_png, looks_image, looks_png
from minelab.solver.clues import clues_of, frontier_of

pytestmark = pytest.mark.slow

SHOWN = Position.parse("0001??/1102??/?213??/??????")
EDITOR = "from minelab import editor\nview = editor()\nview"
AS_FILE = """async text => new File(
    [Uint8Array.from(atob(text), c => c.charCodeAt(0))], 'shot.png', {type: 'image/png'})"""


def as_file(page, position):
    return page.evaluate_handle(AS_FILE, b64encode(looks_png(grid_looks(position.grid))).decode())


def expect_grid(page, position):
    expect(page.locator(".minelab-copy pre")).to_have_text(str(position))


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_pasted_screenshot_is_mended_and_its_box_is_dragged(notebook):
    page = notebook(EDITOR)
    page.context.grant_permissions(["clipboard-write"])
    cell(page, 0, 0).click()
    copy = "file => navigator.clipboard.write([new ClipboardItem({'image/png': file})])"
    page.evaluate(copy, as_file(page, SHOWN))
    page.keyboard.press("Control+v")
    expect_grid(page, SHOWN)
    expect(page.locator(".minelab-words")).to_contain_text("How many mines")
    expect(page.locator(".jp-Cell")).to_have_count(1)

    cell(page, 1, 3).press("5")
    expect(page.locator(".minelab-shot g rect[stroke='#009e73']")).to_have_count(1)
    press(page, "Mend one look-alike too")
    expect_grid(page, SHOWN.with_cells({(1, 3): 5, (2, 1): 5}))
    page.keyboard.type("ddx")  # the button that had the focus has gone
    expect(page.locator(".jp-Cell")).to_have_count(1)

    (left, _), (right, bottom) = (
        centre(page.get_by_role("button", name=name)) for name in ("top left", "bottom right")
    )
    page.mouse.move(right, bottom)
    page.mouse.down()
    page.mouse.move(right - (right - left) / SHOWN.cols, bottom, steps=4)
    page.mouse.up()
    expect_grid(page, Position([row[:-1] for row in SHOWN.grid]))
    expect(page.get_by_text("Undo brings back the cells")).to_be_in_viewport(ratio=1)
    press(page, "Undo")
    expect(cell(page, 2, 1)).to_have_text("5")
    press(page, "Undo")
    press(page, "Undo")
    press(page, "Right")
    expect(page.locator(".minelab-words")).to_contain_text("estimates at a density of 21%")


def test_a_screenshot_is_dropped_or_uploaded_whatever_its_length(notebook, tmp_path):
    page = notebook(EDITOR)
    other = SHOWN.with_cells({(3, 0): 1})
    carry = "file => { const data = new DataTransfer(); data.items.add(file); return data }"
    expect(page.locator(".minelab-intake")).to_be_visible()
    dropped = {"dataTransfer": page.evaluate_handle(carry, as_file(page, other))}
    cell(page, 0, 0).dispatch_event("drop", dropped)
    expect_grid(page, other)

    long = looks_png(grid_looks(SHOWN.grid)) + random.Random(0).randbytes(11_000_000)
    (tmp_path / "long.png").write_bytes(long)  # longer than one message to the server may be
    (tmp_path / "notes.png").write_text("no picture")
    for name in ("long.png", "notes.png"):
        with page.expect_file_chooser() as chooser:
            press(page, "Paste, drop or upload a screenshot")
        chooser.value.set_files(tmp_path / name)
        expect_grid(page, SHOWN)
    expect(page.get_by_role("alert").filter(has_text="not a PNG")).to_be_visible()


def test_an_expert_board_fits_a_laptop_and_no_key_loses_work(notebook, lab):
    game = Game(16, 30, 99, seed=3, start="opening")
    game.reveal(8, 15)
    desktop = Image.new("RGB", (1200, 700), "teal")
    desktop.paste(looks_image(grid_looks(game.position.grid)), (100, 60))
    (lab.folder / "expert.png").write_bytes(as_png(desktop))
    page = notebook("from minelab import editor\neditor('expert.png')", "1")
    panel, view = page.locator(".minelab-editor"), page.locator(".jp-WindowedPanel-outer")

    def expect_to_fit(side):
        expect(side).to_be_visible()
        assert panel.bounding_box()["height"] <= view.bounding_box()["height"]
        assert side.bounding_box()["x"] > cell(page, 0, 29).bounding_box()["x"]
        assert cell(page, 0, 1).bounding_box()["x"] - cell(page, 0, 0).bounding_box()["x"] >= 16

    expect_grid(page, game.position.without_total())
    expect(cell(page, 15, 29)).to_be_visible()
    expect_to_fit(page.locator(".minelab-shot svg"))
    press(page, "Use 99 mines")
    press(page, "Heatmap")
    expect(page.locator(".minelab-shot")).to_be_hidden()
    expect_to_fit(page.locator("img.minelab-heatmap"))

    row, col = next(iter(frontier_of(clues_of(game.position).values())))
    cell(page, row, col).press("w")
    expect(page.locator(".minelab-reason")).to_contain_text(f"({row}, {col}) is")
    expect_to_fit(page.locator("img.minelab-heatmap"))

    press(page, "Overlay")
    cell(page, 0, 0).click()
    page.keyboard.press("Shift+Enter")
    cell(page, 15, 29).press("f")
    expect_cell(page, 15, 29, "flag")
    expect(cell(page, 0, 0)).to_have_text("1")
    for place in (panel.locator("pre"), panel.get_by_text("Edges end the board")):
        place.click()
        page.keyboard.type("ddx")
    expect(page.locator(".jp-Cell")).to_have_count(2)
