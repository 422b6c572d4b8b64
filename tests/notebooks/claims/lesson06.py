"""What lesson 06 says, checked inside it: see `with_claims` in ../lessons.py."""

import minelab

# after: Game(2, 5, 3, seed=24)
assert game.position == minelab.Position.parse("?????/?12??", mines=3)
assert min(minelab.probabilities(game.position).values()) > 0

# after: gallery(small, fitting)
assert len(yours.every_layout(first_cells)) == 8
assert len(yours.every_layout(small.unknown)) == 64 and len(fitting) == 6
assert [(len(one.cells), one.mines) for one in clues] == [(4, 1), (4, 2)]
assert [len({(0, 0), (0, 3)} & one.cells) for one in clues] == [1, 1]

# after: picture(small, chances=yours.mine_shares(
shares = yours.mine_shares(fitting, small.unknown)
assert [shares[0, col] * 6 for col in range(4)] == [1, 2, 2, 4]
beginner = minelab.probabilities(Position.parse("?????????/" * 8 + "?12??????", mines=10))
assert [round(100 * beginner[7, col]) for col in (3, 0)] == [53, 3]

# after: news = Clue(
told = sorted(map(sorted, yours.keep_fitting(fitting, [news])))
assert told == [[(0, 1), (1, 3)], [(0, 2), (1, 3)]]
assert len(yours.keep_fitting(fitting, [Clue({(0, 3)}, 1)])) == 4

# after: print("Stay with door 1:"
assert [yours.car_chance(careful_host, 3, door) * 3 for door in (1, 2)] == [1, 2]
assert [yours.car_chance(forgetful_host, 3, door) * 2 for door in (1, 2)] == [1, 1]

# after: course.your_grid(game, counting_solver(yours))
assert game.status == "playing" and game.mines == 4
assert counting_solver(yours)(game.position) == minelab.probabilities(game.position)

# after: label_cells(ax, position, chances)
assert chances == minelab.probabilities(small)
written = [text.get_text() for text in ax.texts]
assert written == ["1/6", "1/3", "1/3", "2/3", "1/6", "1", "2", "2/3"]
flagged = solver(Position.parse("???F/?12?"))
assert [cell for cell in flagged if flagged[cell] < chances[cell]] == [(0, 1), (0, 2), (1, 3)]

# after: course.check("number_chances"
assert number_chances(small, (0, 0)) == {0: Fraction(2, 5), 1: Fraction(3, 5)}

# after: editor(small)
reason = minelab.explain(small, (0, 3))
assert reason.probability == Fraction(2, 3) and len(reason.examples) == 6
