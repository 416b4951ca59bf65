"""Splits, by scikit-learn."""

import functools
from collections.abc import Callable, Iterable

import numpy as np

from gradlings.checks import lazy
from reference import Published

metrics = lazy("sklearn.metrics")
model_selection = lazy("sklearn.model_selection")
utils = lazy("sklearn.utils")

Fold = tuple[np.ndarray, np.ndarray]

# The notes give the sizes of the two parts, and of folds the test sets.
HOLD_OUT_EXAMPLE = Published(
    (np.array([[10], [21], [23], [53], [63]]), np.arange(5), 0.6, 0),
    (2, 3),
    "Basics",
    printed=False,
)
K_FOLD_EXAMPLE = Published((6, 3), [[0, 1], [2, 3], [4, 5]], "Basics", printed=True)
LEAVE_ONE_OUT_EXAMPLE = Published((4,), [[0], [1], [2], [3]], "Basics", printed=True)


def train_test_split(X: np.ndarray, y: np.ndarray, test_size: float, seed: int) -> list[np.ndarray]:
    return model_selection.train_test_split(X, y, test_size=test_size, random_state=seed)


def k_fold(n: int, k: int) -> list[Fold]:
    return list(model_selection.KFold(k).split(np.arange(n)))


def leave_one_out(n: int) -> list[Fold]:
    return list(model_selection.LeaveOneOut().split(np.arange(n)))


def stratified_k_fold(y: np.ndarray, k: int) -> list[Fold]:
    return list(model_selection.StratifiedKFold(k).split(y, y))


@functools.cache  # Every known mistake asks for the same seeds.
def draw(n: int, seed: int, *, replace: bool) -> np.ndarray:
    """n of the indices below n, at random."""
    return utils.resample(np.arange(n), replace=replace, random_state=seed)


def cross_validate(fit_predict: Callable, X: np.ndarray, y: np.ndarray, k: int) -> np.ndarray:
    return fold_scores(fit_predict, X, y, k_fold(len(y), k))


def fold_scores(
    fit_predict: Callable,
    X: np.ndarray,
    y: np.ndarray,
    folds: Iterable[Fold],
    score: Callable | None = None,
) -> np.ndarray:
    score = score or metrics.mean_squared_error
    return np.array([score(y[b], fit_predict(X[a], y[a], X[b])) for a, b in folds])
