import pytest

from minelab import TooHard
from minelab.coach import advice
from minelab.views import game_view


@pytest.fixture
def too_hard(monkeypatch):
    def give_up(position):
        raise TooHard("Too hard.")

    monkeypatch.setattr(advice, "probabilities", give_up)
    advice._solved.cache_clear()
    yield
    advice._solved.cache_clear()


@pytest.fixture(autouse=True)
def new_kernel():
    """No test is offered the games that another left unfinished."""
    game_view.unfinished.clear()
