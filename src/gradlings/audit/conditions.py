"""Verdicts must depend neither on the order of the topics nor on how busy the machine is."""

import contextlib
import subprocess
import sys
from collections.abc import Iterator

from gradlings.audit import samples
from gradlings.audit.exam import Findings
from gradlings.base.processes import cores
from gradlings.checks.bank import Bank
from gradlings.course.catalogue import Course, Topic
from gradlings.course.selection import Selection
from gradlings.grading.grader import Grader
from gradlings.runner.session import Runner
from gradlings.runner.submission import Submission

# It spins until its input closes, so it can't outlive the audit.
_SPIN = (
    "import sys, threading\n"
    "reader = threading.Thread(target=sys.stdin.read); reader.start()\n"
    "while reader.is_alive(): pass"
)


def compare_conditions(course: Course, selection: Selection) -> Findings:
    """Grade a mixed submission as usual, then backwards with every core busy."""
    submission = Submission({})
    for name in selection:
        submission.sources |= _mixed(course.topics[name]).sources
    backwards = {topic: names[::-1] for topic, names in reversed(selection.items())}
    runner = Runner()
    with runner.launcher:
        grader = Grader(Bank(course), runner)
        usual = grader.grade(submission, selection).exercises
        with _busy_cores():
            strained = grader.grade(submission, backwards).exercises[::-1]
    findings = Findings()
    findings.counts["verdicts compared backwards and under load"] = len(usual)
    for first, second in zip(usual, strained, strict=True):
        if first != second:
            findings.problems.append(f"{first.id}: its verdict depends on order or load")
    return findings


def _mixed(topic: Topic) -> Submission:
    """The first style of right answers, with every third exercise wrong."""
    right = next(iter(samples.right_answers(topic).values()), samples.model_answers(topic))
    wrong = {sample.name: sample for sample in samples.wrong_answers(topic)}
    chosen = list(wrong.values())[::3]
    heads = [sample.head for sample in chosen[:1]]
    return Submission.of(topic.name, *heads, right, *(sample.code for sample in chosen))


@contextlib.contextmanager
def _busy_cores() -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for _ in range(2 * cores()):
            spinner = subprocess.Popen([sys.executable, "-c", _SPIN], stdin=subprocess.PIPE)
            stack.enter_context(spinner)
        yield
