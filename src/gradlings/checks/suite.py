"""Loading a topic's grader, and holding it to the catalogue's rules."""

import functools
import importlib
import importlib.util
import inspect
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from gradlings.base.errors import CourseError, UsageError
from gradlings.checks.case import Case
from gradlings.checks.compare import Mismatch
from gradlings.checks.words import Check, Edge, Function, Mistake, Plot, Terms
from gradlings.course.catalogue import Topic
from gradlings.course.stubs import Task

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Exercise:
    """A stub's task joined with its grader."""

    topic: Topic
    task: Task
    terms: Terms
    grader: Any
    checks: dict[str, Check]
    mistakes: dict[str, Mistake]
    plots: dict[str, Plot]

    @property
    def id(self) -> str:
        return f"{self.topic.name}.{self.task.name}"

    @property
    def edges(self) -> dict[str, Edge]:
        return {edge.name: edge for check in self.checks.values() for edge in check.edges}

    def fault(self, result: Any, case: Case) -> Mismatch | None:
        """Run the case's test on a result. None means that it passed."""
        test = self.checks[case.check].test
        try:
            with np.errstate(all="ignore"):
                test(self.grader, result, case)
        except Mismatch as mismatch:
            return mismatch.with_traceback(None)
        except AssertionError as error:
            # Under pytest the message goes on with the rewritten assertion.
            message = str(error).partition("\nassert ")[0]
            return Mismatch(message or inspect.getdoc(test) or f"{case.check} failed.")
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError):
            # Were this ours to answer for, any answer could escape a grade with an odd result.
            return Mismatch("the result does not have the form that the task describes.")
        return None


@functools.cache
def load_exercises(topic: Topic) -> dict[str, Exercise]:
    """The topic's exercises by name, in the stub's order."""
    if not __debug__:
        raise UsageError("Graders use assert, which Python's -O and PYTHONOPTIMIZE turn off.")
    for package in ("reference", "graders"):
        _register(package, topic.root)
    file = f"graders/test_{topic.name}.py"
    if not (topic.root / file).exists():
        raise CourseError(f"The topic {topic.name} needs a grader, {file}.")
    module = importlib.import_module(f"graders.test_{topic.name}")
    graders = {}
    for name, item in vars(module).items():
        if isinstance(item, type) and "terms" in vars(item):
            if (task := vars(item)["terms"].name) in graders or task not in topic.stub.tasks:
                raise CourseError(f"{file}: {name} grades {task}: no such stub, or graded twice.")
            graders[task] = item
        elif name.startswith(("test_", "Test")):
            raise CourseError(f"{file}: {name} would never be graded. Use an @exercise class.")
    if missing := [name for name in topic.stub.tasks if name not in graders]:
        raise CourseError(f'{file} needs a class marked @exercise("{missing[0]}", ...).')
    return {name: _join(topic, task, graders[name]) for name, task in topic.stub.tasks.items()}


@functools.cache
def driver_source(driver: Function | None) -> str:
    """A driver as the text that is sent to the worker."""
    return textwrap.dedent(inspect.getsource(driver)) if driver else ""


def _join(topic: Topic, task: Task, grader: Any) -> Exercise:
    members = {name: item for base in reversed(grader.__mro__) for name, item in vars(base).items()}

    def of(kind: type[T]) -> dict[str, T]:
        return {name: item for name, item in members.items() if isinstance(item, kind)}

    where = f"graders/test_{topic.name}.py: {grader.__name__}"
    if grader.terms.points <= 0 or grader.terms.points % 2:
        raise CourseError(f"{where} needs an even, positive number of points.")
    if bare := [name for name in members if name.startswith("test") and name not in of(Check)]:
        raise CourseError(f"{where}.{bare[0]} needs @cases(...) to say what it runs on.")
    if not of(Check):
        raise CourseError(f"{where} needs a test method.")
    return Exercise(topic, task, grader.terms, grader(), of(Check), of(Mistake), of(Plot))


def _register(package: str, root: Path) -> None:
    """Import one of the course's packages, without putting the rest of its folder on the path."""
    init = root / package / "__init__.py"
    if package in sys.modules:
        if Path(sys.modules[package].__file__ or "").resolve() != init:
            raise CourseError(f"Another package named {package} is already imported.")
        return
    spec = importlib.util.spec_from_file_location(package, init)
    if not init.exists() or not spec or not spec.loader:
        raise CourseError(f"The course needs a file {package}/__init__.py.")
    sys.modules[package] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[package])
