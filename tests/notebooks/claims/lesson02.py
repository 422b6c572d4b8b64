"""What lesson 02 says, checked inside it: see `with_claims` in ../lessons.py."""

# after: print(yours.parse_move(ask("row,col: "), 4, 4))
said = {"2,4": (1, 3), "4, 1": (3, 0), "1,1": (0, 0)}
said |= dict.fromkeys(["0,1", "5,1", "", "2", "a,b", "1,1,1"])
assert {text: yours.parse_move(text, 4, 4) for text in said} == said

# after: course.terminal(yours, "game_loop"
box = course.terminal(yours, "game_loop", 4, 4, {(0, 2), (1, 2)})
for line in ["2,4", "nonsense", "2,3"]:
    box.type(line)
assert "- - * 2" in box.screen.text and box.screen.text.endswith("row,col: 2,3\nyou lose\n")

# after: course.stepper(frames, "line")
assert len(CROWDED_MINES) == 14 and opened == {(1, 2): 8, (0, 0): 3}
assert [frame.caption.split()[-1] for frame in frames[1:]] == ["False."] * 3 + ["True."]
assert not yours.has_won(1, 3, {(0, 2)}, {(0, 1): 1})

# after: course.terminal(yours, "game_to_win"
box = course.terminal(yours, "game_to_win", 4, 4, CROWDED_MINES)
for line in ["2,3", "1,1"]:
    box.type(line)
assert box.screen.text.endswith("you win\n")

# after: course.terminal(yours, "game_with_undo"
box = course.terminal(yours, "game_with_undo", 1, 4, {(0, 3)})
for line in ["1,1", "1,3", "1,1", "undo"]:
    box.type(line)
assert box.screen.text.endswith("undo\n0 - - *\n")
