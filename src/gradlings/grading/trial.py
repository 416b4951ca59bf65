"""One case put to one answer, and whether that went right."""

from typing import NamedTuple

from gradlings.checks.case import Case
from gradlings.checks.compare import Comparison, Mismatch, recording
from gradlings.checks.suite import Exercise, driver_source
from gradlings.checks.words import Function
from gradlings.runner.protocol import Outcome, Request


class Trial(NamedTuple):
    """`fault` is None only if the call returned and its test passed."""

    case: Case
    outcome: Outcome
    fault: Mismatch | None
    comparisons: list[Comparison]

    @property
    def returned(self) -> bool:
        return not (self.outcome.raised or self.outcome.stopped)


def try_case(exercise: Exercise, case: Case, outcome: Outcome) -> Trial:
    """Judge one outcome."""
    fault: Mismatch | None
    with recording() as comparisons:
        if outcome.raised or outcome.stopped:
            fault = Mismatch(outcome.message)
        else:
            fault = exercise.fault(outcome.value, case)
    if fault and outcome.returned_none and not outcome.trace:
        name = exercise.task.name
        advice = "It printed something: return the result instead." if outcome.output else ""
        fault = Mismatch(
            f"{name} returned None. {advice or 'Is a return missing?'}", "returned_none"
        )
        outcome = Outcome(output=outcome.output)
    return Trial(case, outcome, fault, comparisons)


def request(exercise: Exercise, calls: list[tuple[Function | None, bytes]]) -> Request:
    """What the worker needs for these drivers and arguments. Nothing expected goes with it."""
    task = exercise.task
    return Request(
        task.name,
        list(task.signature.parameters),
        list(task.not_allowed),
        exercise.terms.library,
        [(driver_source(driver), args) for driver, args in calls],
    )


def request_cases(exercise: Exercise, cases: list[Case]) -> Request:
    return request(exercise, [(exercise.checks[c.check].driver, c.packed_args) for c in cases])
