"""Inputs and edges for the distances."""

import numpy as np

from graders.inputs import (
    choice,
    floats,
    generator,
    integer,
    length,
    number,
    sometimes,
    sometimes_integer,
    uniform,
    values,
    with_integers,
)
from gradlings.checks import Edge, assume
from reference import distances as reference

ONE_DIMENSION = Edge("one_dimension", "the vectors have one entry", lambda x, *_: len(x) == 1)
SAME_POINT = Edge("same_point", "x equals y", lambda x, y, *_: np.array_equal(x, y))


# Past what 8 bits can count, and of a prime length, so that any batching leaves a remainder.
_LONG_PAIR = tuple(uniform(2, 307, bound=9, digits=1))
_FINE_PAIRS = [tuple(pair) for pair in uniform(8, 2, 2, bound=0.9, digits=8)]

POINTS = [
    (np.array([1.0, 2.0]), np.array([4.0, 5.0])),
    (np.array([1.0, 2.0]), np.array([2.0, 1.0])),
    (np.array([0.0, 0.0]), np.array([3.0, -4.0])),
    (np.array([3.0, -4.0]), np.array([-3.0, 4.0])),
    (np.array([1.0, 2.0]), np.array([4.5, -5.0])),
    (np.array([0.5, -2.0, 3.0]), np.array([1.0, 2.5, 3.0])),
    # Close together and far from the origin, where single precision is not enough.
    (np.array([99.91, -99.37, 98.03]), np.array([99.93, -99.34, 98.02])),
    (np.array([0.001, 0.0]), np.array([0.0, 0.002])),
    # np.allclose takes these for equal.
    (np.array([99.0, -80.0]), np.array([99.0005, -80.0003])),
    (np.array([100.0, -100.0, 100.0]), np.array([-100.0, 100.0, -99.0])),
    (np.array([100, -100, 100]), np.array([-100, 100, -99])),
    (np.array([1, 2]), np.array([0.5, 3.75])),
    (np.array([0.5, 3.75]), np.array([1, 2])),
    *_FINE_PAIRS,
    _LONG_PAIR,
    # The widest gap comes last.
    (np.append(_LONG_PAIR[0][1:], 20), np.append(_LONG_PAIR[1][1:], -20)),
]
POINTS_AND_P = [(*points, p) for points in POINTS for p in (1, 2.5, 6)] + [
    (*POINTS[0], p) for p in (1.0001, 2.0, 2.0001, 7 / 3)
]


def two_vectors(draw):
    d = length(draw, 2, 6) if not sometimes(draw, 12) else 1
    x = values(draw, d)
    return x, x if sometimes(draw, 15) else values(draw, d)


def two_vectors_and_p(draw):
    p = choice(draw, 3, 1, 2, 4, 5, 6) if sometimes(draw, 2) else number(draw, 1, 6, 1)
    return *two_vectors(draw), p


def _lengths(x, y):
    return np.linalg.norm([x, y], axis=1)


ZERO_VECTOR = Edge("zero_vector", "x or y is all zeros", lambda x, y: not (x.any() and y.any()))
SHORT_VECTOR = Edge(
    "short_vector", "x or y is shorter than 1", lambda x, y: 0 < _lengths(x, y).min() < 1
)

DIRECTIONS = [
    (np.array([1.0, 2.0]), np.array([4.0, 5.0])),
    (np.array([1.0, -1.0]), np.array([-2.0, 2.0])),
    (np.array([1.0, 0.0]), np.array([0.0, 1.0])),
    (np.array([1.0, 0.0, -1.0]), np.array([3.0, 4.0, 0.0])),
    (np.array([0.0, 0.0]), np.array([1.0, 2.0])),
    (np.array([1.0, 2.0]), np.array([0.0, 0.0])),
    (np.array([0.0, 0.0]), np.array([0.0, 0.0])),
    (np.array([0.01, 0.0]), np.array([0.01, 0.01])),
    (np.array([1, 2]), np.array([0.5, 3.75])),
    (np.array([0.5, 3.75]), np.array([1, 2])),
    (np.array([100, -100, 100]), np.array([-100, 100, 99])),
    # Parallel, nearly parallel, nearly opposite, and nearly at a right angle.
    (np.array([1.0, 2.0]), np.array([3.0, 6.0])),
    (np.array([3.0, 4.0]), np.array([3.0, 4.03])),
    (np.array([3.0, 4.0]), np.array([-3.0, -4.03])),
    (np.array([3.0, 4.0]), np.array([-4.0, 3.00005])),
    *map(tuple, uniform(3, 2, 3, bound=3, digits=8)),
    _LONG_PAIR,
]


def two_directions(draw):
    x, y = two_vectors(draw)
    # No draw is shorter than the example above, so no verdict hangs on the seed.
    assume(all(size == 0 or size >= 0.1 for size in _lengths(x, y)))
    return x, y


SAME_ROW = Edge(
    "same_row",
    "a row of X equals a row of Y",
    lambda X, Y: not reference.pairwise_euclidean(X, Y).all(),
)
ONE_ROW = Edge("one_row", "X or Y has one row", lambda X, Y: 1 in (len(X), len(Y)))


def two_tables(draw):
    d = choice(draw, 2, 3, 2, 4, 1, 8)
    n, m = (1 if sometimes(draw, 12) else integer(draw, 2, 5) for _ in range(2))
    X, Y = values(draw, n, d), values(draw, m, d)
    return X, np.vstack([Y[1:], X[:1]]) if sometimes(draw, 6) else Y


def tables():
    """Tables that round badly, then fine, nearly equal, integer, long and wide ones."""
    rng = np.random.default_rng(0)
    # Among so many rows far from the origin, some expanded squares round to below zero.
    far = [rng.uniform(90, 100, shape).round(2) for shape in [(3, 2), (12, 3), (30, 8)]]
    yield from ((X, X) for X in far)
    yield from ((X, (X - 0.01).round(2)) for X in far[:2])
    yield from map(tuple, uniform(3, 2, 3, 2, bound=1, digits=8))
    yield far[0], (far[0] - 0.0005).round(4)
    long, short = uniform(307, 2, bound=9, digits=1), uniform(2, 2, bound=9, digits=2)
    yield from with_integers(long[:3], short)
    for rows in long, long[:131]:
        yield from [(rows, short), (short, rows)]
    yield tuple(uniform(2, 2, 131, bound=9, digits=0))


def labels_in_order(X_train, y_train, X_test, metric="euclidean"):
    """For each test row, all the training labels, nearest first."""
    return y_train[reference.distance.cdist(X_test, X_train, metric).argsort()]


def without_equal_distances(X_train, X_test, p=2):
    """Which test rows have their neighbours in one clear order."""
    # Not by SciPy: a diagnosis asks this while grading, when that import would be felt.
    distances = np.linalg.norm(X_test[:, np.newaxis] - X_train, p, axis=2)
    return (np.diff(np.sort(distances)) > 1e-9).all(axis=1)


def _tied_votes(X_train, y_train, X_test, k):
    votes = labels_in_order(X_train, y_train, X_test)[:, :k]
    counts = (votes[:, :, np.newaxis] == np.unique(y_train)).sum(axis=1)
    return (counts == counts.max(axis=1, keepdims=True)).sum(axis=1) > 1


NEIGHBOUR_EDGES = [
    Edge("tied_vote", "the vote is tied", lambda *args: _tied_votes(*args).any()),
    Edge("negative_label", "a label is negative", lambda X, y, X_test, k: y.min() < 0),
    Edge("all_vote", "k is the number of training rows", lambda X, y, X_test, k: k == len(X)),
    Edge("one_test_row", "X_test has one row", lambda X, y, X_test, k: len(X_test) == 1),
    Edge(
        "same_row",
        "a test row equals a training row",
        lambda X, y, X_test, k: SAME_ROW.holds(X, X_test),
    ),
    Edge(
        "equal_distances",
        "two training rows are equally far from a test row",
        lambda X, y, X_test, k: not without_equal_distances(X, X_test).all(),
    ),
    Edge(
        "integer",
        "the features are integers rather than floats",
        lambda X, y, X_test, k: "i" in (X.dtype.kind, X_test.dtype.kind),
    ),
]


def _with_clear_voters(X_train, y_train, X_test, k, *, ties):
    """Keep the test rows whose k-th and next distance differ as the contract promises."""
    gaps = np.diff(np.sort(reference.pairwise_euclidean(X_test, X_train)), append=np.inf)
    keep = (gaps[:, k - 1] >= 1e-3) & (ties | ~_tied_votes(X_train, y_train, X_test, k))
    return X_train, y_train, X_test[keep], k


_CLASSES = [0, 1], [0, 1, 2], [3, 8], [1, 9, 16, 40], [2, 10, 100], [-3, -1, 2], [-100, -12, 0, 7]


def neighbourhood(draw):
    n, m, d = length(draw, 3, 10), integer(draw, 2, 6), choice(draw, 2, 3, 2, 5, 2, 1)
    classes = choice(draw, *_CLASSES)
    points = floats(draw, n + m, d)
    X_train, X_test = sometimes_integer(draw, points[:n]), points[n:]
    if sometimes(draw, 8):
        X_test = X_train[:m]
    labels, k = generator(draw).choice(classes, n), integer(draw, 1, n - 1)
    args = _with_clear_voters(X_train, labels, X_test, k, ties=sometimes(draw, 4))
    assume(len(args[2]))
    return args


def neighbourhoods():
    """Small cases that each turn on one rule, then crowded ones in which any slip shows."""
    line = np.array([[0.0], [1.0], [5.0]])
    plane = np.array([[0.0, 0.0], [3.0, 0.0], [0.0, 4.0], [9.0, 9.0]])
    small = [
        (line, [7, 3, 3], [[0.2], [0.8]], 2),
        (line, [3, 7, 7], [[0.2], [0.8]], 2),
        (line, [-1, 2, 2], [[0.2], [0.8]], 2),
        (line, [-3, -12, 2], [[0.2], [0.8]], 2),
        (line, [100, 20, 3], [[0.2], [4.0]], 2),
        (line, [-100, 0, 100], [[0.2], [4.0]], 1),
        (line, [4, 4, 4], [[0.2], [4.0]], 2),
        (line, [0, 1, 2], [[0.0], [5.0]], 1),
        # The nearest row is outvoted, whether it matches exactly, nearly or not at all.
        *((plane, [0, 5, 5, 0], [[x, 0.0], [8.0, 7.5]], 3) for x in (0.0, 0.0001, 0.5)),
        (plane, [0, 5, 5, 0], [[3.0, 0.5], [0.5, 0.0], [3.0, 0.5]], 1),
        (line, [0, 1, 1], [[0.2], [4.0]], 3),
        ([[1.0, 2.0]], [4], [[0.0, 0.0]], 1),
        ([[1.0], [1.0], [2.0], [9.0]], [6, 6, 0, 0], [[0.0], [3.0]], 3),
        ([[0, 0], [1, 1]], [0, 1], [[0.9, 0.8], [0.2, 0.4]], 1),
        ([[0.4, 0.4], [0.9, 0.9]], [0, 1], [[1, 1], [0, 0]], 1),
        ([[99.0, 99.0], [99.004, 99.0]], [0, 1], [[99.1, 99.0], [98.9, 99.0]], 1),
    ]
    yield from ((np.array(X), np.array(y), np.array(X_test), k) for X, y, X_test, k in small)
    rng = np.random.default_rng(0)
    for classes, k, ties in [([1, 9, 16], 5, False), ([1, 9, 16], 4, True), ([-3, -1, 2], 2, True)]:
        X_train, X_test = (rng.uniform(-5, 5, (2, 24, 3)) * [1, 2, 4]).round(3)
        yield _with_clear_voters(X_train, rng.choice(classes, 24), X_test, k, ties=ties)
    X = rng.uniform(90, 100, (30, 3)).round(2)
    yield _with_clear_voters(X, rng.choice(3, 30), X, 1, ties=False)
    yield from _long_neighbourhoods(rng)


def _long_neighbourhoods(rng):
    """Many training rows, many test rows, and more votes for one label than 8 bits can count."""
    X = uniform(307, 2, bound=9, digits=2)
    near_the_last = (X[-5:] + [0.013, 0.007]).round(3)
    yield _with_clear_voters(X, rng.choice(20, 307), near_the_last, 1, ties=False)
    yield _with_clear_voters(X[:4], np.array([3, 1, 4, 2]), X[4:], 1, ties=False)
    labels = rng.permutation(np.repeat([1, 2], [30, 277]))
    yield _with_clear_voters(X, labels, near_the_last[:2], 300, ties=False)
