"""The shipped notebooks that offer "Why?" and the editor, run and clicked."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@pytest.fixture
def run_all(lab, open_notebook):
    def run_all(name):
        shutil.copy(NOTEBOOKS / name, lab.folder)
        page = open_notebook(name)
        page.evaluate("() => jupyterapp.commands.execute('notebook:run-all-cells')")
        return page

    return run_all


def panel_of(page, source):
    return page.locator(".jp-CodeCell", has_text=source).locator(".minelab-panel")


def use(panel, tool, row, col):
    panel.get_by_role("button", name=tool, exact=True).click()
    panel.locator(f'button[data-row="{row}"][data-col="{col}"]').click()
    return panel.locator(".minelab-words")


def test_the_tour_explains_its_game_and_its_editor_finds_a_clash(run_all):
    page = run_all("00_tour.ipynb")
    game, editor = panel_of(page, "play(game"), panel_of(page, "editor(small)")
    expect(use(game, "Why?", 0, 0)).to_contain_text("79/390")
    expect(use(editor, "4", 1, 2)).to_contain_text("the 1 at (1, 1) and the 4 at (1, 2)")


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("05_logic.ipynb", "editor(wall)", "(0, 1) is a mine"),
        ("06_probability.ipynb", "editor(small)", "2 of 6 equally likely ways"),
    ],
)
def test_a_lessons_editor_says_why(run_all, name, source, words):
    expect(use(panel_of(run_all(name), source), "Why?", 0, 1)).to_contain_text(words)
