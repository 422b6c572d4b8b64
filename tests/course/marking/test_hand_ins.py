from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from handed_in import RIGHT, save

from minelab.course.marking import hand_ins
from minelab.course.marking.hand_ins import collect, companions

ONE, TWO = "01_the_board", "02_the_game_loop"
MOODLE = "_assignsubmission_file"
# What the teacher names, and then each notebook with its student. A name with a 2 is lesson 02.
CLASSES = {
    "a folder each": ("c", {f"c/ann/{ONE}": "ann", "c/ann/2": "ann", "c/bob/in/mine": "bob"}),
    "a folder around them": ("c", {"c/all/ann/work": "ann", "c/all/bob/work": "bob"}),
    "their folders named": ("ann bob", {"ann/work": "ann", "bob/work": "bob"}),
    "their files named": ("a/x.ipynb b/x.ipynb", {"a/x": "a", "b/x": "b"}),
    "two weeks": ("v w", {"v/ann/x": "ann", "v/bob/x": "bob", "w/ann/2": "ann", "w/bob/2": "bob"}),
    "drafts": ("c", {"c/ann/draft": "ann", "c/ann/final": "ann", "c/bob/x": "bob"}),
    "one student": ("c", {"c/ann/work": "ann"}),
    "one's own lessons": ("ann", dict.fromkeys([f"ann/{ONE}", f"ann/{ONE}-Copy1"], "ann")),
    "one file": ("ann.ipynb", {"ann": "ann"}),
    "prefixes": (
        "c",
        {f"c/ann_{ONE}": "ann", f"c/ann_lee_{ONE}": "ann_lee", f"c/ann_lee_{TWO}": "ann_lee"},
    ),
    "a renamed file": ("c", {f"c/ann_{ONE}": "ann", "c/ann_try2": "ann", "c/ann_lee": "ann_lee"}),
    "suffixes": ("c", {f"c/{ONE}-ann": "ann", "c/Lesson 2 ann": "ann", "c/bob": "bob"}),
    "numbered students": ("c", {"c/s_01": "s_01", "c/s_03": "s_03"}),
    "no name": ("c", {f"c/{ONE}": ONE, "c/bob": "bob"}),
    "Moodle": ("c", {f"c/Zoë Li_7{MOODLE}/x": "Zoë Li", f"c/Zoë Li_8{MOODLE}_2": "Zoë Li"}),
    "namesakes": ("c", {f"c/Li_7{MOODLE}/x": "Li 7", f"c/Li_8{MOODLE}/x": "Li 8"}),
    "Canvas": ("c", {"c/lee_101_555_x": "lee", "c/lee_LATE_101_556_2": "lee"}),
    "Blackboard": ("c", {"c/Week 1_alee_attempt_1999-01-01-10-00-00_x": "alee"}),
}


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    for name in "here", "scratch":
        (tmp_path / name).mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path / "scratch"


@pytest.mark.parametrize(("named", "students"), CLASSES.values(), ids=CLASSES)
def test_each_notebook_goes_to_its_student(scratch, named, students):
    for name in students:
        save(Path(f"{name}.ipynb"), "def has_won(): ..." if "2" in name else RIGHT)
    found = collect(named.split(), scratch)
    assert {one.label.with_suffix("").as_posix(): one.student for one in found} == students


def test_a_zip_loses_its_litter_and_stays_in_its_folder(scratch):
    work = save(Path("work"), RIGHT)
    with ZipFile("bob.zip", "w") as inner:
        inner.write(work, "lessons/work.ipynb")
    with ZipFile("week.zip", "w") as week:
        for name in "ann\\a", "ann/.ipynb_checkpoints/a", "__MACOSX/ann/a", "ann/._a", "../../cy":
            week.writestr(f"{name}.ipynb", work.read_text())
        week.write("bob.zip")
        week.write(work, "ann/edition-1/a.ipynb")
        week.writestr("dee.zip", "not a zip")
    found = collect(["week.zip", "week.zip"], scratch)
    assert [(one.student, one.lesson) for one in found] == [
        ("ann", "01"),
        ("bob", "01"),
        ("cy", "01"),
        ("dee", ""),
    ]
    assert "damaged" in found[-1].problem
    assert all(scratch in path.parents for path in scratch.parent.rglob("*.ipynb"))


def test_a_zip_past_the_limit_is_not_unpacked(scratch, monkeypatch):
    monkeypatch.setattr(hand_ins, "ZIP_MEGABYTES", 1)
    with ZipFile("big.zip", "w", ZIP_DEFLATED) as big:
        big.writestr("a.ipynb", bytes(2_000_000))
    with ZipFile("outer.zip", "w") as outer:
        outer.write("big.zip")
    assert ["1 MB" in one.problem for one in collect(["big.zip", "outer.zip"], scratch)] == [
        True
    ] * 2
    assert list(scratch.rglob("*.ipynb")) == []


def test_a_notebook_gets_its_own_students_files(scratch):
    for student in "ann", "bob":
        save(Path(f"{student}_{ONE}.ipynb"), "open('steps.txt')")
        for name in "helpers.py", "steps.txt", "film.mp4":
            Path(f"{student}_{name}").touch()
    files = companions(collect(["."], scratch)[0])
    assert [files[name].name for name in ("helpers.py", "steps.txt")] == [
        "ann_helpers.py",
        "ann_steps.txt",
    ]
    assert "film.mp4" not in files
