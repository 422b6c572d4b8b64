from clicks import click, marked

from minelab import drill
from minelab.coach.drills import puzzles


def mark(view, answer):
    for cell, mine in answer.items():
        click(view, *cell, "right" if mine else "left")


def kind(view, cell):
    return view.looks()[cell[0]][cell[1]].kind


def test_clicks_go_round_safe_mine_and_blank_on_ringed_cells_only():
    view = drill("1-2-1", seed=1)
    cell = next(iter(view.puzzle.chances))
    for expected in ("pencil-safe", "pencil-mine", "unknown"):
        click(view, *cell)
        assert kind(view, cell) == expected
    click(view, *view.puzzle.position.cells_showing(1)[0])
    assert "Only the ringed cells" in view.message.value and view.marked == {}
    view.button.click()
    assert "Mark a ringed cell first" in view.message.value and not view.checked


def test_right_answers_build_a_streak_and_a_wrong_one_ends_it():
    view = drill(seed=3)
    for streak in range(1, 7):
        mark(view, view.puzzle.answer)
        view.button.click()
        assert "Right" in view.task.value and f"Streak {streak}" in view.score.value
        assert view.reason.explanation.cell in view.puzzle.answer
        view.next_button.click()
        assert view.reason.explanation is None and view.marked == {}
    view = drill("1-1", seed=1)
    mark(view, view.puzzle.answer)
    view.button.click()
    view.next_button.click()
    either = next(cell for cell in view.puzzle.chances if cell not in view.puzzle.answer)
    mark(view, view.puzzle.answer | {either: False})
    view.button.click()
    assert "Not quite" in view.task.value and (view.streak, view.best) == (0, 1)
    assert f"You marked {either} as safe, but it could be either." in view.task.value
    click(view, *either)
    assert f"{either} is uncertain" in view.reason.story["headline"]


def test_wrong_marks_stay_on_the_board_and_each_is_ringed_and_named():
    view = drill("1-2-1", seed=1)
    swapped, missed = [cell for cell, mine in view.puzzle.answer.items() if mine]
    mark(view, {cell: False for cell in view.puzzle.answer if cell != missed})
    for _ in range(2):  # after a reason, Check brings the marks back
        view.button.click()
        assert (kind(view, swapped), kind(view, missed)) == ("pencil-safe", "unknown")
        assert {cell for cell, ring in marked(view).items() if ring == "clash"} == {swapped, missed}
        click(view, *swapped)
    assert f"You marked {swapped} as safe, but it is a mine." in view.task.value
    assert f"You left {missed} blank, but it is a mine." in view.task.value


def test_a_double_click_counts_once_and_skips_nothing():
    view, supply = drill(seed=1), puzzles(seed=1)
    mark(view, next(supply).answer)
    view.button.click()
    view.button.click()
    assert "Right" in view.task.value and view.streak == 1
    view.next_button.click()
    view.next_button.click()
    assert view.puzzle == next(supply)


def test_a_guess_takes_one_cell_and_then_shows_all_three_chances():
    view = drill("guess", seed=1)
    safest, _, riskiest = sorted(view.puzzle.chances, key=view.puzzle.chances.get)
    click(view, *safest)
    click(view, *riskiest)
    assert view.marked == {riskiest: False}
    view.button.click()
    assert f"You chose {riskiest}" in view.task.value and f"safest is {safest}" in view.task.value
    assert (marked(view)[riskiest], marked(view)[safest]) == ("clash", "counted")
    assert view.looks()[safest[0]][safest[1]].chance == view.puzzle.chances[safest]
    click(view, *safest)
    assert view.reason.explanation.cell == safest and view.streak == 0


def test_a_drill_carries_a_picture_for_a_page_with_no_kernel():
    data, _ = drill(seed=1)._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
