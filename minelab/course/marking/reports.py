"""Marks as a teacher takes them away: two tables, and a page for each student."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from minelab.course.checker.feedback import Result
from minelab.course.checker.registry import all_exercises
from minelab.course.marking.editions import homes
from minelab.course.marking.grading import Mark, Report


def printable(text: str) -> str:
    """Text with nothing in it that a terminal or a spreadsheet would act on."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def as_text(report: Report) -> str:
    problem = f"; it {report.problem}" if report.problem else ""
    lines = [f"{report.path}: {_points(report.marks)} of {len(report.marks)} passed{problem}"]
    for name, mark in report.marks.items():
        lines += [f"  {mark.status:15}{name}"] + ([" " * 19 + mark.note] if mark.note else [])
    return "\n".join(map(printable, lines))


def as_csv(reports: Sequence[Report]) -> str:
    """A row for each notebook and a column for each exercise."""
    names = [name for name in all_exercises() if any(name in one.marks for one in reports)]
    rows: list[list[str | int]] = [["notebook", "passed", *names, "problem", "notes"]]
    for one in reports:
        marks = [one.marks.get(name, Mark("")).status for name in names]
        notes = [f"{name}: {mark.note}" for name, mark in one.marks.items() if mark.note]
        rows.append([one.path, _points(one.marks), *marks, one.problem, " ".join(notes)])
    return _table(rows)


def gradebook(reports: Sequence[Report]) -> str:
    """A row for each student. A lesson that was not handed in has the class's usual maximum."""
    handed_in = _by_student(reports)
    students = {name: _lessons(own) for name, own in handed_in.items()}
    sizes = Counter((n, len(marks)) for own in students.values() for n, marks in own.items())
    usual = dict(sorted(sizes, key=lambda size: (size[0], sizes[size], size[1])))
    heads = [f"{lesson} {what}" for lesson in [*usual, "total"] for what in ("points", "maximum")]
    rows: list[list[str | int]] = [["student", *heads, "notes"]]
    for student, own in handed_in.items():
        marks = students[student]
        scores = [(_points(marks.get(n, {})), len(marks.get(n, {})) or usual[n]) for n in usual]
        notes = _remarks(own) + [f"Nothing to mark for {n}." for n in usual if n not in marks]
        notes += [
            f"{name}: {mark.note}"
            for lesson in marks.values()
            for name, mark in lesson.items()
            if mark.note and mark.status != "failed"
        ]
        total = [sum(score[side] for score in scores) for side in (0, 1)]
        rows.append([student, *(n for score in scores for n in score), *total, " ".join(notes)])
    return _table(rows)


def feedback_pages(reports: Sequence[Report]) -> Iterator[tuple[str, str]]:
    """A file's name and its HTML, for each student."""
    taken = set()
    for student, own in _by_student(reports).items():
        file = re.sub(r"[^\w -]", "_", student)[:60]
        while file.casefold() in taken:
            file += "_"
        taken.add(file.casefold())
        parts = [f"<p>{escape(printable(remark))}</p>" for remark in _remarks(own)]
        for lesson, marks in _lessons(own).items():
            parts.append(f"<h2>Lesson {escape(lesson)}: {_points(marks)} of {len(marks)}</h2>")
            parts += [f"<section>{_shown(name, mark)}</section>" for name, mark in marks.items()]
        heading = f"Feedback for {escape(printable(student))}"
        yield f"{file}.html", _PAGE.format(heading=heading, body="\n".join(parts))


_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>{heading}</title>
<meta name="viewport" content="width=device-width">
<style>body {{ font: 15px/1.45 sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em }}
section {{ margin: 6px 0 }}</style>
<h1>{heading}</h1>
{body}
</html>
"""


def _shown(name: str, mark: Mark) -> str:
    if mark.status == "not checked":
        return f"<b>{escape(name)}: not checked.</b>"
    return mark.html or Result(name, mark.status, mark.note)._repr_html_()  # type: ignore[arg-type]


def _by_student(reports: Sequence[Report]) -> dict[str, list[Report]]:
    students = sorted({one.student for one in reports}, key=lambda name: (name.casefold(), name))
    return {student: [one for one in reports if one.student == student] for student in students}


def _lessons(reports: Sequence[Report]) -> dict[str, dict[str, Mark]]:
    """One student's marks by lesson, from their best notebook for each."""
    best: dict[str, dict[str, Mark]] = {}
    for report in reports:
        home = homes(report.edition)
        for lesson in {home[name] for name in report.marks}:
            marks = {name: mark for name, mark in report.marks.items() if home[name] == lesson}
            best[lesson] = max(marks, best.get(lesson, {}), key=_points)
    return dict(sorted(best.items()))


def _points(marks: dict[str, Mark]) -> int:
    return sum(mark.status == "passed" for mark in marks.values())


def _remarks(reports: Sequence[Report]) -> list[str]:
    remarks = [f"{one.path} {one.problem}." for one in reports if one.problem]
    for lesson in _lessons(reports):
        files = [one.path for one in reports if lesson in _lessons([one])]
        remarks += [f"Lesson {lesson} is the best of {', '.join(files)}."] if files[1:] else []
    return remarks


def _table(rows: Iterable[list[str | int]]) -> str:
    def field(value: str | int) -> str | int:
        if isinstance(value, int) or not value:
            return value
        text = printable(value)  # To a spreadsheet, a leading = + - or @ starts a formula.
        return text if text[0].isalnum() or text[0] in "/." else "'" + text

    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(field, row) for row in rows)
    return text.getvalue()
