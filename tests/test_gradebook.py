"""`grades.csv`: an instructor's edit is taken or refused with its cause, and is never invented."""

import pytest

from gradlings.base.errors import UsageError
from gradlings.classroom.gradebook import Gradebook
from gradlings.classroom.records import Record, Records, file_stem
from gradlings.result import Result, Verdict
from tests.support import edit, grades, write

HEADER = "student,status,score,max_score,t.0,t.1,attention,adjustment,comment"


def regrade(out, **scores):
    """A run in which these students earn these points on two exercises. Returns the gradebook."""
    records = Records(out)
    gradebook = Gradebook(records)
    for name, points in scores.items():
        verdicts = [Verdict(f"t.{i}", "failed", each, 2) for i, each in enumerate(points)]
        records.save(file_stem(name), Record(name, Result(None, verdicts)), "", {})
    gradebook.write({})
    return gradebook


def save(out, *lines):
    write(out, {"grades.csv": "\r\n".join(lines)})


def cells(out, student, *columns, separator=","):
    return [grades(out, separator)[student][column] for column in columns]


def test_edits_outlast_regrades_while_other_cells_follow_them(tmp_path):
    regrade(tmp_path, a=(0, 1), b=(0, 1), **{"007": (1, 1)})
    lines = "student,score,t.0,t.1,remark", "7,2,1,1,late", "b,1,2,1", "a,4,0,1", "guest,4"
    save(tmp_path, *lines)
    for _ in range(2):
        regrade(tmp_path, a=(1, 1), b=(0, 2), **{"007": (2, 2)})
        rows = [
            cells(tmp_path, name, "score", "t.0", "remark") for name in ("a", "b", "007", "guest")
        ]
        assert rows == [["4", "1", ""], ["4", "2", ""], ["4", "2", "late"], ["4", "", ""]]
    [backup] = tmp_path.glob("replaced/*.csv")
    assert backup.read_text().split("\n") == list(lines)


def test_an_edit_stands_even_if_the_grader_agrees_for_a_while_and_can_be_undone(tmp_path):
    regrade(tmp_path, a=(0, 1))
    save(tmp_path, "student,t.0,score", "a,2,3")  # The instructor adds it up, too.
    for points in (2, 1), (0, 2):
        regrade(tmp_path, a=points)
    assert cells(tmp_path, "a", "t.0", "score") == ["2", "4"]
    save(tmp_path, "student,t.0", "a,0")
    regrade(tmp_path, a=(1, 2))
    assert cells(tmp_path, "a", "t.0", "score") == ["1", "3"]


def test_an_adjustment_takes_no_total_below_zero(tmp_path):
    regrade(tmp_path, a=(0, 1))
    save(tmp_path, "student,adjustment", "a,-5")
    for _ in range(2):
        regrade(tmp_path)
        assert cells(tmp_path, "a", "score", "adjustment") == ["0", "-5"]
    (tmp_path / "gradebook.json").unlink()
    regrade(tmp_path)
    regrade(tmp_path, a=(2, 2))
    save(tmp_path, "student,adjustment", "a,-1")
    regrade(tmp_path)
    assert cells(tmp_path, "a", "score") == ["3"]


def test_a_decimal_comma_counts_and_the_separator_stays(tmp_path):
    regrade(tmp_path, a=(0, 1))
    save(tmp_path, "student;t.0;adjustment", "a;1,5;-0,25")
    for _ in range(2):
        regrade(tmp_path)
        assert cells(tmp_path, "a", "t.0", "score", separator=";") == ["1,5", "2,25"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Marks, week 1", "", HEADER, "a,graded,1,4,2,1,,,"],
        [HEADER.upper().replace(",", " , "), " A , graded , 1.00 , 4 , 2.0 , 1.0 ,,,"],
        ["t.1\tstudent\tT.0\t", "\t\t\t", '"1"\t"a"\t"2"\t'],
    ],
)
def test_the_forms_that_it_is_saved_in_give_one_result(tmp_path, lines):
    regrade(tmp_path, a=(0, 1))
    save(tmp_path, *lines)
    for _ in range(2):
        gradebook = regrade(tmp_path)
        assert {column: float(cell) for column, cell in gradebook.edits("a").items()} == {"t.0": 2}
    assert ("Marks" in lines[0]) == ("Marks" in (tmp_path / "grades.csv").read_text("utf-8"))


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [
        ("t.0", "full", "not a number"),
        ("t.0", "", "not a number"),
        ("t.0", "nan", "not a number"),
        ("t.0", "3", "the most is 2"),
        ("t.0", "-1", "below 0"),
        ("score", "=1+2", "not a number"),
        ("score", "5", "the most is 4"),
        ("adjustment", "10%", "not a number"),
        ("attention", "seen", "use comment"),
    ],
)
def test_an_impossible_edit_is_refused_with_its_cause(tmp_path, column, cell, cause):
    regrade(tmp_path, a=(0, 1))
    save(tmp_path, f"student,{column}", f"a,{cell}")
    assert regrade(tmp_path).edits("a") == {}
    score, attention = cells(tmp_path, "a", "score", "attention")
    assert score == "1" and cause in attention and list(tmp_path.glob("replaced/*.csv"))


def test_points_for_what_is_ungraded_give_a_score(tmp_path):
    regrade(tmp_path, a=(None, 1))
    save(tmp_path, "student,t.0", "a,2")
    regrade(tmp_path)
    assert cells(tmp_path, "a", "score") == ["3"]


def test_a_rounded_id_is_understood_if_only_one_student_fits(tmp_path):
    regrade(tmp_path, **{"202301000123": (0, 1), "202455000123": (0, 1)})
    save(tmp_path, "student,t.0", "2.02301E+11,2", "2.02455E+11,0")
    regrade(tmp_path)
    assert [(k, v["score"]) for k, v in grades(tmp_path).items()] == [
        ("202301000123", "3"),
        ("202455000123", "1"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("name,score\na,1", "column student"),
        ("student,note\na,迟到".encode("gbk"), "UTF-8"),
        ("student,t.0\n2.02301E+11,2\n2.02301E+11,1", "rounded"),
        ("student,t.0\n02-Jan,2", "no longer has"),
        ("student,t.0\n1-2,2\n1-2,1", "two rows"),
        ("student,t.0,T.0\n1-2,2,1", "twice"),
        ("student,t.0,t.1\n1-2,1,5,1", "1.5 for 1,5"),
    ],
)
def test_what_is_unclear_stops_the_run_and_is_left_alone(tmp_path, content, cause):
    regrade(tmp_path, **dict.fromkeys(["202301000123", "202301000124", "1-2"], (0, 1)))
    before = (write(tmp_path, {"grades.csv": content}) / "grades.csv").read_bytes()
    with pytest.raises(UsageError, match=cause):
        regrade(tmp_path)
    assert (tmp_path / "grades.csv").read_bytes() == before


@pytest.mark.parametrize("memory", [None, "{", "[]"])
def test_without_its_memory_old_marks_do_not_become_edits(tmp_path, memory):
    regrade(tmp_path, a=(0, 1), b=(0, 0))
    edit(tmp_path / "grades.csv", "a,graded,1,4,0,1", "a,graded,1,4,2,1")
    regrade(tmp_path)
    (tmp_path / "gradebook.json").write_text(memory) if memory else (
        tmp_path / "gradebook.json"
    ).unlink()
    regrade(tmp_path, a=(0, 2), b=(2, 2))
    assert cells(tmp_path, "a", "score") + cells(tmp_path, "b", "score", "attention") == [
        "4",
        "4",
        "",
    ]


def test_stray_and_damaged_results_are_named_and_cost_nothing(tmp_path):
    regrade(tmp_path, bob=(0, 1))
    stray = (tmp_path / "results" / "bob.json").read_bytes()
    regrade(tmp_path, bob=(2, 2), eve=(1, 1))
    write(tmp_path, {"results/bob (1).json": stray, "results/eve.json": "{"})
    said = " ".join(regrade(tmp_path).messages)
    assert "bob (1).json" in said and "eve.json" in said
    assert cells(tmp_path, "bob", "score") + cells(tmp_path, "eve", "score") == ["4", "2"]


def test_each_changed_score_is_listed_once(tmp_path):
    regrade(tmp_path, a=(0, 1), b=(0, 1))
    changes = regrade(tmp_path, a=(2, 1), b=(0, 1), c=(1, 1)).changes
    assert changes == ["a: score from 1 to 3, t.0 from 0 to 2."] and not regrade(tmp_path).changes
