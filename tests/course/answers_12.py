from collections import defaultdict

from minelab import Game, Position, probabilities, win_chances
from minelab.bots import safest
from minelab.course.exercises.lesson12 import is_trap


def split(layouts, cell, touches=lambda down, across: max(down, across) == 1, survive=True):
    groups = defaultdict(set)
    for layout in layouts:
        if not (survive and cell in layout):
            number = sum(touches(abs(r - cell[0]), abs(c - cell[1])) for r, c in layout)
            groups[number].add(layout)
    return groups


def keeps_empty_groups(layouts, cell):
    return {n: split(layouts, cell)[n] for n in range(9)}


def search(combine=sum, choose=lambda layouts, cells: cells):
    def wins(layouts, cells):
        if len(layouts) == 1:
            return 1
        return max(
            combine([0, *(wins(one, set(cells) - {cell}) for one in split(layouts, cell).values())])
            for cell in choose(layouts, cells)
        )

    return wins


def safest_cells(layouts, cells):
    mines = {cell: sum(cell in one for one in layouts) for cell in cells}
    return [cell for cell in cells if mines[cell] == min(mines.values())]


def stubborn(base=1, combine=sum):
    def wins(layouts, cells):
        if len(layouts) == 1:
            return base
        return combine([0, *(wins(one, cells[1:]) for one in split(layouts, cells[0]).values())])

    return wins


def adds_the_cells(layouts, cells):
    if len(layouts) == 1:
        return 1
    groups = [(one, set(cells) - {cell}) for cell in cells for one in split(layouts, cell).values()]
    return sum(adds_the_cells(*one) for one in groups)


def trap_search(size=(3, 3, 5), clicks=9):
    def look():
        for seed in range(40):
            game = Game(*size, seed=seed)
            for _ in range(clicks):
                game.reveal(safest(game.position)[0] if game.moves else (0, 0))
                if game.status != "playing":
                    break
                if is_trap(probabilities(game.position), win_chances(game.position)):
                    return game.position

    return look


WRONG = {
    "split_by_number": [
        (
            lambda layouts, cell: split(layouts, cell, survive=False),
            "Leave out the layouts with a mine on the cell",
        ),
        (
            lambda layouts, cell: split(layouts, cell, lambda down, across: down + across == 1),
            "at a corner",
        ),
        (
            lambda layouts, cell: {n: [min(one)] for n, one in split(layouts, cell).items()},
            "kept only one layout",
        ),
        (keeps_empty_groups, "is empty"),
        (
            lambda layouts, cell: split(layouts, cell, lambda down, across: min(down, across) <= 1),
            "its column is too",
        ),
    ],
    "stubborn_wins": [(stubborn(base=0), "One layout is left"), stubborn(combine=max), search()],
    "most_wins": [
        (search(combine=max), "adds up the wins"),
        (search(choose=safest_cells), "a riskier cell"),
        (
            lambda layouts, cells: max(1, *(sum(c not in one for one in layouts) for c in cells)),
            "not yet winning",
        ),
        (adds_the_cells, "take the largest"),
        (stubborn(), "order of `cells`"),
    ],
    "is_trap": [
        (
            lambda risks, wins: wins[min(risks, key=risks.get)] < max(wins.values()),
            "share the lowest risk",
        ),
        lambda risks, wins: False,
        (
            lambda risks, wins: (
                not any(risks[c] == min(risks) and wins[c] == max(wins) for c in risks)
            ),
            "has both",
        ),
    ],
    "another_trap": [
        lambda: Position.parse("??/2?/??/??", mines=3),
        lambda: Position.parse("2?2/???/???"),
        lambda: Position.parse("????", mines=1),
        lambda: Position.parse("2?", mines=1),
        lambda: Position.parse("00", mines=0),
        (trap_search(clicks=1), "keep playing"),
        (trap_search(size=(1, 5, 2)), "another size"),
    ],
}
RIGHT = {
    "split_by_number": [
        split,
        lambda layouts, cell: {n: [*map(sorted, one)] for n, one in split(layouts, cell).items()},
    ],
    "stubborn_wins": [stubborn()],
    "most_wins": [search(), lambda layouts, cells: float(search()(layouts, cells))],
    "is_trap": [
        lambda risks, wins: max((-risks[c], wins[c]) for c in risks)[1] < max(wins.values())
    ],
    "another_trap": [
        lambda: Position.parse("2?22?/?????", mines=4),
        lambda: Position.parse("1???/????/????", mines=4),
        trap_search(),
    ],
}
