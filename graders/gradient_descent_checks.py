"""Judging a descent path, and a minimiser's result."""

import numpy as np

from graders.gradient_descent_inputs import MAX_CALLS, evaluate
from gradlings.checks import Mismatch, alike, as_array, assert_close

SMALL_GRADIENT = 1e-4


def assert_same_path(result, expected):
    try:
        assert_close(result, expected, "the path")
    except Mismatch as mismatch:
        if mismatch.kind:
            raise
        path = as_array(result)
        step = np.isclose(path, expected, rtol=1e-6, atol=1e-6).all(axis=1).argmin()
        got, wanted = (np.round(rows[step], 8).tolist() for rows in (path, expected))
        where = f"first departs at step {step}: it reaches" if step else "starts at"
        raise Mismatch(f"the path {where} {got}, but should be at {wanted}.") from None


def steepness(result, case):
    """The largest entry of the gradient, at the point that a minimiser got to."""
    _, grad, x0 = case.args
    return np.abs(evaluate(grad, as_array(result["x"], x0.shape))).max()


def assert_minimum(result, case):
    slope = steepness(result, case)
    if result["calls of grad"] > MAX_CALLS:
        raise Mismatch(
            f"grad was called more than {MAX_CALLS:,} times. At the last call, the largest entry "
            f"of the gradient was {slope:.3g}; at most {SMALL_GRADIENT} is needed.",
            "too_many_calls",
        )
    if not slope <= SMALL_GRADIENT:
        raise Mismatch(
            f"the result is not a minimum yet: the largest entry of its gradient is {slope:.3g}, "
            f"but should be at most {SMALL_GRADIENT}.",
            "not_converged",
        )


def same_first_step(result, mistaken, case):
    """For mistakes that soon overflow, after which two results can't be compared."""
    return case.args[-1] > 1 or alike(result, mistaken)


def is_on_the_way(result, mistaken, case):
    """The result is right, or is exactly where the right steps had got to earlier."""
    path = case.mistakes["whole_path"].result
    return alike(result, case.expected, 1e-6) or any(alike(result, x, 1e-9) for x in path)


def ends_on_flat_ground(result, mistaken, case):
    """The path is right as far as it goes, and is only cut short where little is moving."""
    path, (grad, _, lr, _) = as_array(result), case.args
    flat = min(lr, 1) * np.abs(evaluate(grad, path[-1])).max() < 1e-3
    return alike(path, case.expected[: len(path)], 1e-6) and (flat or alike(path, case.expected))


def uses_a_lesser_eigenvalue(result, mistaken, case):
    """Or is exactly right: a rate that is only nearly right has some other fault."""
    [X] = case.args
    top, *others = 2 * len(X) / np.linalg.svd(X, compute_uv=False) ** 2
    return alike(result, top, 1e-9) or any(alike(result, rate) for rate in others)


def failing_only_by(symptom):
    """Any method is allowed, so an answer is like a mistake if all its failures look the same."""

    def like(result, mistaken, case):
        slope, calls = steepness(result, case), result["calls of grad"]
        return (slope <= SMALL_GRADIENT and calls <= MAX_CALLS) or symptom(slope, calls)

    return like
