"""Copies are found through a disguise, and independent answers are never taken for copies."""

import pytest

from gradlings.classroom.copying import compare, read_matches
from gradlings.classroom.records import HandIn, Record, Records
from gradlings.classroom.students import Identity
from gradlings.result import Result, Verdict
from gradlings.submission.reading import Submission
from tests.support import COURSE, disguised, model, right_answers, stub


def matches(out, topic, modules, groups=None):
    records = Records(out)
    for student, module in modules.items():
        code = records.keep(student, HandIn(Submission.of(topic, module)))
        verdicts = [
            Verdict(f"{topic}.{n}", "passed", 2, 2) for n in COURSE.topics[topic].stub.tasks
        ]
        who = Identity(group=(groups or {}).get(student, ""))
        record = Record(
            student, Result(None, verdicts), code={v.id: code for v in verdicts}, identity=who
        )
        records.save(student, record, "", {})
    compare(records, COURSE)
    return read_matches(out)


@pytest.mark.parametrize("topic", COURSE.topics)
def test_only_the_copies_are_flagged(tmp_path, topic):
    honest = right_answers(topic) | {"idle": stub(topic), "idle too": stub(topic)}
    assert not matches(tmp_path, topic, honest)
    if topic == "warm_up":  # Its answers have a line or two each, which honest people write alike.
        return
    copies = {"copier": disguised(honest["loops"]), "reader": disguised(model(topic))}
    found = matches(tmp_path, topic, copies)
    assert found.keys() == {"loops", "copier", "reader"}
    assert "of loops" in found["copier"] and "of the model answers" in found["reader"]


def test_short_answers_and_a_groups_work_are_no_copies(tmp_path):
    short = model("metrics").partition("def confusion_matrix")[0]
    loops = right_answers("metrics")["loops"]
    modules = {"a": short, "b": short, "c": loops, "d": loops}
    assert not matches(tmp_path, "metrics", modules, {"c": "team", "d": "team"})


def test_kept_fingerprints_follow_new_code_and_survive_damage(tmp_path):
    styles = right_answers("svm")
    assert matches(tmp_path, "svm", {"a": styles["loops"], "b": styles["loops"]}).keys() == {
        "a",
        "b",
    }
    Records(tmp_path).fingerprints("a").write_bytes(b"\x92")
    assert matches(tmp_path, "svm", {}).keys() == {"a", "b"}
    assert not matches(tmp_path, "svm", {"b": styles["other"]})
