"""Time `git clone`, `python run.py` and the tour's first live board, with empty caches.

    python benchmarks/first_board.py [--rounds N] [COMMIT ...]

It compares release 0.1.0 with HEAD unless you name commits. It needs Chromium, and downloads
every package again for each run.
"""

import argparse
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from common import print_machine
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
PRIVATE = [
    "PIP_CACHE_DIR",
    "UV_CACHE_DIR",
    "MPLCONFIGDIR",
    "IPYTHONDIR",
    "JUPYTER_CONFIG_DIR",
    "JUPYTER_DATA_DIR",
    "JUPYTER_RUNTIME_DIR",
]
ADDRESS = re.compile(r"http://127\.0\.0\.1:\d+/(?=lab)")
SHIFT_ENTER = "() => { jupyterapp.commands.execute('notebook:run-cell-and-select-next') }"
KERNEL_IS_READY = """() => window.jupyterapp?.shell.currentWidget?.sessionContext
    ?.session?.kernel?.status === 'idle'"""


def first_board(commit, browser, work):
    """Seconds to the server's start, seconds to the first board, and the size of .venv in MB."""
    clone, token = work / "clone", secrets.token_hex()
    env = os.environ | {name: str(work / name) for name in PRIVATE} | {"JUPYTER_TOKEN": token}
    env.pop("PYTHONPATH", None)
    command = [sys.executable, "run.py", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
    command += ["--port=0", "--expose-app-in-browser"]

    start = perf_counter()
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
    subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=clone, env=env, **pipes) as server:
        try:
            said = []
            while not (address := ADDRESS.search(line := server.stdout.readline())):
                said.append(line or sys.exit("".join(said)))
            serving = perf_counter() - start
            press_until_a_board_shows(browser, address[0], token)
            playing = perf_counter() - start
        finally:
            server.terminate()
            server.communicate()
    files = [path for path in (clone / ".venv").rglob("*") if path.is_file()]
    return serving, playing, sum(path.lstat().st_size for path in files) / 1e6


def press_until_a_board_shows(browser, url, token):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(300_000)
        page = context.new_page()
        page.goto(f"{url}?token={token}")
        page.wait_for_function(KERNEL_IS_READY)
        cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
        code = ["".join(c["source"]) if c["cell_type"] == "code" else "" for c in cells]
        for _ in range(1 + next(at for at, text in enumerate(code) if "play(" in text)):
            page.evaluate(SHIFT_ENTER)
        page.locator("button[data-row]").first.wait_for(state="attached")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("commits", nargs="*", default=["dad7cd4", "HEAD"], metavar="COMMIT")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    print_machine()
    runs = {commit: [] for commit in options.commits}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for commit in options.commits * options.rounds:  # in turn, so that noise falls on all
            exact = subprocess.check_output(["git", "rev-parse", commit], cwd=ROOT, text=True)
            with tempfile.TemporaryDirectory() as work:
                runs[commit].append(first_board(exact.strip(), browser, Path(work)))
    medians = {commit: [*map(median, zip(*found, strict=True))] for commit, found in runs.items()}
    print("| Commit | Server | First board | Against the first | .venv |\n|---|---|---|---|---|")
    for commit, (serving, playing, size) in medians.items():
        ratio = playing / medians[options.commits[0]][1]
        print(f"| {commit} | {serving:.0f} s | {playing:.0f} s | {ratio:.2f} | {size:.0f} MB |")


if __name__ == "__main__":
    main()
