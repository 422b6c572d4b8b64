"""The strongest bot: it weighs each guess by the click that would have to follow it."""

from contextlib import suppress

from minelab.bots.coin_flips import coin_flips
from minelab.errors import TooHard
from minelab.grid import FLAG, UNKNOWN, Cell
from minelab.position import Position, check_position
from minelab.solver import probabilities
from minelab.solver.clues import Clue, frontier_of
from minelab.solver.counting import Count, count_rest
from minelab.solver.endgame import Endgame
from minelab.solver.exact import Chances
from minelab.solver.settle import Settled, settle
from minelab.solver.work import Work

ENDGAME_LAYOUTS = 2000  # with no more layouts than this, try to play perfectly
ENDGAME_WORK = 1_200_000
NEAR_SAFEST = 0.9  # a guess is considered if it is this safe, compared with the safest
FREE_CELLS = 8  # how many cells off the frontier are considered
PROGRESS = 0.02  # the bonus for a guess that yields a proved-safe cell
SECOND_BEST = 0.2  # how much it counts to have a second good click to follow
COIN_FLIP = 0.9  # how much of the risk that is due to a 50/50 is forgiven


def lookahead(position: Position) -> list[Cell]:
    """Cells that are proved safe; failing that, the guess most likely to lead to a win."""
    if easy := settle(check_position(position).grid).safe:
        return easy
    chances = probabilities(position)
    if proved := [cell for cell, chance in chances.items() if not chance]:
        return proved
    mines = [cell for cell, chance in chances.items() if chance.denominator == 1]
    chances = probabilities(position.with_cells(dict.fromkeys(mines, FLAG)))
    if not chances:
        return []
    if position.mines is not None and chances.layouts <= ENDGAME_LAYOUTS:
        with suppress(TooHard):
            return [Endgame(chances, Work(ENDGAME_WORK)).best_cell()]
    with suppress(TooHard):
        return [best_guess(chances, Work())]
    return [min(chances, key=chances.__getitem__)]


def best_guess(chances: Chances, work: Work) -> Cell:
    """Take a 50/50 that cannot be avoided; or else the candidate with the best outlook."""
    position, layouts = chances.position, chances.layouts
    clues = settle(position.grid).clues
    safety = {cell: 1 - float(chance) for cell, chance in chances.items()}
    forgiven = dict.fromkeys(chances, 0.0)
    for flip in coin_flips(chances, frontier_of(clues), work):
        for cell in flip.cells:
            if flip.layouts == chances[cell] * layouts:  # it is a mine only as part of this 50/50
                return cell
        for cell in flip.cells + flip.walls:
            risk = min(safety[cell], 1 - safety[cell])
            forgiven[cell] = min(forgiven[cell] + flip.layouts / layouts, risk)

    worth = {cell: safety[cell] + COIN_FLIP * forgiven[cell] for cell in chances}
    best, best_score = min(chances, key=lambda cell: -safety[cell]), 0.0
    for cell in candidates(position, worth, clues):
        if worth[cell] * (1 + PROGRESS) > best_score:
            score = worth[cell] * outlook(chances, cell, work, best_score / worth[cell])
            if score > best_score + 1e-12:
                best, best_score = cell, score
    return best


def candidates(position: Position, worth: dict[Cell, float], clues: list[Clue]) -> list[Cell]:
    """The guesses to look into, safest first: much of the frontier, and a few cells off it."""
    frontier, seen = frontier_of(clues), {clue.cells for clue in clues}
    live = [cell for cell in frontier if teaches(cell, set(position.around(cell, UNKNOWN)), seen)]
    free = worth.keys() - frontier
    enough = NEAR_SAFEST * max((worth[cell] for cell in [*live, *free]), default=0)
    # Free cells with few free neighbours are best: their numbers are likeliest to prove something.
    kinds: dict[tuple[int, int, tuple[Cell, ...]], Cell] = {}
    for cell in sorted(cell for cell in free if worth[cell] >= enough):
        around = position.around(cell, UNKNOWN)
        near = tuple(other for other in around if other in frontier)
        kinds.setdefault((len(around) - len(near), len(around), near), cell)
    live += [kinds[kind] for kind in sorted(kinds)[:FREE_CELLS]]
    return sorted((cell for cell in live if worth[cell] >= enough), key=lambda c: (-worth[c], c))


def outlook(chances: Chances, cell: Cell, work: Work, to_beat: float) -> float:
    """If this cell is safe: the chance of surviving the next click too, plus any bonus.

    It is 0 for a cell that can show only one number, or as soon as it cannot reach `to_beat`.
    """
    position = chances.position
    flags, unknown = (len(position.around(cell, value)) for value in (FLAG, UNKNOWN))
    safe_layouts = left = int(chances.layouts * (1 - chances[cell]))
    score = 0.0
    for number in range(flags, flags + unknown + 1):
        after = position.with_cells({cell: number})
        settled = settle(after.grid)
        count = count_rest(settled, position.mines, work)
        if count.layouts == safe_layouts:
            return 0.0
        if count.layouts:
            first, second = two_safest(after, settled, count)
            value = first + SECOND_BEST * (second - first) + PROGRESS * (first == 1)
            score += value * (count.layouts / safe_layouts)
            left -= count.layouts
        if not left:
            break
        if score + (1 + PROGRESS) * (left / safe_layouts) < to_beat:
            return 0.0
    return score


def two_safest(position: Position, settled: Settled, count: Count) -> tuple[float, float]:
    """The safety of the two best clicks that could show something new."""
    safety = dict.fromkeys(settled.safe, 1.0)
    safety |= {cell: 1 - float(chance) for cell, chance in count.frontier.items()}
    certain = {*settled.mines, *(cell for cell in safety if safety[cell] in (0, 1))}
    clues = {clue.cells - certain for clue in settled.clues}
    free = len(settled.unknown) - len(settled.mines) - len(safety)
    best = [1 - float(count.free)] * min(free, 2)
    found = 0
    for cell in sorted(safety, key=lambda cell: -safety[cell]):
        if teaches(cell, set(position.around(cell, UNKNOWN)) - certain, clues):
            best.append(safety[cell])
            found += 1
            if found == 2:
                break
    best.sort(reverse=True)
    if not best:  # nothing is left to learn, so just one layout can be won
        return 1 / count.layouts, 1 / count.layouts
    return best[0], best[:2][-1]


def teaches(cell: Cell, doubts: set[Cell], clues: set[frozenset[Cell]]) -> bool:
    """Could its number be news? Not if a clue already counts just the neighbours in doubt."""
    return bool(doubts) and doubts not in clues and doubts | {cell} not in clues
