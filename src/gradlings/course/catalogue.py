"""Finding a course, and what its `graders/course.toml` says."""

import importlib.util
import os
import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gradlings.base.errors import CourseError, UsageError
from gradlings.course.stubs import Stub, parse_stub, strip_solutions

PACKAGE = Path(__file__).resolve().parent.parent
INSTALLED = PACKAGE / "_course" if (PACKAGE / "_course").is_dir() else PACKAGE.parent.parent
"""The course that came with the engine: inside the package, or the checkout around it."""
SETTINGS = Path("graders", "course.toml")
_OWN_IMPORT = re.compile(
    r"^\s*(?:from|import) +(?:graders|reference|\.)(?:[^(\n]*\([^)]*\)|.*)", flags=re.MULTILINE
)


@dataclass(frozen=True)
class Topic:
    """One module of exercises."""

    root: Path
    name: str
    needs: tuple[str, ...]
    preload: tuple[str, ...]

    def missing_packages(self) -> list[str]:
        return [package for package in self.needs if not importlib.util.find_spec(package)]

    @cached_property
    def stub(self) -> Stub:
        """The pristine stub, which never comes from someone's `exercises/`."""
        for folder in ("solutions", "stubs"):
            if (path := self.root / folder / f"{self.name}.py").exists():
                try:
                    return parse_stub(strip_solutions(path.read_text(encoding="utf-8")))
                except (SyntaxError, ValueError) as error:
                    raise CourseError(f"{folder}/{path.name}: {error}") from error
        raise CourseError(f"The topic {self.name} needs a file solutions/{self.name}.py.")

    @cached_property
    def grading_files(self) -> list[Path]:
        """The grader, what it imports of `graders/` and `reference/`, and data that they name."""
        files = [
            path
            for folder in ("graders", "reference")
            for path in sorted((self.root / folder).rglob("*"))
            if path.is_file() and path.name != SETTINGS.name
        ]
        used = [self.root / "graders" / f"test_{self.name}.py"]
        used += [path for path in files if path.name == "__init__.py"]
        for path in used:  # The list grows as it is read.
            if path.suffix == ".py":
                text = path.read_text(encoding="utf-8")
                imported = set(re.findall(r"\w+", " ".join(_OWN_IMPORT.findall(text))))
                used += [
                    other
                    for other in files
                    if other not in used
                    and (other.stem in imported if other.suffix == ".py" else other.name in text)
                ]
        return sorted(used)


@dataclass(frozen=True)
class Course:
    """A checkout, a starter repository, or the copy inside the package."""

    root: Path
    topics: dict[str, Topic]
    libraries: tuple[str, ...]
    pass_mark: float

    def solutions(self, purpose: str) -> Path:
        """The folder of model answers, which only a full checkout has."""
        if not (self.root / "solutions").is_dir():
            raise UsageError(
                f"{purpose} needs solutions/, which this copy of the course does not have. "
                "Run it in a clone of the full repository."
            )
        return self.root / "solutions"


def load_course(root: Path | None = None) -> Course:
    """The course at `root`, at $GRADLINGS_COURSE, or else the one installed with the engine.

    The working folder is never searched: it may be a submission, with graders of its own.
    """
    root = Path(root or os.environ.get("GRADLINGS_COURSE") or INSTALLED).resolve()
    try:
        settings = tomllib.loads((root / SETTINGS).read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise CourseError(f"Could not read {root / SETTINGS}: {error}") from error
    names, pass_mark = settings.get("topics"), settings.get("pass_mark", 100)
    if not isinstance(names, list) or not all(str(name).isidentifier() for name in names):
        raise CourseError(f'{SETTINGS} needs a list of module names: topics = ["metrics"].')
    if not isinstance(pass_mark, int | float) or not 0 <= pass_mark <= 100:
        raise CourseError(f"pass_mark in {SETTINGS} must be a number from 0 to 100.")
    topics = {}
    for name in names:
        extra = settings.get("topic", {}).get(name, {})
        needs, preload = tuple(extra.get("needs", ())), tuple(extra.get("preload", ()))
        topics[name] = Topic(root, name, needs, preload)
    return Course(root, topics, tuple(settings.get("libraries", ())), pass_mark)
