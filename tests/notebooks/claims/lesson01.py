"""What lesson 01 says, checked inside it: see `with_claims` in ../lessons.py."""

# after: print(yours.board_text(rows, cols, mines, opened))  # The practice
assert yours.board_text(rows, cols, mines, {}) == "- - * -\n- - * -\n- - - -\n- - - -"

# after: ring=yours.neighbours(cell, rows, cols))
assert [len(yours.neighbours(one, 4, 4)) for one in [(0, 0), (0, 2), (2, 1)]] == [3, 5, 8]

# after: course.stepper(frames, "cell")
predicted = {(0, 0), (1, 2)}
shown = [yours.count_mines(one, predicted) for one in [(0, 1), (0, 2), (1, 0), (1, 1)]]
assert shown == [2, 1, 1, 2]
assert len(frames) == 14

# after: if yours.reveal(cell, mines, opened):
assert yours.board_text(rows, cols, mines, opened) == "- 2 * -\n- - * -\n- 1 - -\n- 0 - -"

# after: ring=yours.where_is_the_mine(3, 4, seen)
assert sorted(yours.where_is_the_mine(3, 4, seen)) == [
    (0, 2),
    (0, 3),
    (1, 3),
    (2, 1),
    (2, 2),
    (2, 3),
]
