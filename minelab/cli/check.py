"""`minelab check`: mark handed-in notebooks, or score a candidate's programs."""

import argparse
import glob
import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from tqdm import tqdm

from minelab.course.checker.feedback import Result
from minelab.course.checker.registry import load_exercises
from minelab.course.marking import reports, scripts
from minelab.course.marking.grading import grade_all
from minelab.course.marking.hand_ins import collect
from minelab.course.marking.reports import printable
from minelab.errors import MinelabError
from minelab.notation.files import write_file


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="minelab check",
        description="Mark the functions in handed-in notebooks, or score a candidate's programs "
        "for the interview exercises. The files are left unchanged.",
        epilog="This runs the students' code with your permissions, and is not a sandbox. The "
        "solutions ship with the package, so a pass does not show who wrote the answer.",
    )
    add = parser.add_argument
    add("files", nargs="*", metavar="PATH", help="notebooks, folders and zips; or .py scripts")
    add("--csv", metavar="FILE", help="write a table with a row for each notebook")
    add("--gradebook", metavar="FILE", help="write a table with a row for each student")
    add("--feedback", metavar="DIR", help="write a page for each student")
    add("--jobs", type=int, default=1, metavar="N", help="mark N notebooks at once (default 1)")
    add("--exercises", action="append", default=[], metavar="FILE", help="your own exercises")
    add("--run", metavar="COMMAND", help='score a console game in any language: "node game.js"')
    add(
        "--timeout",
        type=float,
        metavar="SECONDS",
        help="the limit for each notebook (default 180), or each run of a program (default 5)",
    )
    return parser


def main(arguments: list[str]) -> None:
    options = make_parser().parse_intermixed_args(arguments)
    if options.timeout is not None and not 0 < options.timeout <= 86_400:
        raise MinelabError("--timeout must be more than 0 and at most 86400 seconds.")
    if options.jobs < 1:
        raise MinelabError("--jobs must be 1 or more.")
    paths = [path for pattern in options.files for path in expand(pattern)]
    if (options.run is None) == (not paths):
        raise MinelabError('Name either the files to check, or one program: --run "node game.js".')
    programs = [path for path in paths if path.lower().endswith(".py")]
    if programs != paths:
        for path in programs:  # `minelab check week1/*` may take in a module that a notebook uses.
            print(f"{printable(path)} is not marked. Check scripts apart from notebooks.")
        return mark_notebooks([path for path in paths if path not in programs], options)
    for option in "csv", "gradebook", "feedback", "exercises":
        if getattr(options, option):
            raise MinelabError(f"--{option} is for notebooks. Leave it out to check a script.")
    seconds = options.timeout or 5
    if options.run is not None:
        return score([scripts.check_command(options.run, seconds=seconds)])
    for path in paths:
        if not os.path.isfile(path):
            raise MinelabError(f"There is no file {printable(path)}. Check the name and folder.")
    score(scripts.check_script(path, seconds=seconds) for path in paths)


def expand(pattern: str) -> list[str]:
    """Windows shells leave `*.ipynb` for the program to expand."""
    return [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern)) or [pattern]


def score(results: Iterable[Result]) -> None:
    passed: list[bool] = []
    for result in results:
        print(f"\n{result}" if passed else result, flush=True)
        passed.append(bool(result))
    if not all(passed):
        raise SystemExit(1)


def mark_notebooks(paths: list[str], options: argparse.Namespace) -> None:
    check_outputs(options)
    if not any(map(os.path.exists, paths)):
        raise MinelabError(f"There is no file {printable(paths[0])}. Check the name and folder.")
    own = [os.path.abspath(file) for file in options.exercises]
    for file in options.exercises:
        load_exercises(file)
    marked = []
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        hand_ins = collect(paths, Path(scratch))
        if all(one.problem for one in hand_ins):
            causes = [f"{one.label} {one.problem}" for one in hand_ins]
            cause = printable(causes[0] if causes else f"{paths[0]} holds no notebook")
            raise MinelabError(f"There is nothing to mark: {cause}.")
        with (
            closing(grade_all(hand_ins, options.timeout or 180, options.jobs, own)) as graded,
            tqdm(graded, total=len(hand_ins), unit="notebook", leave=False, disable=None) as bar,
        ):
            for report in bar:
                marked.append(report)
                with bar.external_write_mode():
                    print(reports.as_text(report), flush=True)
    for file, table in (options.csv, reports.as_csv), (options.gradebook, reports.gradebook):
        if file:
            write_file(file, table(marked).encode("utf-8-sig"))
    if options.feedback:
        Path(options.feedback).mkdir(parents=True, exist_ok=True)
        for name, page in reports.feedback_pages(marked):
            write_file(Path(options.feedback, name), page.encode(errors="replace"))


def check_outputs(options: argparse.Namespace) -> None:
    """Refuse now what could not be written at the end."""
    given = {o: vars(options)[o] for o in ("csv", "gradebook", "feedback")}
    paths = {option: Path(name).resolve() for option, name in given.items() if name is not None}
    if len(set(paths.values())) < len(paths):
        raise MinelabError("Give --csv, --gradebook and --feedback different names.")
    for option, path in paths.items():
        name = printable(given[option])
        if path.suffix.lower() in (".ipynb", ".py", ".zip"):
            raise MinelabError(f"--{option} would overwrite {name}. Give it a name of its own.")
        try:
            if option == "feedback":  # Its folders are made at the end.
                folder = next(one for one in [path, *path.parents] if one.exists())
            else:
                folder = path.parent
                if path.exists() and not (path.is_file() and path.stat().st_mode & 0o222):
                    raise MinelabError(f"Cannot write {name}: it is a folder, or is read-only.")
                if path.exists():
                    path.open("a").close()  # Windows refuses while a spreadsheet has it open.
            TemporaryFile(dir=folder).close()
        except OSError as error:
            raise MinelabError(f"Cannot write {name}: {error.strerror}.") from None
