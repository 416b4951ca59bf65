"""A real terminal for tests: pexpect runs the command in it, and pyte keeps its screen."""

import contextlib
import os
import time

import pytest

from tests.support import GRADLINGS

_PATIENCE_SECONDS = 300  # The first test to need an exercise builds its cases.


class Terminal(contextlib.AbstractContextManager):
    def __init__(self, *arguments, cwd, env=None, rows=40, columns=100):
        if os.name == "nt":
            pytest.skip("needs a POSIX terminal")
        import pexpect
        import pyte

        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = pexpect.spawn(
            GRADLINGS[0],
            [*GRADLINGS[1:], *map(str, arguments)],
            cwd=cwd,
            env=inherited | {"TERM": "xterm", "PYTHONUTF8": "1"} | (env or {}),
            dimensions=(rows, columns),
        )
        self.process.delaybeforesend = None
        self.transcript = ""

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    def press(self, keys):
        self.process.send(keys)

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.process.setwinsize(rows, columns)

    def wait_for(self, *phrases, without=()):
        """Until the screen has all of the phrases, and none of those `without`."""

        def shown():
            text = self.text
            return all(p in text for p in phrases) and not any(p in text for p in without)

        self.wait_until(shown)

    def wait_until(self, condition):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not condition():
            assert self._read() and time.monotonic() < deadline, f"The screen is:\n{self.text}"

    def finish(self):
        """The exit code, once the command has ended."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self._read():
            assert time.monotonic() < deadline, f"Still running:\n{self.text}"
        assert "Traceback" not in self.transcript, self.transcript
        return self.process.wait()

    def _read(self):
        import pexpect

        try:
            data = self.process.read_nonblocking(1 << 16, timeout=0.2)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.transcript += data.decode(errors="replace")
        self._stream.feed(data)
        return True

    def __exit__(self, *_):
        self.process.close(force=True)
