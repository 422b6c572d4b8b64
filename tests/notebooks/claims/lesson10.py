"""What lesson 10 says, checked inside it: see `with_claims` in ../lessons.py."""

from minelab import probabilities

# after: seed=10
assert any(0 < chance < 1 for chance in probabilities(game.position).values())

# after: asked = rng.sample(voters, 100)
assert (len(voters), sum(voters)) == (10_000, 5200) and sum(asked) != 52

# after: truth, average_miss =
assert [round(average_miss[size]) for size in (100, 400, 1600)] == [4, 2, 1]
misses = [abs(share - 0.52) for share in yours.poll_results(voters, 200, 400, Random(2))]
assert 100 * sum(misses) / 400 > 2.5

# after: deals = [set(
assert {caption for _, caption in frames} == set(verdicts.values())

# after: kept = {}
exact = probabilities(square)
few = yours.estimate_chances(square, deals[:500])
assert max(abs(estimates[cell] - exact[cell]) for cell in exact) < 0.04
assert any(few[cell] == 0 < exact[cell] for cell in exact) and kept[50_000] < 50_000 / 4
row = [{(0, 0)}, {(0, 3)}, {(0, 0)}, {(0, 2)}]
assert list(yours.estimate_chances(Position.parse("?1??"), row).values()) == [2 / 3, 1 / 3, 0]

# after: dots = {}
assert all(abs(share - forecast) < 1.1 * bar for forecast, share, bar in dots["The solver"])
assert sum(abs(share - chance) > 2 * bar for chance, share, bar in dots["A rule of thumb"]) > 1

# after: for name, solver in solvers.items():
assert [name for name, one in solvers.items() if yours.disagreements(one, positions)] == [
    "Suspect A"
]
assert solvers["Lesson 09's solver"].credit.startswith("Yours: 11 of 11.")

# after: caught = yours.disagreements(
assert SUSPECTS[0](witness) == brute_force(witness.without_total())
assert yours.disagreements(SUSPECTS[0], [Position.parse("?1??", mines=1)])

# after: evidence = {suspect:
_, flagged, tall, no_total = evidence.values()
assert flagged.flags and tall.rows > tall.cols and no_total.mines is None
assert all(probabilities(one) == brute_force(one) for one in evidence.values())

# after: close = [
assert yours.poll_error(0.5, 100) == 0.05 and 930 < sum(close) < 975
