"""Hints, solutions and the package's own source, for display in a notebook."""

import ast
import inspect
import sys
from collections import Counter
from html import escape
from textwrap import dedent
from typing import Any

from minelab.course.checker.registry import find

_asked: Counter[str] = Counter()


class Shown(str):
    """Text that has a Markdown form for notebooks."""

    markdown: str

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        return self.markdown


def _shown(text: str, markdown: str) -> Shown:
    shown = Shown(text)
    shown.markdown = markdown
    return shown


def _code(source: str) -> Shown:
    return _shown(source, f"````python\n{source}\n````")


def hint(name: str) -> Shown:
    """The next hint for an exercise. The later ones stay folded until you click or ask again."""
    hints = find(name).hints
    _asked[name] += 1
    last = f'That was the last hint. `solution("{escape(name)}")` shows a solution.'
    markdown = last
    for number, text in reversed(list(enumerate(hints, 1))):
        markdown = (
            f"<details{' open' * (number <= _asked[name])}>"
            f"<summary><b>Hint {number} of {len(hints)}</b></summary>\n\n{text}\n\n{markdown}\n\n"
            "</details>"
        )
    lines = [f"Hint {number} of {len(hints)}: {text}" for number, text in enumerate(hints, 1)]
    return _shown("\n".join([*lines, last][: _asked[name]]), markdown)


def solution(name: str) -> Shown:
    """One solution, with the imports and helpers that it needs, ready to paste into a cell."""
    source = inspect.getsource(sys.modules[find(name).solution.__module__])
    return _code(_standalone(source, name))


def show_source(*things: Any) -> Shown:
    """The source of functions, classes or modules, as it is in the installed package."""
    return _code("\n\n\n".join(dedent(inspect.getsource(thing)).strip() for thing in things))


def _standalone(source: str, name: str) -> str:
    """The definition of `name` in a module's source, after all else there that it uses."""
    lines = source.splitlines()
    nodes: dict[str, ast.stmt] = {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            nodes.update({alias.asname or alias.name: node for alias in node.names})
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            node.decorator_list = [d for d in node.decorator_list if not _is_exercise(d)]
            nodes[node.name] = node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            nodes.update({bound: node for target in targets for bound in _names(target)})
    needed = [name]
    for one in needed:
        needed += [other for other in _free(nodes[one]) if other in nodes and other not in needed]
    imports, rest = [], []
    for node in sorted({nodes[one] for one in needed}, key=lambda node: node.lineno):
        if isinstance(node, ast.Import | ast.ImportFrom):
            node.names = [alias for alias in node.names if (alias.asname or alias.name) in needed]
            imports.append(ast.unparse(node))
        else:
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            rest.append("\n".join(lines[first - 1 : node.end_lineno]))
    return "\n\n\n".join(["\n".join(imports), *rest]).strip()


def _is_exercise(decorator: ast.expr) -> bool:
    return isinstance(decorator, ast.Call) and ast.unparse(decorator.func) == "exercise"


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _free(node: ast.stmt) -> set[str]:
    """The names that a statement reads but does not bind."""
    parts = list(ast.walk(node))
    bound = {p.id for p in parts if isinstance(p, ast.Name) and isinstance(p.ctx, ast.Store)}
    return _names(node) - bound - {part.arg for part in parts if isinstance(part, ast.arg)}
