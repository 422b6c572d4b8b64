"""What all the commands share."""

import ast
import io
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

import minelab
from minelab.cli import main

ROOT = Path(__file__).parents[2]


def test_the_command_and_the_package_give_one_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"minelab {minelab.__version__}\n"


def test_a_name_that_the_console_cannot_show_is_spelled_out(tmp_path, monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", console)
    assert main(["lab", str(tmp_path / "Łódź"), "--copy-only"]) == 0
    assert "\\u0141ód\\u017a" in console.buffer.getvalue().decode("cp1252")


def test_every_package_that_is_imported_is_declared():
    def name(requirement):
        return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = set(map(name, project["dependencies"]))
    modules = set()
    for path in (ROOT / "minelab").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module)
    outside = {module.partition(".")[0] for module in modules} - {
        *sys.stdlib_module_names,
        "minelab",
    }
    providers = packages_distributions()
    assert "numpy" in outside
    for module in outside:  # One that only another system needs is not installed here.
        assert declared & set(map(name, providers.get(module, [module]))), module
