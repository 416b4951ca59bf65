"""Inputs and edges for the metrics."""

import numpy as np

from graders.inputs import (
    arrays,
    choice,
    floats,
    generator,
    integer,
    length,
    sometimes,
    sometimes_integer,
    uniform,
    values,
)
from gradlings.checks import Edge, assume

# Long examples pass what 8 bits can count, and their lengths are prime, so that any batching
# leaves a remainder.
ONE_SAMPLE = Edge("one_sample", "there is one sample", lambda y_true, _: len(y_true) == 1)
SMALL_SPREAD = Edge(
    "small_spread", "the variance of y_true is below 1", lambda y_true, _: y_true.var() < 1
)

TARGETS = arrays(
    ([1.0, 4.0, -2.0], [2.5, 2.0, -2.0]),
    ([0.0, 3.0], [0.0, 3.0]),
    ([0.0, 3.0], [4.0, -2.0]),
    ([-1.0, 0.0, 4.0], [1.0, 1.0, 1.0]),
    ([99.91, 99.97, 99.94], [99.93, 99.92, 99.9]),
    ([99.7, 0.0], [98.3, 0.0]),  # float32 is too coarse here.
    ([0.01, 0.02, 0.03], [0.03, 0.02, 0.015]),
    ([0.01, 0.03], [0.04, 0.02]),
    ([-0.02, 0.0, 0.01], [0.02, 0.01, -0.01]),
    ([5.01, 5.02, 5.04], [5.05, 5.02, 5.0]),
    ([1, 4], [0.5, 3.75]),
    ([0.5, 3.75], [1, 4]),
    ([100, -100], [-100, 100]),
    ([100.0, -100.0], [-100.0, 100.0]),
    # Constant but not the mean, all zeros, shifted, and so close that np.allclose sees no error.
    ([-1.0, 0.0, 4.0], [3.0, 3.0, 3.0]),
    ([-1.0, 0.0, 4.0], [0.0, 0.0, 0.0]),
    ([-1.0, 0.0, 4.0], [1.0, 2.0, 6.0]),
    ([99.0, -80.0], [99.0005, -80.0003]),
    # R^2 is nearly 1, nearly 0, and far below 0.
    ([-1.0, 0.0, 4.0], [-1.0, 0.01, 4.0]),
    ([-1.0, 0.0, 4.0], [1.0, 1.0, 1.0001]),
    ([-1.0, 0.0, 4.0], [100.0, 90.0, -100.0]),
    *uniform(8, 2, 3, bound=0.9, digits=8),
    uniform(2, 307, bound=9, digits=1),
)
CONSTANT_TARGETS = arrays(([2.0, 2.0], [1.0, 4.0]), ([0.0, 0.0], [1.0, -4.0]), ([2.0], [5.0]))


def targets(draw, fewest=1):
    """Predictions are close to the truth, or have nothing to do with it."""
    n = length(draw, fewest)
    y_true = values(draw, n)
    close = np.clip(y_true + floats(draw, n, bound=2), -100, 100).round(3)
    return y_true, values(draw, n) if sometimes(draw, 2) else sometimes_integer(draw, close)


def varied_targets(draw):
    y_true, y_pred = targets(draw, fewest=2)
    assume(y_true.std() >= 0.1)  # Finer spreads are among the examples, so every seed has them.
    return y_true, y_pred


def _classes(draw):
    """Labels often are 0, 1, 2, ..., but answers must not count on it."""
    return np.array(
        choice(
            draw,
            [0, 1],
            [0, 1, 2],
            [1, 2],
            [1, 2, 3],
            [2, 5, 9],
            [0, 3, 8, 17, 100],
            [1, 2, 11, 12],
            [-1, 1],
            [-7, -2, 0, 4],
            [-100, -12, 12, 99],
        )
    )


def labellings(draw):
    """Classes of unequal size, and predictions that are right more often than by chance."""
    classes, rng = _classes(draw), generator(draw)
    n = length(draw, len(classes), 12)
    y_true = rng.choice(classes, n, p=rng.dirichlet(np.full(len(classes), 4)))
    y_pred = np.where(rng.random(n) < 0.35, y_true, rng.choice(classes, n))
    assume(len(np.union1d(y_true, y_pred)) >= 2)
    return y_true, y_pred


def labellings_and_order(draw):
    y_true, y_pred = labellings(draw)
    labels = np.union1d(y_true, y_pred)
    if sometimes(draw, 5):
        labels = np.union1d(labels, [integer(draw, 0, 6)])
    return y_true, y_pred, generator(draw).permutation(labels) if sometimes(draw, 4) else labels


def labellings_and_positive(draw):
    y_true, y_pred = labellings(draw)
    present = np.union1d(y_true, y_pred).tolist()
    return y_true, y_pred, 6 if sometimes(draw, 15) else choice(draw, *present)


NEGATIVE_LABEL = Edge(
    "negative_label", "a label is negative", lambda y_true, y_pred, *_: min(*y_true, *y_pred) < 0
)
ORDER_EDGES = [
    Edge("unsorted_labels", "labels is not sorted", lambda t, p, labels: np.diff(labels).min() < 0),
    Edge(
        "absent_class",
        "a class in labels is missing from y_true or from y_pred",
        lambda t, p, labels: min(len(set(t)), len(set(p))) < len(labels),
    ),
]
CLASS_EDGES = [
    Edge("never_predicted", "a class is never predicted", lambda t, p: not set(t) <= set(p)),
    Edge("only_predicted", "a class occurs only in y_pred", lambda t, p: not set(p) <= set(t)),
]
POSITIVE_EDGES = [
    Edge("never_predicted", "the positive class is never predicted", lambda t, p, c: c not in p),
    Edge("absent_class", "the positive class is not in y_true", lambda t, p, c: c not in t),
    Edge(
        "no_true_positive",
        "there is no true positive",
        lambda t, p, c: c not in t[t == p],
    ),
]


def _from_counts(counts):
    """Shuffled labellings with this confusion matrix."""
    cells = np.repeat(np.arange(np.size(counts)), np.ravel(counts))
    return np.divmod(np.random.default_rng(0).permutation(cells), len(counts))


LABELLINGS = arrays(
    ([0, 1], [0, 1]),
    ([0, 1], [1, 0]),
    ([0, 1], [0, 0]),
    ([0, 0], [0, 1]),
    ([0, 1, 1], [0, 2, 2]),
    ([-1, 1, 1], [-1, -1, 1]),
    ([0, 0, 0, 1, 1, 2, 2], [0, 0, 1, 1, 2, 2, 1]),
    ([100, 99, 99, 8, 8], [100, 100, 99, 8, 99]),
    # Labels that collide when their digits are joined, their signs dropped or their type narrowed.
    ([1, 1, 11, 11, 11], [1, 11, 1, 1, 11]),
    ([-12, -12, 12, 12, 12], [-12, 12, -12, -12, 12]),
    ([-100, -100, -37, -37, 100], [-100, -37, -37, 100, 100]),
    # One class outnumbers the rest, and is mostly found or mostly missed. Class 1 is a rare one.
    _from_counts([[270, 23, 1], [27, 1, 0], [3, 0, 6]]),
    _from_counts([[5, 263], [2, 7]]),
    # Twenty classes have more pairs than 8 bits can number.
    _from_counts(np.eye(20, dtype=int) + (uniform(20, 20, bound=1, digits=2) > 0.85)),
)
LABELLINGS_AND_ORDER = arrays(
    ([0, 1, 1], [0, 0, 1], [1, 0]),
    ([0, 0, 1, 2, 2], [0, 1, 1, 2, 0], [2, 0, 1]),
    ([0, 1, 1], [0, 0, 1], [0, 1, 2]),
    ([1, 2, 2], [1, 1, 2], [0, 1, 2]),
    ([1, 2, 2], [1, 1, 2], [2, -5, 1]),
    ([0, 2, 2], [0, 0, 2], [0, 1, 2]),
) + [(t, p, np.union1d(t, p)) for t, p in LABELLINGS]
LABELLINGS_AND_POSITIVE = [
    (t, p, positive) for t, p in LABELLINGS for positive in np.union1d(t, p)[-3:].tolist()
] + arrays(
    # An absent class lies above, below or between those that are present.
    ([0, 1], [0, 1], 2),
    ([0, 2], [0, 2], 1),
    ([1, 2], [1, 2], 0),
    *(([1, 1, 3, 3], [1, 3, 3, 3], absent) for absent in (-1, 0, 2, 4)),
    ([0, 0, 2, 2], [0, 2, 2, 2], 1),
)


def _gaps(scores):
    return np.diff(np.sort(scores))


SCORE_EDGES = [
    Edge("ties", "scores tie", lambda y, scores: not _gaps(scores).all()),
    Edge(
        "close_scores",
        "two scores lie very close",
        lambda y, scores: any(0 < gap < 0.009 for gap in _gaps(scores)),
    ),
    Edge("integer", "the scores are integers", lambda y, scores: scores.dtype.kind == "i"),
]

SCORINGS = arrays(
    ([0, 1], [0.2, 0.8]),
    ([1, 0], [0.2, 0.8]),
    ([1, 0, 1, 0, 0], [0.0, 1.0, 0.5, 0.25, 0.75]),
    ([1, 0, 1, 0, 1, 0], [-100.0, 0.02, 0.01, 100.0, 0.03, -0.01]),
    ([1, 0], [0.5, 0.5]),
    ([0, 1], [0.5, 0.5]),
    ([1, 0, 1, 0, 0, 1], [0.9, 0.9, 0.4, 0.4, 0.1, 0.1]),
    ([0, 1, 0], [0.5, 0.500000000001, 0.500000000002]),
    ([1, 0, 1], [1, 2, 3]),
    ([1, 0, 1], [1.0, 2.0, 3.0]),
    # The top score is 0, or below it, or all are 0.
    ([1, 0, 1], [0.0, -1.0, -2.0]),
    ([0, 1, 0], [0.0, -1.0, -2.0]),
    ([1, 0, 1], [-1.0, -2.0, -3.0]),
    ([1, 0, 1], [0.0, 0.0, 0.0]),
    # Hard predictions as scores, and a single sample of either class.
    ([0, 0, 1, 1, 1], [0.0, 1.0, 0.0, 1.0, 1.0]),
    ([0, 0, 0, 1, 0], [0.1, 0.2, 0.3, 0.4, 0.5]),
    ([1, 1, 1, 0, 1], [0.1, 0.2, 0.3, 0.4, 0.5]),
    # The curve turns at every score. Then each class in turn outnumbers the other.
    *((ranks % 2, ranks / 4) for ranks in map(np.random.default_rng(0).permutation, (131, 263))),
    *(
        (((np.arange(307) % 11 == 0) == rare).astype(int), uniform(307, bound=4, digits=0))
        for rare in (0, 1)
    ),
)


def scoring(draw):
    n, rng = length(draw, 3, 10), generator(draw)
    y_true = rng.permutation([0, 1, *rng.integers(2, size=n - 2)])
    ranks = rng.choice(n // 2 + 1, n) if sometimes(draw, 4) else rng.choice(100, n, replace=False)
    lowest, step = choice(draw, (0, 0.01), (0, 0.01), (-5, 0.1), (-100, 2.0), (0, 1), (0.5, 1e-9))
    return y_true, (lowest + step * ranks).round(9)


REPEATED_X = Edge("repeated_x", "x repeats a value", lambda x, y: not np.diff(x).all())

CURVES = arrays(
    ([1.0, 2.0, 5.0], [3.0, 1.0, 2.0]),
    ([-3.0, -1.0], [0.5, 2.0]),
    ([99.01, 99.02, 99.07], [99.5, 98.25, 100.0]),
    ([0.0, 1.0, 1.0, 3.0], [0.0, 2.0, 1.0, 1.0]),
    ([2.0, 2.0], [1.0, 3.0]),
    ([0, 1, 4], [0, 1, 2]),
    ([0.0, 1.0, 4.0], [0.0, 1.0, 2.0]),
    ([0, 1, 4], [0.5, 1.25, 2.0]),
    ([0.5, 1.25, 4.0], [0, 1, 2]),
    ([0.0, 1.0, 2.0], [0.0, 0.0, 0.0]),
    ([-100.0, 0.0, 100.0], [100.0, 0.0, 100.0]),
    # Strips so narrow, or so nearly even, that np.isclose misses the difference.
    ([99.0, 99.0005, 99.0008], [50.0, 100.0, 20.0]),
    ([0.0, 0.000001, 0.000003], [50.0, 100.0, 20.0]),
    ([0.0, 10.0, 20.00005], [0.0, 0.0, 90.0]),
    *((np.sort(x), abs(y)) for x, y in uniform(8, 2, 3, bound=0.9, digits=8)),
    (np.cumsum(np.arange(307) % 3 + 1) / 8, abs(uniform(307, bound=9, digits=1))),
    # Long enough for an unstable sort to reorder the points that share an x.
    (np.arange(24) // 4 * 1.0, np.arange(24) * 7 % 11 * 1.0),
)


def curve(draw):
    n = length(draw, 2)
    return np.sort(values(draw, n)), np.abs(values(draw, n))
