"""`minelab lab`: give the learner their own copy of the lessons, and open it."""

import argparse
from importlib import import_module
from itertools import pairwise
from pathlib import Path

from minelab.errors import MinelabError

TOUR = "00_tour.ipynb"
OWN_OPTIONS = {"-h", "--help", "--copy-only"}
SWITCHES = OWN_OPTIONS | {"--no-browser", "--allow-root", "--debug"}  # These take no value.


def lessons() -> list[Path]:
    """The shipped notebooks: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    for folder in (package / "notebooks", package.parent / "notebooks"):
        if (folder / TOUR).is_file():
            return sorted(folder.glob("*.ipynb"))
    raise MinelabError(f"The lessons are missing from {package}. Install minelab again.")


def copy_if_missing(source: Path, target: Path) -> bool:
    """Copy a file unless `target` is taken, and say whether it was copied."""
    try:
        file = target.open("xb")  # "x" refuses to touch anything that is already there.
    except FileExistsError:
        return False
    try:
        with file:
            file.write(source.read_bytes())
    except BaseException:
        target.unlink()  # Half a lesson would pass for the learner's work next time.
        raise
    return True


def split_options(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Ours, and JupyterLab's. argparse would take the 9000 of `--port 9000` for the folder."""
    ours: list[str] = []
    theirs: list[str] = []
    for previous, word in pairwise(["", *arguments]):
        is_value = previous.startswith("-") and "=" not in previous and previous not in SWITCHES
        is_folder = not word.startswith("-") and not is_value
        (ours if is_folder or word in OWN_OPTIONS else theirs).append(word)
    return ours, theirs


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="minelab lab",
        description="Copy the lessons that DIR lacks, never overwriting one, and open the tour.",
        epilog="Further options, such as --no-browser or --port 9000, go to JupyterLab.",
    )
    parser.add_argument(
        "folder", nargs="?", default="my-lessons", metavar="DIR", help="default: %(default)s"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    ours, theirs = split_options(arguments)
    options = parser.parse_args(ours)

    folder = Path(options.folder).absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        copied = [copy_if_missing(lesson, folder / lesson.name) for lesson in lessons()]
    except OSError as error:
        raise MinelabError(
            f"Cannot copy the lessons into {folder}: {error.strerror}. Choose another folder."
        ) from error
    print(f"Lessons in {folder}: {sum(copied)} copied, {copied.count(False)} kept.", flush=True)

    if not options.copy_only:
        start = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{TOUR}"]
        import_module("jupyterlab.labapp").main(start + theirs)
