"""What lesson 07 says, checked inside it: see `with_claims` in ../lessons.py."""

from itertools import accumulate

# after: course.your_grid(game, chances_of)
live = course.your_grid(game, chances_of)
while game.status == "playing":  # The palest cells win this game, and the heatmap follows.
    odds, before = chances_of(game.position), live.image.value
    live.buttons[min(sorted(odds), key=odds.get)].click()
    assert live.image.value != before
assert game.status == "won"
assert f"{float(Fraction(2, 3)):.0%}" == "67%"

# after: "The safest cell is"
assert tied[0, 3] == tied[1, 3] == min(tied.values()) and yours.safest_first(tied) == (0, 3)
assert list(accumulate([1 / 12] * 6))[-1] == 0.49999999999999994

# after: # One position for each rule.
assert chooser.choose_action(tied) == [0, 0, 3]
solved = [probabilities(Position.parse(one)) for one in ["1F", "?01?", "??"]]
assert list(map(chooser.choose_action, solved)) == [[2, -1, -1], [1, 0, 3], [0, 0, 0]]

# after: def advised_chances
live = course.your_grid(advised, advised_chances, advice)
assert advice.value == "The next action is [1, 2, 2]."
live.switch.value = True
live.buttons[2, 2].click()
assert advice.value == "The next action is [0, 0, 2]."

# after: course.stepper(watch(
examples = [[[0, -1], [-1, -1]], [[1, -1]], [[-1, -1]]]
assert list(map(yours.decide_move, examples)) == [[0, 0, 1], [1, 0, 1], [0, 0, 0]]
unlucky = Game(4, 4, 3, seed=8)
unlucky.reveal(0, 0)
watch(yours.decide_move, unlucky)
assert (game.status, unlucky.status) == ("won", "lost")

# after: course.check("decode_board"
assert decode_board([[-2, 2, -1]]) == ([(0, 2)], [Clue(frozenset({(0, 2)}), 1)])

# after: course.check("plan_actions"
assert plan_actions([[-1, 0, 1, -1]]) == [[1, 0, 3], [0, 0, 0]]
assert plan_actions([[1, -1]]) == [[1, 0, 1], [2, -1, -1]]
