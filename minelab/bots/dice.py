"""Where the bots' guesses come from.

Any library may draw from the global `random` in the middle of a game, as Dask does whenever it
sizes a result. So a tournament lends the bots a generator that no other thread can reach.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from minelab.grid import Cell

_LENT: ContextVar[random.Random] = ContextVar("dice")


def any_of(cells: Sequence[Cell]) -> list[Cell]:
    """One of the cells, if there are any. Outside a tournament, the global `random` picks it."""
    return [_LENT.get(random).choice(cells)] if cells else []


@contextmanager
def seeded_dice(seed: str) -> Iterator[None]:
    """Make this thread's guesses follow from the seed."""
    token = _LENT.set(random.Random(seed))
    try:
        yield
    finally:
        _LENT.reset(token)
