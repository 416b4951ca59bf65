"""`grades.csv`, which belongs to the instructor too: what they change in it survives a regrade."""

import csv
import io
import itertools
import json
from collections.abc import Iterable
from pathlib import Path

from gradlings.base.errors import UsageError
from gradlings.base.files import write_atomically
from gradlings.classroom.records import Record
from gradlings.classroom.roster import read_table

Table = dict[str, dict[str, str]]
"""Cells by student and column."""

_FIRST_COLUMNS = ["student", "status", "score", "max_score"]


class Gradebook:
    """An edit is a cell that differs from what we last wrote. A hidden file lists them."""

    def __init__(self, out: Path) -> None:
        self._path, self._memory = out / "grades.csv", out / ".grades.json"
        memory = json.loads(self._memory.read_bytes()) if self._memory.exists() else {}
        self._written: list[Table] = memory.get("written", [])
        self._edits: Table = memory.get("edits", {})
        self._columns: list[str] = []
        self._edited = False
        if self._path.exists():
            self._read_edits()

    def write(self, records: Iterable[Record]) -> list[str]:
        """Returns a line for each edit that stands in place of a different result."""
        table = {row["student"]: row for row in map(_row, records)}
        overrides = []
        for student, edits in self._edits.items():
            row = table.setdefault(student, {"student": student})
            for column in [column for column in edits if edits[column] == row.get(column, "")]:
                del edits[column]  # The instructor has undone it, or the grader now agrees.
            overrides += [
                f"{student}: {column} stays your {value!r}; the grader gives {row[column]!r}."
                for column, value in edits.items()
                if column in row
            ]
            row |= _new_total(row, edits) | edits
        if self._edited:
            self._back_up()
        # Whichever of these writes we are killed after, no cell of ours looks like an edit.
        self._remember([*self._written, table])
        write_atomically(self._path, self._csv(table))
        self._remember([table])
        return overrides

    def _read_edits(self) -> None:
        header, *rows = read_table(self._path) or [["student"]]
        self._columns = _named(header, max(map(len, rows), default=0))
        if "student" not in self._columns:
            raise UsageError(f"{self._path} has lost its student column. Restore it, or move it.")
        names = [name for table in self._written for name in table]
        spellings = {_as_excel_saves(name): name for name in names} | {n: n for n in names}
        seen = set()
        for row in rows:
            cells = dict(itertools.zip_longest(self._columns, row, fillvalue=""))
            name = cells.pop("student")
            student = spellings.get(name) or spellings.get(_as_excel_saves(name), name)
            if student in seen:  # Only the backup can hold both rows.
                self._edited = True
                continue
            seen.add(student)
            ours = [table.get(student, {}) for table in self._written] or [{}]
            for column, value in cells.items():
                if all(value != each.get(column, "") for each in ours):
                    self._edits.setdefault(student, {})[column] = value
                    self._edited = True

    def _back_up(self) -> None:
        names = (f"replaced/grades-{number}.csv" for number in itertools.count(1))
        backup = next(path for name in names if not (path := self._path.parent / name).exists())
        write_atomically(backup, self._path.read_bytes())

    def _remember(self, written: list[Table]) -> None:
        write_atomically(self._memory, json.dumps({"written": written, "edits": self._edits}))

    def _csv(self, table: Table) -> bytes:
        used = dict.fromkeys([*_FIRST_COLUMNS, *(c for row in table.values() for c in row)])
        ours = {column for old in self._written for row in old.values() for column in row}
        columns = [*used, *(c for c in self._columns if c not in used and c not in ours)]
        text = io.StringIO()
        writer = csv.DictWriter(text, columns)
        writer.writeheader()
        writer.writerows(table.values())
        return text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the BOM.


def _row(record: Record) -> dict[str, str]:
    result, problem = record.result, " ".join(record.problem.split())
    return {
        "student": _inert(record.student),
        "status": f"ungraded: {problem}" if problem else "graded",
        "score": "" if problem else str(result.score),
        "max_score": str(result.max_score),
    } | {v.id: "" if v.score is None else str(v.score) for v in result.exercises}


def _inert(text: str) -> str:
    """Text that a spreadsheet won't take for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@", "'")) else text


def _new_total(row: dict[str, str], edits: dict[str, str]) -> dict[str, str]:
    """The score with the edited exercises, if each exercise then has a number."""
    exercises = [column for column in row if column not in _FIRST_COLUMNS]
    if not edits.keys() & exercises:
        return {}
    try:
        return {"score": f"{sum(float((row | edits)[column]) for column in exercises):g}"}
    except ValueError:
        return {}


def _named(header: list[str], width: int) -> list[str]:
    """A different name for each column, also where the instructor gave none."""
    names: list[str] = []
    for number, name in enumerate(header + [""] * (width - len(header)), 1):
        name = name.lower() if name.lower() in _FIRST_COLUMNS else name
        names.append(name if name and name not in names else f"column {number}")
    return names


def _as_excel_saves(name: str) -> str:
    """Excel drops the zeros in front of a student number, and may drop our apostrophe."""
    return name.lstrip("0") if name.isdigit() else name.removeprefix("'")
