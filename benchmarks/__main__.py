"""Prints the measurements as a Markdown table."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from benchmarks.instructor import instructor
from benchmarks.learner import learner
from benchmarks.measuring import PROGRAMS
from benchmarks.scale import scale
from gradlings.base.processes import ONE_THREAD, cores
from gradlings.course.catalogue import load_course

PARTS = {"learner": learner, "instructor": instructor, "scale": scale}


def main() -> None:
    parser = argparse.ArgumentParser(prog="nox -s bench --")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; default: the first two")
    parts = parser.parse_args().parts or ["learner", "instructor"]
    if not PARTS.keys() >= set(parts):
        parser.error(f"the parts are {', '.join(PARTS)}")
    os.environ |= ONE_THREAD | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ['PATH']}"}
    # pip has compiled nbgrader. Without this, Gradlings alone would be compiled on every run.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print(f"{cores()} cores, {platform.machine()}, Python {platform.python_version()}\n")
    print("| Work | Measured |\n| --- | --- |", flush=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["GRADLINGS_CACHE"] = str(Path(home, "cache"))
        for part in parts:
            for work, measured in PARTS[part](load_course(), Path(tempfile.mkdtemp(dir=home))):
                print(f"| {work} | {measured} |", flush=True)


if __name__ == "__main__":
    main()
