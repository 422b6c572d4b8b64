import nbformat
import pytest
from browser.conftest import wait_for_kernel
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_the_clock_runs_pauses_and_overruns_while_the_kernel_is_busy(notebook, run_cell):
    page = notebook(
        "from minelab.views.clock import clock\nclock(25, '<i>A</i>')",
        "import time\ntime.sleep(600)",
    )
    clock, face = page.locator(".minelab-clock"), page.get_by_role("timer")
    expect(face).to_have_text("25:00")
    expect(clock).to_contain_text("<i>A</i>")
    run_cell(1)

    def after(seconds, press=None):
        page.evaluate("now => { Date.now = () => now; }", 1.8e12 + seconds * 1000)
        if press:
            clock.get_by_role("button", name=press).click()

    after(0, "Start")
    after(61)
    expect(face).to_have_text("23:59")
    after(70, "Pause")
    after(500, "Resume")
    expect(face).to_have_text("23:50")
    after(1935)
    expect(face).to_have_text("+0:05")
    expect(clock).to_contain_text("Time is up.")
    after(1935, "Reset")
    expect(face).to_have_text("25:00")


def test_only_reset_resets_the_clock(notebook, run_cell):
    page = notebook("from minelab.views.clock import clock\nclock(25, 'A')", "clock(25, 'B')")
    clock, faces = page.locator(".minelab-clock").first, page.get_by_role("timer")
    page.evaluate("Date.now = () => 1.8e12")
    clock.get_by_role("button", name="Start").click()
    page.keyboard.type("ddx")
    later = "Date.now = () => 1.8e12 + 61000"
    page.evaluate(later)
    run_cell(0)
    run_cell(1)
    expect(page.locator(".jp-InputPrompt")).to_have_text(["[2]:", "[3]:"])
    expect(faces).to_have_text(["23:59", "25:00"])

    page.evaluate("jupyterapp.shell.currentWidget.context.save()")
    page.reload()
    expect(clock).to_contain_text("Pause")
    page.evaluate(later)
    expect(faces).to_have_text(["23:59", "25:00"])
    clock.get_by_role("button", name="Reset").click()
    expect(faces).to_have_text(["25:00", "25:00"])


def test_a_lesson_that_is_reloaded_shows_no_false_time(visit, tmp_path):
    lesson = new_notebook(cells=[new_code_cell("from minelab.views.clock import clock\nclock(25)")])
    lesson.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(lesson, tmp_path / "work" / "timed.ipynb")
    run = "void jupyterapp.commands.execute('notebook:run-all-cells')"
    extension = "--ServerApp.jpserver_extensions=minelab.cli.reopening=True"
    with visit("jupyterlab", extension, path="lab/tree/timed.ipynb") as page:
        page.evaluate(run)
        page.get_by_role("button", name="Start", exact=True).click()
        page.evaluate("jupyterapp.shell.currentWidget.context.save()")
        page.reload()
        output = page.locator(".jp-OutputArea-output")
        expect(output).to_contain_text("Run this block to see the clock.")
        expect(output).not_to_contain_text("25")
        expect(output.locator("img")).to_have_count(0)
        wait_for_kernel(page)
        page.evaluate(run)
        expect(output).to_contain_text("Pause")
