"""What the benchmarks share: the stored positions, a stopwatch and the machine's description."""

import json
import os
import platform
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from minelab import Position

DATA = Path(__file__).parents[1] / "tests" / "data"


class Sample(NamedTuple):
    name: str
    grid: list[list[int]]
    mines: int


def stored(name: str) -> list[Sample]:
    lines = map(json.loads, (DATA / f"{name}.jsonl").read_text().splitlines())
    grids = ((line, Position.parse("/".join(line["rows"])).grid) for line in lines)
    return [Sample(line["name"], [*map(list, grid)], line["mines"]) for line, grid in grids]


def timed(function: Callable[..., Any], *args: Any) -> tuple[float, Any]:
    start = perf_counter()
    result = function(*args)
    return perf_counter() - start, result


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.{2 if seconds < 0.1 else 0}f} ms"


def print_machine() -> None:
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()} on {system}\n")
