"""The widgets' own browser tests, with the site in JupyterLab's place. See site_in_chromium.py.

Each `import *` brings a file's tests here, where they meet the fixtures below.
"""
# ruff: noqa: F401, F403, F811

from base64 import b64encode

import nbformat
import pytest
from browser.conftest import Lab
from browser.site_in_chromium import addresses, do, page, wait_for
from browser.test_boards import *
from browser.test_drill_on_screen import *
from browser.test_editor_on_screen import *
from browser.test_grid_errors import *
from browser.test_lesson_grid import *
from browser.test_lesson_reasons import *
from browser.test_one_view import *
from browser.test_reasons_on_screen import *
from browser.test_screenshot_of_live_board import *
from browser.test_wins_on_screen import *
from browser.test_words_in_view import *

pytestmark = []  # not "slow": this file's name keeps it out of other runs


@pytest.fixture
def lab(addresses, tmp_path_factory):
    return Lab(addresses[0], "", tmp_path_factory.mktemp("files"))


def as_model(path):
    if path.is_dir():
        return {"type": "directory"}
    if path.suffix != ".ipynb":
        content = b64encode(path.read_bytes()).decode()
        return {"type": "file", "format": "base64", "content": content}
    content = nbformat.read(path, 4)
    content.metadata.kernelspec = {"name": "python", "display_name": "Python (Pyodide)"}
    return {"type": "notebook", "format": "json", "content": content}


@pytest.fixture
def open_notebook(page, lab):
    """Copies `lab.folder` into the browser, and opens one of its files."""

    def open_notebook(name):
        page.goto(f"{lab.url}lab/index.html?path=")
        page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        for path in lab.folder, *sorted(lab.folder.rglob("*")):
            page.evaluate(
                "async file => { await jupyterapp.serviceManager.contents.save(...file) }",
                [("tests" / path.relative_to(lab.folder)).as_posix(), as_model(path)],
            )
        # In a folder, so that the tour waits for its keys as it does in JupyterLab.
        do(page, "docmanager:open", path=f"tests/{name}")
        wait_for(page, f"tests/{name}")
        return page

    return open_notebook
