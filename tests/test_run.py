"""run.py, on a copy. `venv` and `pip` are stand-ins here; CI runs the real ones."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def project(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text("# first")
    project = SimpleNamespace(**runpy.run_path(shutil.copy(ROOT / "run.py", tmp_path)))
    project.calls, project.broken = [], None

    def check_call(command, **_):
        module = command[2]
        project.calls.append(module)
        project.BIN.mkdir(parents=True, exist_ok=True)
        project.PYTHON.touch()
        if module == project.broken:
            raise subprocess.CalledProcessError(1, command)
        project.PIP.touch()

    monkeypatch.setattr(subprocess, "check_call", check_call)
    return project


def test_a_second_run_installs_nothing(project):
    project.install()
    project.install()
    assert project.calls == ["venv", "pip"]


def test_a_changed_pyproject_installs_again_in_the_same_venv(project):
    project.install()
    (project.ROOT / "pyproject.toml").write_text("# second")
    project.install()
    assert project.calls == ["venv", "pip", "pip"]


@pytest.mark.parametrize(
    ("broken", "calls"), [("venv", ["venv", "venv", "pip"]), ("pip", ["venv", "pip", "pip"])]
)
def test_a_failed_step_is_reported_and_tried_again(project, broken, calls):
    project.broken = broken
    with pytest.raises(SystemExit, match="The install failed"):
        project.main([])
    project.broken = None
    project.install()
    assert project.calls == calls


def test_an_old_python_is_told_which_one_is_needed(project, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match="3.11 or newer"):
        patch.setattr(sys, "version_info", (3, 10, 0))
        project.main([])
    assert project.calls == []


@pytest.mark.parametrize("windows", [False, True])
@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [(["test", "--version"], 0, "pytest "), (["a file", "--copy-only"], 2, "a file")],
)
def test_arguments_go_in_and_the_status_comes_back(tmp_path, windows, arguments, status, words):
    (tmp_path / "a file").touch()
    script = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); import run\n"
        "run.install, run.PYTHON = lambda: None, sys.executable\n"
        f"run.WINDOWS |= {windows}\n"
        "run.main(sys.argv[1:])"
    )
    command = [sys.executable, "-c", script, *arguments]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == status and words in result.stdout + result.stderr
