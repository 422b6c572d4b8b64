"""Name each group of look-alikes: its looks propose, and the rules of the game decide."""

from collections.abc import Iterator

import numpy as np

from minelab.grid import FLAG, UNKNOWN
from minelab.screenshots.shapes import CLEAR, Array, likeness
from minelab.screenshots.tiles import ALIKE_RIMS, INK, SAME_RIMS, Group, marked, rim_distances

MINE = -3
MISFIT = 0.1  # a number that misses by more mines than this breaks the rules
_VALUES = (1, 2, 3, 4, 5, 6, 7, 8, FLAG, MINE, UNKNOWN)  # of the symbols in `shapes`

# Costs are rough log odds against a name.
Costs = dict[int, float]
_CLASH = 5.0  # of a number that is one mine out
_STRAY_ZERO = 2.0  # of an opened 0 beside a covered cell
_CUT_EDGE = 4.0  # of a board on which some number has too few covered neighbours
_SURE = 1.5  # a name is in doubt unless every other costs this much more
_LEGIBLE = 0.8  # ink that correlates less with its symbol is in doubt
_ANY_FLAG = 0.72  # all ink is at least this like a flag, since flags come in too many shapes
_TRUST = 0.1  # the pull of a flag on a layout, where a number that is one mine out pulls by 1
_KEPT = 0.75  # the numbers contradict a flag if they leave less of a mine than this under it
_BORNE_OUT, _BORNE_OUT_IF_CLEAR = 0.8, 0.4  # the share of flags that must stand where numbers allow


def name_groups(groups: list[Group], rows: int, cols: int) -> tuple[Array, Array]:
    """Each cell's value and doubt."""
    group_of = np.zeros((rows, cols), int)
    for index, group in enumerate(groups):
        group_of.flat[group.cells] = index
    inked = {g: _ink_costs(group) for g, group in enumerate(groups) if group.shape is not None}
    digits = [g for g, costs in inked.items() if next(iter(costs)) > 0]
    values, doubts = _named(groups, group_of, _costs(groups, group_of, inked, digits))
    # Digits show how an opened cell looks, so start again if the rules found flags among them.
    proven = [g for g in digits if values.flat[groups[g].cells[0]] >= 0]
    if proven != digits:
        values, doubts = _named(groups, group_of, _costs(groups, group_of, inked, proven))
    contradicted, strewn = _false_flags(groups, values)
    return np.where(strewn, UNKNOWN, values), doubts | contradicted | strewn


def _false_flags(groups: list[Group], values: Array) -> tuple[Array, Array]:
    """The flags that the numbers contradict, and the marks that are no flags at all.

    A player misplaces a flag now and then, but a skin's decorations are strewn anywhere.
    """
    mines = _layout(values[None], trust=_TRUST)[0, 1:-1, 1:-1]
    contradicted, strewn = (values == FLAG) & (mines < _KEPT), np.zeros(values.shape, bool)
    borne_out = ~contradicted & (around(values > 0) > 0)
    marks = [
        (g, g.shape) for g in groups if g.shape is not None and values.flat[g.cells[0]] == FLAG
    ]
    for mark, shape in marks:
        cells = np.concatenate([other.cells for other, ink in marks if ink @ shape > CLEAR])
        least = _BORNE_OUT_IF_CLEAR if _scores(mark)[FLAG] > CLEAR else _BORNE_OUT
        if contradicted.flat[cells].any() and borne_out.flat[cells].mean() < least:
            strewn.flat[mark.cells] = True
    return contradicted, strewn


def _named(groups: list[Group], group_of: Array, costs: list[Costs]) -> tuple[Array, Array]:
    """Values and doubts. The names that look best are changed while that costs less."""
    names = [next(iter(cost)) for cost in costs]
    for _ in range(12):
        changes = [{}, *_changes(groups, group_of, costs, names)]
        trials = [[change.get(g, name) for g, name in enumerate(names)] for change in changes]
        boards = np.array(trials, np.int8)[:, group_of]
        clashes, strays = misfit(boards), (boards == 0) & (around(boards < 0) > 0)
        totals = (_CLASH * clashes + _STRAY_ZERO * strays).sum(axis=(1, 2))
        totals += _CUT_EDGE * (boards > around(boards < 0)).any(axis=(1, 2))
        totals += [sum(cost[name] for cost, name in zip(costs, t, strict=True)) for t in trials]
        if totals.min() > totals[0] - 0.01:
            break
        names = trials[totals.argmin()]
    names = trials[0]
    # Rare ink may be a pointer or a pen stroke, so it cannot prove that its neighbours are covered.
    rare = np.array([group.shape is not None and len(group.cells) < 3 for group in groups])
    excused = strays & (around((boards < 0) & ~rare[group_of]) == 0)
    lenient = totals - _STRAY_ZERO * excused.sum(axis=(1, 2))
    close = np.minimum(totals - totals[0], lenient - lenient[0]) < _SURE
    unsure = {g for t in np.flatnonzero(close) for g in changes[t]}
    for g in _odd_ones(groups, names):
        # Flags come in all shapes, and are known by where they stand.
        if names[g] == FLAG and costs[g][FLAG] < 0.12 * _weight(groups[g]):
            count = len(groups[g].cells)
            without = misfit(np.where(group_of == g, 0, boards[:1])).sum() - clashes[0].sum()
            if count > 2 and without > 0.7 * count:
                unsure.discard(g)
                continue
            names[g] = UNKNOWN
        unsure.add(g)
    doubts = np.isin(group_of, list(unsure)) | (clashes[0] > MISFIT) | strays[0]
    doubts.flat[_smudged(groups, names)] = True
    return np.array(names)[group_of], doubts


def _changes(
    groups: list[Group], group_of: Array, costs: list[Costs], names: list[int]
) -> Iterator[dict[int, int]]:
    """Each other name for each group. Plain groups that touch may also change together."""
    plain = {g for g, group in enumerate(groups) if group.shape is None and costs[g].keys() > {0}}
    patches: list[set[int]] = []
    for g, cost in enumerate(costs):
        yield from ({g: name} for name in cost if name != names[g])
        if g in plain:
            beside = plain.intersection(group_of[around(group_of == g) > 0].tolist())
            patch = {other for other in beside if names[other] == names[g]}
            joined = patch.union(*(other for other in patches if other & patch))
            patches = [other for other in patches if not other & patch] + [joined]
    for patch in patches:
        beside = set(group_of[around(np.isin(group_of, list(patch))) > 0].tolist()) - plain
        pointers = {g: 0 for g in beside if names[g] < 0 and 0 in costs[g]}
        turned = {g: UNKNOWN if names[g] == 0 else 0 for g in patch}
        yield from (turned, pointers | turned) if pointers else (turned,)


def misfit(boards: Array, walls: bool = False) -> Array:
    """By how many mines each number misses, under the layout that suits the board best.

    Flags may be wrong, so they count as unknown. Unless the edges are `walls`, mines may lie
    beyond them.
    """
    excess = (around(_layout(boards, walls))[:, 1:-1, 1:-1] - boards) * (boards > 0)
    return np.asarray(np.maximum(np.abs(excess) - 0.06, 0))


def _layout(boards: Array, walls: bool = False, trust: float = 0) -> Array:
    """The mines that best suit each board, with a border of cells around it.

    A cell may hold part of a mine, which turns a search into least squares: that is quick for
    many boards at once, shows where the trouble is, and misses very little.
    """
    border = ((0, 0), (1, 1), (1, 1))
    numbers = np.pad(boards, border).astype(np.float32)
    opened = np.pad(boards > 0, border).astype(np.float32)
    room = np.pad(boards < 0, border, constant_values=not walls).astype(np.float32)
    pull = trust * np.pad(boards == FLAG, border).astype(np.float32)
    mines = ahead = np.where(pull, room, room / 4)
    for step in range(100):  # gradient descent with momentum
        slope = around((around(ahead) - numbers) * opened) - pull
        before, mines = mines, np.minimum(np.maximum(ahead - slope / 24, 0), room)
        ahead = mines + (mines - before) * (step / (step + 4))
    return mines


def around(values: Array) -> Array:
    """The sum over each cell and its neighbours."""
    across = values.astype(np.float32)
    across[..., 1:] += values[..., :-1]
    across[..., :-1] += values[..., 1:]
    total = across.copy()
    total[..., 1:, :] += across[..., :-1, :]
    total[..., :-1, :] += across[..., 1:, :]
    return total


def _scores(group: Group) -> Costs:
    assert group.shape is not None
    return dict(zip(_VALUES, likeness(group.shape[None])[0], strict=True))


def _costs(
    groups: list[Group], group_of: Array, inked: dict[int, Costs], digits: list[int]
) -> list[Costs]:
    """What each group might be, going by its looks. The likeliest name comes first."""
    if not digits:
        return [inked.get(g, {UNKNOWN: 0.0}) for g in range(len(groups))]
    opened = np.concatenate([groups[g].tiles for g in digits])
    by_a_number = around(np.isin(group_of, digits)).ravel() > 0

    def plain_costs(group: Group) -> Costs:
        distance = np.median(rim_distances(group.tiles, opened))
        if distance < SAME_RIMS:  # no game hides which cells are covered
            return {0: 0.0}
        # If the rules let these be 0s, it would be odd for so many covered cells to be safe.
        odd = 0.5 * by_a_number[group.cells].sum()
        if distance < ALIKE_RIMS:
            return {0: 0.0, UNKNOWN: 2 + np.sqrt(len(group.cells)) + odd}
        return {UNKNOWN: 0.0, 0: 1 - odd}

    return [inked.get(g) or plain_costs(group) for g, group in enumerate(groups)]


def _ink_costs(group: Group) -> Costs:
    scores = _scores(group)
    scores[FLAG] = max(scores[FLAG], _ANY_FLAG)
    scores[0] = max(scores.values()) - 0.1 if len(group.cells) == 1 else 0  # under the pointer
    if scores[MINE] < max(scores.values()) - 0.05:
        del scores[MINE]
    names = sorted(scores, key=lambda name: -scores[name])
    behind = {name: scores[names[0]] - scores[name] for name in names}
    return {name: _weight(group) * gap for name, gap in behind.items() if gap < 0.25}


def _weight(group: Group) -> float:
    """What a loss of correlation costs. Look-alikes are far from independent witnesses."""
    return float(30 * len(group.cells) ** 0.3)


def _smudged(groups: list[Group], names: list[int]) -> list[int]:
    """The cells that were taken for empty, though they show more than others of their name."""
    cells = []
    for name in (0, UNKNOWN):
        plain = [g for g, n in zip(groups, names, strict=True) if n == name and g.shape is None]
        if plain:
            contrast = np.concatenate([group.contrasts for group in plain])
            odd = contrast > min(8 + 2 * np.median(contrast), INK)
            if name == UNKNOWN:
                flags = [g.tiles for g, n in zip(groups, names, strict=True) if n == FLAG]
                odd |= marked(np.concatenate([group.tiles for group in plain]), flags)
            cells += np.concatenate([group.cells for group in plain])[odd].tolist()
    return cells


def _odd_ones(groups: list[Group], names: list[int]) -> list[int]:
    """The groups whose ink is unlike their symbol, or unlike a larger group of the same name."""
    odd: list[int] = []
    usual: dict[int, Array] = {}
    for g, (group, name) in enumerate(zip(groups, names, strict=True)):
        if group.shape is not None:
            scores = _scores(group)
            # No rule tests a board's only flag or question mark, so it must be clearer.
            alone = name in (FLAG, UNKNOWN) and name not in usual and len(group.cells) == 1
            least = CLEAR if alone else _LEGIBLE
            legible = scores.get(name, 0) > max(least, max(scores.values()) - 0.1)
            if not legible or group.shape @ usual.setdefault(name, group.shape) < _LEGIBLE:
                odd.append(g)
    return odd
