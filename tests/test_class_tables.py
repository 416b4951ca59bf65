"""The roster and the gradebook, as spreadsheets save them."""

import csv
import io

import pytest

from gradlings.base.errors import UsageError
from gradlings.classroom.gradebook import Gradebook
from gradlings.classroom.records import Record, file_stem
from gradlings.classroom.roster import Student, list_students
from gradlings.result import Result, Verdict
from tests.support import write


def roster(tmp_path, content):
    return list_students(write(tmp_path, {"roster.csv": content}) / "roster.csv", tmp_path / "out")


@pytest.mark.parametrize(
    "content",
    [
        'student,url\n"Smith, Jr.",x:y\n',
        "\ufeffSTUDENT;Url;\r\n\r\nSmith, Jr.; x:y ;\r\n;;\r\n",
        "\nurl\temail\tstudent\nx:y\t\tSmith, Jr.",
        'student,url,commit\r"Smith, Jr.",x:y\r',
    ],
)
def test_a_roster_as_it_is_saved_is_the_clean_one(tmp_path, content):
    assert roster(tmp_path, content) == [Student("Smith, Jr.", url="x:y")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,repository\na,b", "columns student and url"),
        ("", "columns student and url"),
        ("student,url\n", "no student"),
        ("student,url\n张三,b".encode("gbk"), "UTF-8"),
        ("student,url\na,b".encode("utf-16"), "UTF-8"),
        ("student,url\na,b\nA,c", "twice"),
        ("student,url\nSmith, Jr.,b", "too many cells"),
        ('student,url\n"a,b\nc,d', "quote"),
        ("student,url\n,b", "no student"),
    ],
)
def test_an_unclear_roster_names_the_cause(tmp_path, content, cause):
    with pytest.raises(UsageError, match=cause):
        roster(tmp_path, content)


def test_every_name_gets_a_file_of_its_own():
    names = ["a/b", "a%2Fb", "a\\b", "..", "NUL", "张" * 200, "张" * 201, "a\nb"]
    stems = {file_stem(name) for name in names}
    assert len(stems) == len(names)
    assert all(len(s.encode()) < 220 and s.isprintable() and not {*"/\\"} & {*s} for s in stems)


def regrade(out, **scores):
    """Write the gradebook for students with these points on two exercises, and read it."""
    records = [
        Record(
            name, Result(None, [Verdict(f"t.{i}", "failed", p, 2) for i, p in enumerate(points)])
        )
        for name, points in scores.items()
    ]
    Gradebook(out).write(records)
    return list(csv.reader(io.StringIO((out / "grades.csv").read_text(encoding="utf-8-sig"))))[1:]


def test_edits_outlast_regrades_while_other_cells_follow_them(tmp_path):
    regrade(tmp_path, a=(0, 0), b=(0, 0), **{"007": (1, 1)})
    edited = (
        "student;status;score;max_score;t.0;t.1;remark\n"
        "7;graded;2;4;1;1;late\nb;graded;0;4;2;0\na;graded;=1+2;4;0;0\nguest;;4\n"
    )
    write(tmp_path, {"grades.csv": edited})
    for _ in range(2):
        assert regrade(tmp_path, a=(1, 0), b=(0, 1), **{"007": (2, 2)}) == [
            ["a", "graded", "=1+2", "4", "1", "0", ""],
            ["b", "graded", "3", "4", "2", "1", ""],
            ["007", "graded", "4", "4", "2", "2", "late"],
            ["guest", "", "4", "", "", "", ""],
        ]
    assert [path.read_text() for path in tmp_path.glob("replaced/*")] == [edited]


def test_an_edit_can_be_undone(tmp_path):
    regrade(tmp_path, a=(0, 0))
    for score in (3, 0):
        write(tmp_path, {"grades.csv": f"student,score\na,{score}"})
        assert regrade(tmp_path, a=(0, 0))[0][2] == str(score)
    assert regrade(tmp_path, a=(2, 2))[0][2] == "4"


@pytest.mark.parametrize("content", ["name,score\na,1", "student,note\na,迟到".encode("gbk")])
def test_a_gradebook_that_cannot_be_read_is_left_alone(tmp_path, content):
    regrade(tmp_path, a=(0, 0))
    before = (write(tmp_path, {"grades.csv": content}) / "grades.csv").read_bytes()
    with pytest.raises(UsageError, match="grades.csv"):
        regrade(tmp_path, a=(2, 2))
    assert (tmp_path / "grades.csv").read_bytes() == before
