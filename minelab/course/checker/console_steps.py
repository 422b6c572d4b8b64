"""What to type into a learner's console game, and how to judge what it prints."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from minelab.course.boards import PRACTICE_MINES, practice_game
from minelab.course.checker.feedback import Panel, Result, colourless, readable
from minelab.course.checker.registry import Case
from minelab.game import Game

NAME = "console_game"
PRINT, REVEAL, PROMPT, WIN, FLOOD = "1 (print)", "2 (reveal)", "3 (prompt)", "4 (win)", "5 (flood)"
ENDINGS = {"won": "you win", "lost": "you lose"}
NUMBERED = ["1,2", "1,4", "2,2", "2,4", "3,2", "3,3", "3,4"]
ZEROS = ["1,1", "2,1", "3,1", "4,1", "4,2", "4,3", "4,4"]


class Transcript(NamedTuple):
    """One run of a game. `parts[n]` was printed after n lines were typed, up to the next read."""

    parts: list[str]
    trouble: str = ""  # why the last part ended, if by an error or a limit


def scenarios() -> Iterator[Case]:
    """Steps 1 to 3 open no 0, so that a faulty flood cannot cost them."""
    for step, lines, advice in [
        (PRINT, ["2,2"], "A hidden safe cell is -, and the mines stay visible as *."),
        (REVEAL, ["1,2", "3,2", "2,4", "3,4"], "Diagonals count, and each run starts a new game."),
        (REVEAL, ["1,3"], ""),
        (PROMPT, ["2,4", "3, 2", "2,3"], ""),
        (PROMPT, ["hello", "", "2", "a,b", "1,2,3", "3,3"], "Invalid input must change nothing."),
        (
            PROMPT,
            ["5,1", "1,5", "0,2", "2,0", "-1,2", "3,3"],
            "Only 1 to 4 are on the board, and Python reads a negative index from the far end.",
        ),
        (WIN, NUMBERED + ZEROS, "For this step, a 0 may spread either all the way or not at all."),
        (WIN, NUMBERED * 2, "Opening a cell twice brings the win no nearer."),
        (FLOOD, ["4, 1"], "A 0 opens all its neighbours, and each new 0 does the same."),
        (FLOOD, ["1,1", "1,4", "2,4"], "Cells that a flood opens count towards the win."),
        (FLOOD, ["2,4", "1,4", "4,4"], "A flood can win the game."),
    ]:
        yield Case(lines, step=step, advice=advice)


def judge(run: Transcript, case: Case) -> Result | None:
    """The first thing wrong with a run, if any. Before step 5 a 0 may spread or not."""
    if case.step == PRINT and shows(run.parts[0], _rows(practice_game())):
        return None
    if case.step == REVEAL and len(run.parts) == 1 and shows(run.parts[0], _step_two()):
        return None  # It has no prompt yet, and prints the example of step 2.
    floods = [True] if case.step == FLOOD else [False, True]
    faults = [_fault(run, case, practice_game(flood=flood)) for flood in floods]
    if None in faults:
        return None
    turn, _, message, expected = max(filter(None, faults), key=lambda fault: fault[:2])
    typed = [line or "(an empty line)" for line in case.args[0][:turn]]
    when = f"After {case.args[0][turn - 1]!r}" if turn else "At the start"
    panels = (
        Panel("What was typed", "\n".join(typed) or "(nothing yet)"),
        Panel("Then a right answer prints", expected),
        Panel("Yours printed", readable(run.parts[turn]).strip("\n") or "(nothing)"),
    )
    tip = "" if message == run.trouble else case.advice
    return Result(NAME, "failed", f"{when}, {readable(message)} {tip}".strip(), panels)


def _fault(run: Transcript, case: Case, game: Game) -> tuple[int, bool, str, str] | None:
    """The turn that goes wrong, whether its board was right, the reason, and the right output."""
    if len(run.parts) == 1:
        idle = "it ended without asking for a move."
        if case.step == PRINT:
            idle = "it ended without printing the practice board."
        return 0, False, run.trouble or idle, "\n".join([*_rows(game), "(a prompt)"])
    for turn, line in enumerate(case.args[0], start=1):
        move = re.fullmatch(r"([1-4]), ?([1-4])", line)
        opened = game.reveal(int(move[1]) - 1, int(move[2]) - 1) if move else []
        ending = ENDINGS.get(game.status, "")
        board = _rows(game) if opened and game.status != "lost" else []
        printed, asks_again = run.parts[turn], turn + 1 < len(run.parts)
        board_right = not board or shows(printed, board)
        words = " ".join(colourless(printed).lower().split())
        early = [end for end in ENDINGS.values() if end in words and end != ending]
        if run.trouble and not asks_again:
            message = run.trouble
        elif early:
            message = f"it printed {early[0]!r}, but the game is {ending and game.status or 'on'}."
        elif not board_right:
            message = "it did not print the right board."
        elif ending not in words:
            message = f"it did not print {ending!r}."
        elif ending and asks_again and case.step != REVEAL:
            message = "it asked for another move, but the game is over."
        elif not ending and not asks_again:
            message = "it ended, but should have asked for another move."
        elif ending:
            return None
        else:
            continue
        last = f"{ending}\n(no more prompts)" if ending else "(a prompt)"
        return turn, board_right, message, "\n".join([*board, last])
    return None


def _rows(game: Game) -> list[str]:
    return [
        " ".join(
            "*" if (r, c) in PRACTICE_MINES else "-" if value < 0 else str(value)
            for c, value in enumerate(row)
        )
        for r, row in enumerate(game.position.grid)
    ]


def _step_two() -> list[str]:
    game = practice_game(flood=False)
    for cell in (0, 1), (2, 1), (3, 1):
        game.reveal(*cell)
    return _rows(game)


def shows(printed: str, rows: list[str]) -> bool:
    """Are these rows in the text, whatever spacing, labels, borders and prompts surround them?"""
    lines = [re.sub(r"[^-*\d]", "", line) for line in colourless(printed).splitlines()]
    marks = "\n".join(line for line in lines if line and not re.fullmatch("-{5,}", line))
    return bool(re.search(r"\d?\n\d?".join(re.escape(r.replace(" ", "")) for r in rows), marks))
