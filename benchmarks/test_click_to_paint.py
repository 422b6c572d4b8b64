"""Time a click on an expert board in real JupyterLab. It asserts no time, and CI does not run it.

pytest -s benchmarks/test_click_to_paint.py
"""

from statistics import median

import pytest
from browser.conftest import chromium, chromium_path, lab, notebook, open_notebook, page, run_cell  # noqa: F401

from minelab import Game, bots

# From the click to the first frame after the cell, and then the heatmap, has changed.
MEASURE = """async ([row, col, plotted]) => {
    const cell = document.querySelector(`button[data-row="${row}"][data-col="${col}"]`);
    const painted = (done) =>
        requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    const board = new Promise((done) => new MutationObserver((_, self) => {
        self.disconnect();
        painted(done);
    }).observe(cell, { attributes: true }));
    const image = plotted && new Promise((done) => document.querySelector("img.minelab-heatmap")
        .addEventListener("load", () => painted(done), { once: true }));
    const start = performance.now();
    cell.click();
    return [await board - start, plotted ? await image - start : 0];
}"""
START = 'game = Game.level("expert", seed=73, start="opening")\ngame.reveal(8, 15)'


@pytest.mark.parametrize("plotted", [False, True])
def test_click_to_paint(notebook, plotted):  # noqa: F811
    screen = notebook(
        f"from minelab import *\n{START}\nplay(game, overlay=True, heatmap={plotted})"
    )
    screen.wait_for_selector("button[data-row]")
    screen.wait_for_timeout(3000)
    game = Game.level("expert", seed=73, start="opening")
    game.reveal(8, 15)
    times = []
    for _ in range(40):
        cell = bots.safest(game.position)[0]
        assert game.reveal(*cell)
        times.append(screen.evaluate(MEASURE, [*cell, plotted]))
        screen.wait_for_timeout(400)
    board, image = map(median, zip(*times, strict=True))
    print(
        f"\nmedian of 40 clicks: board {board:.0f} ms"
        + (f", heatmap {image:.0f} ms" if plotted else "")
    )
