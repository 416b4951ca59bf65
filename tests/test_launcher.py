"""The processes behind a grader end with it."""

import psutil
import pytest

from gradlings.runner.launcher import Launcher


@pytest.mark.linux
def test_a_launcher_that_is_dropped_ends_its_warm_parents(monkeypatch):
    monkeypatch.delenv("GRADLINGS_START", raising=False)
    before = set(psutil.Process().children())
    launcher = Launcher()
    launcher.warm()
    [parent] = set(psutil.Process().children()) - before
    del launcher
    assert not parent.is_running()
