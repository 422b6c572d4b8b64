"""Say why no layout fits a position."""

from itertools import groupby

from minelab.errors import ImpossiblePosition, Remedy, TooHard
from minelab.grid import FLAG, UNKNOWN, Cell
from minelab.position import Position
from minelab.solver.clues import clues_of
from minelab.solver.logic import plain_clash
from minelab.solver.reasons.sentences import name_clues
from minelab.solver.what_if import WhatIf
from minelab.solver.work import Work
from minelab.words import counted, listed


def contradiction(position: Position, work: Work) -> ImpossiblePosition:
    """The error for an impossible position. It blames the numbers, the flags or the total."""
    try:
        return _diagnose(position, work)
    except TooHard:
        if places := plain_clash(clues_of(position)):
            return _clash_error(position, places)
        return ImpossiblePosition(
            "No layout fits this position, and it is too tangled to say where. "
            "Check the numbers, the flags and the total."
        )


def _diagnose(position: Position, work: Work) -> ImpossiblePosition:
    numbers = position.without_flags()
    if places := _clash(numbers, work):
        return _clash_error(numbers, places)
    totals = WhatIf(numbers, {}, work).totals()
    places = _clash(position, work)
    if position.mines is not None and position.mines not in totals:
        flagged = "" if places or not position.flags else " and the flags"
        if flagged:
            totals = WhatIf(position, {}, work).totals()
        return ImpossiblePosition(
            f"No layout has a total of {position.mines}. The totals that fit the numbers{flagged} "
            f"are: {_ranges(totals)}. Change the total, or check the numbers."
        )
    if places:
        cause = f"no layout with these flags satisfies {name_clues(position, places)}"
    else:
        totals = WhatIf(position, {}, work).totals()
        cause = f"with them the total would have to be {_ranges(totals)}, not {position.mines}"
    return ImpossiblePosition(
        f"The numbers are fine, but the flags are not: {cause}.", places, Remedy.LIFT_FLAGS
    )


def _clash(position: Position, work: Work) -> list[Cell]:
    """A few clues that no layout satisfies, whatever the total; none if all can be satisfied."""
    clues = clues_of(position)
    if places := plain_clash(clues):
        return places
    what_if = WhatIf(position.without_total(), {}, work)
    return [] if what_if.layouts(clues) else what_if.clash(list(clues))


def _clash_error(position: Position, places: list[Cell]) -> ImpossiblePosition:
    if len(places) > 1:
        problem = f"No layout satisfies {name_clues(position, places)} together."
        return ImpossiblePosition(f"{problem} Check those numbers.", places)
    place = places[0]
    clue = f"The {position[place]} at {place}"
    flags, hidden = (len(position.around(place, value)) for value in (FLAG, UNKNOWN))
    if flags > position[place]:
        problem = f"{clue} touches {counted(flags, 'flag')}."
        return ImpossiblePosition(problem, places, Remedy.LIFT_FLAGS)
    few = counted(flags + hidden, "hidden neighbour")
    few = f"only {few}" if flags + hidden else few
    return ImpossiblePosition(f"{clue} has {few}. Check that number.", places)


def _ranges(numbers: list[int]) -> str:
    """Such as "1, 3 to 7 or 9"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda i: i[1] - i[0])]
    return listed((f"{run[0]} to {run[-1]}" if run[1:] else run[0] for run in runs), "or")
