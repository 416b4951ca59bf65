"""`gradlings watch`."""

import argparse
import signal

from gradlings.cli.common import add_submission_options, provide
from gradlings.course.catalogue import load_course
from gradlings.course.selection import select
from gradlings.learner.desk import Desk
from gradlings.learner.workers import EagerLauncher


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="TOPIC or ID",
        help="watch only these topics; an id also says where to start (default: everything)",
    )
    add_submission_options(parser)


def run(arguments: argparse.Namespace) -> int:
    course = load_course(arguments.course)
    desk = Desk(arguments.submission, arguments.seed, arguments.course)
    named = select(course, arguments.words)
    selection = select(course, list(named))
    starts = [f"{topic}.{names[0]}" for topic, names in named.items() if names != selection[topic]]
    # Either way the terminal is put back, even in a job whose shell has it ignore Ctrl-C.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with EagerLauncher() as launcher:
        launcher.warm()  # It imports NumPy while the lines below do.
        from gradlings.checks.bank import Bank
        from gradlings.grading.grader import Grader
        from gradlings.learner.board import Board
        from gradlings.learner.watching import Watch
        from gradlings.reports.terminal import console
        from gradlings.reports.text import tally
        from gradlings.runner.session import Runner
        from gradlings.runner.submission import read_submission

        grader = Grader(Bank(course, desk.seed), Runner(launcher, patient=True), provide=provide)
        board, out = Board(selection, read_submission(desk.folder, course)), console()
        Watch(desk, grader, launcher, board, out).run(next(iter(starts), None))
    if board.complete:
        out.print(f"Score {board.result.score}/{board.result.max_score}: {tally(board.result)}")
    return 0
