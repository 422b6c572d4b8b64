"""Play seeded games of mixed sizes and densities, and hold the solver to the truth at each turn.

python benchmarks/soak.py [GAMES]
"""

import sys
from collections import Counter
from random import Random

from minelab import Game, MinelabError, TooHard, explain, probabilities
from minelab.game import STARTS
from minelab.grid import UNKNOWN


def soak(seed: int) -> Counter[str]:
    """Play one game, with flags, chords, undo and guesses anywhere, and count what happened."""
    rng = Random(f"soak {seed}")
    rows, cols = (rng.randint(1, rng.choice([5, 12, 12, 30])) for _ in range(2))
    mines = int(rows * cols * rng.choice([0.25, 0.25, 0.4, 0.99]) * rng.random())
    start = rng.choice(STARTS[:3])
    game, seen = Game(rows, cols, mines, seed=seed, start=start), Counter[str]()
    try:
        game.reveal(rng.randrange(rows), rng.randrange(cols))
    except MinelabError:
        assert start == "opening" and mines > rows * cols - 9 and not game.started, seed
        return Counter(["no room for an opening"])
    try:
        while game.status == "playing":
            seen["positions"] += 1
            take_turn(game, rng)
    except TooHard:
        return seen + Counter(["too hard"])
    return seen + Counter([game.status])


def take_turn(game: Game, rng: Random) -> None:
    chances, truth = probabilities(game.position), game.mine_cells
    assert sum(chances.values()) == game.mines_left, game.seed
    for cell, chance in chances.items():
        assert 0 <= chance <= 1 and chance != (cell not in truth), (game.seed, cell)
    cells = list(chances)
    if rng.random() < 0.1:
        cell = rng.choice(cells)
        assert explain(game.position, cell).probability == chances[cell], (game.seed, cell)
    safe = [cell for cell in cells if not chances[cell]]
    for cell in cells:
        if chances[cell] == 1 and rng.random() < 0.3:
            game.flag(*cell)
    for cell in safe or [rng.choice(cells)]:
        if game.position[cell] == UNKNOWN:
            game.reveal(*cell)
            game.chord(*cell)
    if game.status == "lost" and rng.random() < 0.8:  # guesses everywhere make ragged frontiers
        game.undo()


if __name__ == "__main__":
    games = int(sys.argv[1]) if sys.argv[1:] else 10_000
    print(f"{games:,} games:", dict(sum(map(soak, range(games)), Counter[str]())))
