"""Finding answers that are too alike to be chance. That never changes a score."""

from collections import defaultdict
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from gradlings.base.errors import UsageError
from gradlings.base.files import write_atomically
from gradlings.classroom.fingerprints import class_answers
from gradlings.classroom.likeness import ALIKE, Answer, answers_in, in_common, shared
from gradlings.classroom.records import Records
from gradlings.course.catalogue import Course
from gradlings.reports.html import render
from gradlings.submission.reading import Submission

MODEL = "the model answers"
SHORT = 30
"""So many fingerprints of each answer count for nothing: honest people write short ones alike."""
ENOUGH = 70
"""So many must be left, over all the answers of a pair."""
_NATURAL, _CROWD, _CROWD_SHARE = 150, 5, 0.2
"""An answer below this length that a crowd has written is just the natural way to write it."""
_MAX_SHOWN = 3
_NOTHING = Answer("", np.zeros(0, np.int64))
_FILE = "matches.json"


class Match(NamedTuple):
    id: str
    shared: float
    weight: int


def compare(records: Records, course: Course, executor: Executor | None = None) -> list[str]:
    """Write a reason and a page for each student with a match. Returns what was not compared."""
    people = {stem: (record.student, record.identity.group) for stem, record in records}
    answers = _by_exercise(course, list(class_answers(records, course, executor).values()))
    names, groups = zip(*people.values(), (MODEL, ""), strict=True)
    weights, alike = np.zeros((len(names), len(names)), int), {}
    for id_, own in answers.items():
        common = in_common([own.get(person, _NOTHING) for person in range(len(names))])
        alike[id_] = _alike(common, len(own))
        weights += alike[id_] * (common - SHORT).clip(0)

    def matches(person: int, other: int) -> list[tuple[Match, Answer, Answer]]:
        pairs = {k: (v[person], v[other]) for k, v in answers.items() if alike[k][person, other]}
        found = [(_match(id_, *pair), *pair) for id_, pair in pairs.items()]
        return sorted(found, key=lambda each: -each[0].weight)

    reasons = {}
    for person, (stem, (student, group)) in enumerate(people.items()):
        records.matches(stem).unlink(missing_ok=True)
        others = np.flatnonzero(weights[person] >= ENOUGH).tolist()
        others = [other for other in others if not (group and group == groups[other])]
        others.sort(key=lambda other: -weights[person, other])
        if shown := [(names[other], matches(person, other)) for other in others[:_MAX_SHOWN]]:
            page = render("matches.html", student=student, shown=shown)
            write_atomically(records.matches(stem), page)
            like = "; ".join(f"{name} ({_listed([m for m, *_ in found])})" for name, found in shown)
            reasons[student] = f"Possible copying: the code is very like that of {like}."
    write_atomically(records.out / _FILE, msgspec.json.encode(reasons))
    if (course.root / "solutions").is_dir():
        return []
    return ["This copy of the course has no model answers, so nothing was compared with them."]


def read_matches(out: Path) -> dict[str, str]:
    """The reasons that the last comparison gave, by student."""
    try:
        content = (out / _FILE).read_bytes() if (out / _FILE).exists() else b"{}"
        return msgspec.json.decode(content, type=dict[str, str])
    except ValueError as error:
        raise UsageError(f"{out / _FILE} is damaged. Run `class` again to write it.") from error


def _by_exercise(course: Course, students: list[dict[str, Answer]]) -> dict[str, dict[int, Answer]]:
    """Those that are long enough to tell, by the student's number. The model answer comes last."""
    answers: dict[str, dict[int, Answer]] = defaultdict(dict)
    for person, own in enumerate(students):
        for id_, answer in own.items():
            if len(answer.prints) > SHORT:
                answers[id_][person] = answer
    for id_ in answers:
        topic, name = course.topics[id_.partition(".")[0]], id_.partition(".")[2]
        model = Submission.of(topic.name, topic.model_answers)
        answers[id_][len(students)] = answers_in(model, topic, [name])[name]
    return answers


def _alike(common: np.ndarray, answered: int) -> np.ndarray:
    """Each match with the model answer, and each between two students that it doesn't explain."""
    like = shared(common) >= ALIKE
    np.fill_diagonal(like, False)
    like_model = like[-1]
    peers = like & np.outer(~like_model, ~like_model)
    crowd = max(_CROWD, _CROWD_SHARE * answered)
    telling = (peers.sum(axis=1) < crowd) | (common.diagonal() >= _NATURAL)
    pairs = np.triu(peers & telling[:, None])
    pairs[:, -1] = like_model
    return pairs | pairs.T


def _match(id_: str, ours: Answer, theirs: Answer) -> Match:
    common = len(np.intersect1d(ours.prints, theirs.prints, assume_unique=True))
    return Match(id_, common / max(len(ours.prints), len(theirs.prints)), common - SHORT)


def _listed(matches: list[Match]) -> str:
    return matches[0].id + f" and {len(matches) - 1} more" * (len(matches) > 1)
