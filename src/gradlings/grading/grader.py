"""Grading a submission. Every way of grading comes through here, so all give one verdict."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from gradlings.checks.bank import Bank, Progress
from gradlings.checks.case import Case
from gradlings.checks.suite import Exercise, load_exercises
from gradlings.course.catalogue import Topic
from gradlings.course.selection import Selection
from gradlings.grading.trial import Trial, request_cases, try_case
from gradlings.grading.verdicts import from_finding, from_trials, verdict
from gradlings.result import Frame, Note, Result, Verdict
from gradlings.runner.chunks import is_blank, split
from gradlings.runner.launcher import LaunchError
from gradlings.runner.protocol import Source
from gradlings.runner.session import Runner, Session
from gradlings.runner.submission import Submission


@dataclass
class Graded:
    """A verdict, and the trials that it rests on."""

    verdict: Verdict
    trials: list[Trial] = field(default_factory=list)


@dataclass
class Grader:
    """`provide` may install a package that an attempted topic needs."""

    bank: Bank
    runner: Runner
    progress: Progress = lambda _: None
    provide: Callable[[str], None] = lambda _: None

    def grade(self, submission: Submission, selection: Selection) -> Result:
        notes: list[Note] = []
        verdicts = [graded.verdict for graded in self.examine(submission, selection, notes)]
        # An exercise that could not be loaded says so itself.
        shown = {(frame.file, frame.line) for v in verdicts if not v.call for frame in v.trace}
        notes = [note for note in dict.fromkeys(notes) if (note.file, note.line) not in shown]
        return Result(self.bank.seed, verdicts, notes)

    def examine(
        self, submission: Submission, selection: Selection, notes: list[Note]
    ) -> Iterator[Graded]:
        """Grade exercise by exercise, adding trouble outside the answers to `notes`."""
        skipped: list[Note] = []
        for name, chosen in selection.items():
            topic = self.bank.course.topics[name]
            exercises = [load_exercises(topic)[each] for each in chosen]
            if verdicts := self._without_running(submission, topic, exercises):
                yield from map(Graded, verdicts)
                continue
            with Session(self.runner, submission, topic, skipped) as session:
                yield from self._run_topic(session, exercises)
                notes += session.notes
        notes += skipped

    def _without_running(
        self, submission: Submission, topic: Topic, exercises: list[Exercise]
    ) -> list[Verdict] | None:
        if reason := submission.unclear.get(topic.name):
            return [verdict(exercise, "ungraded", reason) for exercise in exercises]
        source = submission.sources.get(topic.name)
        if not source:
            return [verdict(exercise, "todo", exercise.task.title) for exercise in exercises]
        if source.problem:
            return [verdict(exercise, "error", source.problem) for exercise in exercises]
        if submission.attempts(topic) and not topic.missing_packages():
            return None
        blanks = _blanks(source)
        if any(exercise.task.name not in blanks for exercise in exercises):
            for package in topic.missing_packages():
                self.provide(package)
            if not topic.missing_packages():
                return None
        reason = f"This needs {' and '.join(topic.missing_packages())}, which is not installed."
        return [
            _at(verdict(e, "todo", e.task.title), blanks[e.task.name])
            if e.task.name in blanks
            else verdict(e, "ungraded", reason)
            for e in exercises
        ]

    def _run_topic(self, session: Session, exercises: list[Exercise]) -> Iterator[Graded]:
        try:
            findings = session.survey([exercise.task for exercise in exercises])
        except LaunchError as error:
            yield from (Graded(verdict(e, "ungraded", str(error))) for e in exercises)
            return
        pairs = list(zip(exercises, findings, strict=True))
        self.bank.prepare([e for e, finding in pairs if finding.state == "ready"], self.progress)
        for exercise, finding in pairs:
            try:
                if finding.state == "ready":
                    graded = _judge(session, exercise, self.bank.deck(exercise).cases)
                else:
                    graded = Graded(from_finding(exercise, finding))
            except Exception as error:  # Our fault, so it must not read as the learner's.
                session.close()
                reason = f"The grader failed, not your answer. {type(error).__name__}: {error}"
                graded = Graded(verdict(exercise, "ungraded", reason))
            where = graded.verdict.trace[-1] if graded.verdict.trace else finding.place
            yield Graded(_at(graded.verdict, where), graded.trials)


def _judge(session: Session, exercise: Exercise, cases: list[Case]) -> Graded:
    """Exercises share a worker while they pass. A failure must also show in a fresh one."""

    def run(cases: list[Case]) -> list[Trial]:
        outcomes = session.run(request_cases(exercise, cases), exercise.terms.seconds)
        return [try_case(exercise, cases[index], outcome) for index, outcome in enumerate(outcomes)]

    def depends_on_history(trials: list[Trial]) -> bool:
        failure = next((trial for trial in trials if trial.fault), None)
        if not failure or failure.outcome.stopped or failure.outcome.blank:
            return False
        session.close()
        return not any(trial.fault for trial in run([failure.case]))

    shared = session.used
    trials = run(cases)
    keeps_state = depends_on_history(trials)
    if keeps_state and shared:  # The state may be another answer's.
        session.close()
        trials = run(cases)
        keeps_state = depends_on_history(trials)
    return Graded(from_trials(exercise, trials, len(cases), keeps_state=keeps_state), trials)


def _blanks(source: Source) -> dict[str, Frame]:
    """Where the names are that only stubs define."""
    chunks = [chunk for cell in source.cells for chunk in split(cell)]
    attempted = {chunk.name for chunk in chunks if not is_blank(chunk.node)}
    return {c.name: Frame(c.file, c.line) for c in chunks if c.name and c.name not in attempted}


def _at(verdict: Verdict, where: Frame | None) -> Verdict:
    return replace(verdict, file=where.file, line=where.line) if where else verdict
