"""`gradlings hint`."""

import argparse

from gradlings.cli.common import add_submission_options, local_grader, show_progress
from gradlings.course.catalogue import load_course
from gradlings.course.selection import select
from gradlings.learner.desk import Desk


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "word", nargs="?", metavar="TOPIC or ID", help="default: the exercise that is next"
    )
    add_submission_options(parser)


def run(arguments: argparse.Namespace) -> int:
    course = load_course(arguments.course)
    desk = Desk(arguments.submission, arguments.seed, arguments.course)
    with local_grader(course, arguments.seed) as grader:
        from gradlings.checks.suite import load_exercises
        from gradlings.learner.hints import model_answer, reveal
        from gradlings.reports.terminal import console, next_exercise, print_prose
        from gradlings.reports.text import heading
        from gradlings.runner.submission import read_submission

        selection = select(course, [arguments.word] if arguments.word else [])
        result = grader.grade(read_submission(desk.folder, course), selection)
    show_progress("")
    out = console()
    if len(result.exercises) > 1 and result.score == result.max_score:
        out.print(f"All {len(result.exercises)} exercises pass. You need no hint.")
        return 0
    unfinished = [verdict for verdict in result.exercises if verdict.status != "passed"]
    verdict = next_exercise(result) or (unfinished or result.exercises)[0]
    exercise = load_exercises(course.topics[verdict.topic])[verdict.name]
    out.print(heading(verdict))
    if verdict.status == "passed":
        print_prose(model_answer(exercise) or "It is right, so you need no hint.", out, "  ")
        return 0
    print_prose(verdict.message, out, "  ")
    hints = reveal(desk, exercise)
    for hint in hints:
        out.print()
        print_prose(hint, out)
    if len(hints) < len(exercise.terms.hints):
        out.print(f"\nFor the next hint: {desk.command('hint', verdict.id)}", style="dim")
    elif verdict.call:
        out.print(f"\nTo step through your code: {desk.command('debug', verdict.id)}", style="dim")
    return 0
