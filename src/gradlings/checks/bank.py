"""The case bank: cases are drawn once for a seed, and replayed from a cache."""

import contextlib
import functools
import hashlib
import importlib.metadata
import os
from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any

import platformdirs

from gradlings.base.files import write_atomically
from gradlings.base.plain import pack, unpack
from gradlings.checks.case import Case
from gradlings.checks.suite import Exercise, load_exercises
from gradlings.course.catalogue import PACKAGE, Course, Topic

Progress = Callable[[str], None]
_WORTH_A_POOL = 4  # Each further process has to import the reference's libraries.


@dataclass(frozen=True)
class Deck:
    """An exercise's cases, and the arguments and reference result of each of its plots."""

    cases: list[Case]
    plots: dict[str, tuple[bytes, Any]]


def cache_folder() -> Path:
    """Where cases are kept, unless a class run keeps its own."""
    return Path(os.environ.get("GRADLINGS_CACHE") or platformdirs.user_cache_dir("gradlings"))


class Bank:
    """The cases of one course and seed. A stale or damaged file is built again."""

    def __init__(self, course: Course, seed: int = 0, folder: Path | None = None) -> None:
        self.course, self.seed, self.folder = course, seed, folder or cache_folder()
        self._decks: dict[str, Deck] = {}

    def deck(self, exercise: Exercise) -> Deck:
        """The exercise's cases, built now if they have to be."""
        if not self._load(exercise):
            content = _build(
                self.course, self.seed, self.folder, exercise.topic, exercise.task.name
            )
            self._decks[exercise.id] = _deck(content)
        return self._decks[exercise.id]

    def prepare(self, exercises: Sequence[Exercise], progress: Progress, jobs: int = 0) -> None:
        """Build what is missing, on `jobs` or all cores. `deck` raises what went wrong, if any."""
        missing = [exercise for exercise in exercises if not self._load(exercise)]
        if not missing:
            return
        from gradlings.base.processes import cores, pool

        jobs = min(jobs or cores(), len(missing) // _WORTH_A_POOL)
        with contextlib.ExitStack() as stack:
            steps: list[Callable[[], Any]] = [functools.partial(self.deck, e) for e in missing]
            if jobs > 1:
                executor = pool(jobs)
                stack.callback(executor.shutdown, cancel_futures=True)
                build = functools.partial(_build, self.course, self.seed, self.folder)
                steps = [executor.submit(build, e.topic, e.task.name).result for e in missing]
            for number, (exercise, step) in enumerate(zip(missing, steps, strict=True), 1):
                progress(f"Building cases for {exercise.id} ({number} of {len(missing)})")
                with contextlib.suppress(Exception):
                    step()

    def _load(self, exercise: Exercise) -> bool:
        if exercise.id not in self._decks:
            content = _read(_path(self.course, self.folder, exercise, self.seed))
            if content is None:
                return False
            self._decks[exercise.id] = _deck(content)
        return True


@functools.cache
def fingerprint(topic: Topic, libraries: tuple[str, ...]) -> str:
    """Changes with anything but the seed that a topic's cases depend on."""
    engine = [path for part in ("base", "checks") for path in sorted(PACKAGE.glob(f"{part}/*.py"))]
    sources = [path.read_bytes() for path in (*engine, *topic.grading_files)]
    versions = [_version(name) for name in ("hypothesis", *libraries, *topic.needs)]
    return hashlib.sha256(pack([sources, versions])).hexdigest()


@functools.cache
def _version(distribution: str) -> str:
    try:
        return importlib.metadata.version(distribution)
    except importlib.metadata.PackageNotFoundError:
        return "missing"


def _build(course: Course, seed: int, folder: Path, topic: Topic, name: str) -> bytes:
    from gradlings.checks.building import Builder  # It imports Hypothesis, which is slow.

    exercise = load_exercises(topic)[name]
    builder = Builder(exercise)
    anchor_file = _path(course, cache_folder(), exercise, "anchors")
    anchors = _read(anchor_file) or _write(anchor_file, pack(builder.anchors()))
    cases = builder.cases([*map(tuple, unpack(anchors)), *builder.drawn(seed)])
    content = pack([[astuple(case) for case in cases], builder.plots()])
    return _write(_path(course, folder, exercise, seed), content)


def _deck(content: bytes) -> Deck:
    cases, plots = unpack(content)
    return Deck([Case(*fields) for fields in cases], plots)


def _path(course: Course, folder: Path, exercise: Exercise, seed: int | str) -> Path:
    key = f"{fingerprint(exercise.topic, course.libraries)} {seed}"
    return folder / f"{exercise.id}-{hashlib.sha256(key.encode()).hexdigest()[:20]}.cases"


def _read(path: Path) -> bytes | None:
    with contextlib.suppress(OSError):
        data = path.read_bytes()
        if data[:32] == _checksum(path, data[32:]):
            return data[32:]
    return None


def _write(path: Path, content: bytes) -> bytes:
    with contextlib.suppress(OSError):  # Without a cache, grading is only slower.
        write_atomically(path, _checksum(path, content) + content)
    return content


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).digest()
