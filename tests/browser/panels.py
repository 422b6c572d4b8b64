"""Finding, pressing and reading the parts of a widget on a page."""

from playwright.sync_api import expect

IMPORTS = "from minelab import Game, button_grid, play\n"
SMALL = IMPORTS + "game = Game.from_mines(3, 4, [(0, 0), (2, 3)])\n"


def cell(board, row, col):
    return board.locator(f'button[data-row="{row}"][data-col="{col}"]')


def expect_cell(board, row, col, words):
    expect(cell(board, row, col)).to_have_attribute(
        "aria-label", f"row {row}, column {col}: {words}"
    )


def press(page, name):
    page.locator(".minelab-panel").get_by_role("button", name=name, exact=True).click()


def choose(page, name, option):
    page.locator(".minelab-panel").get_by_label(name, exact=True).select_option(label=option)


def command(page, name, **arguments):
    page.evaluate(
        "([name, args]) => { jupyterapp.commands.execute(name, args) }", [name, arguments]
    )
