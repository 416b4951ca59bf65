"""Grading one student's notebook. It needs nothing of nbgrader, so another process can do it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gradlings.bank.store import Bank, Progress
from gradlings.base.errors import UsageError
from gradlings.classroom.attention import doubts
from gradlings.classroom.secret import for_student
from gradlings.course.catalogue import load_course
from gradlings.course.selection import select
from gradlings.grading.judge import Judge
from gradlings.notebooks.handed_in import HandedIn, find
from gradlings.notebooks.released import Released
from gradlings.result import Result
from gradlings.runner.launcher import COMMON
from gradlings.runner.limits import STUDENT_SECONDS
from gradlings.runner.session import Confinement
from gradlings.submission.dependencies import forget_code

_NOT_A_CHECK = "This test is not a Gradlings check, and no kernel runs for this notebook."


@dataclass(frozen=True)
class Paper:
    """A released notebook, with all that grading it takes. `siblings` were released with it."""

    name: str
    cells: Released
    siblings: set[str]
    source: Path
    course: Path
    seed: int
    bank_folder: Path
    confinement: Confinement | None

    @property
    def checks(self) -> dict[str, str]:
        """The id of the exercise, by the grade_id of its check cell."""
        return {name: cell.exercise for name, cell in self.cells.items() if cell.exercise}

    def bank(self) -> Bank:
        return Bank(load_course(self.course), self.seed, self.bank_folder)


class Turn(NamedTuple):
    """A paper and one student's folder for it. `others` are their other assignments."""

    paper: Paper
    folder: Path
    others: list[Path]


class Marked(NamedTuple):
    """Each test cell's result by its grade_id, and why a person should look, if so."""

    handed_in: HandedIn
    results: dict[str, Result]
    doubt: str = ""


def mark(turn: Turn, bank: Bank, progress: Progress = lambda _: None) -> Marked:
    forget_code()
    paper, folder, others = turn
    checks = paper.checks
    topics = {id_.partition(".")[0] for id_ in checks.values()}
    handed_in = find(
        paper.name, topics, folder, paper.source, [folder, *others], paper.siblings, bank.course
    )
    tests = [name for name, cell in paper.cells.items() if cell.is_test]
    results = {name: Result.ungraded(name, _NOT_A_CHECK) for name in tests}
    judge = Judge(
        bank,
        launcher=COMMON,
        confinement=paper.confinement,
        long_lived=True,
        budget=STUDENT_SECONDS,
        progress=progress,
    )
    try:
        if not handed_in.submission:
            raise UsageError(handed_in.problem)
        selection = select(bank.course, list(checks.values()))
        result = for_student(judge.grade(handed_in.submission, selection))
    except UsageError as error:
        results |= {name: Result.ungraded(id_, str(error)) for name, id_ in checks.items()}
        return Marked(handed_in, results)
    verdicts = {verdict.id: verdict for verdict in result.exercises}
    results |= {name: Result(None, [verdicts[id_]], result.notes) for name, id_ in checks.items()}
    return Marked(handed_in, results, " ".join(doubts(result)))
