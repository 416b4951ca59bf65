"""A class of 300, a tenth with accidents: is it linear, flat, right, and safe to kill?"""

import json
import shutil
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.measuring import GRADLINGS, measure
from benchmarks.students import name_of, write_class
from gradlings.base.processes import cores
from gradlings.course.catalogue import Course

SMALL, LARGE = 30, 300
_SEED = "7"


def scale(course: Course, home: Path) -> Iterator[tuple[str, str]]:
    topics, results = list(course.topics.values()), home / "out" / "results"

    def command(size: int) -> list[str]:
        shutil.rmtree(home / "class", ignore_errors=True)
        shutil.rmtree(results, ignore_errors=True)
        write_class(home / "class", topics, range(size), accidents=True)
        return [str(GRADLINGS), "class", "class", "--out", "out", "--seed", _SEED]

    interrupted = command(SMALL)  # This run also builds the bank.
    kept = _kill_midway(interrupted, home, results)
    measure(*interrupted, cwd=home)
    _require(kept == {path: path.stat().st_mtime_ns for path in kept}, "a result was redone")
    resumed = _scores(results)
    small = measure(*command(SMALL), cwd=home, memory=True)
    _require(resumed == _scores(results), "the resumed run gave other scores")
    yield f"Killed after {len(kept)} of {SMALL} students, then resumed", "nothing lost or changed"

    large = measure(*command(LARGE), cwd=home, memory=True)
    seconds = f"{small.seconds:.0f} s, {large.seconds:.0f} s"
    yield f"Time, {SMALL} to {LARGE} students", f"{large.seconds / small.seconds:.1f}x ({seconds})"
    sizes = f"{small.peak_mb / cores():.0f} MB, {large.peak_mb / cores():.0f} MB a job"
    yield "Peak memory, likewise", f"{large.peak_mb / small.peak_mb:.2f}x ({sizes})"

    shutil.copytree(home / "out" / "bank", home / "cache", dirs_exist_ok=True)
    with ThreadPoolExecutor(cores()) as threads:
        list(threads.map(lambda student: _grade_alone(home, name_of(student)), range(LARGE)))
    together, alone = _scores(results), _scores(home / "alone")
    different = [student for student in alone if together.get(student) != alone[student]]
    _require(not different, f"`class` and `grade` differ on {different}")
    yield "Students whose every score equals that of `gradlings grade`", f"{len(alone)} of {LARGE}"


def _kill_midway(command: list[str], home: Path, results: Path) -> dict[Path, int]:
    with subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and len(list(results.glob("*.json"))) < SMALL // 2:
            time.sleep(0.1)
        process.kill()
    time.sleep(1)
    return {path: path.stat().st_mtime_ns for path in results.glob("*.json")}


def _grade_alone(home: Path, student: str) -> None:
    options = "--submission", f"class/{student}", "--json", f"alone/{student}.json"
    measure(GRADLINGS, "grade", "--seed", _SEED, *options, cwd=home)


def _scores(folder: Path) -> dict[str, list[int | None]]:
    results = {path.stem: json.loads(path.read_bytes()) for path in folder.glob("*.json")}
    return {student: [row["score"] for row in r["exercises"]] for student, r in results.items()}


def _require(condition: bool, problem: str) -> None:
    if not condition:
        raise SystemExit(f"The class benchmark failed: {problem}.")
