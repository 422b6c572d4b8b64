"""What lesson 04 says, checked inside it: see `with_claims` in ../lessons.py."""

# after: "column 0", "column 2"
late, heard = [Button(), Button(), Button()], []
for col in range(3):
    late[col].on_click(lambda button: heard.append(col))  # noqa: B023 (this is the trap)
late[0].click()
assert heard == [2]

# after: row_box = course.wrap(
row_of_three[0].click()
assert "(0, 0)" in row_box.message.value

# after: print(trial.state, "with flags on", trial.flags)
assert (trial.state, trial.flags, trial.opened) == ("playing", {(0, 2)}, {})

# after: course.check("build_grid"
heard = []
build_grid(2, 3, heard.append)[0].children[-1].click()
assert heard == [(1, 2)]

# after: def faulty_move
faulty = show_game(new_game(4, 4, {(0, 2), (1, 2)}), faulty_move)
faulty.children[0].value = True
faulty.children[1].children[0].click()
assert "game.flag.add(cell)" in faulty.message.value

# after: def real_game
assert yours.credit.startswith("Yours: 10 of 10.") and "neighbours, count_mines" in yours.credit
for place in range(9):
    crowded = real_game(3, 3, count=8, seed=1)
    crowded.children[1].children[place].click()
    assert crowded.children[2].value == "you win"
assert "cannot hold 9 mines" in real_game(3, 3, count=9, seed=1)
assert set(dealer.lay_mines(1, 3, 2, (0, 1), 0)) == {(0, 0), (0, 2)}
