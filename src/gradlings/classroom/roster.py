"""Who is in the class, and where each one's work is."""

import csv
import io
import os
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from gradlings.base.errors import UsageError

# Handed in like this, work can't be graded, but its student must not go missing from the list.
_STRAYS = (".py", ".ipynb", ".rar", ".7z", ".tar", ".gz", ".tgz")


@dataclass(frozen=True)
class Student:
    """The work is at `path` (a folder or a zip) or at `url`, unless there is a `problem`."""

    name: str
    path: Path | None = None
    url: str = ""
    commit: str = ""
    problem: str = ""


def list_students(source: Path, out: Path) -> list[Student]:
    """The students of a folder or of a roster."""
    if not source.exists():
        raise UsageError(f"There is no folder or roster {source}.")
    students = _from_folder(source, out) if source.is_dir() else _from_roster(source)
    if not students:
        expected = "a folder or a zip" if source.is_dir() else "a row"
        raise UsageError(f"{source} holds no student. Expected {expected} for each.")
    return students


def read_table(path: Path) -> list[list[str]]:
    """The rows of a CSV file as a spreadsheet saves it, without the blank ones."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        header = text.lstrip().partition("\n")[0]
        rows = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=header.count), strict=True)
        return [row for row in rows if "".join(row).strip()]
    except UnicodeDecodeError as error:
        raise UsageError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from error
    except csv.Error as error:
        raise UsageError(f"{path} is not a CSV file: {error}. Is a quote left open?") from error


def _from_folder(source: Path, out: Path) -> list[Student]:
    paths = defaultdict(list)
    for path in sorted(source.resolve().iterdir()):
        if path.name.startswith((".", "__MACOSX")) or out.resolve().is_relative_to(path):
            continue
        if path.is_dir() or path.suffix.lower() in (".zip", *_STRAYS):
            paths[_text(path.name if path.is_dir() else path.stem)].append(path)
    return [_student(name, *candidates) for name, candidates in paths.items()]


def _student(name: str, path: Path, *others: Path) -> Student:
    names = " and ".join(_text(each.name) for each in (path, *others))
    if others:
        return Student(name, problem=f"{names} could each be the submission. Keep only one.")
    if not path.is_dir() and path.suffix.lower() != ".zip":
        return Student(name, problem=f"{names} is neither a folder nor a zip.")
    return Student(name, path)


def _text(file_name: str) -> str:
    return os.fsencode(file_name).decode(errors="backslashreplace")


def _from_roster(path: Path) -> list[Student]:
    header, *rows = read_table(path) or [[]]
    columns = [column.strip().lower() for column in header]
    if columns.count("student") != 1 or columns.count("url") != 1:
        raise UsageError(
            f"{path} needs the columns student and url, and may have commit. "
            f"Its first row is: {', '.join(header)[:200]}"
        )
    students: dict[str, Student] = {}
    for row in rows:
        if "".join(row[len(columns) :]).strip():
            raise UsageError(
                f"{path} has a row with too many cells: {row}. Quote names with commas."
            )
        cells = defaultdict(str, zip(columns, map(str.strip, row), strict=False))
        name, url = cells["student"], cells["url"]
        if not name:
            raise UsageError(f"{path} has a row with no student: {row}.")
        if name.casefold() in students:
            raise UsageError(f"{path} lists {name} twice.")
        if url and os.path.exists(path.parent / url):
            url = str((path.parent / url).resolve())
        problem = "" if url else "The roster gives no url."
        students[name.casefold()] = Student(name, None, url, cells["commit"], problem)
    return list(students.values())
