"""What lesson 05 says, checked inside it: see `with_claims` in ../lessons.py."""

from itertools import permutations

from minelab import explain, probabilities
from minelab.solver import logic

# after: seed=217
assert str(game.position.without_total()).split() == ["?????", "?121?"]
assert set(probabilities(game.position).values()) == {0, 1}

# after: left, middle, right = read_all(
assert [logic.single_rule(one) for one in (left, middle, right)] == [{}, {}, {}]
assert not any(a.cells <= b.cells for a, b in permutations([left, middle, right], 2))
assert sorted(logic.proved_cells(first_board)) == first_board.unknown

# after: edge = Position.parse(
assert yours.use_two_clues(middle, left) == {(0, 3): True, (0, 0): False, (1, 0): False}
assert yours.use_two_clues(left, middle) == {}
assert yours.use_two_clues(first, second) == {(0, 2): False, (1, 2): False}

# after: chain = Position.parse(
assert sorted(yours.repeat_single_rule(read_all(chain, yours.read_clue))) == chain.unknown

# after: course.stepper(play_by_logic(
assert beginner.status == "won"
ends = set()
for seed in range(12):
    other = Game.level("beginner", seed=seed, start="opening")
    play_by_logic(other, yours.read_clue, yours.keep_deducing)
    ends.add(other.status)
    if other.status == "playing":
        known = yours.keep_deducing(read_all(other.position, yours.read_clue))
        assert known == logic.proved_cells(other.position)
assert ends == {"won", "playing"}

# after: one_click.reveal(4, 4)
exact = probabilities(one_click.position)
assert proved == {cell: chance for cell, chance in exact.items() if chance in (0, 1)}
in_doubt = [exact[cell] for cell in exact if cell not in proved]
assert set(proved.values()) == {False, True} and max(in_doubt) > 3 * min(in_doubt)

# after: refuted = {}
assert logic.proved_cells(stuck) == {}
assert [cell for cell, chance in probabilities(stuck).items() if chance == 0] == [(1, 3)]
assert refuted[1, 3] is False and len(explain(stuck, (1, 3)).clues) == 3
