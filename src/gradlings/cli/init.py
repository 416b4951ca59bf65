"""`gradlings init`."""

import argparse
from pathlib import Path

from gradlings.course.catalogue import load_course


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the stubs go in DIR/exercises/")


def run(arguments: argparse.Namespace) -> int:
    course = load_course(arguments.course)
    exercises = arguments.folder / "exercises"
    exercises.mkdir(parents=True, exist_ok=True)
    written = 0
    for topic in course.topics.values():
        path = exercises / f"{topic.name}.py"
        if path.exists():
            print(f"Kept {path}")
        else:
            path.write_bytes(topic.stub.source.encode())
            written += 1
    print(f"Wrote {written} stubs to {exercises}. Edit one, then run `gradlings grade` beside it.")
    return 0
