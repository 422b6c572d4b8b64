"""One real JupyterLab on loopback, shared by every browser test.

A test asks for `notebook` and calls it with the source of its cells:

    page = notebook("play(game)", "game.reveal(0, 0)")   # runs the first cell
    run_cell(1)
"""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import nbformat
import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = 60  # seconds; only a failing test waits this long
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def pytest_addoption(parser):
    parser.addoption("--runtime", default="", help="Pyodide's folder, for site_in_chromium.py")


class Lab(NamedTuple):
    url: str
    token: str
    folder: Path  # the server's root: put notebooks here


@pytest.fixture(scope="session")
def chromium_path():
    with sync_playwright() as playwright:
        names = ["chromium", "chromium-browser", playwright.chromium.executable_path]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Browser tests need Chromium: put it on PATH, or run `playwright install chromium`")
    return path


# Not for the session: Playwright keeps an event loop running, which would leak into other tests.
@pytest.fixture(scope="module")
def chromium(chromium_path):
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        # No name resolves, so not even a service worker's request can leave this computer.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium_path, args=[offline])


@contextmanager
def serving(program, home, folder):
    """Runs `python -m PROGRAM...` in `folder`, with all of Jupyter's own files under `home`."""
    for name, settings in SETTINGS.items():
        path = home / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    private += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    token = secrets.token_hex()
    env = os.environ | {name: str(home / name) for name in private} | {"JUPYTER_TOKEN": token}
    command = [sys.executable, "-m", *program, "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += ["--port=0", "--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
    log = home / "lab.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=folder, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE
        # The jpserver file is written only after this line of the log, so it may be empty.
        while not (address := re.search(r"http://127\.0\.0\.1:\d+/", log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield Lab(address[0], token, folder)
    finally:
        server.terminate()
        server.wait(PATIENCE)


@pytest.fixture(scope="session")
def lab(chromium_path, tmp_path_factory):
    home, folder = tmp_path_factory.mktemp("jupyter"), tmp_path_factory.mktemp("notebooks")
    with serving(["jupyterlab"], home, folder) as lab:
        yield lab


@pytest.fixture
def visit(chromium, tmp_path):
    """For tests that need a server of their own: `with visit("jupyterlab") as page: ...`.

    It serves tmp_path/work, and the page is where the server's link leads. Settings are kept in
    tmp_path/home from one visit to the next.
    """
    (tmp_path / "work").mkdir()

    @contextmanager
    def visit(*program, path=""):
        server = serving(program, tmp_path / "home", tmp_path / "work")
        with server as lab, laptop(chromium, lab.url) as page:
            page.goto(f"{lab.url}{path}?token={lab.token}")
            wait_for_kernel(page)
            yield page

    return visit


@contextmanager
def laptop(chromium, *allowed):
    """A laptop's screen. Requests to any other address are stopped, and fail the test."""
    outside = []
    with chromium.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.route(
            lambda url: url.startswith("http") and not url.startswith(allowed),
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        yield context.new_page()
    assert outside == []


def wait_for_kernel(page):
    page.wait_for_function(
        """() => window.jupyterapp?.shell.currentWidget?.sessionContext
            ?.session?.kernel?.status === 'idle'""",
        timeout=PATIENCE * 1000,
    )


@pytest.fixture
def page(chromium, lab):
    with laptop(chromium, lab.url) as page:
        yield page
        request, headers = page.context.request, {"Authorization": f"token {lab.token}"}
        for session in request.get(f"{lab.url}api/sessions", headers=headers).json():
            request.delete(f"{lab.url}api/sessions/{session['id']}", headers=headers)


@pytest.fixture
def open_notebook(page, lab):
    """Opens a file of `lab.folder` by name, and returns the page once its kernel is ready."""

    def open_notebook(name):
        page.goto(f"{lab.url}lab/workspaces/{secrets.token_hex(4)}/tree/{name}?token={lab.token}")
        wait_for_kernel(page)
        return page

    return open_notebook


@pytest.fixture
def run_cell(page):
    """Runs the cell with this index, without waiting for it to finish."""

    def run_cell(index):
        page.evaluate(
            """index => {
                jupyterapp.shell.currentWidget.content.activeCellIndex = index;
                jupyterapp.commands.execute('notebook:run-cell');
            }""",
            index,
        )

    return run_cell


@pytest.fixture
def notebook(lab, open_notebook, run_cell):
    """Opens a new notebook with these code cells, runs the first, and returns the page."""

    def notebook(*sources):
        name = f"{secrets.token_hex(4)}.ipynb"
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), lab.folder / name)
        page = open_notebook(name)
        run_cell(0)
        return page

    return notebook
