"""`grades.csv`, the grade of record: the grader's scores with the instructor's edits."""

import contextlib
import csv
import io
import itertools
from dataclasses import dataclass, field

import msgspec

from gradlings.base.files import write_atomically
from gradlings.classroom.attention import reasons
from gradlings.classroom.edits import FIRST_COLUMNS, LAST_COLUMNS, Table, number, read_changes, same
from gradlings.classroom.records import Record, Records, Timing, file_stem
from gradlings.classroom.tables import Sheet, inert, read_sheet
from gradlings.result import rounded

_MEMORY = "gradebook.json", ".grades.json"  # Format 1 has only the second.


@dataclass
class _Memory:
    """What we last wrote, the edits that stand, and the grader's own scores at that time."""

    written: list[Table]
    edits: Table
    scores: Table = field(default_factory=dict)


class Gradebook:
    """Opening it takes in the instructor's edits: the cells that differ from what we last wrote."""

    def __init__(self, records: Records) -> None:
        self._records, self._path = records, records.out / "grades.csv"
        self.messages: list[str] = []
        """About the instructor's edits, and files that could not be read."""
        self.changes: list[str] = []
        """Each score that the grader gives differently than last time."""
        self._sheet, self._columns = Sheet([], []), list[str]()
        self._refused: dict[str, list[str]] = {}
        known = [record for _, record in records]
        self._points = {v.id: v.max_score for r in known for v in r.result.exercises if v.max_score}
        self._timings = {inert(record.student): record.timing for record in known}
        self._fixed = {column for record in known for column in _facts(record)} - {"name"}
        self._memory = self._recall()
        self._touched = set(self._memory.edits)
        if not self._memory.scores:
            self._memory.scores = {inert(r.student): _scores(r) for r in known}
        self._read_edits()
        self._remember()

    def edits(self, student: str) -> dict[str, str]:
        return self._memory.edits.get(inert(student), {})

    def is_touched(self, student: str) -> bool:
        """Whether the student's page has to show an edit, or to stop showing one."""
        return inert(student) in self._touched

    def write(self, matches: dict[str, str]) -> Table:
        """Returns the rows, by student. `matches` says whose code is like someone else's."""
        self._read_edits()  # The instructor may have saved it again in the meantime.
        records = {inert(record.student): record for _, record in self._records}
        table = {name: self._row(name, record, matches) for name, record in records.items()}
        damaged = set(self._records.unreadable())
        for name, row in self._memory.written[-1].items() if self._memory.written else ():
            if name not in table and file_stem(name.removeprefix("'")) in damaged:
                table[name] = row | {
                    "attention": "Its file in results/ is damaged, so this row is an old one."
                }
        for name, edits in self._memory.edits.items():
            table[name] = table.get(name, {"student": name}) | ({} if name in records else edits)
        self.messages += [
            f"{name}: {why}".removeprefix(": ")
            for name in self._refused.keys() - records.keys()
            for why in self._refused[name]
        ]
        self.messages += [
            f"results/{stem}.json is damaged or is a stray copy, so it is not used."
            for stem in sorted(damaged)
        ]
        # Whichever of these writes we are killed after, no cell of ours looks like an edit.
        self._memory.written.append(table)
        self._remember()
        write_atomically(self._path, self._csv(table))
        self._memory.written = [table]
        self._memory.scores |= {name: _scores(record) for name, record in records.items()}
        self._remember()
        return {
            records[name].student if name in records else name: row for name, row in table.items()
        }

    def _row(self, name: str, record: Record, matches: dict[str, str]) -> dict[str, str]:
        own, edits = _grader_row(record), self._memory.edits.get(name, {})
        for column in edits.keys() - _scores(record).keys():
            if same(edits[column], own.get(column, "")):  # The instructor has undone it.
                del edits[column]
        before = self._memory.scores.get(name, {})
        if changed := [c for c in before.keys() & own.keys() if before[c] != own[c]]:
            listed = [
                f"{c} from {before[c] or 'none'} to {own[c] or 'none'}" for c in own if c in changed
            ]
            self.changes.append(f"{record.student}: {', '.join(listed)}.")
        self.messages += [
            f"{record.student}: {column} stays your {cell!r}; the grader gives {own[column]!r}."
            for column, cell in edits.items()
            if column in own and not same(cell, own[column])
        ]
        row = own | edits
        parts = [number(row[v.id]) for v in record.result.exercises]
        adjustment = number(row.get("adjustment") or "0")
        attention = [*self._refused.get(name, ()), *reasons(record)]
        attention += filter(None, [matches.get(record.student)])
        if None not in parts and adjustment is not None:
            cost = record.timing.cost(points := sum(filter(None, parts)))
            total = str(_total(points, cost, adjustment))
            row |= {"status": "graded", "score": total}
            row |= ({"late_penalty": str(cost)} if record.timing.due else {}) | edits
            if (
                "score" in edits
                and edits.keys() & {*self._points, "adjustment"}
                and not same(edits["score"], total)
            ):
                attention.append(
                    f"Your score {edits['score']} stands, but the points add up to {total}."
                )
        elif not record.problem and "score" not in edits:
            row["score"] = ""
            attention.append("One of your edits is not a number, so there is no total.")
        if self._sheet.separator != "," and not any("." in c for c in edits.values() if number(c)):
            ours = {"score", "max_score", "late_penalty", *_scores(record)}
            row |= {c: row[c].replace(".", ",") for c in (ours & row.keys()) - edits.keys()}
        return {"student": name} | row | {"attention": inert(" ".join(attention))}

    def _recall(self) -> _Memory:
        for name in _MEMORY:
            with contextlib.suppress(OSError, ValueError):
                return msgspec.json.decode((self._records.out / name).read_bytes(), type=_Memory)
            if (self._records.out / name).exists():
                self.messages.append(
                    f"{name} is damaged, so your edits were found again by comparing with results/."
                )
                break
        return _Memory([self._reconstruct()] if self._path.exists() else [], {})

    def _reconstruct(self) -> Table:
        """What we wrote, going by the results. A row that an older result explains is no edit."""
        table = {inert(r.student): _grader_row(r) for _, r in self._records}
        older = [(inert(r.student), _grader_row(r)) for r in self._records.replaced()]
        sheet = read_sheet(self._path, "student")
        for cells in (dict(zip(sheet.header, row, strict=False)) for row in sheet.rows):
            name = cells.get("student", "")
            if name not in table:
                continue
            table[name] = next(
                (row for who, row in older if who == name and row.items() <= cells.items()),
                table[name],
            )
            columns = *self._points, "late_penalty", "adjustment"
            *parts, cost, adjustment = (number(cells.get(c) or "0") or 0 for c in columns)
            total = _total(sum(parts), cost, adjustment)
            derived = ["attention", *["score"] * (number(cells.get("score", "")) == total)]
            derived += cells.keys() & self._fixed
            derived += ["status"] * (cells.get("status") == "graded")
            table[name] = table[name] | {column: cells.get(column, "") for column in derived}
        return table

    def _read_edits(self) -> None:
        if not self._path.exists():
            return
        self._sheet = read_sheet(self._path, "student")
        changes = read_changes(
            self._path, self._sheet, self._memory.written, self._points, self._fixed
        )
        self._columns, self._refused = changes.columns, changes.refused
        for student, cells in changes.cells.items():
            self._take(student, cells)
            self._touched.add(student)
        if changes.cells or changes.refused:
            self._back_up()

    def _take(self, student: str, cells: dict[str, str]) -> None:
        """Typing the grader's value undoes an edit, and a total that adds up is none."""
        edits, scores = (
            self._memory.edits.setdefault(student, {}),
            self._memory.scores.get(student, {}),
        )
        edits |= cells
        parts = [number((scores | edits)[c]) or 0 for c in scores if c != "score"]
        cost = self._timings.get(student, Timing()).cost(sum(parts))
        total = _total(sum(parts), cost, number(edits.get("adjustment", "")) or 0)
        for column in cells.keys() & scores.keys():
            if same(cells[column], scores[column]) or (
                column == "score" and number(cells[column]) == total
            ):
                del edits[column]

    def _back_up(self) -> None:
        content = self._path.read_bytes()
        paths = (self._records.out / f"replaced/grades-{n}.csv" for n in itertools.count(1))
        write_atomically(
            next(p for p in paths if not p.exists() or p.read_bytes() == content), content
        )

    def _remember(self) -> None:
        write_atomically(self._records.out / _MEMORY[0], msgspec.json.encode(self._memory))
        (self._records.out / _MEMORY[1]).unlink(missing_ok=True)

    def _csv(self, table: Table) -> bytes:
        used = dict.fromkeys(column for row in table.values() for column in row)
        theirs = {
            column for edits in self._memory.edits.values() for column in edits
        } - self._points.keys()
        ours = {column for old in self._memory.written for row in old.values() for column in row}
        exercises = [column for column in used if column not in {*theirs, *LAST_COLUMNS}]
        exercises.sort(key=lambda column: "." not in column)  # Then the names and the dates.
        added = [column for column in self._columns if column in theirs or column not in ours]
        columns = dict.fromkeys([*FIRST_COLUMNS, *exercises, *LAST_COLUMNS, *added, *used])
        text = io.StringIO()
        text.write(self._sheet.title.replace("\n", "\r\n"))
        writer = csv.DictWriter(text, list(columns), delimiter=self._sheet.separator)
        writer.writeheader()
        writer.writerows(table.values())
        return text.getvalue().encode("utf-8-sig", errors="replace")  # Excel needs the BOM.


def _total(points: float, late_penalty: float, adjustment: float) -> float:
    return rounded(max(points - late_penalty + adjustment, 0))


def _scores(record: Record) -> dict[str, str]:
    result = record.result
    total = "" if result.counts["ungraded"] else str(record.earned)
    return {"score": total} | {
        v.id: "" if v.score is None else str(v.score) for v in result.exercises
    }


def _facts(record: Record) -> dict[str, str]:
    """The columns that only a platform's download or a due date brings."""
    who, timing = record.identity, record.timing
    facts = {k: inert(v) for k, v in {"name": who.name, "platform_id": who.id}.items() if v}
    if timing.due:
        days = str(timing.days_late) if timing.handed_in else ""
        facts |= {"due": timing.due, "handed_in": timing.handed_in, "days_late": days}
        facts["late_penalty"] = str(timing.cost(record.result.score))
    return facts


def _grader_row(record: Record) -> dict[str, str]:
    problem = " ".join(record.problem.split())
    status = f"ungraded: {problem}" if problem else "graded"
    row = {"status": status, "max_score": str(record.result.max_score)}
    return row | _scores(record) | _facts(record)
