"""Inside a kernel, a burst of changes that follows a drawing is drawn once, at its end."""

import asyncio

import pytest

from minelab import Game, button_grid, drill, editor, play

VIEWS = {
    "play": play,
    "buttons": lambda: button_grid(Game(3, 3, 1)),
    "editor": editor,
    "drill": lambda: drill("one clue", seed=1),
}


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    monkeypatch.setattr("minelab.views.live_panel.monotonic", lambda: 1e12)


@pytest.mark.parametrize("name", VIEWS)
def test_a_burst_of_actions_shares_one_drawing_and_its_last_error_shows(name):
    view, done, drawn = VIEWS[name](), [], []
    view.draw = lambda: drawn.append(len(done))

    async def burst():
        for n in range(5):
            view.act(lambda n=n: done.append(n))
        view.act(lambda: 1 / 0)
        while not drawn:
            await asyncio.sleep(0.01)

    asyncio.run(asyncio.wait_for(burst(), 60))
    assert drawn == [5]
    assert "ZeroDivisionError" in view.message.value


def test_the_editors_boxes_never_wait_for_the_drawing():
    view = editor()

    async def burst():
        view.rows.value = 0
        assert view.rows.value == 6

    asyncio.run(burst())


@pytest.mark.parametrize("name", VIEWS)
def test_a_drawing_that_is_still_to_come_is_dropped_when_its_widget_closes(name):
    view, drawn = VIEWS[name](), []
    view.draw = lambda: drawn.append(True)

    async def close_in_a_burst():
        view.redraw()
        view.close()
        await asyncio.sleep(0.05)  # The loop runs its timers in order, and the drawing's is first.

    asyncio.run(close_in_a_burst())
    assert not drawn
