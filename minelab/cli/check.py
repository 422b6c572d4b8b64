"""`minelab check`: mark handed-in notebooks, or a console game's script."""

import argparse
import glob
from pathlib import Path

from minelab.errors import MinelabError
from minelab.files import write_file


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="minelab check",
        description="Run notebooks and print which exercises pass, or play a console game's .py "
        "script on the practice board and score it by step. The files are left unchanged.",
        epilog="This runs the students' code with your permissions, and is not a sandbox. The "
        "solutions ship with the package, so a pass does not show who wrote the answer.",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="notebooks, or one .py script")
    parser.add_argument("--csv", metavar="FILE", help="also write the notebooks' table here")
    parser.add_argument(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="the limit for each notebook (default 180), or each run of a script (default 5)",
    )
    return parser


def main(arguments: list[str]) -> None:
    options = make_parser().parse_args(arguments)
    if options.timeout is not None and not 0 < options.timeout <= 86_400:
        raise MinelabError("--timeout must be more than 0 and at most 86400 seconds.")
    paths = [path for pattern in options.files for path in expand(pattern)]
    if len(paths) == 1 and paths[0].lower().endswith(".py"):
        if options.csv:
            raise MinelabError("--csv is for notebooks. Leave it out to check a script.")
        score_script(paths[0], options.timeout or 5)
    else:
        mark_notebooks(paths, options.timeout or 180, options.csv)


def expand(pattern: str) -> list[str]:
    """Windows shells leave `*.ipynb` for the program to expand."""
    return [pattern] if Path(pattern).exists() else sorted(glob.glob(pattern)) or [pattern]


def score_script(path: str, seconds: float) -> None:
    from minelab.course.marking.scripts import check_script

    result = check_script(path, seconds=seconds)
    print(result)
    if not result:
        raise SystemExit(1)


def mark_notebooks(paths: list[str], seconds: float, table: str | None) -> None:
    from minelab.course.marking.notebooks import as_csv, grade, printable

    if table and table.lower().endswith((".ipynb", ".py")):
        raise MinelabError(f"--csv would overwrite {table}. Name the table, as in --csv marks.csv.")
    if not any(Path(path).exists() for path in paths):
        raise MinelabError(f"There is no file {printable(paths[0])}. Check the name and folder.")
    reports = []
    for path in paths:
        reports.append(report := grade(path, seconds))
        problem = f"; it {report.problem}" if report.problem else ""
        print(f"{printable(path)}: {report.passed} of {len(report.marks)} passed{problem}")
        for name, status in report.marks.items():
            print(f"  {status:15}{name}", flush=True)
    if table:
        write_file(table, as_csv(reports).encode("utf-8-sig"))
