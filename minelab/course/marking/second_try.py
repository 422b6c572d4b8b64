"""Run all that a student wrote in a notebook, for answers that fail when run on their own.

This has every side effect that their cells have, so it needs a process and a folder of its own.
"""

import os
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from importlib import invalidate_caches
from pathlib import Path
from typing import Any

from minelab.course.checker import guard
from minelab.course.marking import attempts
from minelab.course.marking.editions import is_shipped
from minelab.course.marking.running import beside, prepare
from minelab.course.marking.saved import Notebook
from minelab.course.marking.slices import Page, Statement


def second_try(names: Sequence[str], notebook: Notebook) -> list[attempts.Answer]:
    """Go down the page once, and judge each answer wherever the student may have tried it."""
    page, tries = notebook.page, defaultdict(list)
    wanted = _students_part(page)
    for name in names:
        own = [(name, place) for place in attempts.places(name, page)]
        for expression, place in own + attempts.checks(name, page):
            needed = page.needed_by(expression, place)
            tries[place].append((name, expression, needed))
            wanted.update(needed)

    shell, broken, answers = _shell(notebook.path.parent), set(), {}
    with attempts.judging(), beside(notebook.path.parent):
        for place, one in enumerate(page.statements, 1):
            invalidate_caches()  # The statement above may have written a module.
            if one in wanted and prepare(partial(_execute, shell, one)):
                broken.add(one)
            for name, expression, needed in tries[place]:
                with suppress(*guard.FAULTS):  # as when the expression has no value here
                    function = guard.guarded(partial(shell.ev, expression), guard.SECONDS)
                    answer = attempts.judge_once(name, function)
                    # If a statement that it needs has failed, the first try's note names that.
                    if answer.status == "passed" or broken.isdisjoint(needed):
                        answers[name, expression, place] = answer

    def judged(name: str, expression: str, place: int) -> attempts.Answer:
        return answers.get((name, expression, place), attempts.UNTOUCHED)

    return [attempts.choose(name, page, partial(judged, name)) for name in names]


def _students_part(page: Page) -> set[Statement]:
    """The statements that the student added or changed, and those that they need."""
    part = set()
    for place, one in enumerate(page.statements):
        if not (one.node and is_shipped(one.node)):
            part |= {one, *page.needed(one.reads | one.reads_later, place)}
    return part


def _shell(folder: Path) -> Any:
    """An IPython that opens no window on the teacher's computer, and installs nothing there."""
    from IPython.core.interactiveshell import InteractiveShell
    from traitlets.config import Config

    os.environ["MPLBACKEND"] = "agg"
    config = Config(HistoryManager={"enabled": False})
    shell: Any = InteractiveShell.instance(config=config, ipython_dir=str(folder))
    shell.system = lambda command: None  # what `!pip` and `%pip` call
    return shell


def _execute(shell: Any, statement: Statement) -> None:
    shell.run_cell(statement.source, silent=True).raise_error()
