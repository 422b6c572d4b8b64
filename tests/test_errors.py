import json
import pickle

import pytest

from minelab import Game, ImpossiblePosition, MinelabError, Position, TooHard, probabilities
from minelab.errors import Remedy


def test_a_refused_move_carries_its_cell():
    with pytest.raises(MinelabError, match=r"opening at \(1, 1\)") as caught:
        Game(4, 4, 8, start="opening").reveal(1, 1)
    assert caught.value.cell == (1, 1)
    assert "opening at B2 needs" in caught.value.words(cell="B2")


def test_too_hard_carries_its_limit_and_remedy_even_to_another_process():
    with pytest.raises(TooHard) as caught:
        probabilities(Position.parse("????/?12?/????"), max_work=0)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.limit, error.remedy, str(error)) == (0, Remedy.MORE_WORK, str(caught.value))
    assert "than effort=0 allows. Pass a higher effort," in error.words(max_work="effort")


@pytest.mark.parametrize(("text", "remedy"), [("F1F", Remedy.LIFT_FLAGS), ("3?", None)])
def test_only_wrong_flags_are_cured_by_lifting_them(text, remedy):
    with pytest.raises(ImpossiblePosition) as caught:
        probabilities(Position.parse(text))
    assert caught.value.remedy is remedy


def test_braces_in_a_users_text_stay_text():
    assert MinelabError("No file {cell}.").words(cell="B2") == "No file {cell}."


def test_a_notebook_is_given_the_message_and_only_the_users_own_lines():
    with pytest.raises(MinelabError) as caught:
        json.loads('{"board": "??/?"}', object_hook=lambda one: Position.parse(one["board"]))
    message, outer, inner = caught.value._render_traceback_()
    assert message == f"MinelabError: {caught.value}"
    assert "in test_a_notebook_is_given" in outer and inner.endswith('parse(one["board"]))')
