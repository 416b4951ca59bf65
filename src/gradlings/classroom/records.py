"""A class's output folder, and the record of each student in it."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from gradlings.base.files import write_atomically
from gradlings.result import Result

_UNSAFE = re.compile(r'(?i)[\x00-\x1f\x7f/\\:*?"<>|%]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)$).')


@dataclass(frozen=True)
class Record:
    """A result, and what was graded. `key` changes with anything that could change the result."""

    student: str
    result: Result
    commit: str = ""
    digest: str = ""
    key: str = ""

    @property
    def problem(self) -> str:
        """Why there is no score, if there is none."""
        reasons = (v.message for v in self.result.exercises if v.status == "ungraded")
        return " ".join(dict.fromkeys(reasons))


def file_stem(student: str) -> str:
    """The student's name, with whatever a file system would refuse or misread escaped."""
    stem = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", student)
    if len(stem.encode()) > 200:
        return f"{stem[:40]}-{hashlib.sha256(student.encode()).hexdigest()[:12]}"
    return stem


def feedback_link(student: str) -> str:
    return f"feedback/{quote(file_stem(student))}.html"


@dataclass(frozen=True)
class Records:
    """The results and feedback pages under `out`."""

    out: Path

    def __iter__(self) -> Iterator[Record]:
        """One at a time, so that a class of any size fits in memory."""
        paths = sorted(self.out.glob("results/*.json"), key=lambda path: path.stem.casefold())
        return filter(None, map(_read, paths))

    def is_current(self, student: str, commit: str, key: str) -> bool:
        """Whether grading again could not change anything. What is ungraded is tried again."""
        result, page = self._paths(student)
        record = _read(result)
        same = record and (record.key, record.commit) == (key, commit)
        return bool(record and same and not record.problem and page.exists())

    def save(self, record: Record, page: str) -> None:
        """The result is written last, and marks the student as done. A replaced one is kept."""
        result, feedback = self._paths(record.student)
        if (old := _read(result)) and old.key and old.key != record.key:
            name = f"{result.stem}-{old.key[:12]}.json"
            write_atomically(self.out / "replaced" / name, result.read_bytes())
        about = {name: value for name, value in vars(record).items() if name != "result"}
        data = about | record.result.to_json()
        if record.problem:
            data["score"] = None
        write_atomically(feedback, page)
        write_atomically(result, json.dumps(data, indent=2) + "\n")

    def _paths(self, student: str) -> tuple[Path, Path]:
        stem = file_stem(student)
        return self.out / "results" / f"{stem}.json", self.out / "feedback" / f"{stem}.html"


def _read(path: Path) -> Record | None:
    try:
        data = json.loads(path.read_bytes())
        about = [data[name] for name in ("commit", "digest", "key")]
        return Record(data["student"], Result.from_json(data), *about)
    except (OSError, ValueError, LookupError, TypeError):
        return None
