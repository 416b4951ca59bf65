"""Collecting a student's work, and keeping it in the output folder."""

from dataclasses import dataclass, field

from gradlings.classroom.deadlines import Deadline
from gradlings.classroom.fetching import UNREADABLE, Fetcher
from gradlings.classroom.records import HandIn, Records, Timing
from gradlings.classroom.students import Identity, Student
from gradlings.course.assignment import Assignment
from gradlings.course.catalogue import Course
from gradlings.course.selection import ids_of
from gradlings.submission.dependencies import forget_code


@dataclass(frozen=True)
class Work:
    """What there is to grade for one student. It holds no answer's text, so it stays small.

    Each of `versions` is named as `Records` has kept it, and the best one counts. With none,
    `problem` says why.
    """

    student: str
    stem: str
    identity: Identity
    doubts: list[str]
    problem: str = ""
    versions: dict[str, Timing] = field(default_factory=dict)
    kept: list[str] = field(default_factory=list)
    """The versions that another due date could call for."""
    attempted: tuple[str, ...] = ()


def collect(
    student: Student, stem: str, course: Course, assignment: Assignment, records: Records
) -> Work:
    """If the work is gone or broken, the code that was graded before stands in."""
    forget_code()
    deadline = Deadline(assignment, assignment.due_for(*student.names))
    fetcher = Fetcher(student, course, assignment.selection, deadline, records.sightings(stem))
    try:
        found, problem = fetcher.fetch(), ""
    except UNREADABLE as error:
        found, problem = [], str(error)
    doubts = [*student.doubts, *fetcher.doubts]
    if not found:
        found, said = _earlier(records, stem, deadline)
        stands = f"The score is for the code that was kept from an earlier run. {problem}"
        doubts += [stands] if found and problem else said
    elif deadline.days_late(found[-1]) and not student.commit:
        # A download may lack the work that was on time, and a rebase gives it a new date.
        found = [*deadline.last_on_time(_earlier(records, stem, deadline)[0] + found), found[-1]]
    if not found:
        return Work(
            student.name, stem, student.identity, doubts, problem or "Nothing was handed in."
        )
    codes = [records.keep(stem, hand_in) for hand_in in found]
    chosen, left_out = deadline.counting(found)
    return Work(
        student.name,
        stem,
        student.identity,
        doubts + [left_out] * bool(chosen and left_out),
        "" if chosen else left_out,
        {codes[found.index(hand_in)]: deadline.timing(hand_in) for hand_in in chosen},
        codes,
        tuple(n for n, t in course.topics.items() if any(h.submission.attempts(t) for h in chosen)),
    )


def _earlier(records: Records, stem: str, deadline: Deadline) -> tuple[list[HandIn], list[str]]:
    """The versions that the last run had of these exercises, and its doubts."""
    if not (record := records.get(stem)):
        return [], []
    codes = {record.code.get(id_, "") for id_ in ids_of(deadline.assignment.selection)}
    wanted = record.kept if deadline.assignment.name else []
    wanted = wanted or list(codes) * (len(codes) == 1)
    return [each for code in wanted if (each := records.kept(stem, code))], record.doubts
