"""No slip of the hand, restart, reload or slow page costs a game or a block's code."""

import pytest
from panels import SMALL, cell, command, expect_cell
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

OWN_GRID = "box = guarded_box([ipywidgets.Button(description='Own')]); box"
OTHERS = SMALL + (
    "import ipywidgets\nfrom minelab import drill, editor\n"
    "from minelab.views.panel import guarded_box\nfrom minelab.views.terminal import Terminal\n"
    "def terminal(): return Terminal(lambda lines: ('typed ' + ' '.join(lines), '> '))\n"
)
RESTARTED = (
    "Python has restarted, so click here, choose Run ▸ Run All Above Selected Cell, and then run "
    "this block again with Shift+Enter."
)
# Makes each widget's script take longer to load than the two seconds that anywidget allows.
SLOW_SCRIPTS = """() => {
    const make = (window.fastURL = URL.createObjectURL);
    const wait = "await new Promise(done => setTimeout(done, 2500));";
    URL.createObjectURL = (blob) =>
        make(blob.type === "text/javascript" ? new Blob([wait, blob], { type: blob.type }) : blob);
}"""


def block(page, index):
    return page.locator(".jp-CodeCell").nth(index)


def safari_ctrl_click(button):
    for kind in ("pointerdown", "mousedown", "contextmenu", "mouseup", "click"):
        button.dispatch_event(kind, {"ctrlKey": True})


def test_undo_and_right_clicks_stay_in_every_widget(notebook, run_cell):
    widgets = {
        "play(game)": "[data-row]",
        "button_grid(Game.from_mines(3, 4, [(0, 0), (2, 3)]))": ".minelab-cell",
        "editor()": "[data-row]",
        "drill(seed=1)": "[data-row]",
        OWN_GRID: ".minelab-panel button",
        "terminal()": ".minelab-terminal input",
    }
    page = notebook(OTHERS, *[""] * len(widgets))
    for index, (source, selector) in enumerate(widgets.items(), 1):
        code = block(page, index).locator(".cm-content")
        code.click()
        page.keyboard.insert_text(source)
        run_cell(index)
        target = block(page, index).locator(selector).first
        target.click(button="right")
        if source == "terminal()":
            page.keyboard.press("Escape")  # a text box keeps its menu
            target.click()
        expect(target).to_be_focused()
        page.keyboard.type("dd")
        for key in ["Control+z", "Meta+z", "Control+z", "Control+z"]:
            page.keyboard.press(key)
        expect(page.locator(".jp-CodeCell")).to_have_count(len(widgets) + 1)
        expect(code).to_have_text(source)
    expect(target).to_have_value("")  # A text box undoes its own typing,
    code.click()
    page.keyboard.press("Control+z")
    expect(code).not_to_have_text(source)  # and so does the code.

    for index, key in [(1, "Control+z"), (1, "Meta+z"), (2, "Control+z"), (3, "Control+z")]:
        target = block(page, index).locator(".minelab-cell").nth(5)
        target.click()
        expect(target).to_have_text("1")
        page.keyboard.press(key)
        expect(target).to_have_text("")

    board, buttons = block(page, 1), block(page, 2).locator(".minelab-cell")
    for ctrl_click in (safari_ctrl_click, lambda button: button.click(modifiers=["Control"])):
        for words in ("flag", "unknown"):
            ctrl_click(cell(board, 0, 0))
            expect_cell(board, 0, 0, words)
        ctrl_click(buttons.first)
    cell(board, 1, 1).click()
    buttons.nth(5).click()
    expect(buttons.nth(5)).to_have_text("1")  # Neither mine has gone off.
    expect_cell(board, 1, 1, "1")
    expect_cell(board, 0, 0, "unknown")


def test_a_reload_keeps_the_game_and_a_restart_says_what_to_do(notebook, run_cell):
    page = notebook(OTHERS, SMALL + "display(play(game), button_grid(game), terminal())")
    run_cell(1)
    cell(page, 1, 1).click()
    expect_cell(page, 1, 1, "1")
    page.evaluate("async () => { await jupyterapp.commands.execute('docmanager:save') }")
    page.reload()
    expect(page.locator(".minelab-board")).to_be_visible()
    run_cell(1)
    expect_cell(page, 1, 1, "unknown")
    page.get_by_role("button", name="Previous game").first.click()
    expect_cell(page, 1, 1, "1")

    cell(page, 1, 2).click()
    timer = page.get_by_role("timer")
    expect(timer).not_to_have_text(timer.inner_text())
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    notices = page.get_by_role("alert")
    expect(notices).to_have_text([RESTARTED] * 3)
    expect(notices.first).to_be_in_viewport(ratio=1)
    parts = page.locator(".minelab-panel > *")
    expect(parts.filter(has=page.locator(".minelab-board"))).to_have_css("opacity", "0.35")
    expect(parts.filter(has=notices).first).to_have_css("opacity", "1")
    icons = """all => all.filter(el => {
        const { content, display } = getComputedStyle(el, "::before");
        return content !== "none" && display !== "none";
    }).length"""
    assert page.locator(".jupyter-widgets-disconnected").evaluate_all(icons) == 0
    stopped_at = timer.inner_text()
    page.wait_for_timeout(1500)
    assert timer.inner_text() == stopped_at

    notices.first.click()
    command(page, "notebook:run-all-above")
    page.keyboard.press("Shift+Enter")
    expect(notices).to_have_count(0)
    cell(page, 0, 1).click()
    expect_cell(page, 0, 1, "1")


def test_a_slow_page_says_what_to_do_and_that_works(notebook, run_cell):
    page = notebook(OTHERS, "display(play(game), terminal(), drill(seed=1), editor())")
    page.evaluate(SLOW_SCRIPTS)
    run_cell(1)
    notices = page.get_by_role("alert").filter(has_text="The page was too slow")
    expect(notices).to_have_count(4)
    notices.first.click()
    page.evaluate("() => { URL.createObjectURL = fastURL }")
    page.keyboard.press("Shift+Enter")
    board = page.locator(".minelab-board").first
    cell(board, 1, 1).click()
    expect_cell(board, 1, 1, "1")
    expect(notices).to_have_count(0)
