"""What lesson 09 says, checked inside it: see `with_claims` in ../lessons.py."""

from math import comb

from minelab import probabilities
from minelab.course.boards import random_positions
from minelab.solver.brute import all_layouts

# after: print(broken(one_mine)
assert not broken(one_mine) and broken(decide(one_mine, (0, 1), True))

# after: found = yours.backtrack_layouts(
assert {frozenset(layout) for layout in found} == set(all_layouts(small))

# after: triple = Position.parse(
assert len(parts) == 3 and len(all_layouts(triple)) == 8
assert sorted(map(len, all_layouts(Position.parse("?1?1?")))) == [1, 2]

# after: for _ in range(40):
assert sum(tally.values()) == 2**40 > 10**12

# after: beginnings = {
known = [{cell: cell in mines for cell in wall_cells[:6]} for mines in beginnings.values()]
assert all(reduced(clue, known[0]) == reduced(clue, known[1]) for clue in wall(7)[1])

# after: counts = {3: 1}
assert counts[0] == comb(8, 3) and len(counts) == 4
assert yours.one_clue_step(yours.one_clue_step({1: 1})) == {1: 1, 0: 2}

# after: wall(30)
assert len(cells) == 60 and len(states) < 5
assert sum(states.values()) == probabilities(wall(30)[0]).layouts

# after: row_clues, row_cells =
assert yours.sweep_tally(row_clues, row_cells) == {1: 1, 2: 1}
assert yours.sweep_tally(decided, [(0, 2), (0, 4)]) == {1: 1}
assert [5 * probabilities(row)[cell] for cell in row_cells] == [2, 3, 2]

# after: long_part = Position.parse(
assert len(long_cells) == 34 and round(2**34 / 1e9) == 17
assert long_chances == probabilities(long_part)
assert sum(long_tally.values()) == probabilities(long_part).layouts
assert [5 * one for one in sweep_chances(row_clues, row_cells, {1: 6, 2: 4}).values()] == [2, 3, 2]

# after: solver=course.your_solver()
assert part_weights({1: 1, 2: 1}, {1: 3, 2: 1}, 4, 4) == {1: 22, 2: 13}
solver = course.your_solver()
for position in [
    game.position,
    expert.position,
    *random_positions(30, flags=True),
    *random_positions(30, flags=True, total=True),
]:
    assert solver(position) == probabilities(position)
assert solver.credit.startswith("Yours: 10 of 11.") and "narrow_order" not in solver.own

# after: steps = dict.fromkeys(orders, 0)
assert steps["by rows"] > 10 * steps["by columns"]
