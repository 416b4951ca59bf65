"""nbgrader takes one notebook at a time. Meanwhile, the next ones are graded on the other cores."""

import contextlib
import functools
from collections.abc import Iterable
from concurrent.futures import Executor, Future
from pathlib import Path

from gradlings.bank.store import Bank, Progress
from gradlings.base.processes import cores
from gradlings.checks.loading import load_selection
from gradlings.course.selection import select
from gradlings.notebooks.turns import Marked, Paper, Turn, mark
from gradlings.runner.launcher import common_pool

_MAX_JOBS = 4
"""nbgrader's own work on each notebook can't keep up with more."""
_Stamp = dict[Path, tuple[int, int]]


class Ahead:
    """`turns` is a guess at nbgrader's order. A wrong guess costs time, and changes no result."""

    def __init__(self, turns: Iterable[Turn], progress: Progress) -> None:
        self._turns, self._progress = list(turns), progress
        self._jobs = min(cores(), _MAX_JOBS)
        self._pool = functools.cache(functools.partial(common_pool, self._jobs))
        self._begun: list[tuple[_Stamp, Future[Marked]]] = []
        """The work on the first few of the turns."""
        self._built: list[Paper] = []

    def marked(self, turn: Turn) -> Marked:
        taken = self._turns.index(turn) + 1 if turn in self._turns else 0
        early = self._begun[taken - 1 : taken] if taken else []
        del self._turns[:taken], self._begun[:taken]
        with contextlib.suppress(Exception):  # It is reported when its turn comes.
            for upcoming in self._turns[len(self._begun) : 2 * self._jobs]:
                self._begun.append(self._begin(upcoming, self._pool()))
        if early and not self._turns:
            self._pool().shutdown(wait=False)
        for stamp, future in early:
            # The work may have been collected again since, or changed by an instructor's hook.
            if not future.exception() and stamp == _stamp(turn.folder):
                return future.result()
        return mark(turn, turn.paper.bank(), self._progress)

    def _begin(self, turn: Turn, pool: Executor) -> tuple[_Stamp, Future[Marked]]:
        if turn.paper not in self._built:  # Otherwise each job would build the cases.
            bank = turn.paper.bank()
            selection = select(bank.course, list(turn.paper.checks.values()))
            bank.prepare(load_selection(bank.course, selection), self._progress)
            self._built.append(turn.paper)
        return _stamp(turn.folder), pool.submit(_mark_in_job, turn)


_banks: dict[int, Bank] = {}


def _mark_in_job(turn: Turn) -> Marked:
    """A job lasts for one run of nbgrader, so it can keep the cases."""
    if (seed := turn.paper.seed) not in _banks:
        _banks[seed] = turn.paper.bank()
    return mark(turn, _banks[seed])


def _stamp(folder: Path) -> _Stamp:
    stats = {path: path.lstat() for path in folder.rglob("*")}
    return {path: (stat.st_size, stat.st_ctime_ns) for path, stat in stats.items()}
