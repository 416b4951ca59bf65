"""One input to an exercise, with everything known about it in advance."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from gradlings.base.plain import unpack


class Mistaken(NamedTuple):
    """What a known mistake does on a case."""

    result: Any
    raised: str | None
    exposed: bool


@dataclass(frozen=True)
class Case:
    """Tests read `args` and `expected`. A case with no `edges` is ordinary."""

    check: str
    packed_args: bytes
    expected: Any
    edges: list[str]
    packed_mistakes: bytes

    # Both stay packed until they are needed: most checks and every pass read neither.
    @cached_property
    def args(self) -> list[Any]:
        return unpack(self.packed_args)

    @cached_property
    def mistakes(self) -> dict[str, Mistaken]:
        return {name: Mistaken(*row) for name, row in unpack(self.packed_mistakes).items()}


def size(args: list[Any]) -> tuple[int, int, float]:
    """How hard arguments are to read: how many numbers, then their digits, then their size."""
    count = digits = 0
    magnitude = 0.0
    for arg in args:
        if isinstance(arg, list):
            part = size(arg)
        elif isinstance(arg, np.ndarray | int | float):
            values = np.ravel(arg).tolist()
            part = len(values), sum(len(f"{v:.12g}") for v in values), sum(map(abs, values))
        else:
            part = 1 + len(str(arg)) // 10, len(str(arg)), 0.0
        count, digits, magnitude = count + part[0], digits + part[1], magnitude + part[2]
    return count, digits, magnitude
