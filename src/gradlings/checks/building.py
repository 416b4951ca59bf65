"""Building an exercise's cases: the only place where references and known mistakes run."""

import functools
import warnings
from collections.abc import Callable, Iterable
from typing import Any

from gradlings.base.calls import compile_driver, materialise, reseed
from gradlings.base.errors import CourseError
from gradlings.base.plain import pack, to_plain, unpack
from gradlings.checks.case import Case, Mistaken, size
from gradlings.checks.drawing import sample, search
from gradlings.checks.suite import Exercise, driver_source

Input = tuple[str, bytes]
"""A check's name, and packed arguments for it."""


class Builder:
    """Answers one exercise's inputs, and each of them only once."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self._expected = functools.cache(self._ask_oracle)
        self._mistaken = functools.cache(self._ask_mistake)
        self.drawn = functools.cache(self._draw)

    def anchors(self) -> list[Input]:
        """The inputs of every seed: the examples, and a small one for each edge and mistake."""
        anchors = examples(self.exercise)
        pool = anchors + self.drawn(0)
        for edge in self.exercise.edges:
            on_edge = functools.partial(self._on_edge, edge)
            anchors.append(self._smallest(on_edge, pool, f"on the edge {edge}", shrink=False))
        for name in self.exercise.mistakes:
            exposes = functools.partial(self._exposes, name, False)
            # An ordinary witness also fixes the mistake's score, so prefer one.
            ordinarily = functools.partial(self._exposes, name, True)
            wanted = ordinarily if any(map(ordinarily, pool)) else exposes
            anchors.append(self._smallest(wanted, pool, f"that exposes {name}", shrink=True))
        return anchors

    def cases(self, inputs: Iterable[Input]) -> list[Case]:
        """Ordinary cases, then edges, each smallest first."""
        ordered = sorted(set(inputs), key=lambda i: (bool(self._edges(i)), _size(i), i))
        if not ordered or self._edges(ordered[0]):
            raise CourseError(f"{self.exercise.id} has no ordinary case, so nothing can pass.")
        mistakes = self.exercise.mistakes
        return [
            self._case(input_, pack({name: self._mistaken(name, input_) for name in mistakes}))
            for input_ in ordered
        ]

    def plots(self) -> dict[str, tuple[bytes, Any]]:
        """Each plot's packed arguments, and the reference's result for them."""
        plots = {}
        for name, plot in self.exercise.plots.items():
            args = pack(to_plain(_now(plot.args)))
            plots[name] = args, self._call(plot.oracle, args)
        return plots

    def _draw(self, seed: int) -> list[Input]:
        return [
            (name, args)
            for name, check in self.exercise.checks.items()
            if check.inputs
            for args in sample(check.inputs, check.count, f"{seed} {self.exercise.id} {name}")
        ]

    def _smallest(
        self, wanted: Callable[[Input], bool], pool: list[Input], what: str, *, shrink: bool
    ) -> Input:
        found = list(filter(wanted, pool))
        if not found:
            for name in self.exercise.checks:
                found = found or self._search(name, wanted, effort=10)
        elif shrink:
            found += self._search(min(found, key=_size)[0], wanted, effort=3)
        if not found:
            raise CourseError(f"{self.exercise.id} draws no input {what}. Add an example of one.")
        return min(found, key=_size)

    def _search(self, name: str, wanted: Callable[[Input], bool], effort: int) -> list[Input]:
        check = self.exercise.checks[name]
        if not check.inputs:
            return []
        found = search(
            check.inputs,
            lambda args: wanted((name, args)),
            draws=effort * check.count,
            shrinks=check.count,
            seed=f"0 {self.exercise.id} {name}",
        )
        return [(name, args) for args in found]

    def _edges(self, input_: Input) -> list[str]:
        args = unpack(input_[1])
        return [edge.name for edge in self.exercise.checks[input_[0]].edges if edge.holds(*args)]

    def _on_edge(self, edge: str, input_: Input) -> bool:
        return edge in self._edges(input_)

    def _exposes(self, mistake: str, ordinary: bool, input_: Input) -> bool:
        return not (ordinary and self._edges(input_)) and self._mistaken(mistake, input_).exposed

    def _case(self, input_: Input, mistakes: bytes = b"") -> Case:
        return Case(*input_, self._expected(input_), self._edges(input_), mistakes)

    def _ask_oracle(self, input_: Input) -> Any:
        oracle = self.exercise.checks[input_[0]].oracle
        return self._call(oracle, input_[1]) if oracle else None

    def _ask_mistake(self, name: str, input_: Input) -> Mistaken:
        source = driver_source(self.exercise.checks[input_[0]].driver)
        drive = compile_driver(source, self.exercise.topic.needs)
        answer = self.exercise.mistakes[name].answer
        case = self._case(input_)
        try:
            result = self._call(functools.partial(drive, answer), input_[1])
        except Exception as error:
            return Mistaken(None, type(error).__name__, exposed=True)
        return Mistaken(result, None, self.exercise.fault(result, case) is not None)

    def _call(self, function: Callable[..., Any], packed_args: bytes) -> Any:
        needs = self.exercise.topic.needs
        args = materialise(unpack(packed_args), needs)
        reseed(needs)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return to_plain(function(*args))


def examples(exercise: Exercise) -> list[Input]:
    """The inputs that the grader spells out, such as the notes' worked example."""
    return [
        (name, pack(to_plain(args)))
        for name, check in exercise.checks.items()
        for args in _now(check.examples)
    ]


def _now(value: Any) -> Any:
    """Data that is slow to load may be given as a function."""
    return value() if callable(value) else value


def _size(input_: Input) -> tuple[int, int, float]:
    return size(unpack(input_[1]))
