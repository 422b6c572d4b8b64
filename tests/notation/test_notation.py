"""Every form of text gives the same board, and broken text gets a message with its place."""

import contextlib
import json

import numpy as np
import pytest
from boards import positions
from hypothesis import given, settings
from hypothesis import strategies as st

from minelab import Game, MinelabError, Position, console
from minelab.notation.layouts import format_layout, parse_layout
from minelab.notation.positions import format_mine, read_position

GRID = ((0, 1, -1), (0, 1, -2))
CODES = [list(row) for row in GRID]
FORMS = [
    "01?\n01F",
    "01?/01F",
    "0 1 -\n0 1 *",
    "0\t1\t#\n0\t1\t!",
    "0,1,_\n0,1,m",
    "0; 1; u\n0; 1; f",
    "|0|1|H|\n|0|1|M|",
    "| 0 | 1 | H |\n|---|---|---|\n| 0 | 1 | F |",
    "01x\n01F",
    ".1?\n.1F",
    ".1X\n.1F",
    "01.\n01F",
    "0️⃣1️⃣⬜\n0️⃣1️⃣🚩",
    "0️⃣ 1️⃣ 🟦\n0️⃣ 1️⃣ 💣",
    "0⃣1⃣⬜️\n0⃣1⃣💥",
    "0,1,-1\n0,1,-2",
    '"0";"1";"-1"\n"0";"1";"-2"',
    "0E+00,1E+00,-1E+00\n0.00e+00,1.00e+00,-2.00e+00",
    "0.0,1.0,-1.0\n0.0,1.0,-2.0",
    "0 1 −1 / 0 1 −2",
    json.dumps(CODES),
    json.dumps(CODES, indent=2),
    f"board: list[list[int]] = {CODES}  # from the exercise",
    "board = [\n    [0, 1, -1],  # top\n    [0, 1, -2],\n]",
    "[0, 1, -1]\n[0, 1, -2]",
    str(GRID),
    str(np.array(GRID)),
    str(np.array(GRID, dtype=float)),
    repr(np.array(GRID, dtype=np.int8)),
    f"board = np.array({CODES})",
    ",0,1,2\n0,0,1,-1\n1,0,1,-2",
    "row;A;B;C\n1;0;1;?\n2;0;1;F",
    "   0  1  2\n0  0  1 -1\n1  0  1 -2",
    "  A B C\n1 0 1 ?\n2 0 1 F",
    "  123\na 01?\nb 01F",
    "|   | 0 | 1 | 2 |\n|---|---|---|---|\n| 0 | 0 | 1 | ? |\n| 1 | 0 | 1 | F |",
    '["01?", "01F"]',
    "board = [\n    '0 1 ?',\n    '0 1 F',\n]",
    "3x2x1\n01H\n01F",
    "3X2X1\n01m\n01M\nSaved on 2024/01/05 by a program\n2024-01-05",
    "3x2x1\n01h\n01?",
    "3x2x1\n01?\n01F",
]
LAYOUT = (2, 3, {(0, 2)})
LAYOUTS = [
    "..*\n...",
    "- - */- - -",
    "2 3\n..*\n...",
    "..*\n...\nmines: 1",
    "||    ||||:one:||||:bomb:||\n||:zero:||||:one:||||:one:||",
    "||:white_large_square:|| ||1️⃣|| ||:boom:||\n||⬜|| || :one: || ||1️⃣||\nGood luck!",
]
WRAPPINGS = {
    "plain": lambda text: text,
    "mark and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n") + "\r\n",
    "spaces": lambda text: "\n\n".join(f"  {line} \t" for line in text.split("\n")),
    "separators": lambda text: f",,,\n{text}\n;;\n||||\n",
    "title": lambda text: f"# Game 12, move 3/4\nExpert\n\n{text}",
    "fence": lambda text: f"Help!\n1234\n```text\n{text}\n```\n???\n",
    "chat fence": lambda text: f"Look: ```{text}``` Any idea?",
}


@pytest.mark.parametrize("wrap", WRAPPINGS.values(), ids=WRAPPINGS)
def test_every_form_gives_the_same_board(wrap):
    for text in FORMS:
        assert read_position(wrap(text)).grid == GRID, text
    for text in LAYOUTS:
        assert parse_layout(wrap(text)) == LAYOUT, text


@pytest.mark.parametrize(
    "text",
    ["?1?\nmines: 1", "Mines = 1\n?1?", "?1?/mines: 1", "1 mine\n-1,1,-1", "mines,1,\n?,1,?"]
    + ["[[-1, 1, -1]]\nmines = 1", "3x1x1/H1H", "mines remaining: 1\n?1?", "?1?\n1 mine left"]
    + ["Number of bombs: 1\n?1?", ["?1?", "mines: 1"]],
)
def test_a_line_gives_the_total_and_the_argument_overrules_it(text):
    assert Position.parse(text) == Position([[-1, 1, -1]], 1)
    assert Position.parse(text, mines=0).mines == 0


@pytest.mark.parametrize(
    ("text", "dialect", "meant", "note"),
    [
        (".1?", None, "01?", "Assumed that '.' is an opened 0"),
        (".1.", None, "?1?", "Assumed that '.' is an unknown cell"),
        (".1?0", None, "?1?0", "Assumed that '.' is an unknown cell"),
        (".1x", None, "01?", "Assumed that 'x' is an unknown cell"),
        (".1x", {"x": "mine"}, "?1F", "'x' is a mine, as you chose"),
        (".1?", {".": "unknown"}, "?1?", "'.' is an unknown cell, as you chose"),
        (".1F", "zero", "01F", "'.' is an opened 0"),
        ("?1X.", "x=unknown,.=zero", "?1?0", "'x' is an unknown cell"),
        ("1x2x1/xxxxx", None, "1?2?1/?????", "typed grid"),
        ("-1/11", None, "?1/11", "typed grid"),
        ("-1/1", None, "?/1", "codes"),
        ("- - * -", None, "??F?", "typed grid"),
        ("--1?", {"-": "zero"}, "001?", "'-' is an opened 0"),
        ("--1?", "unknown", "??1?", "'-' is an unknown cell"),
        ("⬜️1️⃣🟦", "⬜️=zero", "01?", "'⬜' is an opened 0"),
        ("-10?", None, "?10?", "typed grid"),
        ("? 1 2\n1 ? ?", None, "?12/1??", "typed grid"),
        (
            "  1??\n  1??",
            None,
            "1??/1??",
            "spaces were dropped, which leaves two rows and three col",
        ),
        ("My board\n?m", None, "?F", "Skipped line 1 as a title"),
    ],
)
def test_the_reading_says_what_was_assumed(text, dialect, meant, note):
    assert Position.parse(text, dialect=dialect) == Position.parse(meant)
    assert note in " ".join(read_position(text, dialect=dialect).notes)


def test_mines_remaining_leave_out_the_flags():
    assert Position.parse("Remaining mines: 1\nF1?1?").mines == 2


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Expert, with 99 mines\n?1?/???", "Line 1 .* not taken for the total"),
        ("-1,1,-1,\n-1,-1,-1,", r"last column \(number 4, from 1\) is empty"),
    ],
)
def test_what_may_have_been_meant_and_was_left_out_is_a_warning(text, warning):
    with pytest.warns(UserWarning, match=warning):
        assert Position.parse(text) == Position.parse("?1?/???")


def test_a_data_frame_gives_its_values_and_not_its_headings():
    class Frame:
        def __iter__(self):
            return iter(range(3))

        def to_numpy(self):
            return np.array(GRID)

    assert Position(Frame()).grid == GRID


@pytest.mark.parametrize("dialect", [{".": "mine"}, {"q": "zero"}, {1: 2}, "dots", ["x"]])
def test_a_wrong_dialect_is_refused(dialect):
    with pytest.raises(MinelabError, match="A dialect"):
        Position.parse("?1", dialect=dialect)


@pytest.mark.parametrize("colour", [False, True])
def test_the_console_reads_back_with_its_labels_and_total(colour):
    game = Game.from_mines(11, 12, [(0, 2), (1, 2), (0, 10), (1, 10)])
    game.reveal(5, 0)
    game.flag(0, 2)
    board = console.labelled(console.marks(game, False), colour)
    text = f"Seed 1.\n{console.HELP}\n\n{board}\nmines left: {game.mines_left}\nrow,col: "
    assert Position.parse(text) == game.position


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("O1???\n?????", "Line 1, column 1: 'O' is not a cell"),
        ("OOO1?\n?????", "Line 1, column 1: 'O'"),
        ("??abc???\n????????", "Line 1, column 3: 'a'"),
        ("Title\n\n  ??z\n  ???", "Line 3, column 5: 'z'"),
        ("???\nsome words\n???", "Line 2, column 1: 's'"),
        ("???\n??", "Line 2, column 3: this row has two cells"),
        ("??/???", "Line 1, column 6: this row has three cells"),
        ("?1x", "Line 1, column 3: 'x' is ambiguous.*--dialect x=mine"),
        ("0.x", "Line 1, column 3: 'x' is ambiguous"),
        ("1--\n1??", "Line 1, column 2: '-' is ambiguous.*--dialect -=zero"),
        ("⬜1️⃣🟦", "Line 1, column 1: '⬜' is ambiguous"),
        ("2\nx 1 x 1\nx x x x", "Line 1, column 1: .*a header.*'mines: 2'"),
        ("1 4 2\n-1 1 -1 1", "Line 1, column 1: .*a header.*'mines: 2'"),
        ("0,1,2\n-1,-1,-1", "Line 1, column 1: the first row looks like headings"),
        ('["?1?", "?z?"]', "Line 1, column 11: 'z'"),
        ('[\n["?", "1"],\n["?", "?"]\n]', "Line 2"),
        ('[" 1?", " 1?"]', "Line 1"),
        ("9x9n10#12345", "a game ID.*screenshot"),
        ("See https://example.org/?game=1", "a link.*screenshot"),
        ("https://example.org\n?z?", "Line 2, column 2: 'z'"),
        ("RawVF_Version: Rev5\nWidth: 8\n0.00 lc 1 1", "a replay.*screenshot"),
        ("1,10,?", "Line 1, column 3: '10' is not one cell"),
        ("1,,?", "Line 1, column 3: a cell is empty"),
        ("1,?,\n,1,?", "Line 2, column 1: this row starts in another column"),
        ("NaN,1,-1\n0,1,-1", "Line 1, column 1: 'NaN' is not a code"),
        ("#REF!,?\n1,?", "Line 1, column 2: 'R' is not a cell"),
        ("about 0 1 ?\n0 1 ?", "Line 1, column 1: 'a' is not a cell"),
        ("-1 -3", "Line 1, column 4: '-3' is not a code"),
        ("[[1, -1],\n [1]]", "Line 2, column 4: this row has one cell"),
        ("[[1, -1], [1, 1]", "Line 1, column 1: this bracket is never closed"),
        ("[[1, -1], 1]", "Line 1, column 11: this number is outside"),
        ("[[1, -1], []]", "Line 1, column 12: this row is empty"),
        ("[[1, -1]]\n[[1, 1]]", "Line 2, column 1: a second grid"),
        ("[[-1 ... -1]]", "NumPy has left out cells"),
        ("2x3x1\nHHH\nH1H", "Line 2, column 3: .*width first"),
        ("3x3x1\nHHH\nH1H", "Line 1, column 1: the grid has two rows"),
        ("3x1x1\nHHH\nH1H", "Line 3, column 1: the grid has two rows"),
        ("3x1x1\nHHH\nHOH", "Line 3, column 2: 'O'"),
        ("3x1x9\nHHH", "Line 1, column 1: a total of 9"),
        ("8x8x10", "Line 1, column 1: the grid has no rows"),
        ("mines: ten\n???", "Line 1, column 1: the total must be"),
        ("mines: 1\n???\nmines: 2", "Line 3, column 1: line 1 gives another total"),
        ("```\n??\n```\n```\n??\n```", "Line 4, column 1: a second code block"),
        ("||:one:||||:bomb:||", "This is a layout"),
        (" \n,,\n", "no grid"),
        (None, "Expected text"),
    ],
)
def test_a_broken_position_is_refused_with_its_place(text, message):
    with pytest.raises(MinelabError, match=message):
        Position.parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1*.\n...", "Line 1, column 1: '1' is not a cell"),
        ("o*.\n...", "Line 1, column 1: 'o' is not a cell"),
        ("*  \n  *", r"Line 1, column 1: a space is not a cell. Write \."),
        ("3 2\n..*\n...", "Line 2, column 3: .*rows first"),
        ("..*\nmines: 2", "Line 2, column 1: the total is 2"),
        ("||:one:||||:bomb:||\n||:one:||", "Line 2, column 8: this row has one cell"),
        ("||:one:||||:bmob:||", "Line 1, column 12: ':bmob:'"),
        (":one::one:\n||:one:||||:bomb:||", "Line 1, column 1: expected a cell in spoiler bars"),
        ("||:two:||||:bomb:||", "Line 1, column 3: this 2 touches one mine"),
    ],
)
def test_a_broken_layout_is_refused_with_its_place(text, message):
    with pytest.raises(MinelabError, match=message):
        parse_layout(text)


def test_a_discord_row_of_blank_spoilers_is_a_row_of_zeros():
    assert parse_layout("||  ||\n||:one:||\n||:bomb:||\n||:one:||\n||  ||") == (5, 1, {(2, 0)})


@pytest.mark.parametrize(
    ("read", "text", "limit"),
    [
        (read_position, "?" + " " * 2_000_000, "2 MB"),
        (parse_layout, "⬜" * 700_000, "2 MB"),
        (read_position, "?" * 65_537, "65,536"),
        (read_position, "300x300x1\nH", "65,536"),
        (read_position, "9" * 5000 + "x1x1\nH", "65,536"),
        (parse_layout, "100000 100000\n.", "65,536"),
        (read_position, "[" * 100_000, "2 levels"),
    ],
    ids=range(7),
)
def test_too_much_is_refused_with_the_limit(read, text, limit):
    with pytest.raises(MinelabError, match=limit):
        read(text)


@given(positions(spoil=True))
def test_a_written_position_reads_back(position):
    assert Position.parse(str(position)) == position
    assert Position.parse(json.dumps(position.grid), mines=position.mines) == position
    assert Position.parse(str(np.array(position.grid)), mines=position.mines) == position
    if position.mines is not None:
        assert Position.parse(format_mine(position.grid, position.mines)) == position


@given(positions())
def test_a_written_layout_reads_back(position):
    layout = position.rows, position.cols, frozenset(position.unknown)
    assert parse_layout(format_layout(*layout)) == layout


SCRAPS = [*'?-.xHm*019[](),;|/"#= \t\n²', "```", "||", ":bomb:", "mines:", "mines left: ", "2x1x1"]


@st.composite
def damaged(draw):
    text = draw(st.sampled_from([*FORMS, *LAYOUTS, "", "    1 2\n1 | - 1\nmines left: 1"]))
    for _ in range(draw(st.integers(1, 4))):
        at, cut = draw(st.integers(0, len(text))), draw(st.integers(0, 6))
        text = text[:at] + draw(st.sampled_from(SCRAPS) | st.text(max_size=2)) + text[at + cut :]
    return text


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(max_examples=500)
@given(damaged() | st.lists(st.sampled_from(SCRAPS)).map("".join) | st.text())
def test_any_text_gives_a_sound_board_or_a_refusal(text):
    with contextlib.suppress(MinelabError):
        position = Position.parse(text)
        assert Position.parse(str(position)) == position
    with contextlib.suppress(MinelabError):
        rows, cols, mines = parse_layout(text)
        assert all(0 <= row < rows and 0 <= col < cols for row, col in mines)
