"""Inputs and edges for the covariance topic."""

import numpy as np

from graders.inputs import (
    arrays,
    choice,
    generator,
    integer,
    length,
    number,
    sometimes,
    sometimes_integer,
    uniform,
    values,
)
from gradlings.checks import Edge, assume
from reference import covariance as reference


def _deviations(*arrays):
    """The standard deviation of each column that varies."""
    columns = np.column_stack(arrays)
    return columns.std(axis=0)[np.ptp(columns, axis=0) > 0]


SMALL_SPREAD = Edge(
    "small_spread",
    "a feature's standard deviation is below 1",
    lambda *arrays: (_deviations(*arrays) < 1).any(),
)
CONSTANT_COLUMN = Edge(
    "constant_column", "a column is constant", lambda X, *_: not np.ptp(X, axis=0).all()
)

# Past what 8 bits can count, and of a prime length, so that any batching leaves a remainder.
_LONG_CLOUD = (uniform(307, 2, bound=9, digits=1) @ [[1, 0.5], [-0.2, 0.4]] + [3, -5]).round(1)
_FINE_CLOUD = np.array([[0.1234567, 1.4142136], [3.1415927, 2.7182818], [-2.236068, 0.5772157]])
# The lesser variance is 0.69 of the greater, so power iteration needs about 40 steps.
_ROUND_CLOUDS = [
    np.array([[5.8, 5.6], [-3.8, -1.6], [-2.0, 6.0], [4.0, -2.0]]),
    np.array([[4.6, -4.8], [-2.6, 4.8], [5.0, 3.0], [-3.0, -3.0]]),
]

PAIRS = arrays(
    ([1.0, 5.0], [3.0, 7.0]),
    ([1.0, 5.0], [7.0, 2.0]),
    ([0.0, 2.0, 4.0], [0.0, 2.0, 4.0]),
    ([0.0, 2.0, 4.0], [6.0, 2.0, 4.5]),
    ([-2.0, 0.0, 2.0], [4.0, 0.0, 4.0]),
    ([1, 2, 4], [0.5, 3.75, 1.0]),
    ([0.5, 3.75, 1.0], [1, 2, 4]),
    ([0.01, 0.02, 0.04], [0.03, 0.01, 0.02]),
    # Far from the origin, where single precision is not enough.
    ([99.91, 99.97, 99.94], [-99.93, -99.92, -99.9]),
    ([99.91, 93.97, 96.14], [-99.93, -92.92, -97.9]),
    # Barely correlated, almost perfectly correlated, and as wide as data may be.
    ([-2.0, 0.0, 2.0], [4.0, 0.0, 4.00005]),
    ([0.0, 2.0, 4.0], [0.0, 2.02, 4.0]),
    ([-100, 100, 100], [100, -100, 99]),
    ([-100.0, 100.0, 100.0], [100.0, -100.0, 99.0]),
    *uniform(6, 2, 4, bound=1, digits=8),
    _LONG_CLOUD.T,
)
CONSTANT_PAIRS = arrays(([2.0, 2.0], [1.0, 4.0]), ([1.0, 4.0], [0.0, 0.0]))
TABLES = arrays(
    ([[1.0, 6.0], [2.0, 0.5], [6.0, 3.0]],),
    ([[1.0, 6.0, 0.0], [4.0, 0.5, -3.0]],),
    ([[1.0], [2.0], [6.0]],),
    ([[1, 6], [2, 0], [7, 4]],),
    ([[1.0, 3.0], [5.0, 7.0]],),
    ([[1.0, 6.0], [1.0, 6.0], [7.0, 2.0]],),
    ([[-100, 100], [100, -100], [100, 99]],),
    ([[-100.0, 100.0], [100.0, -100.0], [100.0, 99.0]],),
    # Columns that are equal, barely correlated, centred already, or constant but for one entry.
    ([[1.0, 1.0], [2.0, 2.0], [6.0, 6.0]],),
    ([[-2.0, 4.0], [0.0, 0.0], [2.0, 4.00005]],),
    ([[-3.0, 2.0], [1.0, -6.0], [2.0, 4.0]],),
    (np.eye(30, 2, -14) * 9,),
    *((X,) for X in uniform(4, 3, 2, bound=1, digits=8)),
    (uniform(3, 23, bound=9, digits=1),),
    (_LONG_CLOUD,),
    ([[1.0, 4.0], [5.0, 4.0]],),
    # The mean of these copies is not exactly their value, so their deviation is not exactly 0.
    ([[0.1, 1.0], [0.1, 2.0], [0.1, 6.0]],),
    ([[99.9, 1.0], [99.9, 2.0], [99.9, 6.0]],),
    (np.tile(np.arange(-99.9, 100, 16.7).round(1), (39, 1)),),
    ([[0.001, 1.0], [0.002, 2.0], [0.004, 6.0]],),
    ([[99.91, 1.0], [99.97, 2.0], [99.94, 6.0]],),
    # np.isclose takes these for equal. Their squares are exact, so no formula loses digits.
    ([[96.0, 1.0], [96 + 2**-11, 4.0]],),
)


def pair(draw):
    n = length(draw, 2)
    return values(draw, n), values(draw, n)


def varied_pair(draw):
    n = 2 if sometimes(draw, 12) else length(draw, 3)
    x, y = values(draw, n), values(draw, n)
    assume(min(x.std(), y.std()) >= 0.1)  # Finer spreads are among the examples, for every seed.
    return x, y


def table(draw):
    n, d = length(draw, 2), choice(draw, 2, 3, 2, 3, 5, 1)
    X = values(draw, n, d)
    if sometimes(draw, 8):
        X = X.astype(float)
        X[:, integer(draw, 0, d - 1)] = number(draw, -100, 100, 1)
    assume((_deviations(X) >= 0.1).all())
    return (X,)


def _cloud(draw, n, d):
    """Points off the origin, whose spread falls steeply from one random direction to the next."""
    rng, rank = generator(draw), min(n - 1, d)
    scores = rng.normal(size=(n, rank))
    scores = np.linalg.qr(scores - scores.mean(axis=0)).Q * np.sqrt(n - 1)
    directions = np.linalg.qr(rng.normal(size=(d, rank))).Q.T
    spreads = rng.uniform(4, 8) * rng.uniform(0.4, 0.6) ** np.arange(rank)
    centre = rng.uniform(-1, 1, d) * choice(draw, 5, 70)
    return sometimes_integer(draw, (scores * spreads @ directions + centre).round(1).clip(-99, 99))


def _is_well_separated(X, k):
    """The promise of the pca stub, with a floor that keeps rounding errors out of the vectors."""
    variances = [*np.linalg.eigvalsh(reference.covariance_matrix(X))[::-1], 0]
    return all(variances[i] >= max(2 * variances[i + 1], 0.01) for i in range(k))


def cloud_and_k(draw):
    d = choice(draw, 2, 3, 3, 4, 5, 1)
    n = integer(draw, 2, 5) if sometimes(draw, 6) else length(draw, d + 1, 8, 30)
    X, k = _cloud(draw, n, d), integer(draw, 1, min(n - 1, d))
    assume(_is_well_separated(X, k))
    return X, k


def _is_aligned(X, k):
    components, _ = reference.pca(X, k)
    return X.shape[1] > 1 and np.isclose([*components.flat, *components.sum(axis=1)], 0).any()


def _has_faint_component(X, k):
    _, variances = reference.pca(X, k)
    return variances[-1] < 1e-3 * variances[0]


def _is_round(X):
    variances = np.linalg.eigvalsh(reference.covariance_matrix(X))
    return len(variances) > 1 and 2 * variances[-2] > variances[-1]


_ROUND = "the second principal axis has over half the variance of the first"

PCA_EDGES = [
    Edge("round_cloud", _ROUND, lambda X, k: _is_round(X)),
    Edge(
        "faint_component",
        "a component has less than a thousandth of the first one's variance",
        _has_faint_component,
    ),
    Edge(
        "singular",
        "the covariance matrix is singular",
        lambda X, k: np.linalg.matrix_rank(X - X.mean(axis=0), tol=1e-6) < X.shape[1],
    ),
    Edge(
        "aligned",
        "a component is at a right angle to an axis or to (1, 1, ...)",
        _is_aligned,
    ),
]

CLOUD = np.array([[0, 1], [1, 0.5], [2, 3], [3, 1.5], [4, 4], [5, 2.5], [6, 5], [7, 4.5]])
# A general eigensolver lists this one's eigenvalues out of order.
_UPRIGHT = [[1.0, 0.0, 2.0], [2.0, 1.0, -7.0], [0.0, 4.0, 9.0], [1.0, 5.0, -6.0], [2.5, 2.0, 4.0]]
CLOUDS_AND_K = arrays(
    ([[0.0, 0.0], [1.0, 4.0], [2.0, 5.0]], 1),
    ([[0.0, 0.0], [1.0, 4.0], [2.0, 5.0]], 2),
    (_UPRIGHT, 2),
    (_UPRIGHT, 3),
    ([[0, 0], [3, 4], [6, 8]], 1),
    ([[0.0, 0.0], [3.0, 4.0], [6.0, 8.0]], 1),
    ([[-30.0, -40.0], [0.0, 0.5], [30.0, 40.0]], 2),
    # Barely correlated, so the axes are turned by very little.
    ([[-6.0, 1.0], [0.0, -2.0], [6.0, 1.001]], 2),
    *((X, 2) for X in _ROUND_CLOUDS),
    (_FINE_CLOUD, 2),
    (_LONG_CLOUD, 2),
    (uniform(2, 23, bound=9, digits=1), 1),
    ([[1.0], [2.0], [6.0]], 1),
    ([[1.0, 6.0, 0.0], [4.0, 0.5, -3.0]], 1),
    ([[1.0, 0.0], [-1.0, 0.0], [0.0, 2.0], [0.0, -2.0]], 2),
    ([[2.0, -2.0], [-2.0, 2.0], [1.0, 1.0], [-1.0, -1.0]], 2),
)


def _slope(x, y):
    return abs(reference.orthogonal_line(x, y)[0])


def scatter(draw):
    points = _cloud(draw, length(draw, 3), 2)
    x, y = points.T
    assume(_is_well_separated(points, 1))
    slope, intercept = reference.orthogonal_line(x, y)
    # A steeper line magnifies a solver's error, and so does an intercept that nearly cancels.
    assume(0.01 < abs(slope) < 10 and abs(slope * x.mean()) < 3 * (1 + abs(intercept)))
    return x, y


LINE_EDGES = [
    Edge("round_cloud", _ROUND, lambda x, y: _is_round(np.column_stack([x, y]))),
    Edge("horizontal", "the line is horizontal", lambda x, y: _slope(x, y) < 1e-9),
    Edge(
        "small_covariance",
        "the covariance of x and y is tiny, but not 0",
        lambda x, y: 1e-9 < abs(reference.covariance(x, y)) < 1e-3,
    ),
    Edge("steep", "the line is at 45 degrees or steeper", lambda x, y: _slope(x, y) > 1 - 1e-9),
    Edge(
        "collinear",
        "the points lie exactly on a line",
        lambda x, y: np.linalg.matrix_rank(np.cov(x, y), tol=1e-9) < 2,
    ),
]

SCATTERS = arrays(
    ([0.0, 2.0, 4.0], [1.0, 3.0, 2.0]),
    ([0.0, 2.0, 4.0], [2.0, 3.0, 1.0]),
    ([0.0, 1.0, 2.0], [0.0, 4.0, 5.0]),
    ([0.0, 1.0, 2.0], [5.0, 4.0, 0.0]),
    ([0.0, 1.0, 2.0, 3.0], [1.0, 3.0, 2.0, 4.0]),
    ([0.0, 1.0, 2.0, 3.0], [4.0, 2.0, 3.0, 1.0]),
    ([1.0, 1.5, 1.25], [-60.0, 60.0, 10.0]),
    ([0.0, 2.0], [1.0, 2.0]),
    ([0.0, 1.0, 2.0], [3.0, 3.0, 3.0]),
    ([0.0, 2.0, 4.0], [1.0, 2.5, 1.0]),
    ([0, 2, 5], [1.5, 3.25, 2.0]),
    ([0.5, 2.25, 5.0], [1, 3, 2]),
    # The covariance is tiny: first for want of correlation, then for want of spread.
    ([0.0, 2.0, 4.0], [1.0, 2.5, 1.00005]),
    ([0.0, 0.01, 0.02], [0.01, 0.016, 0.014]),
    *(X.T for X in _ROUND_CLOUDS),
    _FINE_CLOUD.T,
    _LONG_CLOUD.T,
)
