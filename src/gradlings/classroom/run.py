"""A class run: collect the work, build the cases that it needs, grade what is new, report."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple

import filelock

from gradlings.base.errors import UsageError
from gradlings.base.files import make_private, write_atomically
from gradlings.base.packages import provide
from gradlings.classroom.collection import Work, collect
from gradlings.classroom.copying import compare, read_matches
from gradlings.classroom.edits import Table
from gradlings.classroom.feedback import student_page
from gradlings.classroom.gradebook import Gradebook
from gradlings.classroom.job import Assessment, grade_student
from gradlings.classroom.overview import Overview
from gradlings.classroom.purpose import dedicate, title_of
from gradlings.classroom.records import Records
from gradlings.classroom.roster import enrolled
from gradlings.classroom.secret import SEED_FILE
from gradlings.classroom.students import Student
from gradlings.course.assignment import Assignment, suggestion

Progress = Callable[[str, int, int], None]
"""Told a step, how much of it is done, and of how much."""

_CLONES_AT_ONCE = 4
_OURS = ("grades.csv", "index.html", "results", "feedback", "bank", "code")


class Report(NamedTuple):
    overview: Overview
    newly_graded: int
    changes: list[str]
    messages: list[str]


@contextlib.contextmanager
def claim(out: Path) -> Iterator[None]:
    """Have the output folder to ourselves, without overwriting what no class run wrote."""
    if not (out / SEED_FILE).exists() and (found := [n for n in _OURS if (out / n).exists()]):
        raise UsageError(
            f"{out} holds {found[0]} but no {SEED_FILE}, so it is not a whole class run's folder. "
            f"Put its {SEED_FILE} back, or choose another --out."
        )
    make_private(out)
    try:
        with filelock.FileLock(out / ".lock", timeout=5, mode=0o660):
            yield
    except filelock.Timeout as error:
        raise UsageError(f"Another class run is writing to {out}.") from error


def run_class(
    assessment: Assessment,
    students: Sequence[Student],
    executor: Executor,
    progress: Progress = lambda *_: None,
    jobs: int = 0,
) -> Report:
    """Each result is written as it is ready, so a run that is killed goes on where it was."""
    records, assignment = Records(assessment.out), assessment.assignment
    gradebook = Gradebook(records)  # If their copy can't be read, say so before the wait.
    earlier = {record.student: record.identity for _, record in records}
    students = enrolled(list(students), assignment.students, earlier)
    if assignment.name:  # Changed points or dates are for everybody.
        named = {student.name for student in students}
        students += [Student(k, identity=who) for k, who in earlier.items() if k not in named]
    messages = _about_dates(assignment, students)
    dedicate(records, assignment)
    collected = _collect(assessment, students, records, progress)
    pending = [
        work for work in collected if not records.is_current(work.stem, assessment.key(work))
    ]
    attempted = {topic for work in pending for topic in work.attempted}
    exercises = [e for e in assessment.exercises() if e.topic.name in attempted]
    provide({package: package for e in exercises for package in e.topic.needs})
    assessment.bank().prepare(exercises, lambda step: progress(step, 0, 0), jobs)
    futures = [executor.submit(grade_student, assessment, work) for work in pending]
    try:
        progress("Grading", 0, len(futures))
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            progress("Grading", done, len(futures))
    finally:
        for future in futures:
            future.cancel()
    progress("Comparing answers", 0, 0)
    messages += compare(records, assessment.course, executor)
    overview = publish(records, gradebook)[1]
    return Report(overview, len(pending), gradebook.changes, messages + gradebook.messages)


def publish(records: Records, gradebook: Gradebook) -> tuple[Table, Overview]:
    """Write the grade of record: `grades.csv`, the pages that an edit changes, the class page."""
    table, title = gradebook.write(read_matches(records.out)), title_of(records.out)
    for stem, record in records:
        if gradebook.is_touched(record.student):
            edits, row = gradebook.edits(record.student), table[record.student]
            records.save_page(stem, student_page(record, title, records.pictures(stem), edits, row))
    overview = Overview.of(records, table)
    write_atomically(records.out / "index.html", overview.page(title))
    return table, overview


def _about_dates(assignment: Assignment, students: Sequence[Student]) -> list[str]:
    """A misspelt extension would cost its student points."""
    names = Counter(name for student in students for name in set(student.names))
    messages = []
    for name in assignment.extensions:
        if names[name] > 1 and not any(student.name == name for student in students):
            raise UsageError(f"The extension of {name} fits several students. Give their id.")
        if not names[name]:
            advice = suggestion(name, (student.name for student in students))
            messages.append(f"The extension of {name} fits no student. {advice}")
    if messages and (assignment.students or any(student.url for student in students)):
        raise UsageError(messages[0])
    if assignment.due and any(s.attempts and not s.attempts[-1].time for s in students):
        messages.append("Work that comes with no time of handing in gets no late penalty.")
    return messages


def _collect(
    assessment: Assessment, students: Sequence[Student], records: Records, progress: Progress
) -> Iterator[Work]:
    stems = records.stems_for(student.name for student in students)

    def fetch(student: Student) -> Work:
        return collect(
            student, stems[student.name], assessment.course, assessment.assignment, records
        )

    with ThreadPoolExecutor(_CLONES_AT_ONCE) as threads:
        for done, work in enumerate(threads.map(fetch, students), 1):
            progress("Collecting", done, len(students))
            yield work
