"""Inputs for the regressions. An estimator's are (settings, X, y, X_new).

Drawn problems are well conditioned, so that plain gradient descent solves them. The slow ones are
fixed, so that a solver which stops early gets the same verdict under every seed.
"""

import numpy as np

from graders.estimators import DEFAULTS, ONE_FEATURE, ONE_NEW_ROW
from graders.inputs import (
    INTEGER,
    LONG,
    choice,
    floats,
    generator,
    integer,
    length,
    sometimes,
    sometimes_integer,
    values,
    waves,
)
from gradlings.checks import Edge, assume
from reference import regressions as reference
from reference.iris import load_iris


def with_ones(X):
    return np.c_[X, np.ones(len(X))]


def points(draw):
    n = length(draw, 2)
    x, y = values(draw, n), values(draw, n)
    assume(np.ptp(x) >= 0.1)
    return x, y


def noisy_line():
    x = np.linspace(1, 9, 17)
    return x, (0.8 * x + 2 + 1.5 * np.sin(x**2)).round(1)


def residuals(draw):
    n, sigma = length(draw), choice(draw, 2.0, 0.5, 1.0, 0.1, 3.5, 0.02, 25.0)
    y_true = values(draw, n, bound=20)
    if sometimes(draw, 5):
        return y_true, values(draw, n), sigma
    return y_true, (y_true + sigma * floats(draw, n, bound=3)).round(3), sigma


def ensemble(draw):
    models, n = length(draw, 1, 5, long=20), length(draw, 1, 5, long=20)
    return values(draw, models, n), values(draw, n)


def scores(draw):
    shape = choice(draw, *[[integer(draw, 1, 6)]] * 5, [2, 3], [3, 1], [1, 1], [2, 1, 3])
    return (values(draw, *shape, bound=choice(draw, 5, 20, 100, 1000)),)


def least_squares_problem(draw):
    d = choice(draw, 2, 3, 1, 2, 5)
    n = d + length(draw, 1, 5, long=30)
    X = values(draw, n, d)
    # Even the normal equations, which square the condition number, stay accurate.
    spread = np.linalg.svd(with_ones(X), compute_uv=False)
    assume(spread[-1] > max(0.05, 1e-4 * spread[0]))
    if sometimes(draw, 5):
        X = _degenerate(draw, floats(draw, n, d, bound=5).round())
    settings = {"fit_intercept": not sometimes(draw, 4)}
    return settings, X, values(draw, len(X)), values(draw, choice(draw, 2, 3, 4, 1), X.shape[1])


def scoring_problem(draw):
    rng, n = generator(draw), integer(draw, 2, 6)
    X, X_new = _features(rng, integer(draw, 4, 8), 2), floats(draw, n, 2, bound=3)
    y_new = values(draw, n, bound=5)
    assume(np.ptp(y_new) >= 0.1)
    return {"fit_intercept": not sometimes(draw, 5)}, X, _targets(rng, X), X_new, y_new


def ridge_problem(draw):
    return {"alpha": choice(draw, 2.0, 0.5, 1.0, 5.0, 0.1, 10.0)}, *_regression_data(draw)


def lasso_problem(draw):
    return {"alpha": choice(draw, 0.5, 0.1, 0.2, 1.0, 0.05)}, *_regression_data(draw)


def elastic_net_problem(draw):
    settings, *data = lasso_problem(draw)
    return settings | {"l1_ratio": choice(draw, 0.2, 0.8, 0.5, 0.7, 0.3)}, *data


def binary_problem(draw):
    return _classification_problem(draw, [0, 1])


def multiclass_problem(draw):
    usual = [0, 1, 2], [0, 1, 2], [0, 1, 2, 3]
    return _classification_problem(draw, choice(draw, *usual, [1, 2, 3], [-4, 0, 2, 9, 10]))


def _regression_data(draw):
    rng, d = generator(draw), choice(draw, 2, 3, 2, 4, 1, 3)
    X = sometimes_integer(draw, _features(rng, d + length(draw, 2, 8, long=25), d))
    return X, _targets(rng, X), floats(draw, choice(draw, 2, 3), d, bound=3)


def _classification_problem(draw, labels):
    rng, d = generator(draw), choice(draw, 2, 3, 2, 1)
    n = len(labels) + d + length(draw, 1, 10, long=20)
    X = sometimes_integer(draw, _features(rng, n, d))
    leaning = X @ rng.normal(0, 0.7, (d, len(labels))) + rng.gumbel(size=(n, len(labels)))
    y = leaning.argmax(axis=1)
    # Every class occurs, and none is so rare that its intercept takes long to settle.
    certain = rng.permutation(n)[: max(len(labels), n // 2)]
    y[certain] = np.arange(len(certain)) % len(labels)
    settings = {"C": choice(draw, 0.5, 0.1, 1.0, 0.2)}
    return settings, X, np.array(labels)[y], floats(draw, choice(draw, 4, 8), d, bound=3)


def _features(rng, n, d):
    """Columns that are neither centred nor of one scale, yet leave no direction nearly flat."""
    while True:
        X = rng.normal(rng.uniform(-1.2, 1.2, d), rng.uniform(0.6, 1.8, d), (n, d)).round(1) + 0.0
        curvatures = [np.linalg.svd(with_ones(A))[1] ** 2 / n for A in (X, X.round())]
        if np.min(curvatures) > 0.2 and np.max(curvatures) < 9:
            return X


def _targets(rng, X):
    signal = X @ rng.uniform(-1.5, 1.5, X.shape[1]) + rng.uniform(-3, 3)
    return rng.normal(signal, 0.7).round(1) + 0.0


def _degenerate(draw, X):
    extra = choice(draw, X[:, 0], 2 * X[:, -1], np.full(len(X), 3.0), np.zeros(len(X)))
    return np.c_[extra, X][: choice(draw, None, None, X.shape[1])]


SMALL_X = np.array([[0.0, 1.0], [1.0, -1.0], [2.0, 2.0], [3.0, 0.0]])
SMALL_Y = np.array([3.0, 6.0, 2.0, 7.0])
NEW_X = np.array([[1.0, 3.0], [-2.0, 0.5], [0.0, 0.0]])
GRID = np.array([[a, b] for a in (-2.0, 0.0, 1.0, 3.0) for b in (-2.0, -0.5, 0.0, 1.0, 2.0)])


def notes_problem(example, *names):
    X, y, *settings = example.args
    return dict(zip(names, settings, strict=True)), X, y, X + 1


def _long_rows():
    table = 2 * waves(131, 3) + 0.5
    return table[:, :2], table @ [1.5, -1, 0.5]


def regression_examples(settings):
    """A small problem, and its variations on each edge."""
    columns = [SMALL_X[:, 0], np.full(4, 2.0), np.zeros(4)]
    return [
        (settings, SMALL_X, SMALL_Y, NEW_X),
        (settings, SMALL_X * [1, 0.5], -SMALL_Y, NEW_X),
        ({}, SMALL_X, SMALL_Y, NEW_X),
        (settings, SMALL_X, SMALL_Y, NEW_X[:1]),
        (settings, SMALL_X[:, :1], SMALL_Y, NEW_X[:, :1]),
        (settings, SMALL_X.astype(int), SMALL_Y + 0.5, NEW_X),
        (settings, SMALL_X / 2, SMALL_Y.astype(int), NEW_X.astype(int)),
        *[(settings, np.c_[extra, SMALL_X], SMALL_Y, np.c_[NEW_X, [1, 0, 2]]) for extra in columns],
        # The mean of this constant column is not exactly 0.1.
        (settings, np.c_[SMALL_X[:3, 0], [0.1] * 3], SMALL_Y[:3], NEW_X),
        (settings, *_long_rows(), NEW_X),
    ]


def classification_examples(y):
    """The same for a classifier, with six labels in `y`."""
    X, y, settings = np.r_[SMALL_X, [[-1.0, 0.0], [1.0, 2.0]]], np.array(y), {"C": 0.5}
    return [
        (settings, X, y, GRID),
        ({"C": 0.1}, X, y, NEW_X),
        ({}, X, y, NEW_X),
        (settings, X, y, NEW_X[:1]),
        (settings, X[:, :1], y, NEW_X[:, :1]),
        (settings, X.astype(int), y, NEW_X.astype(int)),
        (settings, np.c_[X, np.ones(6)], y, np.c_[NEW_X, [1, 0, 2]]),
    ]


def after_another_fit(problem, y_old):
    """The problem, after an earlier one of the same width and after a wider one."""
    X_old = GRID[:: len(GRID) // len(y_old)][: len(y_old)]
    return [(*problem, old, np.array(y_old)) for old in (X_old, np.c_[X_old, X_old[::-1, 1] ** 2])]


def correlated_problems(settings):
    """The target depends on the difference of two like columns."""
    t = np.arange(16)
    X = np.c_[1.5 * np.sin(t), 1.5 * np.sin(t) + 0.6 * np.cos(2.3 * t), np.cos(0.7 * t) + 0.5]
    y = (X @ [3, -2.5, 1] + 1 + 0.7 * np.sin(5 * t)).round(1)
    mirrored = X * [-1, 1, -1], y  # Every weight falls.
    idle_last = np.c_[X[t // 2, :2], (-1) ** t], y[t // 2]  # The last weight never moves.
    return [
        (settings, A.round(1) + 0.0, b, np.eye(3)[:2]) for A, b in ((X, y), mirrored, idle_last)
    ]


def standardized_iris(relabel, C):
    X, y = load_iris()
    X = reference.preprocessing.scale(X).round(3)
    return [({"C": C}, X, np.array(relabel)[y], X[::2])]


def _underflows(y_true, y_pred, sigma):
    return np.sum(((y_true - y_pred) / sigma) ** 2 / 2 + np.log(max(1, 2.6 * sigma))) > 650


LEVEL = Edge("constant_y", "y is constant", lambda x, y: np.ptp(y) == 0)
UNLIKELY = Edge("underflow", "the likelihood itself is too small for a float", _underflows)
ONE_MODEL = Edge("one_model", "there is one model", lambda predictions, _: len(predictions) == 1)
ONE_POINT = Edge("one_point", "there is one point", lambda _, truth: len(truth) == 1)
HUGE = Edge("huge", "z is so far from 0 that exp can overflow", lambda z: np.abs(z).max() > 700)
NOT_FLAT = Edge("not_flat", "z has more than one dimension", lambda z: z.ndim > 1)

CONSTANT_COLUMN = Edge(
    "constant_column", "a column of X is constant", lambda _, X, *rest: not np.ptp(X, axis=0).all()
)
SINGULAR = Edge(
    "singular",
    "the columns, with the intercept's, depend on each other. X^T X then has no inverse, as in "
    "the Regression notes' own example",
    lambda _, X, *rest: np.linalg.matrix_rank(with_ones(X)) <= X.shape[1],
)
NO_INTERCEPT = Edge(
    "no_intercept", "fit_intercept is False", lambda s, *_: s.get("fit_intercept") is False
)
ONE_PENALTY = Edge("one_penalty", "l1_ratio is 0 or 1", lambda s, *_: s.get("l1_ratio") in (0, 1))
INTEGER_X = Edge(
    "integer",
    "X holds integers rather than floats",
    lambda _, X, y, X_new: INTEGER.holds(X, X_new),
)
REGRESSOR_EDGES = [INTEGER, DEFAULTS, ONE_FEATURE, ONE_NEW_ROW, CONSTANT_COLUMN, SINGULAR, LONG]
CLASSIFIER_EDGES = [INTEGER_X, DEFAULTS, ONE_FEATURE, ONE_NEW_ROW, CONSTANT_COLUMN]
