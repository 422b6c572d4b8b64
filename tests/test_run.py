"""run.py, on a copy. `venv`, `pip` and `uv` are stand-ins here; CI runs the real ones."""

import io
import os
import runpy
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[1]
FRESH = ["venv", "pip uv", "uv ."]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """`calls` has each program that was run, with what it was to install."""
    folder = tmp_path / "José García, Łódź"
    folder.mkdir()
    (folder / "pyproject.toml").write_text("# first")
    project = SimpleNamespace(**runpy.run_path(shutil.copy(ROOT / "run.py", folder)))
    project.calls, project.broken, project.settings = [], [], b""

    def check_call(command, **_):
        project.calls.append("venv" if command[2] == "venv" else f"{command[2]} {command[-1]}")
        project.BIN.mkdir(parents=True, exist_ok=True)
        if not project.PYTHON.exists():
            project.PYTHON.touch()
        if project.calls[-1] in project.broken:
            raise subprocess.CalledProcessError(1, command)
        project.PIP.touch()

    monkeypatch.setattr(subprocess, "check_call", check_call)
    monkeypatch.setattr(subprocess, "check_output", lambda _: project.settings)
    for name in "UV_DEFAULT_INDEX", "UV_INDEX_URL":
        monkeypatch.delenv(name, raising=False)
    return project


def test_a_second_run_installs_nothing(project):
    project.install()
    project.install()
    assert project.calls == FRESH


def test_the_test_tools_come_only_when_asked_for_and_only_once(project):
    for tests in False, True, False, True:
        project.install(tests)
    assert project.calls == [*FRESH, "pip uv", "uv .[test]"]


def test_a_changed_pyproject_installs_again_in_the_same_venv(project):
    project.install()
    (project.ROOT / "pyproject.toml").write_text("# second")
    project.install()
    assert project.calls == [*FRESH, "pip uv", "uv ."]


@pytest.mark.parametrize("broken", ["pip uv", "uv ."])
def test_pip_takes_over_where_uv_fails(project, broken):
    project.broken = [broken]
    project.install()
    assert project.calls[-2:] == [broken, "pip ."]
    assert project.RECEIPT.exists()


@pytest.mark.parametrize(
    ("settings", "uv_is_told", "calls"),
    [
        (b"global.index-url='https://example.org/simple'", False, ["venv", "pip ."]),
        (b"global.timeout='5'\n:env:.no-index='1'", False, ["venv", "pip ."]),
        (b"global.index-url='https://example.org/simple'", True, FRESH),
        (b"global.extra-index-url='https://example.org/simple'", False, FRESH),
    ],
)
def test_an_index_that_only_pip_knows_is_kept(project, monkeypatch, settings, uv_is_told, calls):
    project.settings = settings
    if uv_is_told:
        monkeypatch.setenv("UV_DEFAULT_INDEX", "https://example.org/simple")
    project.install()
    assert project.calls == calls


@pytest.mark.parametrize(
    ("broken", "calls"),
    [(["venv"], ["venv", *FRESH]), (["uv .", "pip ."], [*FRESH, "pip .", "pip uv", "uv ."])],
)
def test_a_failed_step_is_reported_and_tried_again(project, broken, calls):
    project.broken = broken
    with pytest.raises(SystemExit, match="The install failed"):
        project.main([])
    project.broken = []
    project.install()
    assert project.calls == calls


def test_the_clone_is_found_whatever_its_name_and_the_locale(project):
    venv.create(project.VENV, symlinks=os.name != "nt")
    project.PIP.touch()
    packages = next(project.VENV.rglob("site-packages"))
    cached = project.ROOT / "in uv's cache"
    cached.write_text(str(project.ROOT), encoding="utf-8")
    (packages / "_minelab.pth").hardlink_to(cached)  # as uv leaves it
    (project.ROOT / "in_the_clone.py").touch()
    project.install()
    command = [project.PYTHON, "-I", "-c", "import in_the_clone"]
    assert subprocess.run(command, env=os.environ | {"LC_ALL": "C"}).returncode == 0
    assert cached.read_text(encoding="utf-8") == str(project.ROOT)


def test_minelab_is_found_where_python_skips_the_pth_file(project, tmp_path):
    """As it skips a hidden one on a Mac. A kernel starts in another folder, and not by run.py."""
    venv.create(project.VENV, symlinks=os.name != "nt")
    project.PIP.touch()
    package = project.ROOT / "minelab"
    shutil.copytree(ROOT / "minelab", package, ignore=shutil.ignore_patterns("course"))
    project.install()

    def python(*arguments):
        command = [project.PYTHON, "-I", "-X", "utf8", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8").stdout

    found = python("-c", "from minelab import Game, game; print(game.__file__)")
    assert found == f"{package / 'game.py'}\n"
    assert python("-m", "minelab", "--version").startswith("minelab ")


def test_progress_is_told_even_where_the_folders_name_cannot_be_printed(project, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    project.install()
    assert b"Downloading the packages" in sys.stdout.buffer.getvalue()


def test_what_the_first_start_compiles_is_kept(project, monkeypatch):
    monkeypatch.setattr(os, "environ", {"PYTHONDONTWRITEBYTECODE": "1"})
    monkeypatch.setattr(os, "execv", lambda *_: sys.exit())
    monkeypatch.setattr(subprocess, "call", lambda _: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with pytest.raises(SystemExit):
        project.launch("minelab")
    assert list(os.environ) == ["PATH"]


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
        "run.install, run.PYTHON = lambda _: None, sys.executable\n"
        f"run.WINDOWS |= {windows}\n"
        "run.main(sys.argv[1:])"
    )
    command = [sys.executable, "-c", script, *arguments]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == status and words in result.stdout + result.stderr
