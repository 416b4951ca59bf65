"""`index.html`: the class as its instructor wants to see it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from gradlings.classroom.records import Record, feedback_link
from gradlings.reports.html import render

_BANDS = 10
_SHOWN = 10


class Row(NamedTuple):
    student: str
    link: str
    score: int | None
    max_score: int
    graded: str
    concern: str


@dataclass
class Overview:
    """Counts only, so that it stays small however large the class is."""

    rows: list[Row] = field(default_factory=list)
    attempts: Counter[str] = field(default_factory=Counter)
    failures: Counter[str] = field(default_factory=Counter)
    mistakes: Counter[tuple[str, str]] = field(default_factory=Counter)
    explanations: dict[tuple[str, str], str] = field(default_factory=dict)

    @classmethod
    def of(cls, records: Iterable[Record]) -> "Overview":
        overview = cls()
        for record in records:
            overview._add(record)
        return overview

    @property
    def percentages(self) -> list[float]:
        return [100 * row.score / row.max_score for row in self.rows if row.score is not None]

    @property
    def concerns(self) -> list[Row]:
        """Those with no score first."""
        return sorted((r for r in self.rows if r.concern), key=lambda r: r.score is not None)

    def page(self) -> str:
        bands = Counter(min(int(p * _BANDS / 100), _BANDS - 1) for p in self.percentages)
        hardest = sorted(self.failures, key=lambda id_: -self.failures[id_] / self.attempts[id_])
        return render(
            "index.html",
            overview=self,
            median=median(self.percentages or [0]),
            bands=[(100 * band // _BANDS, bands[band]) for band in range(_BANDS)],
            hardest=hardest[:_SHOWN],
            commonest=self.mistakes.most_common(_SHOWN),
        )

    def _add(self, record: Record) -> None:
        result = record.result
        graded = f"commit {record.commit[:12]}" if record.commit else record.digest[:12]
        score = None if record.problem else result.score
        link = feedback_link(record.student)
        self.rows.append(
            Row(record.student, link, score, result.max_score, graded, _concern(record))
        )
        for verdict in result.exercises:
            self.attempts[verdict.id] += verdict.wrong or verdict.status == "passed"
            if verdict.wrong:
                self.failures[verdict.id] += 1
            if verdict.mistake:
                self.mistakes[key := (verdict.id, verdict.mistake)] += 1
                self.explanations.setdefault(key, verdict.message.strip().partition("\n")[0])


def _concern(record: Record) -> str:
    """Why the instructor should look: no score, or one that may not reflect the student's work."""
    if record.problem:
        return record.problem
    result, unrun = record.result, defaultdict(list)
    for verdict in result.exercises:
        if verdict.status == "timeout":
            unrun["Timed out"].append(verdict.id)
        elif verdict.status == "error" and not verdict.call:
            unrun[verdict.message.rstrip(".")].append(verdict.id)
    concerns = [f"{cause} ({_listed(ids)})." for cause, ids in unrun.items()][:3]
    if not result.score and not concerns:
        untouched = result.counts["todo"] == len(result.exercises)
        return "Nothing is attempted." if untouched else "No points."
    return " ".join(concerns)


def _listed(ids: list[str]) -> str:
    return ", ".join(ids) if len(ids) < 3 else f"{ids[0]} and {len(ids) - 1} more"
