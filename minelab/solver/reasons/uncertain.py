"""Where an uncertain cell's fraction comes from."""

from fractions import Fraction

from minelab.grid import Cell, Layout
from minelab.position import Position
from minelab.solver.clues import Clue, clues_of, frontier_of, mines_left
from minelab.solver.counting import count_rest
from minelab.solver.exact import Chances
from minelab.solver.listing import list_layouts
from minelab.solver.logic import reduced
from minelab.solver.parts import split
from minelab.solver.reasons.proofs import Proof, linked
from minelab.solver.settle import Settled, settle
from minelab.solver.sweep import Sweep, Tally
from minelab.solver.work import Work
from minelab.words import abbreviated, counted, percent

_FEW = 8  # this many layouts are shown, and this many mine counts listed


def odds(chances: Chances, cell: Cell, work: Work) -> tuple[Proof, list[Layout]]:
    """The account of a cell's chance, and the layouts behind it if they are few."""
    position, chance = chances.position, chances[cell]
    settled = settle(position.grid)
    known = dict.fromkeys(settled.safe, False) | dict.fromkeys(settled.mines, True)
    whole = clues_of(position)
    clues = {place: reduced(clue, known) for place, clue in whole.items()}
    places = linked(cell, clues)
    if places:
        steps, alone, examples = _frontier(
            position, cell, [clues[p] for p in places], settled, work
        )
    else:
        steps, alone, examples = _free(position, chance, settled), Fraction(1, 2), []
    if chances.layouts <= _FEW:
        examples = list(
            list_layouts(list(whole.values()), position.unknown, mines_left(position), work)
        )
    here = chances.layouts * chance.numerator // chance.denominator
    exactly = f"{chance}, or " if chance.denominator < 10**30 else ""
    steps.append(
        f"Over the whole board, {cell} is a mine in {abbreviated(here)} of "
        f"{abbreviated(chances.layouts)} equally likely layouts. That is {exactly}"
        f"{_about(chance)}."
    )
    return Proof(places, chance != alone, steps), examples


def _frontier(
    position: Position, cell: Cell, near: list[Clue], settled: Settled, work: Work
) -> tuple[list[str], Fraction, list[Layout]]:
    cells = frontier_of(near)
    tally, hits = _tally(near, work), _tally([*near, Clue(frozenset([cell]), 1)], work)
    ways, alone = sum(tally.values()), Fraction(sum(hits.values()), sum(tally.values()))
    steps = [
        f"The numbers linked to {cell} leave {counted(len(cells), 'cell')} undecided. Mines can be "
        f"placed on those in {counted(ways, 'way')}, and {cell} is a mine in "
        f"{abbreviated(sum(hits.values()))} of them."
    ]
    if position.mines is None:
        steps.append("There is no mine total, so every way counts the same.")
    elif len(tally) == 1:
        steps.append(f"Each way uses {counted(min(tally), 'mine')}, so the total favours none.")
    else:
        steps.append(
            f"The total of {position.mines} makes some ways likelier than others. A way counts "
            "once for each layout of the rest of the board that makes up the total."
        )
        rest = settled._replace(
            unknown=[one for one in settled.unknown if one not in cells],
            clues=[clue for clue in settled.clues if not clue.cells & cells],
        )
        counts = sorted(tally)
        for mines in counts if len(counts) <= _FEW else [counts[0], counts[-1]]:
            weight = count_rest(rest, position.mines - mines, work).layouts
            steps.append(
                f"With {counted(mines, 'mine')}: {counted(tally[mines], 'way')}, "
                f"{abbreviated(hits.get(mines, 0))} with a mine at {cell}. "
                + (
                    f"Each goes with {counted(weight, 'layout')} of the rest."
                    if weight
                    else "The total rules this out."
                )
            )
        if len(counts) > _FEW:
            steps.append("The mine counts in between are weighed in the same way.")
    return steps, alone, list(list_layouts(near, sorted(cells), None, work)) if ways <= _FEW else []


def _free(position: Position, chance: Fraction, settled: Settled) -> list[str]:
    if position.mines is None:
        return ["No number touches this cell and there is no mine total, so it is a coin toss."]
    frontier = len(frontier_of(settled.clues))
    free = len(settled.unknown) - len(settled.safe) - len(settled.mines) - frontier
    share = chance * free
    mines = (
        counted(int(share), "mine")
        if share.denominator == 1
        else f"{float(share):.2f} mines on average"
    )
    return [
        f"No number touches this cell. The board has {counted(free, 'such cell')}, all alike.",
        f"Of the total of {position.mines}, the numbers and flags leave {mines} for "
        f"{'them to share' if free > 1 else 'it'}.",
    ]


def _tally(clues: list[Clue], work: Work) -> Tally:
    (part,) = split(clues, work)
    return Sweep(part, clues, True, work).tally


def _about(chance: Fraction) -> str:
    rough = (100 * chance).denominator > 1 and percent(chance)[0].isdigit()
    return f"{'about ' if rough else ''}{percent(chance)}"
