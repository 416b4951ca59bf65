"""The messages between the grading process and a worker."""

import struct
import types
import typing
from dataclasses import dataclass, field, is_dataclass
from functools import cache
from typing import Any, TypeVar

from gradlings.base.plain import pack, unpack
from gradlings.result import Frame, Note

HEADER = struct.Struct("!I")
MAX_REPLY = 1 << 20
MAX_TEXT = 600
T = TypeVar("T")


@dataclass
class Cell:
    """A stretch of source: a whole module, or one cell of a notebook or a kernel."""

    file: str
    text: str


@dataclass
class Source:
    """One of a submission's modules. `problem` says why it could not be read, if so."""

    cells: list[Cell] = field(default_factory=list)
    path: str = ""
    problem: str = ""


@dataclass
class Setup:
    """The first request: what to load, and under which rules."""

    sources: dict[str, Source]
    topic: str
    needs: list[str]
    barred: list[str]
    skipped: list[Note]
    scratch: str
    trace_file: str
    memory: int
    readable: list[str] | None
    listable: list[str]


@dataclass
class Request:
    """Run calls, each a driver's source and packed arguments, on the answer `name`."""

    name: str
    parameters: list[str]
    not_allowed: list[str]
    library: bool
    calls: list[tuple[str, bytes]]


@dataclass
class Finding:
    """What loading found under an exercise's name: ready, blank, missing, signature or broken."""

    state: str
    message: str = ""
    place: Frame | None = None


@dataclass
class Outcome:
    """What one call did. `stopped` is "error" or "timeout" if no later call was made."""

    value: Any = None
    raised: str = ""
    message: str = ""
    trace: list[Frame] = field(default_factory=list)
    blank: str = ""
    returned_none: bool = False
    changed: str = ""
    barred: str = ""
    output: str = ""
    stopped: str = ""


def encode(message: Any) -> bytes:
    """A message, with its length in front."""
    body = pack(message, _fields)
    return HEADER.pack(len(body)) + body


def decode(body: bytes, kind: type[T]) -> T:
    """Read a message of this type. Anything else raises ValueError."""
    return _reader(kind)(unpack(body))  # type: ignore[arg-type]


def _fields(message: Any) -> dict[str, Any]:
    if isinstance(message, Outcome):  # There is one for each case, and it is mostly empty.
        return {key: item for key, item in vars(message).items() if key == "value" or item}
    return vars(message)


@cache
def _reader(kind: Any) -> typing.Callable[[Any], Any]:
    """A function that checks decoded data against a type, and builds its dataclasses."""
    origin, parts = typing.get_origin(kind), [_reader(part) for part in typing.get_args(kind)]
    if kind is Any:
        return lambda data: data
    if origin is types.UnionType:
        return lambda data: None if data is None else parts[0](data)
    if origin is list:
        return lambda data: [parts[0](item) for item in _require(data, list)]
    if origin is tuple:
        return lambda data: tuple(p(x) for p, x in zip(parts, _require(data, list), strict=True))
    if origin is dict:
        return lambda data: {parts[0](k): parts[1](v) for k, v in _require(data, dict).items()}
    if not is_dataclass(kind):
        return lambda data: _require(data, kind)
    readers = {name: _reader(hint) for name, hint in typing.get_type_hints(kind).items()}

    def read(data: Any) -> Any:
        try:
            items = {key: readers[key](item) for key, item in _require(data, dict).items()}
            return kind(**items)  # type: ignore[operator]
        except (KeyError, TypeError) as error:
            raise ValueError(f"not a {kind}") from error

    return read


def _require(data: Any, kind: type) -> Any:
    if type(data) is not kind:
        raise ValueError(f"not a {kind}")
    return data
