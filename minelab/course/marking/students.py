"""Decide whose each handed-in file is, from its name and the names of the folders around it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from minelab.course.marking.course_systems import Person, uploaders
from minelab.course.marking.editions import lessons

_DOCUMENTS = {".pdf", ".doc", ".docx", ".odt", ".html", ".ipynb", ".rar", ".7z", ".gz"}
_ANONYMOUS = ("anon", "Participant")  # everyone's name, when Canvas or Moodle hides the real ones
# These say which work a file is, or which version of it, and so are no part of a student's name.
_WORK = r"(lesson|week|hw|homework|assignment)[-_ ]?\d\d?|(my_?)?bot"
_VERSION = r"(try|attempt|draft|final|copy|untitled)[-_ ]?\d?\d?|v\d"


@dataclass
class HandIn:
    """A notebook with its lesson's exercises, a bot, or a file with a `problem`."""

    label: Path  # as the teacher knows it, with a zip standing for a folder
    path: Path
    top: Path  # the file, folder or zip that the teacher named
    student: str = ""
    exercises: list[str] = field(default_factory=list)
    problem: str = ""
    lesson: str = ""
    id: str = ""  # the student's, in the course system
    system: str = ""
    has_namesake: bool = False


class _Step(NamedTuple):
    """One file or folder on the way to a hand-in, and whom it is named after."""

    entry: Path
    person: Person
    is_file: bool  # and so the last
    is_inside: bool  # what the teacher named
    is_upload: bool  # surely named by a course system


def name_students(files: list[HandIn], excuse: str) -> list[HandIn]:
    """The work with its students. Other files stay, with the `excuse`, if their sender has none."""
    work = [one for one in files if one.lesson or one.problem]
    others = [replace(one, problem=excuse) for one in files if not (one.lesson or one.problem)]
    trails = _trails([*work, *others])
    owners = _owners(work, trails[: len(work)])
    classes = {(step.entry.parent, step.is_file) for step in owners}
    pairs = list(zip(work, _without_shared_words(work, owners), strict=True))
    taken = {step.entry for step in owners}
    names = {step.person.name for step in owners} | {step.person.name for _, step in pairs}
    uploaded = {step.person[:2] for step in owners}
    for one, trail in zip(others, trails[len(work) :], strict=True):
        step = _uploader(trail) or _classmate(one, trail, classes)
        if step and step.person.name and step.entry not in taken:
            is_known = step.person[:2] in uploaded if step.person.id else _longer(step, names)
            pairs += [] if is_known else [(one, step)]
    _tell_apart(pairs)
    return [one for one, _ in pairs]


def _trails(files: list[HandIn]) -> list[list[_Step]]:
    """The steps to each file, from the outermost folder."""
    labels = [one.label.parent.resolve() / one.label.name for one in files]
    ways = [[*label.parents[-2::-1], label] for label in labels]
    folders = defaultdict(set)
    for entry in (entry for way in ways for entry in way):
        folders[entry.parent].add(entry.name)
    named = {folder: uploaders(entries) for folder, entries in folders.items()}
    several = {at for at, found in named.items() if len({one.name for one in found.values()}) > 1}

    def step(entry: Path, is_last: bool, top: Path) -> _Step:
        is_file = is_last and entry.suffix.lower() != ".zip"
        person = named[entry.parent].get(entry.name) or Person(_plain_name(entry, is_file))
        if not person.name and entry.parent == top and entry.stem.endswith(")"):
            person = Person(entry.stem)  # `01_the_board (1)`, saved from a second student's mail
        person = person._replace(name=normalize("NFC", person.name))  # A Mac stores é as two.
        # Any file may look like one of Canvas's, so that takes a second student beside it.
        is_sure = person.system != "Canvas" or person.name == "anon" or entry.parent in several
        is_inside = entry.parent.is_relative_to(top)
        return _Step(entry, person, is_file, is_inside, bool(person.system) and is_sure)

    tops = [one.top.resolve() for one in files]
    return [[step(e, e == way[-1], top) for e in way] for way, top in zip(ways, tops, strict=True)]


def _plain_name(entry: Path, is_file: bool) -> str:
    name = entry.stem if is_file or entry.suffix.lower() == ".zip" else entry.name
    return _not_names().sub("", name).strip("-_ ")


@cache
def _not_names() -> re.Pattern[str]:
    titles = "|".join(path.stem for path in lessons())
    return re.compile(rf"(?i){titles}|(?<![^\W_])({_WORK}|{_VERSION})(?![^\W_])|\(\d+\)")


def _uploader(trail: list[_Step]) -> _Step | None:
    return next((step for step in trail if step.is_upload), None)


def _owners(work: list[HandIn], trails: list[list[_Step]]) -> list[_Step]:
    """Without a course system, students are where one lesson comes under the most names."""
    people, branches = defaultdict(set), defaultdict(set)
    for one, trail in zip(work, trails, strict=True):
        for step in _named(trail):
            people[step.entry.parent, one.lesson].add(step.person[:2])
            if step.is_inside and not step.is_file:
                branches[step.entry.parent].add(step.entry)
    crowd: Counter[Path] = Counter()
    for (folder, lesson), names in people.items():  # One student may send many damaged files.
        crowd[folder] = max(crowd[folder], len(names) if lesson else min(len(names), 2))

    def owner(trail: list[_Step]) -> _Step:
        step = max(_named(trail), key=lambda step: crowd[step.entry.parent])  # the outer of a tie
        if crowd[step.entry.parent] > 1:
            return step
        # Nobody else handed this in, so go by the look of the names.
        marked = [step for step in trail if step.person.id]
        forks = [step for step in trail if len(branches[step.entry.parent]) > 1]
        inside = [step for step in trail if step.is_inside]
        return next((s for s in [*forks, *marked, *inside, *trail[::-1]] if s.person.name), step)

    return [_uploader(trail) or owner(trail) for trail in trails]


def _named(trail: list[_Step]) -> list[_Step]:
    """Without folders such as `week1` and `final`."""
    return [step for step in trail if step.person.name or step is trail[-1]]


def _without_shared_words(work: list[HandIn], owners: list[_Step]) -> list[_Step]:
    """Shorten the names of loose files: `CS_101_ann_a` and `CS_101_bob_a` are ann and bob."""
    loose = {at: s.person.name for at, s in enumerate(owners) if s.is_file and not s.person.id}
    start = _shared(loose.values())
    untitled = {at: name for at, name in loose.items() if name == work[at].label.stem}
    ends = {
        lesson: _shared(name[::-1] for at, name in untitled.items() if work[at].lesson == lesson)
        for lesson in {one.lesson for one in work}
    }
    for at, name in loose.items():
        end = ends[work[at].lesson][::-1] if at in untitled else ""
        loose[at] = name.removeprefix(start).removesuffix(end)
    # `Ann` is `ann`, and so is `ann_notes`, unless she has that lesson: it may then be `ann_lee`.
    spelling = {name.casefold(): name for name in loose.values()}
    names = [step.person.name for step in owners]
    for at, name in loose.items():
        names[at] = spelling[name.casefold()]
    done = {(name, one.lesson) for name, one in zip(names, work, strict=True)}
    for at in untitled:
        shorter = _longer(owners[at], {name for name, _ in done} - {names[at]})
        if shorter and (shorter, work[at].lesson) not in done:
            names[at] = shorter
    return [
        s._replace(person=s.person._replace(name=n)) for s, n in zip(owners, names, strict=True)
    ]


def _shared(names: Iterable[str]) -> str:
    """The whole words that all these names start with, unless short numbers are all the rest."""
    names = set(names) - {""}
    start = re.sub(r"[^-_ ]*$", "", commonprefix(list(names)))
    is_numbering = any(re.fullmatch(r"\d{0,4}", name[len(start) :]) for name in names)
    return start if len(names) > 1 and not is_numbering else ""


def _longer(step: _Step, names: set[str]) -> str:
    """The longest of these names that a step has, or that a file's name starts with."""
    rest = r"([-_ ].*)?" if step.is_file else ""
    fits = [n for n in names if n and re.fullmatch(rf"(?i){re.escape(n)}{rest}", step.person.name)]
    return max(fits, key=len, default="")


def _classmate(one: HandIn, trail: list[_Step], classes: set[tuple[Path, bool]]) -> _Step | None:
    """A document or a zip among the students' work, or a folder among their folders."""
    for step in trail:
        folder, is_zip = step.entry.parent, step.entry.suffix.lower() == ".zip"
        is_sent = is_zip or (step.is_file and one.label.suffix.lower() in _DOCUMENTS)
        if (is_sent and (folder, True) in classes) or (
            (is_sent or not step.is_file) and (folder, False) in classes
        ):
            return step
    return None


def _tell_apart(pairs: list[tuple[HandIn, _Step]]) -> None:
    """Two ids are two students, except that Moodle gives everyone a new id in each download."""
    ids: dict[tuple[str, object], set[str]] = defaultdict(set)
    for one, step in pairs:
        name, one.id, one.system, _ = step.person
        ids[name, one.lesson or step.entry].add(one.id)
        ids[name, step.entry.parent if one.system == "Moodle" else one.system].add(one.id)
    namesakes = {name for (name, _), numbers in ids.items() if len(numbers) > 1}
    for one, step in pairs:
        name = step.person.name or one.label.stem
        one.has_namesake = name in namesakes and name not in _ANONYMOUS
        is_numbered = name in namesakes or name in _ANONYMOUS
        one.student = f"{name} {one.id}".strip() if is_numbered else name
