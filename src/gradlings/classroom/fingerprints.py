"""Each student's answers with their fingerprints, worked out once and kept for the next run."""

import contextlib
import functools
import hashlib
from collections import defaultdict
from concurrent.futures import Executor
from pathlib import Path

from gradlings.base.files import share_with_group, write_atomically
from gradlings.base.plain import pack, unpack
from gradlings.checks.loading import load_exercises
from gradlings.classroom import likeness
from gradlings.classroom.likeness import Answer, answers_in
from gradlings.classroom.records import Records
from gradlings.course.catalogue import Course
from gradlings.submission.dependencies import forget_code

Wanted = dict[str, str]
"""For each exercise to compare, the name of the kept code that it was graded on."""


def class_answers(
    records: Records, course: Course, executor: Executor | None = None
) -> dict[str, dict[str, Answer]]:
    """By stem and then by id. A library exercise is left out, as its task spells its answer out."""
    found, missing = {}, {}
    for stem, record in records:
        wanted = {
            verdict.id: record.code[verdict.id]
            for verdict in record.result.exercises
            if verdict.status != "todo"
            and verdict.id in record.code
            and _is_compared(course, verdict.topic, verdict.name)
        }
        found[stem] = _stored(records.fingerprints(stem), _key(course, wanted))
        if found[stem] is None:
            missing[stem] = wanted
    job = functools.partial(_work_out, records, course)
    done = (executor.map if executor else map)(job, missing, missing.values())
    found |= dict(zip(missing, done, strict=True))
    return {stem: answers or {} for stem, answers in found.items()}


def _is_compared(course: Course, topic: str, name: str) -> bool:
    exercise = load_exercises(course.topics[topic]).get(name) if topic in course.topics else None
    return bool(exercise and not exercise.library)


def _work_out(records: Records, course: Course, stem: str, wanted: Wanted) -> dict[str, Answer]:
    forget_code()
    kept = {code: records.kept(stem, code) for code in set(wanted.values())}
    names, answers = defaultdict(list), dict[str, Answer]()
    for id_, code in wanted.items():
        topic, name = id_.split(".")
        names[code, topic].append(name)
    for code, topic in names:
        if hand_in := kept[code]:
            found = answers_in(hand_in.submission, course.topics[topic], names[code, topic])
            answers |= {f"{topic}.{name}": answer for name, answer in found.items()}
    if all(kept.values()):
        share_with_group(records.out)
        write_atomically(records.fingerprints(stem), pack([_key(course, wanted), answers]))
    return answers


def _stored(path: Path, key: str) -> dict[str, Answer] | None:
    with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
        stored_key, answers = unpack(path.read_bytes())
        if stored_key == key:
            return {id_: Answer(**fields) for id_, fields in answers.items()}
    return None


def _key(course: Course, wanted: Wanted) -> str:
    topics = sorted({id_.partition(".")[0] for id_ in wanted})
    stubs = [course.topics[topic].stub.source for topic in topics]
    return hashlib.sha256(pack([Path(likeness.__file__).read_bytes(), stubs, wanted])).hexdigest()
