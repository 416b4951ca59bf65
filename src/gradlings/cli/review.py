"""`gradlings review`."""

import argparse
import difflib
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from rich.console import Console

from gradlings.bank.store import Bank
from gradlings.base.errors import UsageError
from gradlings.classroom.attention import reasons
from gradlings.classroom.copying import read_matches
from gradlings.classroom.records import HandIn, Record, Records
from gradlings.classroom.secret import class_seed, require_class_folder
from gradlings.cli.common import add_sandbox_option, show_progress
from gradlings.course.catalogue import load_course
from gradlings.course.selection import ALL, select
from gradlings.grading.confinement import confinement
from gradlings.grading.judge import Judge
from gradlings.reports.terminal import console, print_prose, print_verdict
from gradlings.reports.text import explain_note, printable
from gradlings.result import Note
from gradlings.runner.launcher import COMMON
from gradlings.runner.limits import STUDENT_SECONDS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="the --out folder of a class run")
    parser.add_argument("student", metavar="STUDENT", help="as in grades.csv")
    parser.add_argument(
        "names", nargs="*", metavar="TOPIC or ID", help="default: all that was graded"
    )
    add_sandbox_option(parser)


def run(arguments: argparse.Namespace) -> int:
    course, records, out = (
        load_course(arguments.course),
        Records(arguments.folder.resolve()),
        console(),
    )
    course.require_full("A review")
    require_class_folder(arguments.folder)
    stem, record = _find(records, arguments.student)
    wanted = select(course, arguments.names or [ALL])
    batches = defaultdict(list)  # Another week's topics may have been graded on other code.
    for verdict in record.result.exercises:
        if verdict.name in wanted.get(verdict.topic, ()) and verdict.id in record.code:
            batches[record.code[verdict.id]].append(verdict.id)
    if not batches:
        why = record.problem or "Run `class` again with the same folder, and it will be."
        raise UsageError(printable(f"No code of {record.student}'s is kept for that. {why}"))
    allowed = None if arguments.no_sandbox else confinement(course, [records.out])
    points = {verdict.id: verdict.max_score for verdict in record.result.exercises}
    bank = Bank(replace(course, points=points), class_seed(records.out), records.out / "bank")
    for reason in filter(None, [*reasons(record), read_matches(records.out).get(record.student)]):
        print_prose(f"Needs attention: {reason}", out)
    with Judge(
        bank, launcher=COMMON, confinement=allowed, budget=STUDENT_SECONDS, progress=show_progress
    ) as judge:
        for code, ids in batches.items():
            if not (hand_in := records.kept(stem, code)):
                raise UsageError(f"code/{stem}-{code}.json is missing or damaged.")
            _show_code(
                record.student, hand_in, course.topics.keys() - select(course, ids).keys(), out
            )
            _run_again(judge, hand_in, record, ids, out)
    return 0


def _find(records: Records, name: str) -> tuple[str, Record]:
    students = []
    for stem, record in records:
        if name in (record.student, f"'{record.student}"):
            return stem, record
        students.append(record.student)
    close = difflib.get_close_matches(name, students, n=1)
    advice = f"Did you mean {close[0]}?" if close else "Give the name as it stands in grades.csv."
    raise UsageError(printable(f"There is no student {name!r}. {advice}"))


def _show_code(student: str, hand_in: HandIn, other_topics: set[str], out: Console) -> None:
    submission = hand_in.submission
    version = (
        f"commit {hand_in.commit} of {hand_in.date}"
        if hand_in.commit
        else f"files with the digest {submission.digest[:12]}"
    )
    out.print(printable(f"{student}: {version}"), style="bold")
    sources = [each for name, each in submission.sources.items() if name not in other_topics]
    for cell in dict.fromkeys(cell for source in sources for cell in source.cells):
        out.print(printable(f"\n--- {cell.file}"), style="bold")
        for number, line in enumerate(cell.text.rstrip().split("\n"), 1):
            out.print(printable(f"{number:>4}  {line}".rstrip()))
    if submission.unused:
        print_prose(f"\nHanded in and not used: {', '.join(submission.unused)}", out)
    out.print("\nRunning it again, on the class's cases:\n", style="bold")


def _run_again(judge: Judge, hand_in: HandIn, record: Record, ids: list[str], out: Console) -> None:
    scores, notes = {v.id: v.score for v in record.result.exercises}, list[Note]()
    for graded in judge.examine(hand_in.submission, select(judge.bank.course, ids), notes):
        show_progress("")
        verdict = graded.verdict
        output = verdict.output or next(
            (t.outcome.output for t in graded.trials if t.outcome.output), ""
        )
        print_verdict(replace(verdict, output=output), out)
        if verdict.score != scores[verdict.id]:
            out.print(f"  The class run gave it {scores[verdict.id]}.\n", style="bold yellow")
    for topic, text in judge.printed.items():
        if text:
            out.print(printable(f"Outside its answers, {topic} printed:\n{text}"))
    for note in dict.fromkeys(notes):
        out.print(explain_note(note))
