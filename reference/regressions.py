"""Regressions, by scikit-learn."""

import numpy as np

from gradlings.checks import lazy
from reference import Published

linear_model = lazy("sklearn.linear_model")

RIDGE_EXAMPLE = Published(
    (np.array([[0, 0], [0, 0], [1, 1]]), np.array([0, 0.1, 1]), 0.5),
    {"coef_": [0.34545455, 0.34545455], "intercept_": 0.13636364},
    "Regression",
    printed=False,
)


def ridge(X: np.ndarray, y: np.ndarray, alpha: float) -> dict:
    model = linear_model.Ridge(alpha, solver="svd").fit(X, y)
    return {"coef_": model.coef_, "intercept_": model.intercept_}
