"""Deductions in words that a beginner can follow."""

from collections.abc import Iterable

from minelab.grid import FLAG, UNKNOWN, Cell
from minelab.position import Position
from minelab.solver.clues import Clue, mines_left
from minelab.solver.logic import Proved, Step
from minelab.words import counted, listed


def names(cells: Iterable[Cell]) -> str:
    return listed(sorted(cells))


def name_clues(position: Position, places: Iterable[Cell], most: int = 12) -> str:
    return listed((_clue(position, place) for place in sorted(places)), most=most)


def state(proved: Proved) -> str:
    """Such as "(0, 1) is a mine, and (0, 2) and (0, 3) are safe"."""
    said = []
    for mine, one, many in ((True, "is a mine", "are mines"), (False, "is safe", "are safe")):
        if cells := [cell for cell in proved if proved[cell] == mine]:
            said.append(f"{names(cells)} {many if cells[1:] else one}")
    return ", and ".join(said)


def step_words(position: Position, step: Step, used: Proved) -> str:
    """One step. `used` holds the earlier findings that it rests on."""
    if len(step.clues) == 2:
        return _since(used, _overlap_words(position, step))
    (place,) = step.clues
    clue, flags = _clue(position, place), position.around(place, FLAG)
    if not any(step.proved.values()):
        if not position[place]:
            return _since({}, f"{clue} touches no mine, so {state(step.proved)}.")
        mines = [*flags, *used]
        has = "its mine" if len(mines) == 1 else f"its {counted(len(mines), 'mine')}"
        return _since({}, f"{clue} already has {has}, at {names(mines)}, so {state(step.proved)}.")
    cells = [cell for cell in position.around(place, UNKNOWN) if cell not in used]
    touches = f"{counted(len(flags), 'flag')} and " if flags else ""
    touches += f"only {counted(len(cells), 'other unknown cell' if used else 'unknown cell')}"
    so = {1: "that is a mine", 2: "both are mines"}.get(len(cells), "all of them are mines")
    return _since(used, f"{clue} touches {touches}, {names(cells)}, so {so}.")


def _overlap_words(position: Position, step: Step) -> str:
    (first, a), (second, b) = step.clues.items()
    shared, only_a = a.cells & b.cells, a.cells - b.cells
    words = f"{_needs(position, first, a)}, and {_needs(position, second, b)}. "
    if any(step.proved.values()):
        words += (
            f"The second allows at most {counted(b.mines, 'mine')} in the cells they share, "
            f"{names(shared)}, so the first must find {counted(len(only_a), 'mine')} elsewhere"
        )
        if not all(step.proved.values()):
            words += ", and still takes all that the second allows"
    elif only_a:
        words += (
            f"The first can put at most {counted(len(only_a), 'mine')} in {names(only_a)}, so "
            f"the cells they share, {names(shared)}, hold all that the second needs"
        )
    else:
        words += "The second touches every cell of the first, so those hold all that it needs"
    return f"{words}. So {state(step.proved)}."


def clash_words(position: Position, clash: dict[Cell, Clue], used: Proved) -> str:
    """Why one or two clues cannot be satisfied, once the `used` cells are as found."""
    (place, clue), *rest = clash.items()
    if rest:
        other, limit = rest[0]
        most = limit.mines + len(clue.cells - limit.cells)
        words = (
            f"{_needs(position, place, clue)}, but {_needs(position, other, limit)}, which lets "
            f"the first have at most {most}"
        )
    elif clue.mines < 0:
        touched = counted(position[place] - clue.mines, "mine")
        words = f"{_clue(position, place)} would touch {touched}"
    else:
        room = position[place] - clue.mines + len(clue.cells)
        words = f"{_clue(position, place)} would have room for {'only ' if room else ''}"
        words += counted(room, "mine")
    return _since(used, f"{words}. That is impossible.")


def sum_words(position: Position, clues: dict[Cell, Clue], cell: Cell) -> list[str]:
    """Clues that share no cell, taken from the total, leave `cell` no choice."""
    steps = [_since({}, f"{_needs(position, place, clue)}.") for place, clue in clues.items()]
    rest = (mines_left(position) or 0) - sum(clue.mines for clue in clues.values())
    cells = len(position.unknown) - sum(len(clue.cells) for clue in clues.values())
    words = "These numbers share no cell. " if len(clues) > 1 else ""
    words += f"That leaves {counted(rest, 'mine')} for the "
    words += counted(cells, "other unknown cell" if clues else "unknown cell")
    return [*steps, f"{words}, so {state({cell: rest > 0})}."]


def _clue(position: Position, place: Cell) -> str:
    return f"the {position[place]} at {place}"


def _needs(position: Position, place: Cell, clue: Clue) -> str:
    mines = counted(clue.mines, "mine" if clue.mines == position[place] else "more mine")
    among = "among" if len(clue.cells) > 1 else "at"
    return f"{_clue(position, place)} needs {mines} {among} {names(clue.cells)}"


def _since(used: Proved, words: str) -> str:
    return f"Since {state(used)}, {words}" if used else words[0].upper() + words[1:]
