"""The console game, played through its command. In boards, `/` ends a row."""

import io
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from minelab import Game, console
from minelab.cli import main

PRACTICE = "- - * -/- - * -/- - - -/- - - -"


@pytest.fixture
def play(monkeypatch, capsys, tmp_path):
    """Type the moves, and return what was printed: one string between each pair of prompts."""

    def play(options, *moves, layout=None):
        arguments = ["play", *options.split()]
        if layout:
            (tmp_path / "board.txt").write_text(layout.replace("/", "\n"))
            arguments.append(str(tmp_path / "board.txt"))
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{move}\n" for move in moves)))
        assert main(arguments) == 0
        out, err = capsys.readouterr()
        assert err == ""
        return [screen.rstrip("\n").replace("\n", "/") for screen in out.split("row,col:\n")]

    return play


def test_the_practice_board_shows_its_mines_and_end_of_input_leaves_quietly(play):
    assert play("--practice") == [PRACTICE, ""]


def test_without_flooding_a_move_opens_one_cell(play):
    screens = play("--practice --no-flood", "1,2", "3,2", "4,2")
    assert screens[3] == "- 2 * -/- - * -/- 1 - -/- 0 - -"


def test_a_mine_loses_and_ends_the_prompts(play):
    screens = play("--practice --no-flood", "1,1", "2,4", "2,3", "4,4")
    assert screens[3:] == ["0 - * -/- - * 2/- - - -/- - - -/you lose"]


def test_the_last_safe_cell_wins_and_ends_the_prompts(play):
    screens = play("--show-mines", "2,3", "1,1", "4,4", layout=".***/**.*/****/****")
    assert screens[2:] == ["3 * * */* * 8 */* * * */* * * */you win"]


def test_a_zero_floods(play):
    assert play("--practice", "4, 1")[1] == "0 2 * -/0 2 * -/0 1 1 1/0 0 0 0"


def test_a_layout_file_obeys_no_flood_and_hides_its_mines(play):
    assert play("--no-flood", "1,1", layout="..../...*")[1] == "0 - - -/- - - -"


@pytest.mark.parametrize("text", ["", "a,b", "11", "1,", "1,2,3", "1.5,1", "f", "9" * 5000 + ",1"])
def test_nonsense_changes_nothing_and_asks_again(play, text):
    screens = play("--practice", text, "1,2")
    assert screens[1].startswith("That is not a move.")
    assert screens[2] == "- 2 * -/- - * -/- - - -/- - - -"


@pytest.mark.parametrize("text", ["0,1", "1,0", "-1,1", "3,1", "1,4"])
def test_a_cell_off_the_board_is_named_as_it_was_typed(play, text):
    screens = play("", text, "2,3", layout=".*./...")
    assert screens[1] == f"{text} is off the board. Rows are 1 to 2, columns 1 to 3."
    assert screens[2] == "- - -/- - 1"


def test_a_flag_guards_its_cell_until_it_is_lifted(play):
    screens = play("", "f 1,1", "1,1", "FLAG 1 1", "1,1", layout="*..")
    assert screens[1:] == ["F - -", "F - -", "- - -", "* - -/you lose"]


def test_a_chord_on_a_wrong_flag_loses_and_shows_that_flag(play):
    screen = play("--no-flood", "2,2", "f 1,2", "c 2,2", layout="*../.../...")[3]
    assert screen.startswith("* X") and screen.endswith("you lose")


def test_a_chord_on_a_right_flag_opens_the_other_neighbours(play):
    screens = play("", "2,2", "f 1,1", "c 2,2", layout="*../.../...")
    assert screens[3] == "F 1 0/1 1 0/0 0 0/you win"


def test_undo_takes_back_a_move_if_there_is_one(play):
    screens = play("--practice", "u", "4,1", "u")
    assert (screens[1], screens[3]) == ("There is no move to undo.", PRACTICE)


def test_an_undone_first_click_is_protected_again(play):
    game = Game.level("beginner", seed=5)
    game.reveal(4, 4)
    mine = "{},{}".format(*(index + 1 for index in min(game.mine_cells)))
    assert "you lose" in play("--seed 5", "5,5", mine)[2]
    assert play("--seed 5", "5,5", "u", mine)[3] == play("--seed 5", mine)[1]


def test_a_hint_counts_from_one_and_ignores_a_wrong_flag(play):
    hint = play("--no-flood", "1,4", "f 1,3", "h", layout="*...")[3]
    assert hint == "(1, 3) is safe. Lift your flag there."


def test_a_seed_gives_the_board_that_python_gives(play):
    game = Game.level("expert", seed=7, start="opening")
    game.reveal(2, 20)
    board = "/".join(" ".join("-" if v < 0 else str(v) for v in row) for row in game.position.grid)
    assert play("--level expert --seed 7 --start opening", "3,21")[1] == board


def test_a_custom_board_has_the_size_and_mines_asked_for(play):
    assert play("--rows 2 --cols 3 --mines 5", "1,2") == ["- - -/- - -", "* 5 */* * */you win"]


def test_a_first_click_with_no_room_for_an_opening_asks_again(play):
    screens = play("--rows 4 --cols 4 --mines 8 --start opening --seed 1", "2,2", "1,1")
    assert "opening at 2,2" in screens[1]
    assert screens[2].startswith("0 ")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("missing.txt", "missing.txt"),
        ("expert", "--level expert"),
        ("--practice --seed 0", "--seed"),
        ("--rows 2 --cols 2 --mines 9", "9"),
        ("--rows 0", "0"),
    ],
)
def test_a_refusal_is_one_message_and_status_2(capsys, options, cause):
    assert main(["play", *options.split()]) == 2
    out, err = capsys.readouterr()
    assert out == "" and cause in err and err.count("\n") == 1


def test_quitting_reads_no_further_move(play):
    assert play("--practice", "q", "1,3") == [PRACTICE, ""]


def test_ctrl_c_leaves_quietly(play, monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", interrupt)
    assert play("--practice") == [PRACTICE]


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_labels_and_colour_unless_told_otherwise(play, monkeypatch, no_color):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    screen = play("--show-mines", layout="..........*/...........")[0]
    assert ("\x1b[" in screen) == (not no_color)
    assert re.sub(r"\x1b\[[\d;]*m", "", screen).split("/")[-5:] == [
        "                      1 1",
        "    1 2 3 4 5 6 7 8 9 0 1",
        "1 | - - - - - - - - - - *",
        "2 | - - - - - - - - - - -",
        "mines left: 1",
    ]


def test_a_windows_console_is_readied_for_colour_before_the_first_board(play, monkeypatch):
    colorama = SimpleNamespace(just_fix_windows_console=lambda: print("ready"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(console, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    monkeypatch.setattr("builtins.input", lambda _: "q")
    assert play("--practice") == [f"ready/{PRACTICE}"]


def test_the_real_command_survives_bytes_that_are_not_text():
    result = subprocess.run(
        [sys.executable, "-m", "minelab", "play", "--practice"],
        input=b"\xff\xfe\n1,3\n",
        env=os.environ | {"PYTHONIOENCODING": "utf-8:strict"},
        capture_output=True,
        check=True,
    )
    assert b"not a move" in result.stdout and result.stdout.splitlines()[-1] == b"you lose"


def test_the_board_asks_for_the_status_once_and_not_for_each_mine(monkeypatch):
    game, asked = Game.from_mines(1, 5, [(0, 0), (0, 1), (0, 2)]), []
    monkeypatch.setattr(Game, "status", property(lambda _: asked.append(1) or "playing"))
    assert console.marks(game, show_mines=False) == [list("-----")]
    assert len(asked) == 1
