"""How the mine total ties the parts together.

A layout of one part matters as many times as the rest of the board can hold the other mines.
That number is its weight. Only the ratios between weights matter, so common factors are dropped.
"""

from math import comb, gcd

from minelab.solver.sweep import Tally
from minelab.solver.work import Work, cost_of_binomials, cost_of_products


def convolve(a: Tally, b: Tally, work: Work) -> Tally:
    """The tally of two independent parts together: mines add up, and ways multiply."""
    _charge(a, b, work)
    both: Tally = {}
    for m, ways in a.items():
        for n, other in b.items():
            both[m + n] = both.get(m + n, 0) + ways * other
    return both


def lowest_terms(tally: Tally) -> tuple[int, Tally]:
    """The tally's common factor, and the tally without it."""
    factor = gcd(*tally.values()) or 1
    return factor, {mines: ways // factor for mines, ways in tally.items()}


def free_ways(frontier: Tally, free: int, left: int, work: Work) -> Tally:
    """For each number of mines on the frontier, the ways to put the rest on the free cells."""
    weights = dict.fromkeys(frontier, 0)
    fewest, most = max(min(frontier), left - free), min(max(frontier), left)
    work.spend(cost_of_binomials(len(frontier), free))
    ways = comb(free, left - fewest) if fewest <= most else 0
    for mines in range(fewest, most + 1):
        if mines in weights:
            weights[mines] = ways
        ways = ways * (left - mines) // (free - left + mines + 1)  # C(n, k - 1) from C(n, k)
    return weights


class Product:
    """Several parts' tallies multiplied in halves, so that weights can be handed back down."""

    def __init__(self, tallies: list[Tally], work: Work) -> None:
        self.work = work
        self.halves: list[Product] = []
        if len(tallies) > 1:
            middle = len(tallies) // 2
            self.halves = [Product(tallies[:middle], work), Product(tallies[middle:], work)]
            self.tally: Tally = convolve(self.halves[0].tally, self.halves[1].tally, work)
        else:
            self.tally = tallies[0] if tallies else {0: 1}

    def share(self, weights: Tally) -> list[Tally]:
        """Turn the weights for the whole product into the weights for each part."""
        if not self.halves:
            return [weights]
        shares = []
        for half, other in (self.halves, self.halves[::-1]):
            _charge(half.tally, other.tally, self.work, weights)
            rest = other.tally.items()
            own = {m: sum([ways * weights[m + n] for n, ways in rest]) for m in half.tally}
            shares += half.share(own)
        return shares


def _charge(a: Tally, b: Tally, work: Work, times: Tally | None = None) -> None:
    """Pay for multiplying each term of `b` by `len(a)` numbers as long as those in `times`."""
    bits, other_bits = max(b.values()).bit_length(), max((times or a).values()).bit_length()
    work.spend(cost_of_products(len(a) * len(b), bits, other_bits))
