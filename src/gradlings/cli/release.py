"""`gradlings release`."""

import argparse
from pathlib import Path

from gradlings.classroom.starter import write_starter
from gradlings.cli.common import add_topics_option
from gradlings.course.catalogue import SETTINGS, load_course
from gradlings.course.selection import select_topics


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    add_topics_option(parser)


def run(arguments: argparse.Namespace) -> int:
    course = load_course(arguments.course)
    topics = select_topics(course, arguments.topics)
    write_starter(course, topics, arguments.folder)
    print(
        f"Wrote a starter repository to {arguments.folder}: {', '.join(t.name for t in topics)}.\n"
        f"Its check is green from {course.pass_mark:g}%: pass_mark in {SETTINGS.as_posix()}.\n"
        "Push it to a new repository for your students to fork."
    )
    return 0
