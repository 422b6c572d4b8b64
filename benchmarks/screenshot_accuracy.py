"""Read seeded pictures in random skins with no box, and count the verdicts.

Give a first seed and a count for other pictures. Tune the reader on those, not on the default.
"""

import sys
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests" / "screenshots"))

from random_pictures import FAMILIES, verdict


def judge(family: str, seed: int) -> str:
    return str(verdict(FAMILIES[family](seed)))


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:] or (2_000_000, 500))
    seeds = range(first, first + count)
    with Pool() as pool:
        for family in FAMILIES:
            verdicts = pool.starmap(judge, [(family, seed) for seed in seeds])
            silent = [seed for seed, said in zip(seeds, verdicts, strict=True) if said == "silent"]
            print(f"{family:9} {dict(Counter(verdicts).most_common())}, silent at seeds {silent}")
