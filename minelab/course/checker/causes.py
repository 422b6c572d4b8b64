"""Slips that can spoil any exercise, found by reading the learner's function and its page."""

import ast
import dis
import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from itertools import combinations, islice
from numbers import Rational
from textwrap import dedent
from time import monotonic
from typing import Any

from minelab.course.checker import guard
from minelab.course.checker.answers import ROUNDED
from minelab.course.checker.names import inner_code, names_read
from minelab.words import listed

BLANK = "____"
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


def is_stub(function: Callable[..., Any]) -> bool:
    """Is there a blank to fill in, or is the body only a docstring, `...` or `pass`?"""
    function = inspect.unwrap(function)
    return inspect.isfunction(function) and (
        has_blank(function)
        or all(  # An empty body compiles to `return None`.
            step.opname in ("RESUME", "NOP", "RETURN_VALUE")
            or (step.opname in ("LOAD_CONST", "RETURN_CONST") and step.argval is None)
            for step in dis.get_instructions(function)
        )
    )


def has_blank(function: Callable[..., Any]) -> bool:
    function = inspect.unwrap(function)
    return inspect.isfunction(function) and any(
        BLANK in code.co_names + code.co_varnames + code.co_cellvars
        for code in [function.__code__, *inner_code(function.__code__)]
    )


def source_of(function: Any) -> str:
    """The `def` that made this function, or nothing if there is none to read."""
    try:
        source = dedent(inspect.getsource(function))
        return source if isinstance(ast.parse(source).body[0], ast.FunctionDef) else ""
    except (OSError, TypeError, ValueError, SyntaxError):
        return ""


def no_result(function: Callable[..., Any], printed: bool) -> str:
    """What to say of a function that gave None."""
    source = source_of(function)
    if not source or any(isinstance(node, ast.Return) for node in ast.walk(ast.parse(source))):
        return "Your function returned None. Does every path through it return the answer?"
    if printed:
        return "Your function printed something but returned nothing. It needs a return."
    return "Your function returned None. Is a return missing?"


def page_of(function: Any) -> dict[str, Any]:
    return getattr(inspect.unwrap(function), "__globals__", {}) if callable(function) else {}


def page_names(function: Callable[..., Any]) -> Iterator[tuple[str, Any]]:
    """What it reads from its page, itself or through the page's other functions."""
    page, functions = page_of(function), [function]
    for one in filter(inspect.isfunction, map(inspect.unwrap, functions)):
        for name in names_read(one.__code__):
            if name in page:
                yield name, (value := page[name])
                if page_of(value) is page and value not in functions:
                    functions.append(value)


def unwritten_helper(function: Callable[..., Any]) -> str:
    for name, value in page_names(function):
        if page_of(value) is page_of(function) and is_stub(value):
            return (
                f"It calls {name}, which is not written yet: solve that exercise, or paste its "
                "worked version."
            )
    return ""


def page_variables(
    function: Callable[..., Any], given: dict[str, Any], is_right: Callable[[], bool]
) -> str:
    """Blame the page's variables only if the answer comes right once they fit the case."""
    page = page_of(function)
    read = {n: v for n, v in page_names(function) if n.lower() in given and not callable(v)}
    try:
        page.update({name: given[name.lower()] for name in read})
        if not (read and is_right()):
            return ""
    finally:
        page.update(read)
    said = f"It uses the page's {listed([f'`{name}`' for name in read])}, but "
    size = {name.lower(): value for name, value in read.items()}
    if size.keys() == {"rows", "cols"}:
        said += f"boards are not always {size['rows']}x{size['cols']}."
    else:
        said += "every call brings its own board."
    return f"{said} Use only the function's arguments."


def rounded(yours: Any, right: Any) -> str:
    """A fraction that is wrong only in its far decimals has been through a float."""
    if isinstance(yours, dict) and isinstance(right, dict):
        return max((rounded(yours[key], right.get(key)) for key in yours), default="")
    fractions = isinstance(yours, Rational) and isinstance(right, Rational)
    return ROUNDED if fractions and 0 < abs(yours - right) * 10**12 < min(abs(right), 1) else ""


def slips_in(function: Callable[..., Any], is_right: Callable[[Any], bool]) -> str:
    """The fewest slips, in the function and its helpers, whose mending satisfies `is_right`.

    That is given the mended function, and may raise an error in place of saying no. So a
    beginner's usual slip is named only if mending it makes the answer come right.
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
