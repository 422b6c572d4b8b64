"""Notebooks for the tests of marking."""

import json

BODY = """(cell, rows, cols):
    around = [(cell[0] + dr, cell[1] + dc) for dr, dc in {}]
    return [(r, c) for r, c in around if 0 <= r < rows and 0 <= c < cols]
"""
STEPS = "[(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]"
START = "from minelab.course import check"
STUB = "def neighbours(cell, rows, cols):\n    ...\n"
WRONG = "def neighbours(cell, rows, cols):\n    return []\n"
ENDLESS = "def neighbours(cell, rows, cols):\n    while True:\n        pass\n"
CHECK = 'check("neighbours", neighbours)'


def using(steps, name="neighbours"):
    """An answer that is right if the expression `steps` gives the eight steps."""
    return f"def {name}{BODY.format(steps)}"


RIGHT = using(STEPS)


def save(path, *sources, **metadata):
    cells = [{"cell_type": "code", "source": source} for source in (START, *sources)]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": cells, "metadata": metadata}))
    return path
