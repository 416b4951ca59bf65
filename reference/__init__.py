"""The oracle: thin calls into real libraries, and the values that the course notes publish."""

from typing import Any, NamedTuple


class Published(NamedTuple):
    """A worked example. The notes show its value if `printed`, and otherwise only its input."""

    args: tuple[Any, ...]
    value: Any
    source: str
    printed: bool
