import pytest

from minelab import TooHard
from minelab.coach import advice


@pytest.fixture
def too_hard(monkeypatch):
    def give_up(position):
        raise TooHard("Too hard.")

    monkeypatch.setattr(advice, "probabilities", give_up)
    advice._solved.cache_clear()
    yield
    advice._solved.cache_clear()
