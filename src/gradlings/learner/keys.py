"""Single keys from the terminal, without Enter."""

import contextlib
import os
import re
import sys
import time
from collections.abc import Callable, Iterator

ReadKeys = Callable[[], list[str]]
"""Waits a moment, and returns the keys that were pressed: letters, or names such as "up"."""

_WAIT_SECONDS = 0.1
_NAMES = {"\r": "enter", "\n": "enter", "\x1b": "escape", "\x04": "q"}
_NAMES |= {"\x1b[A": "up", "\x1bOA": "up", "\x1b[B": "down", "\x1bOB": "down"}

if sys.platform == "win32":
    import msvcrt

    @contextlib.contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        def read() -> list[str]:
            if not msvcrt.kbhit():
                time.sleep(_WAIT_SECONDS / 4)
                return []
            key = msvcrt.getwch()
            if key in "\0\xe0":  # An arrow or a function key comes in two parts.
                return [{"H": "up", "P": "down"}.get(msvcrt.getwch(), "")]
            return [_NAMES.get(key, key.lower())]

        yield read

else:
    import select
    import termios
    import tty

    @contextlib.contextmanager
    def keyboard() -> Iterator[ReadKeys]:
        def read() -> list[str]:
            if not select.select([0], [], [], _WAIT_SECONDS)[0]:
                return []
            typed = os.read(0, 1024).decode(errors="ignore") if os.isatty(0) else "q"
            keys = re.findall(r"\x1b[\[O][\d;]*.|.", typed, flags=re.DOTALL)
            return [_NAMES.get(key, key.lower()) for key in keys]

        usual = termios.tcgetattr(0)
        try:
            tty.setcbreak(0, termios.TCSANOW)
            mode = termios.tcgetattr(0)
            # Ctrl-Z would leave the shell on our screen, with no cursor.
            mode[tty.CC][termios.VSUSP] = os.fpathconf(0, "PC_VDISABLE")
            termios.tcsetattr(0, termios.TCSANOW, mode)
            yield read
        finally:
            with contextlib.suppress(termios.error):  # The terminal may have been closed.
                termios.tcsetattr(0, termios.TCSAFLUSH, usual)
