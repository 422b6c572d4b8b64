"""A board plays in Jupyter Notebook 7, as it does in JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect

GAME = "from minelab import Game, play\nplay(Game.from_mines(2, 3, [(0, 0)]), heatmap=True)"


@pytest.mark.slow
def test_a_click_opens_a_cell_beside_its_heatmap(visit, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(GAME)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "work/game.ipynb")
    with visit("notebook", path="notebooks/game.ipynb") as page:
        assert page.evaluate("jupyterapp.name") == "Jupyter Notebook"
        page.locator(".jp-CodeCell .cm-content").press("Shift+Enter")
        cell = page.locator('button[data-row="1"][data-col="1"]')
        cell.click()
        expect(cell).to_have_attribute("aria-label", "row 1, column 1: 1")
        expect(page.locator("img.minelab-heatmap")).to_be_visible()
