"""Graders for the regressions."""

import numpy as np

from graders.inputs import INTEGER, ONE_COLUMN, choice, integer, values
from gradlings.checks import alike, as_array, as_number, assert_close, cases, exercise, mistake
from reference import regressions as reference


def penalised_problem(draw):
    n, d = integer(draw, 2, 12), integer(draw, 1, 4)
    return values(draw, n, d, bound=3), values(draw, n, bound=5), choice(draw, 1.0, 0.1, 5.0)


def fit_and_predict(answer, X, y, alpha):
    model = answer(alpha=alpha).fit(X, y)
    return {"coef_": model.coef_, "intercept_": model.intercept_, "predict": model.predict(X + 1)}


def same_fit(result, mistaken, case):
    return alike(result, mistaken, tolerance=0.01)


class Linear:
    """A regressor for a known mistake: `solve(X, y)` gives its weights and intercept."""

    def __init__(self, solve):
        self.solve = solve

    def fit(self, X, y):
        self.coef_, self.intercept_ = self.solve(X, y)
        return self

    def predict(self, X):
        return X @ self.coef_ + self.intercept_


@exercise(
    "Ridge",
    points=4,
    seconds=10,
    hints=[
        "The penalty only adds alpha to the diagonal of the normal equations.",
        "Centre X and y, solve for the weights, then get the intercept from the means.",
        "A column of ones makes the intercept one more weight, and so would penalise it.",
    ],
)
class TestRidge:
    @cases(
        penalised_problem,
        reference.ridge,
        driver=fit_and_predict,
        examples=[reference.RIDGE_EXAMPLE.args],
        edges=[INTEGER, ONE_COLUMN],
        count=40,
    )
    def test_is_near_optimal(self, result, case):
        X, y, alpha = case.args
        w = as_array(result["coef_"], (X.shape[1],), "coef_")
        b = as_number(result["intercept_"], "intercept_")

        def objective(w, b):
            return np.sum((y - X @ w - b) ** 2) + alpha * w @ w

        got, best = objective(w, b), objective(*case.expected.values())
        assert got <= 1.001 * best + 1e-6, f"the objective is {got:.6g}; the optimum is {best:.6g}."
        assert_close(result["predict"], (X + 1) @ w + b, "predict(X + 1)")

    @mistake(
        "The intercept is penalised along with the weights, which drags every prediction towards "
        "0. Only the weights should be.",
        like=same_fit,
    )
    def penalised_intercept(alpha):
        def solve(X, y):
            model = reference.linear_model.Ridge(alpha, fit_intercept=False)
            *w, b = model.fit(np.c_[X, np.ones(len(X))], y).coef_
            return np.array(w), b

        return Linear(solve)
