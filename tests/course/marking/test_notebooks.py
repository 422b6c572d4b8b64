import csv
import os

import nbformat
import pytest

from minelab.cli import main
from minelab.course import solution
from minelab.course.marking.notebooks import Report, as_csv

START = "from minelab.course import check"
SOLVED = solution("neighbours") + '\ncheck("neighbours", neighbours)'


def hand_in(name, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in (START, *sources)]
    cells[-1].outputs = [nbformat.v4.new_output("stream", text="neighbours: passed.")]
    notebook = nbformat.v4.new_notebook(cells=cells)
    notebook.metadata.kernelspec = {"name": "on-my-laptop", "display_name": "Mine"}
    nbformat.write(notebook, name)


def test_a_class_is_marked_whatever_each_notebook_does(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    hand_in("=1+1.ipynb", "1 / 0", "input()", "open('litter', 'w')", SOLVED)
    hand_in("dies.ipynb", SOLVED, "import os; os._exit(1)")
    hand_in("loops.ipynb", SOLVED, "while True: pass")
    hand_in("wrong.ipynb", 'check("neighbours", lambda *args: [])')
    (tmp_path / "broken.ipynb").write_text("{")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}

    assert main(["check", "*.ipynb", "--timeout", "15", "--csv", "marks.csv"]) == 0

    with open("marks.csv", encoding="utf-8-sig") as file:
        rows = [(r["notebook"], r["neighbours"], r["problem"]) for r in csv.DictReader(file)]
    assert rows == [
        ("'=1+1.ipynb", "passed", ""),
        ("broken.ipynb", "", "is not a notebook, or is damaged"),
        ("dies.ipynb", "passed", "ended its kernel"),
        ("loops.ipynb", "passed", "was stopped after 15 seconds"),
        ("wrong.ipynb", "failed", ""),
    ]
    assert "failed         neighbours" in capsys.readouterr().out
    os.remove("marks.csv")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("name", ["=A1", "+A1", "-A1", "@A1", " =A1", "\t=A1", "\r=A1", "＝A1"])
def test_no_file_name_becomes_a_formula(name):
    _, row = csv.reader(as_csv([Report(name, {})]).splitlines())
    assert row[0].startswith("'")
    assert row[0].endswith("A1")


def test_the_table_cannot_replace_a_notebook(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    hand_in("a.ipynb")
    assert main(["check", "--csv", "a.ipynb", "b.ipynb"]) == 2
    assert "would overwrite a.ipynb" in capsys.readouterr().err


def test_the_help_warns_the_teacher(capsys):
    with pytest.raises(SystemExit):
        main(["check", "--help"])
    text = " ".join(capsys.readouterr().out.split())
    assert "runs the students' code" in text
    assert "solutions ship with the package" in text
