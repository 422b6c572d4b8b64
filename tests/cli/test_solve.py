"""`minelab solve`, and files in `minelab play`."""

import io
import json
import sys

import pytest
from PIL import Image, ImageDraw

from minelab import Position, read_screenshot, win_chances
from minelab.cli import main
from minelab.look import grid_looks
from minelab.png import looks_png


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run a command in an empty folder. Returns its status, its output and its errors."""

    def run(command, typed=""):
        stream = io.BytesIO(typed.encode()) if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
        return main(command.split()), *capsys.readouterr()

    monkeypatch.chdir(tmp_path)
    return run


def test_solve_prints_the_reading_the_model_the_chances_and_the_action(run):
    status, out, err = run("solve -", "?1?1???\nmines: 2")
    assert (status, err) == (0, "")
    assert "Read as a typed grid.\nModel: 2 mines in total." in out
    assert "0 1/3 [1] 2/3 [1] 1/3 1/3 1/3" in out
    assert "reveal (0, 0), which has the lowest risk, 33%" in out


def test_json_is_alone_on_standard_output(run):
    status, out, err = run("solve - --json --why 0,2 --plot a.svg", ".1?/.1?")
    assert status == 0
    assert json.loads(out) == {
        "rows": 2,
        "cols": 3,
        "mines": None,
        "probabilities": [[None, None, 0.5], [None, None, 0.5]],
        "action": [0, 0, 2],
        "open": [0, 2],
        "win_chance": None,
    }
    assert "'.' is an opened 0" in err and "no mine total" in err and "(0, 2) is uncertain" in err


@pytest.mark.parametrize(
    ("options", "text", "action"),
    [
        ("--mines 1", "?1?1???/mines: 2", [1, 0, 2]),
        ("--dialect x=mine --dialect .=unknown", "x1.?", [0, 0, 2]),
        ("--ignore-flags", "F01?", [1, 0, 3]),
        ("--dialect -=zero", "-1?", [1, 0, 2]),
        ("", "01F", [2, -1, -1]),
    ],
)
def test_options_change_the_position_solved(run, options, text, action):
    assert json.loads(run(f"solve - --json {options}", text)[1])["action"] == action


def test_the_cell_to_open_is_named_even_while_there_are_mines_to_flag(run):
    out = run("solve -", "1?1?")[1]
    assert "Next action: flag (0, 1), which is a mine.\nCell to open: (0, 3), which is safe." in out
    assert "Cell to open: none" in run("solve -", "1?")[1]
    assert json.loads(run("solve - --json", "1?")[1])["open"] is None


@pytest.mark.parametrize("flag", "?F")
def test_the_cell_to_open_is_the_guess_that_wins_most(run, flag):
    text = f"1???{flag}3/????{flag}{flag}/mines: 6"
    wins = win_chances(Position.parse(text))
    report = json.loads(run("solve - --json", text)[1])
    assert wins[tuple(report["open"])] == max(wins.values()) > wins[1, 0]  # as safe, but worse
    assert report["win_chance"] == float(max(wins.values()))
    assert report["action"] == ([0, 0, 1] if flag == "F" else [1, 0, 4])
    assert (
        f"wins more often with perfect play, {report['win_chance']:.1%}" in run("solve -", text)[1]
    )


def test_a_win_chance_needs_a_total_and_a_whole_board(run):
    assert "and wins 50% of the time" in run("solve - --mines 1", "?1?")[1]
    for options in "", "--mines 1 --cut top":
        assert json.loads(run(f"solve - --json {options}", "?1?")[1])["win_chance"] is None


def test_edges_end_the_board_unless_they_are_cut(run):
    whole = run("solve -", "111/???")[1]
    assert "Edges end the board unless --cut" in whole and "flag (1, 1)" in whole
    out = run("solve - --cut left,right --why 1,1", "111/???/mines: 1")[1]
    assert "Estimated chance of a mine, density 21%" in out and "no total applies" in out
    assert "reveal (1, 0)" in out and "(1, 1) is uncertain. Its estimate, 49%" in out
    report = json.loads(run("solve - --json --cut left --cut right --density 50%", "111/???")[1])
    assert (report["cut"], report["density"]) == (["left", "right"], 0.5)
    assert report["probabilities"][1][1] == 0.2


def test_a_screenshots_grid_and_doubts_come_before_its_chances(run, tmp_path):
    grid = "0001??\n1102??\n?213??\n??????"
    picture = looks_png(grid_looks(Position.parse(grid).grid))
    (tmp_path / "shot.png").write_bytes(picture)
    status, out, _ = run("solve shot.png --cut right")
    assert status == 0
    assert 0 < out.index(grid) < out.index("Doubts:") < out.index("Estimated chance")
    _, out, err = run("solve - --json --mines 6", io.BytesIO(picture))
    assert json.loads(out) == json.loads(run("solve - --json --mines 6", grid)[1]) and grid in err
    same = err.splitlines()[0].removeprefix("Read a screenshot as").removesuffix(":")
    status, out, err = run(f"solve shot.png --mines 1 {same}")
    assert status == 2 and grid in out and "total of 1" in err


def test_a_picture_of_no_board_is_refused_in_the_commands_own_terms(run, tmp_path):
    Image.new("RGB", (200, 100)).save(tmp_path / "shot.png")
    for given in "", "--box 0,0,200,100", "--rows 4 --cols 8":
        assert "and how many, with --box, --rows and --cols" in run(f"solve shot.png {given}")[2]
    err = run("solve shot.png --box 0,0,200,100 --rows 20 --cols 40")[2]
    assert "Check --box, --rows and --cols" in err and "crop" not in err.lower()
    assert "LEFT,TOP,RIGHT,BOTTOM" in run("solve shot.png --box 1,2")[2]


def test_a_picture_with_many_doubts_prints_its_grid_to_mend_and_no_chances(run, tmp_path):
    grid = "0001????\n1102????\n?213????\n????????\n????????\n????????"
    image = Image.open(io.BytesIO(looks_png(grid_looks(Position.parse(grid).grid))))
    left, top, right, bottom = read_screenshot(image).box
    for col in (0, 2, 4):
        x, y = left + (col + 0.5) * (right - left) / 8, bottom - (bottom - top) / 12
        ImageDraw.Draw(image).ellipse((x - 7, y - 7, x + 7, y + 7), "red")
    image.save(tmp_path / "shot.png")
    status, out, err = run("solve shot.png")
    assert (status, out) == (2, "")
    assert grid in err and "(5, 0), (5, 2) and (5, 4)" in err and "mend this grid" in err
    assert "with --box, --rows and --cols" in err


def test_why_counts_from_zero(run):
    assert "(0, 1) is a mine.\n1. The 1 at (0, 0)" in run("solve - --why 0,1", "1?")[1]


@pytest.mark.parametrize(("name", "mark"), [("a.PNG", b"\x89PNG"), ("a.svg", b"<svg")])
def test_the_plot_follows_its_extension(run, tmp_path, name, mark):
    assert run(f"solve - --plot {name} --max-work 99000000", "?1?")[0] == 0
    assert mark in (tmp_path / name).read_bytes()[:400]


def test_the_plot_marks_proofs_whatever_the_work_limit(run, tmp_path):
    for name, option in [("a.png", ""), ("b.png", "--max-work 99000000")]:
        assert run(f"solve - --plot {name} {option}", "01?/01?/?1?")[0] == 0
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


@pytest.mark.parametrize(
    ("command", "text", "message"),
    [
        ("solve -", "F01?", "--ignore-flags"),
        ("solve -", ".8?", "Assumed that '.' is an opened 0"),
        ("solve -", "01?/02?/03?", "may be only part of a board"),
        pytest.param(
            "solve -", "8" + "\n".join(["?" * 256] * 256)[1:], "The 8 at (0, 0)", id="the largest"
        ),
        ("solve -", "?z?", "Line 1, column 2"),
        ("solve missing.txt", "", "Cannot read missing.txt"),
        ("solve - --why 5,0", "1?", "off the board"),
        ("solve - --why one", "1?", "ROW,COL"),
        ("solve - --mines -1", "1?", "0 or more"),
        ("solve - --dialect .=mine", "1?", "The choices are"),
        ("solve - --cut middle", "1?", "'middle' is not an edge"),
        ("solve - --density 20%", "1?", "--cut"),
        ("solve - --cut all --density 20", "1?", "between 0% and 100%"),
        ("solve - --cut top,left", "0??/?8?/???", "satisfies the 8 at (1, 1)"),
        ("solve -", "2,-1,\n1,0,", "solve: The last column (number 3, from 1) is empty"),
        ("solve - --plot a.jpg", "1?", ".png or .svg"),
        ("solve - --plot missing/a.png", "1?", "Cannot write"),
        ("solve - --max-work 0", "????/?12?/????", "--max-work"),
        ("solve -", "\3\2\0\1\2\0", "minelab play"),
    ],
)
def test_a_refusal_is_one_message_and_no_output(run, command, text, message):
    status, out, err = run(command, text)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_endless_input_is_refused(run):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:] = b"?" * len(buffer)
            return len(buffer)

    assert "2 MB" in run("solve -", io.BufferedReader(Endless()))[2]


@pytest.mark.parametrize(
    "data", [b"1 3\n..*", bytes([3, 1, 0, 1, 2, 0]), b"||:zero:||||:one:||||:bomb:||"]
)
def test_play_takes_every_layout_form(run, tmp_path, data):
    (tmp_path / "board").write_bytes(data)
    assert run("play board", "1,1\n")[1].endswith("0 1 *\nyou win\n")
