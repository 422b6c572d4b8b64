"""Win chances and a refused no-guess board, with a mouse."""

import pytest
from panels import cell, choose, expect_cell, press
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_win_chances_their_fallback_and_a_no_guess_refusal(notebook):
    page = notebook("from minelab import *\nplay(Game(1, 3, 1, start='no-guess'))")
    words, image = page.locator(".minelab-words"), page.locator("img.minelab-heatmap")
    press(page, "More")
    press(page, "Wins")
    expect(words).to_contain_text("Win chances begin after the first click")
    expect(image).to_be_visible()
    assert page.locator(".minelab-toolbar:has(.minelab-hint)").bounding_box()["height"] < 45
    cell(page, 0, 1).click()
    expect(words.get_by_role("alert")).to_contain_text("Found no no-guess board")
    expect_cell(page, 0, 1, "unknown")

    panel = page.locator(".minelab-panel")
    for name, value in [("Rows", "3"), ("Columns", "5"), ("Mines", "4"), ("Seed", "1")]:
        panel.get_by_label(name, exact=True).fill(value)
    press(page, "New game")
    expect_cell(page, 2, 4, "unknown")
    cell(page, 0, 0).click()
    expect(words).not_to_contain_text("Win chances")
    press(page, "Overlay")
    expect(words).to_contain_text("dealt to need no guess")
    choose(page, "Model", "with no total")
    expect(words).to_contain_text("Win chances need the mine total")
