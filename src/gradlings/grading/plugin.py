"""The pytest plugin: each test of an `@exercise` class is an item, judged as `grade` judges it."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from gradlings.base.errors import UsageError
from gradlings.checks.bank import Bank
from gradlings.checks.suite import load_exercises
from gradlings.course.catalogue import load_course
from gradlings.grading.grader import Graded, Grader
from gradlings.reports.text import explain
from gradlings.runner.session import Runner
from gradlings.runner.submission import read_submission

_LAWS = "test_keeps_the_rules"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("gradlings")
    group.addoption("--submission", type=Path, help="the folder to grade (default: exercises/)")
    group.addoption("--seed", type=int, default=0, help="the seed that cases are drawn for")


def pytest_pycollect_makeitem(collector: pytest.Collector, name: str, obj: Any) -> Any:
    if isinstance(obj, type) and "terms" in vars(obj):
        return ExerciseTests.from_parent(collector, name=name, task=vars(obj)["terms"].name)
    return None


@functools.cache
def _grader(config: pytest.Config, root: Path) -> Grader:
    runner = Runner()
    config.add_cleanup(runner.launcher.close)
    return Grader(Bank(load_course(root), config.getoption("seed")), runner)


class ExerciseTests(pytest.Collector):
    """One item for each of an exercise's checks, and one for the laws that all exercises share."""

    def __init__(self, *, task: str, **keywords: Any) -> None:
        super().__init__(**keywords)
        self._grader = _grader(self.config, self.path.parent.parent)
        topic = self._grader.bank.course.topics[self.path.stem.removeprefix("test_")]
        self._exercise = load_exercises(topic)[task]
        self.extra_keyword_matches.add(self._exercise.id)

    def collect(self) -> Iterator[pytest.Item]:
        for name in (*self._exercise.checks, _LAWS):
            yield CheckItem.from_parent(self, name=name)

    @functools.cached_property
    def graded(self) -> Graded:
        course, exercise = self._grader.bank.course, self._exercise
        try:
            submission = read_submission(self.config.getoption("submission") or course.root, course)
        except UsageError as error:
            pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)
        [graded] = self._grader.examine(submission, {exercise.topic.name: [exercise.task.name]}, [])
        return graded


class CheckItem(pytest.Item):
    def runtest(self) -> None:
        assert isinstance(self.parent, ExerciseTests)
        verdict, trials = self.parent.graded.verdict, self.parent.graded.trials
        if verdict.status == "todo":
            pytest.skip(f"to do: {verdict.message}")
        if verdict.status == "passed":
            return
        failing = {trial.case.check for trial in trials if trial.fault}
        if not trials or trials[-1].outcome.stopped or self.name in (failing or {_LAWS}):
            pytest.fail(explain(verdict).plain, pytrace=False)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.nodeid.partition("::")[2]
