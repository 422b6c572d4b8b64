"""`minelab solve`: the chances and the next action for a position in a file."""

import argparse
import io
import json
import sys
from pathlib import Path

from minelab import files
from minelab.cli.arguments import parse_cell
from minelab.coach.advice import Advice, Suggestion, model_words
from minelab.errors import MinelabError, TooHard, quote
from minelab.grid import Cell
from minelab.position import Position
from minelab.solver import explain, next_action, probabilities
from minelab.solver.actions import DONE
from minelab.solver.exact import Chances
from minelab.solver.work import MAX_WORK


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="minelab solve",
        description="Print every unknown cell's chance of a mine, and the next action.",
        epilog="Rows and columns count from 0.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="a position such as ????/?12?; - is standard input")
    add("--mines", type=int, metavar="N", help="the total, flags included; overrules the file")
    add("--ignore-flags", action="store_true", help="treat flags as unknown cells")
    add("--dialect", action="append", metavar="MARK=MEANING", help=".=zero|unknown, x=mine|unknown")
    add("--why", metavar="ROW,COL", help="give the reason for this cell's chance")
    add("--plot", metavar="OUT", help="save a heatmap as .png or .svg")
    add("--json", action="store_true", help="print only JSON; the rest goes to standard error")
    add("--max-work", type=int, default=MAX_WORK, metavar="N", help=f"default: {MAX_WORK}")
    return parser


def read(options: argparse.Namespace) -> tuple[Position, list[str]]:
    """The position to solve, and lines that say how it was read and which model applies."""
    given = {"mines": options.mines, "dialect": ",".join(options.dialect or []) or None}
    if options.file != "-":
        with files.opened(options.file) as file:
            reading = files.read_stream(file, **given)
    elif sys.stdin is None:
        raise MinelabError("Standard input is closed. Name a file.")
    else:
        reading = files.read_stream(sys.stdin.buffer, **given)
    position = Position(reading.grid, reading.mines)
    total = model_words(position) + (" (--mines N gives one)" if position.mines is None else "")
    flags = "; flags are ignored" if options.ignore_flags else "; flags count as mines"
    model = f"Model: {total}{flags if position.flags else ''}."
    return position.without_flags() if options.ignore_flags else position, [*reading.notes, model]


def table(chances: Chances) -> str:
    """The grid that a notebook shows, with its rows and columns numbered."""
    rows = [[str(r), *row] for r, row in enumerate(chances.labels())]
    rows.insert(0, ["", *map(str, range(chances.position.cols))])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(" ".join(map(str.rjust, row, widths)) for row in rows)


def next_cell(chances: Chances) -> Cell | None:
    """The row-order policy's cell, so that the words, the JSON and the plot all agree."""
    kind, row, col = next_action(chances)
    return None if kind == DONE else (row, col)


def action_words(chances: Chances) -> str:
    cell = next_cell(chances)
    move = "none, as no cell is unknown" if cell is None else Suggestion(cell, chances[cell])
    return f"Next action: {move}."


def as_json(chances: Chances) -> str:
    position = chances.position
    grid = [
        [float(chances[r, c]) if (r, c) in chances else None for c in range(position.cols)]
        for r in range(position.rows)
    ]
    size = {"rows": position.rows, "cols": position.cols, "mines": position.mines}
    return json.dumps(size | {"probabilities": grid, "action": next_action(chances)})


def plot_format(path: str) -> str:
    if Path(path).suffix.lower() not in (".png", ".svg"):
        raise MinelabError(f"--plot writes .png or .svg, not {quote(path)}. Change the name.")
    return path[-3:].lower()


def picture(chances: Chances, form: str) -> bytes:
    import matplotlib  # Only here: it is slow to load.

    matplotlib.use("agg")  # No window, whatever the desktop.
    from matplotlib import pyplot

    from minelab.views.heatmap.plot import heatmap

    heatmap(Advice(chances.position, chances, next_cell(chances)))
    file = io.BytesIO()
    pyplot.savefig(file, format=form, dpi=150)
    pyplot.close()
    return file.getvalue()


def main(arguments: list[str]) -> None:
    options = make_parser().parse_args(arguments)
    cell = None if options.why is None else parse_cell(options.why, "--why")
    form = None if options.plot is None else plot_format(options.plot)
    position, notes = read(options)
    try:
        chances = probabilities(position, max_work=options.max_work)
        reason = None if cell is None else explain(position, cell, max_work=options.max_work)
    except TooHard as error:
        raise TooHard(error.words(max_work="--max-work")) from None
    except MinelabError as error:  # A wrong assumption may be the cause, so name them all.
        problem = error.words(lift_flags="--ignore-flags")
        raise MinelabError(f"{problem} ({' '.join(notes)})") from None
    if form:
        files.write_file(options.plot, picture(chances, form))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every console has the sign for "times".
    words = sys.stderr if options.json else sys.stdout
    print(*notes, sep="\n", file=words)
    if options.json:
        print(as_json(chances))
    else:
        print("Chance of a mine; [n] is an opened cell and [F] a flag. Cells count from 0.\n")
        print(f"{table(chances)}\n\n{action_words(chances)}")
    if reason:
        print(f"\n{reason}", file=words)
    if form:
        print(f"Saved the heatmap as {options.plot}.", file=words)
