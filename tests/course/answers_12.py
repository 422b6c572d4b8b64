from collections import defaultdict

from minelab import Position


def split(layouts, cell, touches=lambda down, across: max(down, across) == 1, survive=True):
    groups = defaultdict(set)
    for layout in layouts:
        if not (survive and cell in layout):
            number = sum(touches(abs(r - cell[0]), abs(c - cell[1])) for r, c in layout)
            groups[number].add(layout)
    return groups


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


WRONG = {
    "split_by_number": [
        lambda layouts, cell: split(layouts, cell, survive=False),
        lambda layouts, cell: split(layouts, cell, lambda down, across: down + across == 1),
        lambda layouts, cell: {n: [min(one)] for n, one in split(layouts, cell).items()},
    ],
    "most_wins": [
        search(combine=max),
        search(choose=safest_cells),
        lambda layouts, cells: max(1, *(sum(c not in one for one in layouts) for c in cells)),
    ],
    "is_trap": [
        lambda risks, wins: wins[min(risks, key=risks.get)] < max(wins.values()),
        lambda risks, wins: False,
    ],
    "another_trap": [
        lambda: Position.parse("??/2?/??/??", mines=3),
        lambda: Position.parse("2?2/???/???"),
        lambda: Position.parse("????", mines=1),
        lambda: Position.parse("2?", mines=1),
        lambda: Position.parse("00", mines=0),
    ],
}
RIGHT = {
    "split_by_number": [split],
    "most_wins": [search()],
    "is_trap": [
        lambda risks, wins: max((-risks[c], wins[c]) for c in risks)[1] < max(wins.values())
    ],
    "another_trap": [
        lambda: Position.parse("2?22?/?????", mines=4),
        lambda: Position.parse("1???/????/????", mines=4),
    ],
}
