"""The suite's own settings, tried on a tiny project with two workers."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[1]
TESTS = """
import pytest

def test_skipped():
    pytest.skip()

@pytest.mark.slow
def test_slow():
    assert False
"""


@pytest.mark.slow
def test_cells_run_in_order_slow_tests_wait_and_a_skip_fails_in_ci(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    shutil.copy(ROOT / "tests/conftest.py", tmp_path)
    (tmp_path / "test_tiny.py").write_text(TESTS)
    sources = ["n = 0", *(f"assert n == {n}; n += 1" for n in range(9))]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "count.ipynb")

    command = [sys.executable, "-m", "pytest", "-n", "2", "."]
    env = os.environ | {"CI": "true"}
    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "= 10 passed, 1 skipped" in run.stdout
    assert "a skipped test fails the run" in run.stdout
    assert run.returncode == 1

    (tmp_path / "test_tiny.py").write_text(TESTS.replace("skip()", "skip('Windows cannot fork')"))
    run = subprocess.run([*command[:3], "test_tiny.py"], cwd=tmp_path, env=env, capture_output=True)
    assert b"= 1 skipped" in run.stdout and run.returncode == 0
