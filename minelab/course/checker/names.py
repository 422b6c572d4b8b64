"""The global names that some code uses. The compiler knows the scopes, so its output is read."""

import dis
from collections.abc import Iterator
from types import CodeType


def inner_code(code: CodeType) -> list[CodeType]:
    """All the code that is nested in this, outermost first."""
    codes = [code]
    for one in codes:
        codes += [inner for inner in one.co_consts if isinstance(inner, CodeType)]
    return codes[1:]


def global_names(*codes: CodeType) -> Iterator[tuple[bool, str]]:
    """Each use of a global name in order, and whether it stores."""
    for step in (step for code in codes for step in dis.get_instructions(code)):
        if step.opname.endswith(("_NAME", "_GLOBAL", "_GLOBALS")) and step.opname != "IMPORT_NAME":
            yield not step.opname.startswith("LOAD"), step.argval


def names_read(code: CodeType) -> list[str]:
    """The global names that this code reads, with the functions and comprehensions inside it."""
    return [name for stores, name in global_names(code, *inner_code(code)) if not stores]
