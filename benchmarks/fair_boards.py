"""Time no-guess deals beside ms-toollib's `laymine_solvable`, turn and turn about.

The peer takes no seed, so its times differ from run to run.
"""

from multiprocessing import Pool
from multiprocessing import TimeoutError as OutOfTime
from statistics import median

import ms_toollib
from common import ms, print_machine, timed

from minelab import Game

BOARDS = 41
PEER_SECONDS = 10
PEER_TRIES = 1_000_000


def theirs(size: tuple[int, int, int], first: tuple[int, int]) -> float:
    seconds, (_, found) = timed(ms_toollib.laymine_solvable, *size, *first, PEER_TRIES)
    return seconds if found else float("inf")


def race(size: tuple[int, int, int], first: tuple[int, int]) -> None:
    mine, peer = [], []
    for seed in range(BOARDS):
        mine.append(timed(Game(*size, seed=seed, start="no-guess").reveal, *first)[0])
        with Pool(1) as pool:  # a process can be stopped, and a call into Rust cannot
            pool.apply(theirs, [(9, 9, 10), (4, 4)])
            try:
                peer.append(pool.apply_async(theirs, [size, first]).get(PEER_SECONDS))
            except OutOfTime:
                peer.append(float("inf"))
    a, b = median(mine), median(peer)
    print(
        f"{size} from {first}: median {ms(a)}, worst {ms(max(mine))}; ms-toollib median {ms(b)}, "
        f"{peer.count(float('inf'))} of {BOARDS} not found; {a / b:.2f}x",
        flush=True,
    )


if __name__ == "__main__":
    print_machine()
    for rows, cols, mines in [(16, 30, 99), (20, 30, 130)]:
        race((rows, cols, mines), (rows // 2, cols // 2))
        race((rows, cols, mines), (0, 0))
