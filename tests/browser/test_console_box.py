"""What a reader of lessons 02 and 03 sees: the console box, and a board that is refused."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

GAME = """from minelab import Position, course
yours = course.your_code("game_to_win", "has_won", "parse_move", "reveal", "board_text")
course.terminal(yours, "game_to_win", 4, 4, {(r, c) for r in (1, 2, 3) for c in range(4)})"""
# The log's lines that are drawn where a pointer would find them, and not scrolled out of sight.
IN_VIEW = """log => {
    let start = 0;
    return log.textContent.split("\\n").filter(line => {
        const range = new Range();
        range.setStart(log.firstChild, start);
        range.setEnd(log.firstChild, start + line.length);
        start += line.length + 1;
        const box = range.getBoundingClientRect();
        return line && document.elementFromPoint(box.x + 2, box.y + box.height / 2) === log;
    });
}"""


def test_the_newest_board_is_in_view_and_a_refusal_is_short(notebook, run_cell):
    page = notebook(GAME, 'rows = "???/?1"\nPosition.parse(rows)')
    log, box = page.locator(".minelab-terminal pre"), page.locator(".minelab-terminal input")
    for move in "1,1", "1,2", "1,3", "1,4":
        box.fill(move)
        box.press("Enter")
        expect(log).to_contain_text(move)
        seen, lines = log.evaluate(IN_VIEW), list(filter(None, log.text_content().split("\n")))
        assert len(seen) >= 6 and seen == lines[-len(seen) :]
    assert len(seen) < len(lines) and "you win" in seen[-1].lower()

    run_cell(1)
    error = page.locator(".jp-CodeCell").nth(1).locator(".jp-OutputArea-output")
    expect(error).to_contain_text("It happened at: Position.parse(rows)")
    message, _ = error.inner_text().strip().splitlines()
    assert message.startswith("MinelabError: ")
