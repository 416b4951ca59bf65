"""The decorators that turn a pytest class into an exercise's grader."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from gradlings.checks.compare import alike

Draw = Callable[[Any], Any]
"""Hypothesis's `draw`: takes a strategy and returns one of its values."""
Function = Callable[..., Any]
Arguments = Sequence[Any]
T = TypeVar("T")


@dataclass(frozen=True)
class Edge:
    """A kind of input that costs half the points. `when` completes "Right except when ..."."""

    name: str
    when: str
    holds: Function


@dataclass(frozen=True)
class Check:
    """A test method, with the source of its cases."""

    test: Function
    inputs: Callable[[Draw], Arguments] | None
    oracle: Function | None
    driver: Function | None
    examples: Iterable[Arguments] | Callable[[], Iterable[Arguments]]
    edges: Sequence[Edge]
    count: int


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that people write, and what to tell them."""

    answer: Function
    explanation: str
    like: Function


@dataclass(frozen=True)
class Plot:
    """A picture of a result, drawn once for the learner's and once for the reference's."""

    draw: Function
    caption: str
    args: Arguments | Callable[[], Arguments]
    oracle: Function
    driver: Function | None


@dataclass(frozen=True)
class Terms:
    """What an exercise is worth, and the rules that it is run under."""

    name: str
    points: int
    hints: Sequence[str]
    seconds: float
    library: bool


def exercise(
    name: str, *, points: int, hints: Sequence[str], seconds: float = 4, library: bool = False
) -> Callable[[T], T]:
    """Mark a class as the grader of the stub `name`.

    `seconds` is the CPU time that one case may take. A `library` exercise may use any package.
    """

    def mark(grader: Any) -> Any:
        grader.terms = Terms(name, points, hints, seconds, library)
        return grader

    return mark


def cases(
    inputs: Callable[[Draw], Arguments] | None = None,
    oracle: Function | None = None,
    *,
    driver: Function | None = None,
    examples: Iterable[Arguments] | Callable[[], Iterable[Arguments]] = (),
    edges: Sequence[Edge] = (),
    count: int = 100,
) -> Callable[[Function], Check]:
    """Run `test(self, result, case)` on the `examples` and on `count` draws of `inputs(draw)`.

    `result` is what the learner's `answer(*case.args)` returned, or `driver(answer, *case.args)`
    where a simple call won't do. `case.expected` is `oracle(*case.args)`.
    """
    return lambda test: Check(test, inputs, oracle, driver, examples, edges, count)


def mistake(explanation: str, *, like: Function | None = None) -> Callable[[Function], Mistake]:
    """Declare a wrong answer. A learner whose results are like its results gets the explanation.

    Where equality is too strict, `like(result, mistaken_result, case)` says what counts as like.
    """
    same = like or (lambda result, mistaken, case: alike(result, mistaken))
    return lambda answer: Mistake(answer, explanation, same)


def plot(
    caption: str,
    args: Arguments | Callable[[], Arguments],
    oracle: Function,
    *,
    driver: Function | None = None,
) -> Callable[[Function], Plot]:
    """Declare `draw(axes, result, *args)`, which pictures a result on matplotlib axes."""
    return lambda draw: Plot(draw, caption, args, oracle, driver)
