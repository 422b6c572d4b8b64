"""The one way in which exercises ask for an answer's shape."""

from collections import Counter
from numbers import Integral, Real

import numpy as np
import pytest

from minelab.course.checker.answers import Wrong, cell_list, entries, expect, items


def test_any_container_of_the_right_things_passes():
    assert items(np.array([3, 4]), "two counts", Integral, count=2) == [3, 4]
    assert entries(Counter([5, 5, 1]), "a tally", keys=int, values=int) == {5: 2, 1: 1}
    assert cell_list(((1, 0), (0, 1))) == [(1, 0), (0, 1)]


@pytest.mark.parametrize(
    ("tidy", "message"),
    [
        (lambda: expect("3", Real, "a number"), "a number, not '3'."),
        (lambda: items("ab", "a pair", count=2), "a pair, not 'ab'."),
        (lambda: items((1, 2, 3), "a pair", count=2), "a pair, not (1, 2, 3)."),
        (lambda: items([0.5] * 99 + [None], "numbers", Real), "numbers, but it holds None."),
        (lambda: entries([(1, 4)], "a tally"), "a tally, not [(1, 4)]."),
        (lambda: entries({"1": 4}, "a tally", keys=int), "a tally, but it holds '1'."),
        (lambda: entries({1: 0.5}, "a tally", values=int), "a tally, but it holds 0.5."),
    ],
)
def test_a_refusal_says_what_is_wanted_and_what_was_given(tidy, message):
    with pytest.raises(Wrong) as refusal:
        tidy()
    assert str(refusal.value) == f"The answer should be {message}"
