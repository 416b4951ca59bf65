"""Metrics, by scikit-learn."""

import numpy as np

from gradlings.checks import lazy
from reference import Published

metrics = lazy("sklearn.metrics")

_TARGETS = np.array([1, 2, 3, 4, 5, 6]), np.array([0, 2, 2, 4, 5, 7])
MSE_EXAMPLE = Published(_TARGETS, 0.5, "Basics", printed=True)


def mse(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    return metrics.mean_squared_error(y_true, y_pred)
