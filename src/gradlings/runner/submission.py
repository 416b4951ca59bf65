"""Finding and reading the answers in a folder. Nothing here runs them."""

import hashlib
import importlib.util
import json
import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from gradlings.base.errors import UsageError
from gradlings.course.catalogue import Course, Topic
from gradlings.runner.protocol import Cell, Source, encode

MAX_CODE_BYTES = 1 << 20
MAX_NOTEBOOK_BYTES = 30 << 20
MAX_HELPERS = 100
_COPY_SUFFIX = re.compile(r"(\s*\(\d+\)|[\s_-]+(copy|副本)\s*\d*)+$")
_NOT_ANSWERS = {"solutions", "stubs", "graders", "reference", "tests", "audit", "src", "venv"}


class UnclearError(Exception):
    """We can't tell what the student meant to hand in, so no score would be true."""


@dataclass
class Submission:
    """Modules by import name, and for a topic that can't be graded, the reason."""

    sources: dict[str, Source]
    unclear: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, topic: str, *texts: str) -> "Submission":
        """A submission of one topic, in which later texts override earlier ones."""
        cells = [Cell(f"{topic}.py, part {i}", text) for i, text in enumerate(texts, 1)]
        return cls({topic: Source(cells)})

    def attempts(self, topic: Topic) -> bool:
        """Whether the topic's module is there, and is no longer the stub to the letter."""
        texts = [cell.text for cell in self.sources.get(topic.name, Source()).cells]
        return texts not in ([], [topic.stub.source])

    @property
    def digest(self) -> str:
        """Names the content that is graded, wherever it lies."""
        content = [(name, s.cells, s.problem) for name, s in sorted(self.sources.items())]
        return hashlib.sha256(encode([content, self.unclear])).hexdigest()


def read_submission(folder: Path, course: Course) -> Submission:
    """The topic modules or notebooks in a folder, and the helper modules beside them."""
    if not folder.is_dir():
        raise UsageError(f"{folder} is not a folder.")
    folder = folder.resolve()
    found = find_topics(folder, course.topics)
    if not found:
        raise UsageError(
            f"{folder.name or folder} holds no topic. Expected a file such as "
            f"{next(iter(course.topics))}.py or .ipynb, in it or in its exercises/ folder. "
            f"The topics are {', '.join(course.topics)}."
        )
    answers = {path for paths in found.values() for path in paths}
    helpers = {
        ".".join(path.relative_to(home).with_suffix("").parts).removesuffix(".__init__"): path
        for home in sorted({path.parent for path in answers})
        for place in (*_subfolders(home), home)
        for path in sorted(place.glob("*.py"))
        if path.stem.isidentifier() and path not in answers and path.is_file()
    }
    if len(helpers) > MAX_HELPERS:
        raise UsageError(f"More than {MAX_HELPERS} Python files lie beside the answers.")
    submission = Submission({name: _helper(path, folder) for name, path in helpers.items()})
    for topic, (path, *others) in found.items():
        try:
            if others:
                names = " and ".join(_label(each, folder) for each in (path, *others))
                raise UnclearError(f"{names} could each be the topic {topic}. Keep only one.")
            if path.suffix.lower() == ".py":
                submission.sources[topic] = _module(path, folder)
            else:
                # An answer's cell must not depend on the cell of imports being kept.
                imports = Cell("<imports>", course.topics[topic].stub.preamble)
                submission.sources[topic] = Source([imports, *_cells(path, folder)], str(path))
        except UnclearError as error:
            submission.unclear[topic] = str(error)
    return submission


def find_topics(folder: Path, topics: Collection[str], depth: int = 3) -> dict[str, list[Path]]:
    """Each topic's candidate files, looking through wrapping folders if there are none here."""
    subfolders = _subfolders(folder)
    found = defaultdict(list)
    for place in (folder, *(f for f in subfolders if f.name.lower() in ("exercises", *topics))):
        for path in sorted(place.iterdir()):
            topic = _COPY_SUFFIX.sub("", path.stem.lower()).replace("-", "_").replace(" ", "_")
            if topic in topics and path.suffix.lower() in (".py", ".ipynb") and not path.is_dir():
                found[topic].append(path)
    if not found and depth:
        for subfolder in subfolders:
            for topic, paths in find_topics(subfolder, topics, depth - 1).items():
                found[topic] += paths
    return dict(found)


def may_be_answer(path: PurePath) -> bool:
    """Whether reading a submission could ever use the file at this relative path."""
    return path.suffix.lower() in (".py", ".ipynb") and all(map(_may_hold_answers, path.parts[:-1]))


def _may_hold_answers(folder: str) -> bool:
    return not folder.startswith((".", "__")) and folder not in _NOT_ANSWERS


def _subfolders(folder: Path) -> list[Path]:
    return [
        path for path in sorted(folder.iterdir()) if path.is_dir() and _may_hold_answers(path.name)
    ]


def _label(path: Path, folder: Path) -> str:
    return path.relative_to(folder).as_posix()


def _bytes(path: Path, folder: Path, limit: int) -> bytes:
    label = _label(path, folder)
    # A link could stand for the model answer, or for a classmate's file.
    if not path.resolve().is_relative_to(folder) or not path.is_file():
        raise UnclearError(f"{label} is a link out of the submission, or not a regular file.")
    try:
        if path.stat().st_size > limit:
            raise UnclearError(f"{label} is larger than the limit of {limit >> 20} MB.")
        return path.read_bytes()
    except OSError as error:
        raise UnclearError(f"{label} could not be read: {error.strerror}.") from error


def _helper(path: Path, folder: Path) -> Source:
    try:
        return _module(path, folder)
    except UnclearError as error:  # It matters only to an answer that imports it.
        return Source(problem=str(error))


def _module(path: Path, folder: Path) -> Source:
    label = _label(path, folder)
    try:
        text = importlib.util.decode_source(_bytes(path, folder, MAX_CODE_BYTES))
    except (SyntaxError, ValueError, LookupError):
        text = "\0"
    if "\0" in text:
        return Source(problem=f"Python can't read {label} as text. Save it as UTF-8.")
    return Source([Cell(label, text)], str(path))


def _cells(path: Path, folder: Path) -> list[Cell]:
    label = _label(path, folder)
    try:
        return notebook_cells(json.loads(_bytes(path, folder, MAX_NOTEBOOK_BYTES)), label)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        message = f"{label} is empty, half-written or not a notebook. Save it again in Jupyter."
        raise UnclearError(message) from error


def notebook_cells(notebook: dict, label: str) -> list[Cell]:
    """A notebook's code, with answer cells of any type and without check cells."""
    cells = []
    for number, cell in enumerate(notebook["cells"], 1):
        role = cell.get("metadata", {}).get("nbgrader") or {}
        if role.get("solution") or (cell["cell_type"] == "code" and not role.get("grade")):
            text = "".join(cell["source"]).replace("\r\n", "\n")
            cells.append(Cell(f"{label}, cell {number}", text))
    if not any(cell.text.strip() for cell in cells):
        raise UnclearError(f"{label} is empty: it has no code.")
    if sum(len(cell.text) for cell in cells) > MAX_CODE_BYTES:
        raise UnclearError(f"{label} has more than {MAX_CODE_BYTES >> 20} MB of code.")
    return cells
