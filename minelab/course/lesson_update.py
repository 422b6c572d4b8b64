"""Carry a learner's work from an older edition of a lesson into the new one. Nothing is run.

An answer goes into its exercise's cell, below what it needs from the old page. The learner's
other cells go to the end, where they cannot disturb the lesson.
"""
# mypy: allow-untyped-calls

import ast
import re
from typing import Any

from nbformat import from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell

from minelab.course.marking.editions import exercises_of, fingerprint, is_shipped
from minelab.course.marking.slices import Page, Statement

NEEDED = "# From your earlier copy of this lesson, because your code below uses it."
THE_REST = """## Your own cells

You added or changed these in your earlier copy of this lesson."""
IMPORT = ast.Import | ast.ImportFrom
NAMED = ast.Name | ast.arg | ast.alias | ast.Global | ast.FunctionDef | ast.ClassDef
CHECK = r"""(?m)^(?:course\.|old_)?check\(["'](%s)["'], *(.*)\)[ \t]*$"""


def page_of(notebook: Any) -> Page:
    return Page(cell.source if cell.cell_type == "code" else "" for cell in notebook.cells)


def own_cells(notebook: Any, lesson: str) -> list[int]:
    """The places of the cells that the learner added, and of those whose code they changed."""
    statements = page_of(notebook).statements
    own = {one.cell for one in statements if not (one.node and is_shipped(one.node, lesson))}
    shipped = [str(cell.get("id")).startswith("cell-") for cell in notebook.cells]
    for place, cell in enumerate(notebook.cells):
        added = any(shipped) and not shipped[place]  # Some tools replace every id.
        commented = "exercise" in cell.metadata.get("tags", []) and "#" in cell.source
        if cell.source.strip() and (added or (commented and "minelab" not in notebook.metadata)):
            own.add(place)
    return sorted(own)


def carry(old: Any, new: Any, lesson: str) -> list[str]:
    """Put the learner's cells from `old` into `new`, and return the exercises that they answer."""
    work = OldWork(old, lesson)
    groups = {name: work.cells_for(name) for name in exercises_of(lesson, 1)}
    work.avoid_names_of(page_of(new), [place for group in groups.values() for place in group])
    cells, answered = [], []
    for cell in new.cells:
        checked = re.search(CHECK % r"\w+", cell.source)
        if checked and "exercise" in cell.metadata.get("tags", []) and groups.get(checked[1]):
            answered.append(checked[1])
            cells += work.answer(checked[1], groups.pop(checked[1]), cell)
        else:
            cells.append(cell)
        if cell.cell_type == "code":
            work.imported |= {
                line for one in Page([cell.source]).statements for line in import_lines(one)
            }
    rest = [cell for place in work.left() for cell in [*work.needs([place]), work.copy(place)]]
    new.cells = cells + ([new_markdown_cell(THE_REST), *rest] if rest else [])
    return answered


class OldWork:
    """The old notebook, and what has been carried out of it so far."""

    def __init__(self, notebook: Any, lesson: str) -> None:
        self.cells, self.lesson, self.page = notebook.cells, lesson, page_of(notebook)
        self.own = own_cells(notebook, lesson)
        self.exercises = set(exercises_of(lesson, 1))
        made = [s for s in self.page.statements if isinstance(s.node, IMPORT | ast.FunctionDef)]
        self.tools = {name for one in made for name in one.binds}
        self.carried: set[Statement] = set()
        self.imported: set[str] = set()  # what the new page has imported so far
        self.clashes: set[str] = set()

    def within(self, places: list[int]) -> list[Statement]:
        return [one for one in self.page.statements if one.cell in places]

    def is_own(self, one: Statement) -> bool:
        return not (one.node and is_shipped(one.node, self.lesson))

    def cells_for(self, name: str) -> list[int]:
        """The learner's cells that end on this exercise, by defining it or by checking it."""

        def subjects(one: Statement) -> set[str]:
            checked = re.match(CHECK % r"\w+", one.source)
            return self.exercises & ({checked[1]} if checked else one.binds)

        last = {one.cell: subjects(one) for one in self.within(self.own) if subjects(one)}
        return [place for place in last if name in last[place]]

    def used_by(self, places: list[int]) -> tuple[list[Statement], set[str]]:
        """The other statements that these cells need, and every name that any of them reads."""
        found, names, mine = set(), set(), self.within(places)
        for one in mine:
            reads = one.reads - {"check"} if re.match(CHECK % r"\w+", one.source) else one.reads
            if (
                one.node is None
            ):  # Python cannot read it yet, so any tool that it names may be used.
                reads = self.tools.intersection(re.findall(r"\w+", one.source)) - {"check"}
            end = self.page.statements.index(self.within([one.cell])[-1]) + 1
            found |= {*self.page.needed(reads, self.page.statements.index(one))}
            found |= {*self.page.needed(one.reads_later, end)}
            names |= reads | one.reads_later
        stubs = {one for one in found if one.binds & self.exercises and not self.is_own(one)}
        needed = [one for one in self.page.statements if one in found - stubs - {*mine}]
        return needed, names.union(*(one.reads | one.reads_later for one in needed))

    def avoid_names_of(self, new: Page, places: list[int]) -> None:
        """Find the names to which the answers and the new page give different meanings."""

        def meaning(one: Statement) -> object:
            if isinstance(one.node, ast.FunctionDef):
                return fingerprint(one.node)
            return IMPORT if isinstance(one.node, IMPORT) else one

        ours = self.within(places) + [one for at in places for one in self.used_by([at])[0]]
        pairs = [(a, b) for a in ours for b in new.statements if meaning(a) != meaning(b)]
        bound = {name for one in self.page.statements for name in one.binds}
        self.clashes = {name for a, b in pairs for name in a.binds & b.binds}
        self.clashes = (self.clashes | (bound & {*exercises_of(self.lesson)})) - self.exercises

    def answer(self, name: str, places: list[int], cell: Any) -> list[Any]:
        """The new exercise cell with the last attempt in it, and the cells to go around it."""
        tries = [one.cell for one in self.within(places) if name in one.binds and self.is_own(one)]
        place = (tries or places)[-1]
        cells = self.needs(places) + [cell if at == place else self.copy(at) for at in places]
        text = self.copy(place).source
        checked = re.findall(CHECK % name, text)
        text = re.sub(CHECK % name, "", text).strip()
        frame = re.sub(
            CHECK % name,
            lambda line: f'course.check("{name}", {checked[-1][1]})' if checked else line[0],
            cell.source,
        )
        stubs = [one.source for one in Page([frame]).statements if name in one.binds]
        cell.source = frame.replace(stubs[0], text) if stubs else f"{text}\n\n\n{frame}"
        cell.outputs, cell.execution_count = [], None
        return cells

    def needs(self, places: list[int]) -> list[Any]:
        """A cell with what these cells need and do not have yet, if there is anything."""
        needed, names = self.used_by(places)
        imports, rest = [], []
        for one in needed:
            if isinstance(one.node, IMPORT):
                imports += [self.renamed(line) for line in import_lines(one, names)]
            elif one not in self.carried:
                above = "".join(self.cells[one.cell].source.splitlines(True)[: one.line - 1])
                comments = re.findall(r"(?m)(?:^#.*\n)*\Z", above)[0]
                rest.append(comments + self.renamed(one.source))
        imports = [line for line in dict.fromkeys(imports) if line not in self.imported]
        self.carried |= {*needed}
        self.imported |= {*imports}
        text = "\n\n\n".join(filter(None, ["\n".join(imports), *rest]))
        return [new_code_cell(f"{NEEDED}\n{text}")] if text else []

    def copy(self, place: int) -> Any:
        cell = self.cells[place]
        self.own.remove(place)
        self.carried |= {*self.within([place])}
        if cell.cell_type != "code":
            return from_dict(cell | {"id": new_code_cell().id, "metadata": {}})
        # The new page may not import `check`, but it has `course`.
        text = re.sub(CHECK % r"\w+", r'course.check("\1", \2)', self.renamed(cell.source))
        return new_code_cell(text)

    def left(self) -> list[int]:
        """The learner's cells, except those that have been carried, whole or piece by piece."""
        held = {at: {*self.within([at])} for at in self.own}
        return [at for at in self.own if not held[at] or held[at] - self.carried]

    def renamed(self, text: str) -> str:
        """The code with `old_` before each name that would clash with one of the new page."""
        rows, edits = text.encode().split(b"\n"), set()
        for one in Page([text]).statements:
            for name in self.clashes & (one.binds | one.reads | one.reads_later | one.binds_later):
                for part in one.parts:
                    if isinstance(part, ast.alias) and (part.name, part.asname) == (name, None):
                        edits.add((part.lineno - 1, part.col_offset, name, f"{name} as old_{name}"))
                    elif isinstance(part, NAMED) and name in names_in(part):
                        edits.add((part.lineno - 1, part.col_offset, name, f"old_{name}"))
        for row, col, name, new in sorted(edits, reverse=True):
            rest = re.sub(rf"\b{name}\b", new, rows[row][col:].decode(errors="ignore"), count=1)
            rows[row] = rows[row][:col] + rest.encode()
        return b"\n".join(rows).decode()


def names_in(part: ast.AST) -> list[str | None]:
    single = [getattr(part, key, None) for key in ("id", "arg", "name", "asname")]
    return [*single, *getattr(part, "names", [])]


def import_lines(one: Statement, used: set[str] | None = None) -> list[str]:
    """An import as one line for each name, or for each that is used. Anything else has none."""
    if not isinstance(one.node, IMPORT):
        return []
    start = ast.unparse(one.node).partition("import ")[0]
    return [
        f"{start}import {ast.unparse(alias)}"
        for alias in one.node.names
        if used is None or (alias.asname or alias.name).partition(".")[0] in used | {"*"}
    ]
