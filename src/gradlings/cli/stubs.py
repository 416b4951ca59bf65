"""`gradlings stubs`."""

import argparse
import subprocess
from collections.abc import Iterator

from gradlings.base.files import write_atomically
from gradlings.course.catalogue import Topic, load_course
from gradlings.course.stubs import strip_solutions


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--check", action="store_true", help="write nothing; fail if one differs")


def run(arguments: argparse.Namespace) -> int:
    course = load_course(arguments.course)
    course.solutions("Regenerating the stubs")
    stale = 0
    for topic in course.topics.values():
        name = f"exercises/{topic.name}.py"
        path, last_written = course.root / name, course.root / ".gradlings" / "generated" / name
        text = path.read_text(encoding="utf-8", errors="replace") if path.exists() else None
        if text == topic.stub.source:
            continue
        if arguments.check:
            print(f"{name} differs from solutions/. Regenerate it with `nox -s stubs`.")
            stale += 1
        elif (
            text is None
            or (last_written.exists() and text == last_written.read_text(encoding="utf-8"))
            or text in _earlier_stubs(topic)
        ):
            write_atomically(path, topic.stub.source)
            write_atomically(last_written, topic.stub.source)
            print(f"Wrote {name}")
        else:
            print(f"Kept {name}, which has edits. Move it away to get a fresh one.")
            stale += 1
    return int(bool(stale))


def _earlier_stubs(topic: Topic) -> Iterator[str]:
    """The stub of each committed version of the model answers."""

    def git(*arguments: str) -> str:
        command = ["git", "-C", str(topic.root), *arguments]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout

    file = f"./solutions/{topic.name}.py"
    for commit in git("log", "--format=%H", "--", file).split():
        yield strip_solutions(git("show", f"{commit}:{file}"))
