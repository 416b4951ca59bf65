"""Grading one student: a self-contained job that any `concurrent.futures` executor can run."""

import functools
import hashlib
import threading
from dataclasses import dataclass, replace
from pathlib import Path

from gradlings.bank.store import Bank, fingerprint
from gradlings.base.errors import UsageError
from gradlings.base.files import share_with_group
from gradlings.base.plain import pack
from gradlings.checks.exercises import Exercise
from gradlings.checks.loading import load_selection
from gradlings.classroom.collection import Work
from gradlings.classroom.feedback import student_page
from gradlings.classroom.records import Record, Records
from gradlings.classroom.secret import for_student
from gradlings.course.assignment import Assignment
from gradlings.course.catalogue import PACKAGE, Course
from gradlings.course.selection import Selection
from gradlings.grading.judge import Judge
from gradlings.grading.verdicts import verdict
from gradlings.plots.pictures import draw_pictures
from gradlings.result import Pictures, Result, rounded
from gradlings.runner.launcher import COMMON
from gradlings.runner.limits import STUDENT_SECONDS
from gradlings.runner.session import Confinement
from gradlings.submission.dependencies import forget_code


@dataclass(frozen=True)
class Assessment:
    """All that is the same for every student. It is plain data, so it can go to another machine."""

    course: Course
    assignment: Assignment
    seed: int
    out: Path
    confinement: Confinement | None
    plots: bool

    @property
    def selection(self) -> Selection:
        return self.assignment.selection

    @functools.cached_property
    def _fingerprint(self) -> str:
        """Changes with anything but the submission that a verdict or its page depends on."""
        engine = [path.read_bytes() for path in sorted(PACKAGE.glob("[!_]*/**/*.py"))]
        topics = [self.course.topics[name] for name in self.selection]
        course = [(fingerprint(t, self.course.libraries), t.stub.source) for t in topics]
        terms = self.selection, self.assignment.title, self.assignment.points
        choices = [*terms, str(self.seed), bool(self.confinement), self.plots]
        return hashlib.sha256(pack([engine, course, choices])).hexdigest()

    def key(self, work: Work) -> str:
        return hashlib.sha256(ascii([self._fingerprint, work]).encode()).hexdigest()

    def exercises(self) -> list[Exercise]:
        return load_selection(self.course, self.selection)

    def bank(self) -> Bank:
        return Bank(
            replace(self.course, points=self.assignment.points), self.seed, self.out / "bank"
        )


def grade_student(assessment: Assessment, work: Work) -> None:
    """Write the student's result and feedback page, whatever the submission does."""
    records, points = Records(assessment.out), assessment.assignment.points
    share_with_group(assessment.out)
    forget_code()
    try:
        record, pictures = _graded(assessment, work, records)
    except Exception as error:
        ours = f"The grader failed, not the submission. {type(error).__name__}: "
        reason = f"{'' if isinstance(error, UsageError) else ours}{error}"
        verdicts = [verdict(exercise, "ungraded", reason) for exercise in assessment.exercises()]
        verdicts = [each.worth(points.get(each.id, each.max_score)) for each in verdicts]
        record, pictures = Record(work.student, Result(None, verdicts), doubts=work.doubts), {}
    record = replace(record, identity=work.identity, kept=work.kept)
    if not record.problem:  # What is ungraded is tried again.
        record = replace(record, key=assessment.key(work))
    if earlier := records.get(work.stem):
        record = _merged(earlier, record, keep_others=not assessment.assignment.name)
        pictures = {
            k: v
            for k, v in records.pictures(work.stem).items()
            if record.code.get(k) == earlier.code.get(k)
        } | pictures
    page = student_page(record, assessment.assignment.title, pictures)
    records.save(work.stem, record, page, pictures)


def _graded(assessment: Assessment, work: Work, records: Records) -> tuple[Record, Pictures]:
    """The version that earns most after its penalty. Of two that earn the same, the earlier."""
    if not work.versions:
        raise UsageError(work.problem)
    judge, graded = _judge(assessment), []
    for code, timing in work.versions.items():
        if not (hand_in := records.kept(work.stem, code)):
            raise UsageError("The code that was kept for this student is damaged.")
        result = for_student(judge.grade(hand_in.submission, assessment.selection))
        codes = {verdict.id: code for verdict in result.exercises}
        record = Record(work.student, result, hand_in.commit, hand_in.submission.digest, "", codes)
        graded.append((replace(record, timing=timing), hand_in.submission))
    best, submission = max(graded, key=lambda pair: (not pair[0].problem, pair[0].earned))
    failed = [each for each, _ in graded if each.problem and each is not best]
    doubts = [f"The work of {r.timing.handed_in} could not be graded. {r.problem}" for r in failed]
    pictures = draw_pictures(judge, submission, best.result) if assessment.plots else {}
    return replace(best, doubts=work.doubts + doubts), pictures


def _merged(old: Record, new: Record, *, keep_others: bool) -> Record:
    """A score is never replaced by nothing. Those of other exercises may stay."""
    now = {verdict.id: verdict for verdict in new.result.exercises}
    before = {v.id: v for v in old.result.exercises if keep_others or v.id in now}
    before |= {k: v.worth(now[k].max_score) for k, v in before.items() if k in now and v.max_score}
    standing = [
        k for k, v in now.items() if v.score is None and k in before and before[k].score is not None
    ]
    fresh = {id_: verdict for id_, verdict in now.items() if id_ not in standing}
    doubts = [
        *new.doubts,
        *(f"An earlier score stands, as grading again failed. {now[k].message}" for k in standing),
    ]
    resubmitted = [
        k for k in fresh.keys() & old.code.keys() & before.keys() if old.code[k] != new.code.get(k)
    ]
    if (
        lost := rounded(sum((before[k].score or 0) - (now[k].score or 0) for k in resubmitted))
    ) > 0:
        doubts.append(f"The new submission earns {lost} points less than the one before it.")
    notes = new.result.notes
    if before.keys() - fresh.keys():
        is_other = not before.keys() & fresh.keys()
        notes = list(dict.fromkeys([*old.result.notes * is_other, *notes]))
        doubts += old.doubts * (is_other and not standing)
    result = replace(new.result, exercises=list((before | fresh).values()), notes=notes)
    code = old.code | {id_: code for id_, code in new.code.items() if id_ in fresh}
    base = (
        new if new.code else replace(old, key="", identity=new.identity, kept=new.kept or old.kept)
    )
    return replace(base, result=result, code=code, doubts=list(dict.fromkeys(doubts)))


_warm = threading.local()


def _judge(assessment: Assessment) -> Judge:
    """The bank is kept for the next job. It holds no student's work."""
    if getattr(_warm, "assessment", None) != assessment:
        _warm.judge = Judge(
            assessment.bank(),
            launcher=COMMON,
            confinement=assessment.confinement,
            long_lived=True,
            budget=STUDENT_SECONDS,
        )
        _warm.assessment = assessment
    return _warm.judge
