"""What lesson 08 says, checked inside it: see `with_claims` in ../lessons.py."""

from minelab import probabilities

# after: button_grid(game)
assert probabilities(game.position)[0, 3] == 0
assert probabilities(game.position.without_total())[0, 3] == 0.5
assert sorted(probabilities(game.position).values()).count(1) == game.mines == 2

# after: gallery(row, yours.keep_total(
kept = [yours.keep_total(all_layouts(row), total) for total in range(6)]
middle = [(sum((0, 2) in one for one in some), len(some)) for some in kept]
assert middle == [(0, 0), (1, 1), (2, 3), (1, 3), (0, 1), (0, 0)]
assert kept[4] == [{(0, 0), (0, 4), (0, 5), (0, 6)}]

# after: three, four =
assert square_tally == {3: 12, 4: 3}
assert set(three) in square_layouts
assert [one for one in square_layouts if (0, 0) in one] == [set(four)]
whole = [one.intersection(frontier) for one in all_layouts(square)]
assert (len(whole), whole.count(set(three)), whole.count(set(four))) == (66, 4, 6)

# after: picture(square, chances=yours.weighted_chances(
weighed = yours.weighted_chances(frontier, square_layouts, 4, 6)
assert weighed.items() <= probabilities(square).items() and weighed[0, 0] == Fraction(6, 66)
assert yours.weighted_chances(*frontier_layouts(row), 2, 2)[0, 2] == Fraction(2, 3)

# after: tests = 1
assert belief["ill"] == Fraction(9, 108) and round(100 * belief["ill"]) == 8
twice = yours.bayes_rule(belief, positive)
assert twice["ill"] < 0.5 < yours.bayes_rule(twice, positive)["ill"]

# after: expected = 0
assert after == {3: Fraction(48, 66), 4: Fraction(18, 66)}
assert expected == Fraction(30, 11)
assert expected / 4 == Fraction(15, 22) == probabilities(square)[3, 0]

# after: interact(show, total=
wide = Position.parse("????????/?13?????/????????/????????/????????", mines=8)
chances = chances_with_total(weighing, wide)
assert chances == probabilities(wide)
assert len(wide.unknown) == 38 and round(2**38 / 10**9) == 275
assert len(frontier_layouts(wide)[1]) == 15
crowded = chances_with_total(weighing, Position(wide.grid, 28))
assert [min(frontier, key=one.get) for one in (chances, crowded)] == [(0, 0), (0, 1)]
for total in 3, 32:  # The slider's ends are possible.
    end = Position(wide.grid, total)
    assert chances_with_total(weighing, end) == probabilities(end)
for one in frontier_layouts(wide)[1]:
    assert (len(one) == 4) == any(col == 0 for _, col in one)

# after: beginner = Position.parse(
chances = chances_with_total(yours, beginner)
assert [round(100 * chances[7, col]) for col in (3, 0)] == [53, 3]
