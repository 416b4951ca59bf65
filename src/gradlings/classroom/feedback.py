"""The page that a student gets back, which shows the grade of record."""

from gradlings.classroom.edits import number
from gradlings.classroom.records import Record
from gradlings.reports.html import Marks, feedback_page
from gradlings.result import Pictures


def student_page(
    record: Record,
    title: str,
    pictures: Pictures,
    edits: dict[str, str] | None = None,
    row: dict[str, str] | None = None,
) -> str:
    """`edits` and `row` are from the gradebook, once the instructor has changed it."""
    edits, timing = edits or {}, record.timing
    points = {k: value for k, cell in edits.items() if (value := number(cell)) is not None}
    total = number(row["score"]) if row else None if record.problem else record.earned
    dates = f"It was due at {_readable(timing.due)}." if timing.due else ""
    if timing.handed_in:
        dates += f" This result is for your work of {_readable(timing.handed_in)}."
    if timing.days_late:
        cost = number(row["late_penalty"]) if row else timing.cost(record.result.score)
        days = "1 day" if timing.days_late == 1 else f"{timing.days_late} days"
        dates += f" That is {days} late, which costs {timing.penalty:g}%, or {cost or 0} points."
    heading = f"Feedback for {record.identity.name or record.student}"
    marks = Marks(points, total, edits.get("comment", ""), dates)
    return feedback_page(
        record.result, f"{title}: {heading}" if title else heading, pictures, marks
    )


def _readable(time: str) -> str:
    return f"{time[:10]} {time[11:16]} (UTC{time[19:]})"
