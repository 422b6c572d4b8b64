"""Each folder's modules are its own."""

import sys

import pytest

from minelab.beside import importing_from


@pytest.mark.parametrize("file", ["tools.py", "tools/__init__.py", "tools/part.py"])
def test_two_folders_may_have_modules_of_one_name(tmp_path, file):
    search = list(sys.path)
    for student in "ada", "bob":
        path = tmp_path / student / file
        path.parent.mkdir(parents=True)
        path.write_text(f"OWNER = {student!r}")
        names = {}
        with importing_from(tmp_path / student):
            exec("from tools import part" if "part" in file else "import tools as part", names)
        assert student == names["part"].OWNER
    assert "tools" not in sys.modules and sys.path == search
    assert not list(tmp_path.rglob("__pycache__"))
