"""Pools of our own processes, which never run a learner's code."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from gradlings.base.processes import wake_less_often


def pool(jobs: int, prepare: Callable[[], None] | None = None) -> ProcessPoolExecutor:
    """A pool whose processes end with this one, even if it is killed. Each calls `prepare`."""
    return _Pool(jobs, multiprocessing.get_context("spawn"), _begin, (prepare,))


class _Pool(ProcessPoolExecutor):
    def submit(self, *args: Any, **keywords: Any) -> Any:
        """A new process inherits the mask, so Ctrl-C is the parent's to report from the start."""
        if sys.platform == "win32":
            return super().submit(*args, **keywords)
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(*args, **keywords)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _begin(prepare: Callable[[], None] | None) -> None:
    _follow_parent()
    wake_less_often()
    if prepare:
        prepare()


def _follow_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C is the parent's to report.
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    threading.Thread(target=wait, daemon=True).start()
