"""Fit code into a new place: give it only the imports that it uses, and names that are free."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from minelab.course.checker.names import places_of
from minelab.course.marking.slices import Page, Statement

IMPORT = ast.Import | ast.ImportFrom
_NAMED = ast.Name | ast.FunctionDef | ast.ClassDef


def import_lines(statements: Iterable[Statement], used: Collection[str] | None = None) -> list[str]:
    """The imports among these statements, with a line for each name, or for each that is used."""
    lines = []
    for node in (one.node for one in statements if isinstance(one.node, IMPORT)):
        start = ast.unparse(node).partition("import ")[0]
        for alias in node.names:
            name = (alias.asname or alias.name).partition(".")[0]
            if used is None or name in used or name == "*":
                lines.append(f"{start}import {ast.unparse(alias)}")
    return list(dict.fromkeys(lines))


def joined_imports(lines: Iterable[str]) -> str:
    """Some `import_lines` as people write them, with one line for the names from one module."""
    groups: dict[str, list[str]] = {}
    for line in lines:
        start, _, name = line.partition("import ")
        if start and name != "*":
            groups.setdefault(f"{start}import ", []).append(name)
        else:
            groups[line] = []
    return "\n".join(start + ", ".join(names) for start, names in groups.items())


def renamed(text: str, names: Mapping[str, str]) -> str:
    """The code with new names for some globals. Comments, strings and attributes stay as they are.

    So does a local, an argument or a class's member that has the name of one of these globals.
    """
    rows, edits = text.encode().split(b"\n"), set()  # A node's column counts bytes.
    for one in Page([text]).statements:
        for name in names.keys() & (one.binds | one.reads | one.reads_later | one.binds_later):
            for part in _mentions(one, name):
                is_bare_import = isinstance(part, ast.alias) and not part.asname
                new = f"{name} as {names[name]}" if is_bare_import else names[name]
                edits.add((part.lineno - 1, part.col_offset, name, new))
    for row, col, name, new in sorted(edits, reverse=True):
        rest = re.sub(rf"\b{name}\b", new, rows[row][col:].decode(errors="ignore"), count=1)
        rows[row] = rows[row][:col] + rest.encode()
    return b"\n".join(rows).decode()


def _mentions(one: Statement, name: str) -> Iterator[Any]:
    """The parts of a statement that mean the global of this name."""
    places = places_of(name, one.node) if one.node else set()
    for part in one.parts:
        if isinstance(part, ast.Global) and name in part.names:
            yield part
        elif isinstance(part, IMPORT) and (part.lineno, part.col_offset) in places:
            yield from (alias for alias in part.names if (alias.asname or alias.name) == name)
        elif isinstance(part, _NAMED) and (part.lineno, part.col_offset) in places:
            yield part
