import pytest
from test_play_reasons import marked, too_hard  # noqa: F401
from test_widgets import click, open_widgets

from minelab import Game, MinelabError, Position, editor
from minelab.views.heatmap.content import describe


def edit(text, mines=None):
    return editor(Position.parse(text, mines=mines))


def paste(view, text):
    view.text.pasted.value = text
    view.text.button.click()


def test_clicks_and_keys_set_cells_and_the_text_follows():
    view = edit("???/???")
    view.brush.value = "2"
    click(view, 0, 0)
    click(view, 1, 2, "1")
    click(view, 0, 1, "right")
    click(view, 1, 0)
    click(view, 1, 0)
    assert view.position == Position.parse("2F?/??1")
    assert str(view.position) in view.text.copy.value
    view.unflag_button.click()
    assert view.position == Position.parse("2??/??1")


def test_the_action_and_the_heatmap_follow_the_total():
    view = edit("?1?1???")
    before = bytes(view.table.image.value)
    assert "reveal (0, 0), which has the lowest risk, 50%" in view.action.value
    view.total.value = "1"
    assert "flag (0, 2)" in view.action.value and view.position.mines == 1
    assert before and bytes(view.table.image.value) not in (before, b"")
    view.position = Position.parse("1F")
    assert "Done" in view.action.value and view.total.value == ""


def test_a_contradiction_marks_its_clues_and_takes_the_heatmap_away():
    view = edit("1??")
    click(view, 0, 2, "0")
    assert marked(view) == {(0, 0): "clash", (0, 2): "clash"}
    assert 'role="alert"' in view.action.value and not view.table.image.value
    click(view, 0, 1, "w")
    assert "Mend it first" in view.message.value


def test_shrinking_and_growing_back_loses_neither_cells_nor_total():
    view = edit("???/??3", mines=4)
    before = view.position
    view.rows.value = 1
    view.cols.value = 2
    assert "Too many mines" in view.action.value
    view.cols.value = 3
    view.rows.value = 2
    assert view.position == before


@pytest.mark.parametrize(
    ("box", "value"), [("rows", 0), ("cols", 20_000), ("total", "-1"), ("total", "ten")]
)
def test_a_bad_size_or_total_is_refused_and_put_back(box, value):
    view = edit("1??", mines=1)
    getattr(view, box).value = value
    assert 'role="alert"' in view.message.value
    assert view.position == Position.parse("1??", mines=1)
    assert (view.rows.value, view.cols.value, view.total.value) == (1, 3, "1")


@pytest.mark.parametrize("text", ["", "1??\n1<b>?", "1??\n??", "1?\nmines: 7", "?" * 10_001])
def test_a_bad_paste_keeps_both_the_position_and_the_text(text):
    view = edit("?2?")
    paste(view, text)
    assert 'role="alert"' in view.message.value and "<b>" not in view.message.value
    assert (view.position, view.text.pasted.value) == (Position.parse("?2?"), text)


def test_a_paste_says_what_it_assumed_and_can_be_overruled_and_undone():
    view = edit("?2?")
    paste(view, "1.\n..\nmines: 1")
    assert view.position == Position.parse("1?/??", mines=1)
    assert "unknown" in view.message.value
    view.text.meanings["."].value = "zero"
    assert view.position == Position.parse("10/00", mines=1)
    view.undo_button.click()
    view.undo_button.click()
    assert view.position == Position.parse("?2?") and view.undo_button.disabled


def test_an_ambiguous_x_is_settled_by_a_choice():
    view = edit("??")
    paste(view, "x1?")
    assert 'role="alert"' in view.message.value
    view.text.meanings["x"].value = "mine"
    assert view.position == Position.parse("F1?")


def test_why_asks_about_a_flag_without_lifting_it():
    view = edit("1F?")
    click(view, 0, 1, "w")
    assert "(0, 1) is a mine" in view.message.value
    assert marked(view) == {(0, 0): "clue", (0, 1): "target"}
    assert view.position == Position.parse("1F?")


@pytest.mark.usefixtures("too_hard")
def test_too_hard_is_said_and_is_not_taken_for_done():
    view = edit("1???")
    assert "flag (0, 1)" in view.action.value and "Too hard" in view.action.value
    view.clear_button.click()
    assert "Too hard" in view.action.value and "Done" not in view.action.value


def test_the_editor_needs_a_position_and_frees_its_widgets():
    before = set(open_widgets)
    with pytest.raises(MinelabError, match="game.position"):
        editor(Game(2, 2, 1))
    editor().close()
    assert set(open_widgets) == before


def test_the_editor_and_a_heatmap_suggest_the_same_cell():
    view = edit("1???/????", mines=3)
    assert describe(view.position).outline == (1, 0)
    assert "reveal (1, 0)" in view.action.value and marked(view) == {(1, 0): "target"}
    assert marked(edit("1?1?")) == {(0, 1): "mine", (0, 3): "target"}
