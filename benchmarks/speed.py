"""Gradlings beside nbgrader: a learner's wait, and the cost of each further student."""

import contextlib
import functools
import io
import json
import shutil
import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

import nbformat
import pexpect

from benchmarks.courses import CONVENTIONAL, conventional_course, conventional_notebook, our_course
from benchmarks.measuring import GRADLINGS, NBGRADER, Cost, measure, typical
from benchmarks.students import Answers, answers, name_of, right_answers, write_class
from gradlings.base.calls import compile_driver, materialise, reseed
from gradlings.base.processes import cores, pool
from gradlings.checks.bank import Bank, cache_folder
from gradlings.checks.case import Case
from gradlings.checks.suite import Exercise, driver_source, load_exercises
from gradlings.classroom.secret import class_seed
from gradlings.course.catalogue import Course

Row = tuple[str, str]
_FEW, _MANY = 4, 34
_WRONG_MAE = "def mae(y_true, y_pred):\n    return np.mean(y_true - y_pred)"


def learner(course: Course, home: Path) -> Iterator[Row]:
    """The topic `metrics`, with one wrong answer."""
    topic = course.topics["metrics"]
    right = right_answers(topic)
    wrong = Answers(right.shared, right.by_name | {"mae": _WRONG_MAE})
    (home / "metrics.py").write_text(wrong.module, encoding="utf-8")
    (home / "notebook").mkdir()
    nbformat.write(conventional_notebook(topic, wrong), home / "notebook" / "metrics.ipynb")
    grade = "metrics", "--submission", home

    validate = typical(
        lambda: measure(NBGRADER, "validate", "metrics.ipynb", cwd=home / "notebook")
    )
    sklearn = typical(lambda: measure(sys.executable, "-c", "import sklearn.metrics", cwd=home))
    shutil.rmtree(cache_folder(), ignore_errors=True)
    cold = measure(GRADLINGS, "grade", *grade, cwd=home).seconds
    warm = typical(lambda: measure(GRADLINGS, "grade", *grade, cwd=home))
    nox = sys.executable, "-m", "nox", "-s", "grade", "--", *grade
    through_nox = typical(lambda: measure(*nox, cwd=course.root))
    watch = _save_to_verdict(home, right.module, wrong.module)

    yield "`gradlings grade metrics` against `nbgrader validate`", _faster(warm, validate)
    yield "`watch`, save to verdict, against `nbgrader validate`", _faster(watch, validate)
    yield "`gradlings grade metrics` against `import sklearn.metrics`", _share(warm, sklearn)
    yield "`nox -s grade -- metrics` against `import sklearn.metrics`", _share(through_nox, sklearn)
    yield "A first `grade metrics`, empty bank, against `nbgrader validate`", _share(cold, validate)


def instructor(course: Course, home: Path) -> Iterator[Row]:
    """All topics. A further student's cost is the slope between a small and a larger class."""
    topics = list(course.topics.values())

    def run_class(size: int) -> Cost:
        for old in (home / "class", home / "out" / "results"):
            shutil.rmtree(old, ignore_errors=True)
        write_class(home / "class", topics, range(size))
        return measure(GRADLINGS, "class", "class", "--out", "out", cwd=home, memory=True)

    def autograde(root: Path, assignment: str, size: int) -> float:
        """Seconds for each student after the first."""
        command = NBGRADER, "autograde", f"--assignment={assignment}", "--force"
        first = min(measure(*command, "--student=s000", cwd=root).seconds for _ in range(2))
        return (measure(*command, cwd=root).seconds - first) / (size - 1)

    shutil.rmtree(cache_folder(), ignore_errors=True)
    cold, few, many = run_class(_FEW), run_class(_FEW), run_class(_MANY)
    each, cpu = ((b - a) / (_MANY - _FEW) for a, b in zip(few[:2], many[:2], strict=True))
    conventional = conventional_course(home / "conventional", topics, range(5))
    baseline = autograde(conventional, CONVENTIONAL, 5)
    yield "`class`, each further student, against `nbgrader autograde`", _faster(each, baseline)
    extra = cold.seconds - few.seconds
    yield "A class's empty bank, against one student in nbgrader", _share(extra, baseline)
    yield "Peak memory of a class run, for each job", f"{many.peak_mb / cores():.0f} MB"

    with pool(cores()) as executor:  # Every core is busy, as in the class run.
        own_cpu = functools.partial(_own_cpu, course, home / "out")
        own = list(executor.map(own_cpu, range(_MANY)))[_FEW:]
    yield "The answers' own code in a class run's CPU time", _share(mean(own), cpu)

    with_config = autograde(our_course(home / "ours", topics, range(5)), "*", 5)
    yield (
        "`nbgrader autograde` with our config, each further student",
        _faster(with_config, baseline),
    )


def _save_to_verdict(folder: Path, right: str, wrong: str) -> float:
    """In a real terminal. Each save differs from all before it."""
    arguments = ["watch", "metrics.mae"]
    watch = pexpect.spawn(str(GRADLINGS), arguments, cwd=folder, dimensions=(40, 100), timeout=120)
    with contextlib.closing(watch):
        watch.expect("FAILED")
        waits = []
        for save in range(20):
            watch.expect(pexpect.TIMEOUT, timeout=1.5)
            with contextlib.suppress(pexpect.TIMEOUT):
                watch.expect(".+", timeout=0)
            text, verdict = (wrong, "FAILED") if save % 2 else (right, "PASSED")
            start = time.perf_counter()
            (folder / "metrics.py").write_text(text + "\n" * save, encoding="utf-8")
            watch.expect(verdict)
            waits.append(time.perf_counter() - start)
    return median(waits)


def _own_cpu(course: Course, out: Path, student: int) -> float:
    """The time inside a student's answers on the class's cases, with no grader around them."""
    bank = Bank(course, class_seed(out), out / "bank")
    rows = json.loads((out / "results" / f"{name_of(student)}.json").read_bytes())["exercises"]
    endless = {row["id"] for row in rows if row["status"] == "timeout"}
    seconds = 0.0
    for topic in course.topics.values():
        defined: dict = {}
        exec(answers(topic, student).module, defined)
        for name, exercise in load_exercises(topic).items():
            if exercise.id in endless:
                seconds += exercise.terms.seconds
            else:
                cases = bank.deck(exercise).cases
                seconds += sum(_time_call(defined[name], exercise, case) for case in cases)
    return seconds


def _time_call(answer: object, exercise: Exercise, case: Case) -> float:
    needs = exercise.topic.needs
    drive = compile_driver(driver_source(exercise.checks[case.check].driver), needs)
    args = materialise(case.args, needs)
    reseed(needs)
    with (
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
        contextlib.suppress(Exception),
    ):
        start = time.process_time()
        drive(answer, *args)
    return time.process_time() - start


def _faster(ours: float, theirs: float) -> str:
    return f"{theirs / ours:.1f}x faster ({ours:.3g} s against {theirs:.3g} s)"


def _share(part: float, whole: float) -> str:
    return f"{part / whole:.2f} of the time ({part:.3g} s against {whole:.3g} s)"
