"""A beginner's usual slips. One is named only if mending it makes the answer come right."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from itertools import combinations, islice
from time import monotonic
from typing import Any

from minelab.course.checker import guard
from minelab.course.checker.causes import page_names, page_of, source_of

_INSIDE = r"(?:[^()\n]|\([^()\n]*\))*"  # what stands between a pair of round brackets
_NUMBER = r"(?:[\w +*/%-]|\[\d\])+"  # such as `row + 1` or `cell[0]`
# What each slip looks like, how it is mended, and what the learner is told.
_SLIPS = [
    (
        rf"(?<![\w\])])\[({_NUMBER},{_NUMBER})\]",
        r"(\1)",
        "square brackets make a list. A pair such as a cell is a tuple, with round brackets",
    ),
    (r"\{\}", "set()", "`{}` is an empty dictionary. An empty set is `set()`"),
    (
        rf"((?:[=(\[,]|return) *[\w.]+(?:\({_INSIDE}\))?)\.add\(({_INSIDE})\)",
        r"\1.union({\2})",
        "`.add` changes a set and returns None. To get a new set, write `cells | {cell}`",
    ),
    (
        rf"(\|=?) *(\w+|\({_INSIDE}\))(?![\w(.\[])",
        r"\1 {\2}",
        "`|` joins two sets. Put the single item in a set of its own, as in `cells | {cell}`",
    ),
    (
        rf"\b(deque|set)\((?!\))({_INSIDE})\)",
        r"\1([\2])",
        "`deque(cell)` and `set(cell)` take the cell apart. Write `deque([cell])` or `{cell}`",
    ),
    (
        r"\.append\(",
        ".extend(",
        "`append` adds a whole collection as one item. `extend` adds each of its items",
    ),
    (
        r"""([=!]=) *["']\?["']""",
        r"\1 -1",
        'the board holds numbers, and "?" is only how one is printed. Compare with UNKNOWN, or -1',
    ),
]


def slips_in(function: Callable[..., Any], is_right: Callable[[Any], bool]) -> str:
    """The fewest slips, in the function and its helpers, whose mending satisfies `is_right`.

    That is given the mended function, and may raise an error in place of saying no.
    """
    page, deadline = page_of(function), monotonic() + guard.SECONDS
    helpers = [value for _, value in page_names(function) if page_of(value) is page]
    source = "\n".join(map(source_of, dict.fromkeys([function, *helpers])))
    found = [(at, mend, words) for form, mend, words in _SLIPS for at in re.finditer(form, source)]
    found.sort(key=lambda slip: slip[0].start())
    # The first try mends nothing. If that comes right, the fault comes and goes, and is no slip.
    tries = (some for count in range(4) for some in islice(combinations(found, count), 30))
    for slips in tries if found else ():
        mended, said = source, {}
        for at, mend, words in reversed(slips):
            mended = mended[: at.start()] + at.expand(mend) + mended[at.end() :]
            line = source.split("\n")[source.count("\n", 0, at.start())].strip()
            said[words] = f"In `{line}`, {words}."
        # The mended code gets a page of its own, so that it cannot spoil the learner's variables.
        scratch = {n: copy(v) if type(v) in (list, dict, set) else v for n, v in page.items()}
        with suppress(Exception):
            exec(mended, scratch)
            if is_right(scratch[function.__name__]):
                return " ".join(reversed(said.values()))
        if monotonic() > deadline:
            break
    return ""
