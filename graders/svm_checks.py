"""Checking the three solvers: which condition fails, by how much, and what that points to."""

import numpy as np

from graders.estimators import assert_returns_self
from gradlings.checks import Mismatch, alike, as_array, as_number, as_parts, assert_close

SLACK = 1e-6
STOPPED_EARLY = (
    "If the solver is otherwise right, it has stopped early: go on until the KKT conditions "
    "hold, or for 50 quiet passes if partners are random, and work b out last."
)
NEVER_MOVES = (
    "Check the step's sign, the bounds that it is clipped to, and that alpha holds floats."
)


def read_solution(result, name, size):
    vector, b = as_parts(result, name, "b")
    return as_array(vector, (size,), name), as_number(b, "b")


def objectives(K, y, C, alpha, b):
    """The dual's and the primal's."""
    norm = (alpha * y) @ K @ (alpha * y)
    shortfalls = 1 - y * (K @ (alpha * y) + b)
    return alpha.sum() - norm / 2, norm / 2 + C * shortfalls.clip(0).sum()


def check_dual(result, case):
    K, y, C = case.args
    alpha, b = read_solution(result, "alpha", len(y))
    _require_feasible(alpha, y, C)
    optimum, _ = objectives(K, y, C, *case.expected)
    dual, primal = objectives(K, y, C, alpha, b)
    if dual < 0.98 * optimum:
        message = f"the dual objective is {dual:.5g}, not within 2% of the optimum, {optimum:.5g}."
        if not alpha.any():
            raise Mismatch(f"{message} No alpha has moved.", "never_moves", NEVER_MOVES)
        if dual < 0:
            raise Mismatch(f"{message} That is worse than all zeros, which no SMO step can be.")
        raise Mismatch(message, "not_converged", STOPPED_EARLY)
    allowed = 1.05 * optimum + 0.002 * C * len(y)
    if primal > allowed:
        message = f"the primal objective is {primal:.5g}, and at most {allowed:.5g} is allowed."
        # As a function of b the primal is piecewise linear, so it is least at a corner.
        least, better = min((objectives(K, y, C, alpha, c)[1], c) for c in y - K @ (alpha * y))
        if least > allowed or dual < 0.999 * optimum:
            raise Mismatch(message, "not_converged", STOPPED_EARLY)
        raise Mismatch(
            f"{message} Your alpha is good, and would pass with b = {better:.4g} in place of "
            f"{b:.4g}. Work b out afresh from the final alpha.",
            "wrong_b",
        )


def _require_feasible(alpha, y, C):
    if alpha.min() < -SLACK:
        message = f"alpha[{alpha.argmin()}] is {alpha.min():.6g}, but no alpha may be below 0."
        raise Mismatch(message, "outside_the_box")
    if alpha.max() > C + SLACK:
        message = f"alpha[{alpha.argmax()}] is {alpha.max():.6g}, but no alpha may exceed C, {C:g}."
        raise Mismatch(message, "outside_the_box")
    if abs(alpha @ y) > SLACK:
        raise Mismatch(
            f"the sum of alpha * y is {alpha @ y:.3g}, but must be 0 to within 1e-6. Whatever one "
            "alpha gains, another must make up for: after clipping, and for a tiny step too.",
            "unbalanced",
        )


def check_margin(result, case):
    X, y = case.args
    w, b = read_solution(result, "w", X.shape[1])
    margins, (best, _) = y * (X @ w + b), case.expected
    norm, optimum = np.linalg.norm(w), np.linalg.norm(best)
    if margins.min() < 0.98:
        row = margins.argmin()
        message = f"row {row} has y * (w @ x + b) = {margins[row]:.4g}, but it must reach 0.98."
    elif abs(norm / optimum - 1) > 0.02:
        message = f"the norm of w is {norm:.4g}, not within 2% of the optimum, {optimum:.4g}."
    else:
        return
    if np.linalg.norm(w - best) < 0.01 * optimum:
        raise Mismatch(f"{message} Your w is right, so look at b.", "wrong_b")
    if margins.min() >= 0.98 and norm > 1.1 * optimum:
        advice = "The classes are separated, but a shorter w would do it: a wider margin."
        raise Mismatch(f"{message} {advice}", "margin_not_widest")
    if np.linalg.norm(w - best) < 0.3 * optimum:
        raise Mismatch(message, "not_converged", STOPPED_EARLY)
    raise Mismatch(message)


def same_solution(result, mistaken, case):
    """Whether each part is much nearer to the mistake's than the right one is."""
    size = len(mistaken[0])
    got = read_solution(result, "the first part", size)
    return all(map(_is_near, got, mistaken, case.expected))


def same_weights(result, mistaken, case):
    """The same, whatever b goes with the first part."""
    got, _ = read_solution(result, "the first part", len(mistaken[0]))
    return _is_near(got, mistaken[0], case.expected[0])


def _is_near(got, mistaken, right):
    length = np.linalg.norm
    return length(got - mistaken) <= 0.15 * length(right - mistaken) + 0.05 * (
        length(mistaken) + 0.2
    )


def fit_and_predict(answer, settings, X, y, X_new, y_new):
    model = answer(**settings)
    returned = model.fit(X, y)
    return {
        "predict": model.predict(X_new),
        "score": model.score(X_new, y_new),
        "fit returns self": returned is model,
    }


def refit_and_predict(answer, settings, X, y, X_new, y_new, X_old, y_old):
    model = answer(**settings)
    model.fit(X_old, y_old)
    model.predict(X_old)
    returned = model.fit(X, y)
    return {
        "predict": model.predict(X_new),
        "score": model.score(X_new, y_new),
        "fit returns self": returned is model,
    }


def check_classifier(result, case):
    _, _, y, X_new, y_new, *_ = case.args
    labels = as_array(result["predict"], (len(X_new),), "predict(X_new)")
    expected = case.expected["predict"]
    if (wrong := np.flatnonzero(labels != expected)).size:
        row = wrong[0]
        message = (
            f"predict gives {labels[row]:g} for row {row} of X_new, but {expected[row]} clearly "
            f"wins there. {len(wrong)} of the {len(labels)} predictions differ."
        )
        if alike(labels, np.unique(y).searchsorted(expected)):
            advice = "You return positions in the sorted classes, not the labels found there."
            raise Mismatch(f"{message} {advice}", "returns_positions")
        if np.isin(labels, [-1, 1]).all() and -1 in labels and -1 not in y:
            advice = "You return a duel's -1 or +1. Map it back to the label that it stands for."
            raise Mismatch(f"{message} {advice}", "returns_signs")
        raise Mismatch(message)
    assert_close(result["score"], np.mean(labels == y_new), "score(X_new, y_new)")
    assert_returns_self(result)


def same_predictions(result, mistaken, case):
    """A mistaken model's close calls may go either way, so a few rows may differ."""
    differing = np.sum(as_array(result["predict"]) != mistaken["predict"])
    exposed = np.sum(mistaken["predict"] != case.expected["predict"])
    return differing <= (1 + exposed // 4 if exposed > 1 else exposed)
