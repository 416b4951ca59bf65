"""What is true of all our processes, on each system."""

import atexit
import contextlib
import gc
import os
import shlex
import subprocess
import sys

# Small problems gain nothing from threads, and one thread makes CPU time mean one thing.
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")}


def command_line(*words: str) -> str:
    """As this system's shell wants it typed."""
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def cores() -> int:
    """How many cores this process may use."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def collect_less_often() -> None:
    """Imports, cases and syntax trees are many objects that stay. Python would look every 700."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # Nothing is gained by tidying memory on the way out.


def wake_less_often() -> None:
    """For a thread that reads a worker's replies while every core is busy.

    Otherwise each reply wakes it at once, and the switch costs more than the case.
    """
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
