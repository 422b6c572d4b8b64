"""Find the statements of a notebook or a module that one name needs, without running any."""

import ast
import builtins
import re
import warnings
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from types import CodeType

from minelab.course.checker.names import global_names, inner_code

ANY_NAME = "*"  # what a star import binds
CHECKED = re.compile(r"""\bcheck\(\s*(?:name\s*=\s*)?["'](\w+)["']""")
_SETTINGS = "<settings>"  # No answer names Python's path or recursion limit, but all need them.
_SETS = re.compile(r"\bsys\.path(\.\w+\(|(\[.*\])? *\+?=)|\bsetrecursionlimit\(")
_DEFINITION = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class Statement:
    """One top-level statement. A cell that Python cannot read is a single one, with no `node`."""

    def __init__(self, cell: int, line: int, source: str, node: ast.stmt | None) -> None:
        self.cell, self.line, self.source, self.node = cell, line, source, node
        self.parts = list(ast.walk(node)) if node else []
        self.binds: set[str] = set()
        self.reads: set[str] = set()  # as it runs
        self.reads_later: set[str] = set()  # when a function that it made is called
        self.binds_later: set[str] = set()
        try:
            code = self.compiled()
        except (SyntaxError, ValueError, RecursionError):
            self.binds = {*re.findall(r"^def\s+(\w+)", source, re.M), *CHECKED.findall(source)}
            return
        for stores, name in global_names(code):
            if stores or name not in self.binds:
                (self.binds if stores else self.reads).add(name)
        for stores, name in global_names(*inner_code(code)):
            (self.binds_later if stores else self.reads_later).add(name)
        if not isinstance(node, ast.FunctionDef):  # a comprehension or a class body runs at once
            self.reads |= self.reads_later - self.binds
        if any(isinstance(part, ast.alias) and part.name == "*" for part in self.parts):
            self.binds.add(ANY_NAME)

    def compiled(self, file: str = "", flags: int = 0) -> CodeType:
        with warnings.catch_warnings(action="ignore"):
            code: CodeType = compile(self.source, file, "exec", flags, dont_inherit=True)
        return code

    def replaces(self, name: str) -> bool:
        """Is `name` sure to lose its old value here? `import os.path` only adds to `os`."""
        return name in self.binds and isinstance(
            self.node, _DEFINITION | ast.ImportFrom | ast.Assign
        )


class Page:
    """The top-level statements of some cells. A place in it is the number of statements above."""

    def __init__(self, cells: Iterable[str]) -> None:
        self.statements = [
            Statement(cell, *piece) for cell, text in enumerate(cells) for piece in split(text)
        ]

    def needed(
        self, names: Iterable[str], place: int | None = None, *, bare: bool = False
    ) -> list[Statement]:
        """The statements that give these names the values they have at a place, or at the end.

        A `bare` slice leaves out those that only might change a value, such as `animate(steps)`.
        """
        place = len(self.statements) if place is None else place
        wanted = [(name, place) for name in [*names, _SETTINGS]]
        found = set()
        for name, place in wanted:
            is_given = name == _SETTINGS or hasattr(builtins, name)  # before any cell has run
            if not is_given and not any(name in one.binds for one in self.statements[:place]):
                place = self._further_down(name, place)
            for at in reversed(range(place)):
                one = self.statements[at]
                changes = name in self._changes[at] and (name == _SETTINGS or not bare)
                if changes or {name, ANY_NAME} & one.binds:
                    found.add(at)
                    uses = {(used, at) for used in one.reads}
                    uses |= {(used, place) for used in one.reads_later}
                    wanted += uses.difference(wanted)
                    if one.replaces(name):
                        break
        return [self.statements[at] for at in sorted(found)]

    def needed_by(self, expression: str, place: int, *, bare: bool = False) -> list[Statement]:
        return self.needed(re.findall(r"[^\W\d]\w*", expression), place, bare=bare)

    def _further_down(self, name: str, place: int) -> int:
        """A learner may run a later cell first. Its value lasts until it is replaced."""
        ahead = enumerate(self.statements[place:], place)
        starts = [at for at, one in ahead if name in one.binds - one.reads]
        return starts[1] if starts[1:] else len(self.statements)

    @cached_property
    def _changes(self) -> list[set[str]]:
        """For each statement, the names whose values it may change without binding them."""
        functions = {s.node.name: s for s in self.statements if isinstance(s.node, _DEFINITION)}
        fixed = {"print", "display", *functions}  # calling these, or passing them, changes none
        aliases: dict[str, set[str]] = {}
        for one in self.statements:
            if isinstance(one.node, ast.Import) or one.source.startswith("from minelab"):
                fixed |= one.binds
            for part in one.parts:
                if isinstance(part, ast.For | ast.Assign) and one not in functions.values():
                    held = _root(part.iter if isinstance(part, ast.For) else part.value)
                    for target in [part.target] if isinstance(part, ast.For) else part.targets:
                        aliases.setdefault(getattr(target, "id", ""), set()).update(held - fixed)

        def touched(statement: Statement) -> set[str]:
            names = {_SETTINGS} if _SETS.search(statement.source) else set()
            for part in statement.parts:
                if isinstance(part, ast.Attribute | ast.Subscript):
                    names |= set() if isinstance(part.ctx, ast.Load) else _root(part)
                elif isinstance(part, ast.Call):
                    callee = _root(part.func)
                    if isinstance(part.func, ast.Attribute):
                        names |= callee - fixed
                    if callee & functions.keys() or (part in alone and not callee & fixed):
                        given = [*part.args, *(keyword.value for keyword in part.keywords)]
                        names |= {name for value in given for name in _root(value)} - fixed
            return names

        alone = {p.value for s in self.statements for p in s.parts if isinstance(p, ast.Expr)}
        effects = {
            name: touched(one) & {*one.reads_later, _SETTINGS} | one.binds_later
            for name, one in functions.items()
        }
        built_in = set(dir(builtins)).difference(*(one.binds for one in self.statements))
        changes = []
        for one in self.statements:
            if isinstance(one.node, _DEFINITION):
                names, called = set(), list(one.reads) if one.node.decorator_list else []
            else:
                callees = [part.func for part in one.parts if isinstance(part, ast.Call)]
                names, called = touched(one), [name for f in callees for name in _root(f)]
            for name in called:
                if name in functions:
                    names |= effects[name]
                    called += functions[name].reads_later.difference(called)
            changes.append(names.union(*(aliases.get(name, ()) for name in names)) - built_in)
        return changes


@lru_cache(maxsize=128)
def page_with(cells: tuple[str, ...]) -> Page:
    """The same code gives the same page, so its statements can be compared and used as keys."""
    return Page(cells)


def _root(node: ast.AST) -> set[str]:
    """The name at the start of `table[0].cells`, if there is one."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def split(text: str) -> Iterator[tuple[int, str, ast.stmt | None]]:
    """The line, source and tree of each top-level statement in a cell."""
    body = _parsed(text)
    if body is None:
        blank = len(re.split(r"\S", text)[0].split("\n")) - 1  # IPython drops these lines
        text = "\n" * blank + _without_magics(text).lstrip("\n")
        body = _parsed(text)
    if body is None:
        yield 1, text, None
    lines = re.split(r"\r\n?|\n", text)
    for node in body or []:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        shares_a_line = any(one.col_offset and one.lineno == node.end_lineno for one in body or [])
        whole = "\n".join(lines[first - 1 : node.end_lineno])
        yield first, ast.unparse(node) if shares_a_line or node.col_offset else whole, node


def _parsed(text: str) -> list[ast.stmt] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _without_magics(text: str) -> str:
    """IPython's additions as Python. It would hide in a string the code that these magics run."""
    from IPython.core.inputtransformer2 import TransformerManager

    text = re.sub(r"\A\s*%%(time|capture|prun)\b", "#", text)
    text = re.sub(r"(?m)^([ \t]*|.*= *)%time +", r"\1", text)
    text = re.sub(r"(?m)^%run +(?:-i +)?(?:\./)?(\w+)(\.py)? *$", r"from \1 import *", text)
    try:
        return str(TransformerManager().transform_cell(text))  # type: ignore[no-untyped-call]
    except Exception:  # it gives up on some broken cells, and Python then names the fault
        return text
