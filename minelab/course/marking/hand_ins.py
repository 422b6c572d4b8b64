"""Find the notebooks in folders and zips as course systems deliver them, and whose each is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile

from minelab.course.marking.editions import TOUR, lessons
from minelab.course.marking.saved import read_notebook
from minelab.errors import MinelabError

ZIP_MEGABYTES = 500  # unpacked, with any zips inside it
_BLOCK = 4096  # the room that even an empty file takes
_LITTER = re.compile(r"\..*|__MACOSX|edition-\d+( \(\d+\))?")  # `lab --update` leaves the last
_PREFIXES = [  # what course systems put before a file's own name
    re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_file_?"),  # Moodle
    re.compile(r"(?P<name>[^_]+)(_LATE)?_(?P<id>\d{3,})_\d{3,}_"),  # Canvas
    re.compile(r"[^_]*_(?P<name>.+)_attempt_(?P<id>)[\d-]+_"),  # Blackboard
]


@dataclass
class HandIn:
    """A notebook with its lesson's exercises, or a file with a `problem`."""

    label: Path  # as the teacher knows it, with a zip standing for a folder
    path: Path
    top: Path  # the file, folder or zip that the teacher named
    student: str = ""
    exercises: list[str] = field(default_factory=list)
    problem: str = ""
    lesson: str = ""


def collect(paths: Sequence[str], scratch: Path) -> list[HandIn]:
    """Every hand-in among these paths, once. Zips are unpacked into `scratch`."""
    found = {}
    for path in map(Path, paths):
        for one in _search(HandIn(path, path, path), scratch, []):
            found[one.label.resolve()] = one
    _name_students(list(found.values()))
    return list(found.values())


def _search(one: HandIn, scratch: Path, room: list[int]) -> Iterator[HandIn]:
    try:
        if one.path.is_file() and one.path.suffix.lower() == ".zip":
            room = room or [ZIP_MEGABYTES * 10**6]
            one = HandIn(one.label, _unpack(one, scratch, room), one.top)
        if one.path.is_dir():
            for path in sorted(one.path.iterdir()):
                is_litter = _LITTER.fullmatch(path.name)
                is_work = path.suffix.lower() in (".ipynb", ".zip") and path.name != TOUR
                if not is_litter and (is_work or path.is_dir() and not path.is_symlink()):
                    yield from _search(HandIn(one.label / path.name, path, one.top), scratch, room)
            return
        notebook = read_notebook(one.path)
        one.exercises, one.lesson = notebook.exercises, next(iter(notebook.lessons), "")
        one.problem = "" if one.exercises else "checks no exercise"
    except OSError as error:
        one.problem = f"cannot be read: {error.strerror}"
    except MinelabError as error:
        one.problem = str(error)
    yield one


def _unpack(one: HandIn, scratch: Path, room: list[int]) -> Path:
    """`zipfile` makes no links, keeps every name inside the folder, and stops at a stated size."""
    if len(one.label.parts) > 40:
        raise MinelabError("lies too deep inside other zips")
    folder = Path(mkdtemp(dir=scratch))
    try:
        with ZipFile(one.path) as archive:
            size = sum(member.file_size + _BLOCK for member in archive.infolist())
            if fits := size <= room[0]:
                room[0] -= size
                for member in archive.infolist():
                    member.filename = member.filename.replace("\\", "/")  # as Windows wrote it
                    archive.extract(member, folder)
    except Exception:  # zipfile has no one exception for a bad archive
        raise MinelabError("is a zip that is damaged or needs a password") from None
    if not fits:
        raise MinelabError(f"is refused: a zip may unpack to {ZIP_MEGABYTES} MB at most")
    return folder


def _name_students(hand_ins: list[HandIn]) -> None:
    """A class is the folder in which most entries hold one lesson, and each entry is a student."""
    entries = defaultdict(set)
    for one in hand_ins:
        for folder, person in _trail(one):
            entries[folder, one.lesson].add(person)
    crowd: Counter[Path] = Counter()
    for (folder, _), people in entries.items():
        crowd[folder] = max(crowd[folder], len(people))

    chosen = []
    for one in hand_ins:
        trail = _trail(one)
        folder, person = max(trail, key=lambda step: crowd[step[0]])  # A tie goes to the outer.
        if crowd[folder] == 1:  # Nobody else handed this in, so go by the look of the names.
            inside = [who for at, who in trail if at.is_relative_to(one.top.resolve())]
            marked = [who for _, who in trail if who[1]]
            person = next(p for p in [*marked, *inside, *(p for _, p in trail[::-1])] if p[0])
        chosen.append((one, *person))
    handed = {(name, one.lesson, number) for one, name, number in chosen}
    namesakes = {n for (n, _), many in Counter(row[:2] for row in handed).items() if many > 1}
    for one, name, number in chosen:
        one.student = f"{name} {number}".strip() if name in namesakes else name or one.label.stem
    # `ann_homework` is Ann's, unless she has that lesson already: it may then be `ann_lee`.
    done = {(one.student, one.lesson) for one in hand_ins}
    for one in (one for one in hand_ins if one.student == one.label.stem):
        fits = [s for s, _ in done if re.match(rf"{re.escape(s)}[-_ ]", one.student)]
        if fits and (max(fits, key=len), one.lesson) not in done:
            one.student = max(fits, key=len)


def _trail(one: HandIn) -> list[tuple[Path, tuple[str, str]]]:
    """Each folder on the way to a file, with the name and number of the entry that leads on."""
    label = one.label.parent.resolve() / one.label.name
    return [(path.parent, _person(path.name)) for path in [*label.parents[-2::-1], label]]


def _person(entry: str) -> tuple[str, str]:
    for prefix in _PREFIXES:
        if found := prefix.match(entry):
            return found["name"], found["id"]
    name = re.sub(r"(?i)(-Copy\d+)?\.(ipynb|zip)$", "", entry)
    if entry.lower().endswith(".ipynb"):
        titles = "|".join(path.stem for path in lessons())
        name = re.sub(rf"(?i){titles}|(?<![a-z])(lesson|week)[-_ ]?\d+", "", name)
    return name.strip("-_ "), ""


def companions(one: HandIn) -> dict[str, Path]:
    """The modules beside a notebook and the other files that it names, without any prefix."""
    code = "\n".join(read_notebook(one.path).cells)
    files = {path.name: path for path in one.path.parent.iterdir()}
    for name, path in list(files.items()):
        for prefix in [*_PREFIXES, re.compile(rf"{re.escape(one.student)}[-_ ]+")]:
            theirs, ours = prefix.match(name), prefix.match(one.path.name)
            if theirs and ours and theirs.groupdict() == ours.groupdict():
                files[name[theirs.end() :] or name] = path
    return {
        name: path
        for name, path in files.items()
        if name.endswith(".py") or re.search(rf"(import |from |['\"]){re.escape(name)}\b", code)
    }
