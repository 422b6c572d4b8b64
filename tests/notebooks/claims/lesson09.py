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

# after: solver=course.your_solver()
solver = course.your_solver()
for position in [
    game.position,
    expert.position,
    *random_positions(30, flags=True),
    *random_positions(30, flags=True, total=True),
]:
    assert solver(position) == probabilities(position)
assert solver.credit.startswith("Yours: 7 of 7.")

# after: steps = dict.fromkeys(orders, 0)
assert steps["by rows"] > 10 * steps["by columns"]
