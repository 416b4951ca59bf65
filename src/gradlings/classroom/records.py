"""A class's output folder: each student's result, page and code."""

import contextlib
import hashlib
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import msgspec

from gradlings.base.files import write_atomically
from gradlings.classroom.students import Identity
from gradlings.result import Pictures, Result, rounded
from gradlings.submission.files import on_disk, text_of
from gradlings.submission.reading import Submission

_PAGES = "feedback", "matches"
_UNSAFE = re.compile(
    r'(?i)[\x00-\x1f\x7f/\\:*?"<>|%]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$)).'
)


@dataclass(frozen=True)
class HandIn:
    """A submission, and for a fork its commit and that commit's date."""

    submission: Submission
    commit: str = ""
    date: str = ""


@dataclass(frozen=True)
class Timing:
    """The dates of the work that was graded, and the percentage of its score that they cost."""

    due: str = ""
    handed_in: str = ""
    days_late: int = 0
    penalty: int | float = 0

    def cost(self, points: float) -> float:
        return rounded(points * self.penalty / 100)


@dataclass(frozen=True)
class Record:
    """A result, and what was graded. `key` changes with anything that could change the result."""

    student: str
    result: Result
    commit: str = ""
    digest: str = ""
    key: str = ""
    code: dict[str, str] = field(default_factory=dict)
    """For each exercise, the name of the kept code that its score is for."""
    doubts: list[str] = field(default_factory=list)
    """What collecting or grading again has found that a person should know."""
    identity: Identity = Identity()
    timing: Timing = Timing()
    kept: list[str] = field(default_factory=list)
    """The names of the versions that were on time or the latest, when it was collected."""

    @property
    def earned(self) -> float:
        """The grader's score, less the late penalty."""
        return rounded(self.result.score - self.timing.cost(self.result.score))

    @property
    def problem(self) -> str:
        """Why there is no score, if there is none."""
        reasons = (v.message for v in self.result.exercises if v.status == "ungraded")
        return " ".join(dict.fromkeys(reasons))


def file_stem(student: str, *, unique: bool = False) -> str:
    """The student's name, with whatever a file system would refuse or misread escaped."""
    stem = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", student)
    if unique or len(stem.encode()) > 200:
        return f"{stem[:40]}-{hashlib.sha256(student.encode()).hexdigest()[:12]}"
    return stem


def feedback_link(stem: str) -> str:
    return f"feedback/{quote(stem)}.html"


@dataclass(frozen=True)
class Records:
    """Each student's files share one stem."""

    out: Path

    def __iter__(self) -> Iterator[tuple[str, Record]]:
        """One at a time, so that a class of any size fits in memory."""
        return ((stem, record) for stem in self._stems() if (record := self.get(stem)))

    def get(self, stem: str) -> Record | None:
        """None also for a file that is damaged, or is a copy under another name."""
        if not (record := _read(self._path("results", stem))):
            return None
        stems = file_stem(record.student), file_stem(record.student, unique=True)
        return record if _folded(stem) in map(_folded, stems) else None

    def unreadable(self) -> list[str]:
        return [stem for stem in self._stems() if not self.get(stem)]

    def stems_for(self, students: Iterable[str]) -> dict[str, str]:
        """Names that differ only in case would share a file on Windows and macOS."""
        stems = {record.student: stem for stem, record in self}
        taken = set(map(_folded, stems.values()))
        for student in students:
            if student not in stems:
                stems[student] = file_stem(student, unique=_folded(file_stem(student)) in taken)
                taken.add(_folded(stems[student]))
        return stems

    def is_current(self, stem: str, key: str) -> bool:
        """Whether grading again could not change anything."""
        record = self.get(stem)
        return bool(record and record.key == key and self._path("feedback", stem).exists())

    def save(self, stem: str, record: Record, page: str, pictures: Pictures) -> None:
        """The result is written last, and marks the student as done. A replaced one is kept."""
        path = self._path("results", stem)
        about = msgspec.to_builtins(
            {k: value for k, value in vars(record).items() if k != "result"}
        )
        data = about | record.result.to_json() | ({"score": None} if record.problem else {})
        content = (json.dumps(data, indent=2) + "\n").encode()
        if path.exists() and (old := path.read_bytes()) != content:
            write_atomically(self._path("replaced", f"{stem}-{_short_hash(old)}"), old)
        if pictures or self._path("pictures", stem).exists():
            write_atomically(self._path("pictures", stem), msgspec.json.encode(pictures))
        self.save_page(stem, page)
        write_atomically(path, content)

    def save_page(self, stem: str, page: str) -> None:
        write_atomically(self._path("feedback", stem), page)

    def pictures(self, stem: str) -> Pictures:
        with contextlib.suppress(OSError, ValueError):
            return msgspec.json.decode(self._path("pictures", stem).read_bytes(), type=Pictures)
        return {}

    def replaced(self) -> Iterator[Record]:
        for path in self.out.glob("replaced/*.json"):
            if record := _read(path):
                yield record

    def keep(self, stem: str, hand_in: HandIn) -> str:
        """Store the code for good, and return its name."""
        content = json.dumps(msgspec.to_builtins(hand_in), indent=1).encode()
        path = self._path("code", f"{stem}-{(code := _short_hash(content))}")
        if not path.exists() or path.read_bytes() != content:
            write_atomically(path, content)
        return code

    def kept(self, stem: str, code: str) -> HandIn | None:
        with contextlib.suppress(OSError, ValueError):
            return msgspec.convert(
                json.loads(self._path("code", f"{stem}-{code}").read_bytes()), HandIn
            )
        return None

    def page(self, stem: str) -> bytes:
        return self._path("feedback", stem).read_bytes()

    def matches(self, stem: str) -> Path:
        return self._path("matches", stem)

    def fingerprints(self, stem: str) -> Path:
        return on_disk(self.out / "fingerprints", f"{stem}.prints")

    def sightings(self, stem: str) -> Path:
        return self._path("seen", stem)

    def _stems(self) -> list[str]:
        return sorted(
            (text_of(path.stem) for path in self.out.glob("results/*.json")), key=str.casefold
        )

    def _path(self, folder: str, stem: str) -> Path:
        return on_disk(self.out / folder, stem + (".html" if folder in _PAGES else ".json"))


def _read(path: Path) -> Record | None:
    with contextlib.suppress(OSError, ValueError, TypeError):
        data = json.loads(path.read_bytes())
        return msgspec.convert(data | {"result": data}, Record)
    return None


def _folded(stem: str) -> str:
    return unicodedata.normalize("NFC", stem).casefold()


def _short_hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
