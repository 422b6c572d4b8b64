"""Time `explain` on the played positions: every proved-safe cell, and a sample of the others."""

from random import Random
from statistics import median

from common import ms, print_machine, stored, timed

from minelab import Position, explain, probabilities

if __name__ == "__main__":
    print_machine()
    rng = Random(0)
    times: dict[str, list[float]] = {"safe": [], "mine": [], "uncertain": []}
    for sample in stored("played"):
        position = Position(sample.grid, sample.mines)
        cells: dict[str, list[tuple[int, int]]] = {kind: [] for kind in times}
        for cell, chance in probabilities(position).items():
            cells["safe" if chance == 0 else "mine" if chance == 1 else "uncertain"].append(cell)
        for kind, some in cells.items():
            for cell in some if kind == "safe" else rng.sample(some, min(len(some), 6)):
                times[kind].append(timed(explain, position, cell)[0])
    for kind, taken in times.items():
        print(f"{len(taken):5} {kind:10} median {ms(median(taken))}, worst {ms(max(taken))}")
