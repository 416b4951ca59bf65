"""What each estimator minimises, whether a fit is near the optimum, and if not, why not.

A fit is one array, `theta`: the weights, then the intercept, in one row for each class if there
are several. An objective is a pair (loss, penalty).
"""

import numpy as np

from graders.regressions_inputs import with_ones
from gradlings.checks import Mismatch, alike, as_array


def ridge(scores, y, w, alpha=1.0):
    return np.sum((y - scores) ** 2), alpha * np.sum(w**2)


def lasso(scores, y, w, alpha=1.0):
    return elastic_net(scores, y, w, alpha, 1.0)


def elastic_net(scores, y, w, alpha=1.0, l1_ratio=0.5):
    penalty = np.sum(l1_ratio * np.abs(w) + (1 - l1_ratio) * w**2 / 2)
    return np.mean((y - scores) ** 2) / 2, alpha * penalty


def cross_entropy(scores, y, w, C=1.0):
    chosen = log_probabilities(scores)[np.equal.outer(y, np.unique(y))]
    return -C * chosen.sum(), np.sum(w**2) / 2


def log_probabilities(scores):
    """One column for each class. A lone score stands for label 1, against 0 for label 0."""
    by_class = np.array([np.zeros(len(scores)), scores]) if scores.ndim == 1 else scores.T
    return (by_class - np.logaddexp.reduce(by_class)).T


def read_fit(result, case):
    shape = np.shape(case.expected["coef_"])
    w = as_array(result["coef_"], shape, "coef_")
    b = as_array(result["intercept_"], shape[:-1], "intercept_")
    return np.concatenate([w, b[..., None]], axis=-1)


class Landscape:
    """One case's objective, as a function of theta."""

    def __init__(self, objective, case):
        self.settings, X, self.y, *_ = case.args
        self.objective, self.design = objective, with_ones(X)
        self.best = read_fit(case.expected, case)

    def terms(self, theta, penalised=slice(-1)):
        return self.objective(self.design @ theta.T, self.y, theta[..., penalised], **self.settings)

    def height(self, theta):
        return sum(self.terms(theta))

    def slopes(self, theta, penalised=slice(-1)):
        """The loss's and the penalty's, by central differences."""
        nudges = 1e-6 * np.eye(theta.size).reshape(-1, *theta.shape)
        rises = [
            np.subtract(self.terms(theta + nudge, penalised), self.terms(theta - nudge, penalised))
            for nudge in nudges
        ]
        return np.transpose(rises).reshape(2, *theta.shape) / 2e-6

    def is_near_optimal(self, theta):
        return self.height(theta) <= 1.001 * self.height(self.best) + 1e-6

    def require_near_optimal(self, theta, slow=False):
        if not self.is_near_optimal(theta):
            got, best = self.height(theta), self.height(self.best)
            kind, guess = self._cause(theta, slow)
            excess = f", {got / best - 1:.2%} too high" if got < 10 * best else ""
            message = f"the objective is {got:.6g}{excess}: the optimum is {best:.6g}"
            raise Mismatch(f"{message}, and 0.1% more is allowed.", kind, guess)

    def _cause(self, theta, slow):
        start = self.height(0 * theta)
        if not self.height(theta) < 100 * start:
            return "diverged", "That is far worse than all zeros: steps too long, or uphill?"
        mended = np.concatenate([theta[..., :-1], self.best[..., -1:]], axis=-1)
        if alike(mended, self.best, tolerance=1e-3) and self.is_near_optimal(mended):
            return "wrong_intercept", "The weights are right, so look at the intercept."
        if self._strength(theta, slice(None)) and np.abs(theta[..., -1]).max() > 1e-3:
            return "penalised_intercept", "Your fit is the optimum if the intercept is penalised."
        if strength := self._strength(theta, slice(-1)):
            return "wrong_strength", (
                "Your solver has converged, but on another problem: one whose penalty is "
                f"{strength:.3g} times as strong. Compare each factor with the formula."
            )
        if slip := self._slip(theta):
            return slip
        if self.height(theta) < start and (slow or self._is_under_way(theta)):
            return "not_converged", (
                "If the solver is otherwise right, it has stopped early: go on until the updates "
                "are tiny, not for a fixed count."
            )
        return None, ""

    def _strength(self, theta, penalised):
        """The factor on the penalty that would make theta optimal, if there is one."""
        loss, penalty = self.slopes(theta, penalised)
        smooth = np.abs(theta) > 1e-3  # An absolute value has no slope at 0.
        smooth[..., -1] = True
        loss, penalty = loss[smooth], penalty[smooth]
        if np.count_nonzero(penalty) < 2:  # Some factor always fits a single weight.
            return None
        factor = -(loss @ penalty) / (penalty @ penalty)
        balanced = np.linalg.norm(loss + factor * penalty) < 0.005 * np.linalg.norm(loss)
        return factor if balanced and factor > 0 and abs(factor - 1) > 0.02 else None

    def _slip(self, theta):
        """A solver that has come to rest on a slope, of a form that one wrong term leaves."""
        loss, penalty = self.slopes(theta)
        moved = np.abs(theta) > 1e-3
        slope = (loss + penalty) * moved
        tilted = np.abs(slope) > 1e-4
        if tilted.sum() == 1 and np.abs(loss[tilted]) < 1e-4:
            return "unpenalised_weight", (
                "One weight escapes the penalty. Exempt a column only if it is the intercept's "
                "column of ones: with centred data there is none."
            )
        undivided = (self.design.var(axis=0) - 1) * theta * moved
        if tilted[..., :-1].any() and alike(slope[..., :-1], undivided[..., :-1], tolerance=1e-3):
            return "unit_variance_assumed", (
                "Each weight is set as if its column had variance 1. After thresholding, divide "
                "by the centred column's mean square."
            )
        return None

    def _is_under_way(self, theta):
        slope = self.slopes(theta).sum(axis=0)
        settled = np.abs(slope) < 1e-6
        # Coordinate descent leaves the weight that it set last at its best, and no other.
        if theta.ndim == 1 and settled[:-1][theta[:-1] != 0][-1:].any():
            return settled[:-1][theta[:-1] != 0].sum() == 1
        # Gradient descent from zero is still growing, in the intercept as well.
        growing = np.sum(slope * theta) < 0
        return growing and theta[..., -1].any() and not settled[..., -1].any()


def same_fit(result, mistaken, case):
    """Whether the result scores the training rows much more like the mistake than is right."""
    if not isinstance(result, dict):
        return alike(result, mistaken)

    def scores(fit):
        values = with_ones(case.args[1]) @ read_fit(fit, case).T
        return values - values.mean(axis=1, keepdims=True) if values.ndim > 1 else values

    def distance(fit):
        return np.sqrt(np.mean((scores(fit) - scores(mistaken)) ** 2))

    return distance(result) <= 0.03 + 0.15 * distance(case.expected)


def hardly_penalised(result, mistaken, case):
    """Without a penalty there may be no optimum, so look at the balance of the two slopes."""
    if case.args[0].get("C", 1.0) > 0.2:  # Stopping early can pass for so weak a penalty.
        return True
    loss, penalty = Landscape(cross_entropy, case).slopes(read_fit(result, case))
    return np.linalg.norm(loss) < 0.3 * np.linalg.norm(penalty)
