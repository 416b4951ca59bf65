"""A learner's wait for a verdict, beside `nbgrader validate`."""

import contextlib
import shutil
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

import nbformat
import pexpect

from benchmarks.courses import conventional_notebook
from benchmarks.measuring import GRADLINGS, NBGRADER, Row, faster, measure, typical
from benchmarks.students import Answers, right_answers
from gradlings.base.files import cache_folder
from gradlings.course.catalogue import Course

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
    compiled = [
        path
        for top in ("src", "graders", "reference")
        for path in (course.root / top).rglob("__pycache__")
    ]
    for folder in (cache_folder(), *compiled):  # As in a new clone.
        shutil.rmtree(folder, ignore_errors=True)
    cold = measure(GRADLINGS, "grade", *grade, cwd=home).seconds
    warm = typical(lambda: measure(GRADLINGS, "grade", *grade, cwd=home))
    nox = sys.executable, "-m", "nox", "-s", "grade", "--", *grade
    through_nox = typical(lambda: measure(*nox, cwd=course.root))
    watch = _save_to_verdict(home, right.module, wrong.module)

    yield "`gradlings grade metrics` against `nbgrader validate`", faster(warm, validate)
    yield "`watch`, save to verdict, against `nbgrader validate`", faster(watch, validate)
    yield "`nox -s grade -- metrics` against `nbgrader validate`", faster(through_nox, validate)
    yield (
        "A first `grade metrics` against `nbgrader validate`",
        faster(cold, validate),
    )


def _save_to_verdict(folder: Path, right: str, wrong: str) -> float:
    """In a real terminal, for a pass and a failure alike. Each save differs from all before it."""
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
    return mean([median(waits[0::2]), median(waits[1::2])])
