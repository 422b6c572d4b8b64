from clicks import click

from minelab import drill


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


def test_right_answers_build_a_streak_and_a_wrong_one_ends_it_with_its_reason():
    view = drill(seed=3)
    for streak in range(1, 7):
        mark(view, view.puzzle.answer)
        view.button.click()
        assert "Right" in view.task.value and f"Streak {streak}" in view.score.value
        assert view.reason.explanation.cell in view.puzzle.answer
        view.button.click()
        assert view.reason.explanation is None and view.marked == {}
    view = drill("1-1", seed=1)
    mark(view, view.puzzle.answer)
    view.button.click()
    view.button.click()
    either = next(cell for cell in view.puzzle.chances if cell not in view.puzzle.answer)
    mark(view, view.puzzle.answer | {either: False})
    view.button.click()
    assert "Not quite" in view.task.value and (view.streak, view.best) == (0, 1)
    assert f"{either} is uncertain" in view.reason.story["headline"]


def test_a_guess_takes_one_cell_and_then_shows_all_three_chances():
    view = drill("guess", seed=1)
    safest, _, riskiest = sorted(view.puzzle.chances, key=view.puzzle.chances.get)
    click(view, *safest)
    click(view, *riskiest)
    assert view.marked == {riskiest: False}
    view.button.click()
    assert f"{safest} is the safest" in view.task.value
    assert view.reason.explanation.cell == riskiest
    assert view.looks()[safest[0]][safest[1]].chance == view.puzzle.chances[safest]
    click(view, *safest)
    assert view.reason.explanation.cell == safest and view.streak == 0


def test_a_drill_carries_a_picture_for_a_page_with_no_kernel():
    data, _ = drill(seed=1)._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
