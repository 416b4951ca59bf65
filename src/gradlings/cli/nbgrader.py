"""`gradlings nbgrader`."""

import argparse
import contextlib
import importlib.util
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

from gradlings.base.errors import UsageError
from gradlings.base.files import share_with_group, write_atomically
from gradlings.cli.common import add_assignment_options
from gradlings.course.assignment import Assignment, choose
from gradlings.course.catalogue import Course, load_course
from gradlings.notebooks.source import as_file, source_notebook

_CONFIG = "nbgrader_config.py"
_HOOK = "import gradlings.notebooks; gradlings.notebooks.configure(c)"
_NEW_CONFIG = """\
c = get_config()

c.CourseDirectory.course_id = {course_id!r}
# A folder that you and your students can all write to.
# c.Exchange.root = "/usr/local/share/nbgrader/exchange"

# Grade Gradlings notebooks in the sandbox, under the secret seed in .gradlings/.
{hook}
"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or existing course")
    add_assignment_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if not importlib.util.find_spec("nbgrader"):
        raise UsageError("This needs nbgrader. Install Gradlings with its `nbgrader` extra.")
    course, root = load_course(arguments.course), arguments.folder
    assignment = choose(course, arguments.assignment, arguments.topics)
    if root.exists() and not root.is_dir():
        raise UsageError(f"{root} is not a folder.")
    # Its settings may be in ~/.jupyter, which a new file here would override.
    existing = any((root / name).exists() for name in (_CONFIG, "source", "gradebook.db"))
    root.mkdir(parents=True, exist_ok=True)
    share_with_group(root)
    layout = _layout(root)
    # An assignment file is one assignment. Without one, each topic is.
    name = re.sub(r"[^\w.-]+", "_", assignment.name)
    notebooks: dict[str, dict[str, Any]] = defaultdict(dict)
    for topic in assignment.selection:
        notebooks[name or topic][topic] = source_notebook(course.topics[topic], assignment)
    if name:
        _enter(root, name, assignment, arguments.assignment, layout)
    for each, own in notebooks.items():
        place = {
            "nbgrader_step": layout["source_directory"],
            "student_id": ".",
            "assignment_id": each,
        }
        _write_notebooks(root / layout["directory_structure"].format(**place), own)
    if not (course.root / "solutions").is_dir():
        print("This copy of the course has no solutions/, so the notebooks hold no model answers.")
        print("They grade just the same. To get the answers, name a full clone with --course.")
    _set_up_config(root, course if arguments.course else None, existing=existing)
    print(f"Next, in {root}: nbgrader generate_assignment {next(iter(notebooks))}")
    return 0


def _write_notebooks(folder: Path, notebooks: dict[str, Any]) -> None:
    if folder.is_dir() and any(folder.iterdir()):
        print(f"Kept {folder}, which is already there. To change its exercises or points, edit it.")
        return
    for topic, notebook in notebooks.items():
        write_atomically(path := folder / f"{topic}.ipynb", as_file(notebook))
        print(f"Wrote {path}")


def _enter(
    root: Path, name: str, assignment: Assignment, file: Path, layout: dict[str, str]
) -> None:
    from nbgrader.api import Gradebook

    from gradlings.notebooks.terms import enter, link

    with contextlib.chdir(root), Gradebook(layout["db_url"], layout["course_id"]) as gradebook:
        enter(gradebook, name, assignment)
    link(root, name, file)
    print(f"`nbgrader autograde {name}` will read the dates and extensions from {file}.")


def _layout(root: Path) -> dict[str, str]:
    """Where the course's own settings put its assignments and its gradebook."""
    layout = {
        "course_id": _course_id(root),
        "db_url": "sqlite:///gradebook.db",
        "source_directory": "source",
        "directory_structure": "{nbgrader_step}/{assignment_id}",
    }
    if (root / _CONFIG).exists():
        from traitlets.config import PyFileConfigLoader

        try:
            with contextlib.chdir(root):
                layout |= PyFileConfigLoader(_CONFIG).load_config().get("CourseDirectory", {})
        except Exception as error:
            raise UsageError(f"Could not read {root / _CONFIG}: {error}") from error
    return layout


def _course_id(root: Path) -> str:
    return re.sub(r"[^\w-]+", "_", root.resolve().name)


def _set_up_config(root: Path, course: Course | None, *, existing: bool) -> None:
    path = root / _CONFIG
    lines = [_HOOK, *([f"c.Gradlings.course = {str(course.root)!r}"] if course else [])]
    if not existing:
        write_atomically(
            path, _NEW_CONFIG.format(course_id=_course_id(root), hook="\n".join(lines))
        )
        print(f"Wrote {path}")
    elif not path.exists() or not re.search(
        rb"^[^#\n]*gradlings\.notebooks\.configure", path.read_bytes(), flags=re.MULTILINE
    ):
        print(f"\nAdd this at the end of {path}:\n", *lines, "", sep="\n")
