"""A screenshot of JupyterLab, with a game on it, reads back as that game."""

import pytest
from playwright.sync_api import expect

from minelab import Game
from minelab.screenshots import read_screenshot

pytestmark = pytest.mark.slow

DEAL = 'Game(9, 14, 18, seed=3, start="opening")'


def test_a_screenshot_of_the_whole_window_gives_the_position(notebook):
    page = notebook(f"from minelab import Game, play\nplay({DEAL})")
    game = Game(9, 14, 18, seed=3, start="opening")
    game.reveal(4, 7)
    row, col = min(game.mine_cells)
    game.flag(row, col)
    page.locator('button[data-row="4"][data-col="7"]').click()
    page.locator(f'button[data-row="{row}"][data-col="{col}"]').click(button="right")
    expect(page.locator(".minelab-status")).to_contain_text("17 mines left")
    shot = read_screenshot(page.screenshot(), mines=18)
    assert shot.position == game.position
    assert len(shot.doubts) <= 2
