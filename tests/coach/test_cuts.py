"""Part of a board: its proofs hold, and its estimates are those of the stated model."""

import random
from fractions import Fraction
from itertools import product

import pytest

from minelab import Game, ImpossiblePosition, MinelabError, Position, probabilities
from minelab.coach.cuts import EDGES, Part, read_density, read_edges
from minelab.grid import FLAG, UNKNOWN


def window(seed, most):
    """A part of a game in progress, with the true mines in the part's own rows and columns."""
    chance = random.Random(seed)
    game = Game(6, 7, 9, seed=seed)
    game.reveal(0, 0)
    for cell in game.position.unknown:
        if chance.random() < 0.4:
            (game.flag if cell in game.mine_cells else game.reveal)(cell)
    rows, cols = chance.randint(1, most), chance.randint(2, most + 1)
    top, left = chance.randint(0, 6 - rows), chance.randint(0, 7 - cols)
    grid = [row[left : left + cols] for row in game.position.grid[top : top + rows]]
    goes_on = top > 0, top + rows < 6, left > 0, left + cols < 7
    cut = frozenset(edge for edge, on in zip(EDGES, goes_on, strict=True) if on)
    part = Part(Position(grid), cut, Fraction(chance.randint(1, 9), 10))
    return part, {(row - top, col - left) for row, col in game.mine_cells}


def brute_force(part):
    """Weigh every layout of the cells that a number sees, or None if there are too many."""
    position, density = part.position, part.density
    rows = range(-("top" in part.cut), position.rows + ("bottom" in part.cut))
    cols = range(-("left" in part.cut), position.cols + ("right" in part.cut))
    shown = {(r, c): value for r, row in enumerate(position.grid) for c, value in enumerate(row)}
    needs = []
    for (r, c), number in shown.items():
        if number >= 0:
            near = {(y, x) for y in rows for x in cols if max(abs(y - r), abs(x - c)) == 1}
            hidden = {cell for cell in near if shown.get(cell, UNKNOWN) == UNKNOWN}
            needs.append((hidden, number - sum(shown.get(cell) == FLAG for cell in near)))
    cells = sorted({cell for hidden, _ in needs for cell in hidden})
    if len(cells) > 11:
        return None
    weights = {}
    for choice in product((False, True), repeat=len(cells)):
        layout = frozenset(cell for cell, mine in zip(cells, choice, strict=True) if mine)
        if all(len(layout & hidden) == mines for hidden, mines in needs):
            weights[layout] = (density / (1 - density)) ** len(layout)
    total = sum(weights.values())
    seen = {cell: sum(w for mines, w in weights.items() if cell in mines) / total for cell in cells}
    return {cell: seen.get(cell, density) for cell in position.unknown}


def test_estimates_are_those_of_brute_force():
    compared = 0
    for seed in range(200):
        part, _ = window(seed, most=3)
        if expected := brute_force(part):
            assert part.chances() == expected, part
            compared += 1
    assert compared > 50


def test_a_proof_holds_on_the_board_that_the_part_was_cut_from():
    proofs = 0
    for seed in range(200):
        part, mines = window(seed, most=5)
        for cut in (part.cut, frozenset(EDGES)):  # to cut a real edge is harmless
            for cell, chance in part._replace(cut=cut).chances().items():
                if chance in (0, 1):
                    assert chance == (cell in mines), (part, cell)
                    proofs += 1
    assert proofs > 200


def test_a_wall_proves_what_a_cut_does_not():
    corner = Position.parse("???/1??/1??")
    assert probabilities(corner)[0, 0] == 0
    assert 0 < Part(corner, read_edges("all")).chances()[0, 0] < 1


def test_the_density_makes_the_middle_of_three_ones_the_worst_cell():
    chances = Part(Position.parse("111/???"), read_edges("left, right")).chances()
    assert list(chances) == [(1, 0), (1, 1), (1, 2)]
    assert round(100 * chances[1, 1]) == 49 and chances[1, 1] == max(chances.values())


def test_reasons_and_clashes_name_cells_as_the_part_does():
    part = Part(Position.parse("???/?8?/???"), read_edges(["top", "left"]))
    assert part.why((0, 0)).marks == {(1, 1): "clue", (0, 0): "mine"}
    assert "(0, 0) is a mine" in part.why((0, 0)).text and "8 at (1, 1)" in part.why((0, 0)).text
    with pytest.raises(ImpossiblePosition, match=r"the 8 at \(1, 1\)") as caught:
        part._replace(position=Position.parse("???/?8?/??1")).chances()
    assert caught.value.clues == ((1, 1),)


def test_a_density_is_read_as_people_type_it():
    assert {read_density(text) for text in ("20%", "20 %", ".2", "0,2", "1/5")} == {Fraction(1, 5)}
    for text in ("", "0", "1", "20", "100%", "1/0", "nan", "1e-99999999"):
        with pytest.raises(MinelabError, match="between 0% and 100%"):
            read_density(text)
