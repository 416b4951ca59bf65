"""Inputs and edges for the metrics."""

import numpy as np

from graders.inputs import (
    choice,
    floats,
    generator,
    integer,
    length,
    sometimes,
    sometimes_integer,
    values,
)
from gradlings.checks import Edge, assume


def _arrays(*rows):
    """Examples, written with lists for brevity."""
    return [[np.array(arg) if isinstance(arg, list) else arg for arg in row] for row in rows]


ONE_SAMPLE = Edge("one_sample", "there is one sample", lambda y_true, _: len(y_true) == 1)
SMALL_SPREAD = Edge(
    "small_spread", "the variance of y_true is below 1", lambda y_true, _: y_true.var() < 1
)

TARGETS = _arrays(
    ([1.0, 4.0, -2.0], [2.5, 2.0, -2.0]),
    ([0.0, 3.0], [0.0, 3.0]),
    ([0.0, 3.0], [4.0, -2.0]),
    ([-1.0, 0.0, 4.0], [1.0, 1.0, 1.0]),
    ([99.91, 99.97, 99.94], [99.93, 99.92, 99.9]),
    ([0.01, 0.02, 0.03], [0.03, 0.02, 0.015]),
    ([1, 4], [0.5, 3.75]),
    ([0.5, 3.75], [1, 4]),
    ([100, -100], [-100, 100]),
)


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
            [-1, 1],
            [-7, -2, 0, 4],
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

LABELLINGS = _arrays(
    ([0, 1], [0, 1]),
    ([0, 1], [1, 0]),
    ([0, 1], [0, 0]),
    ([0, 0], [0, 1]),
    ([0, 1, 1], [0, 2, 2]),
    ([-1, 1, 1], [-1, -1, 1]),
    ([0, 0, 0, 1, 1, 2, 2], [0, 0, 1, 1, 2, 2, 1]),
    ([100, 99, 99, 8, 8], [100, 100, 99, 8, 99]),
)
LABELLINGS_AND_ORDER = _arrays(
    ([0, 1, 1], [0, 0, 1], [1, 0]),
    ([0, 0, 1, 2, 2], [0, 1, 1, 2, 0], [2, 0, 1]),
    ([0, 1, 1], [0, 0, 1], [0, 1, 2]),
    ([1, 2, 2], [1, 1, 2], [0, 1, 2]),
    ([1, 2, 2], [1, 1, 2], [2, -5, 1]),
) + [(t, p, np.union1d(t, p)) for t, p in LABELLINGS]
LABELLINGS_AND_POSITIVE = [
    (t, p, positive) for t, p in LABELLINGS for positive in np.union1d(t, p).tolist()
] + _arrays(([0, 1], [0, 1], 2))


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

SCORINGS = _arrays(
    ([0, 1], [0.2, 0.8]),
    ([1, 0], [0.2, 0.8]),
    ([1, 0, 1, 0, 0], [0.0, 1.0, 0.5, 0.25, 0.75]),
    ([1, 0, 1, 0, 1, 0], [-100.0, 0.02, 0.01, 100.0, 0.03, -0.01]),
    ([1, 0], [0.5, 0.5]),
    ([0, 1], [0.5, 0.5]),
    ([1, 0, 1, 0, 0, 1], [0.9, 0.9, 0.4, 0.4, 0.1, 0.1]),
    ([0, 1, 0], [0.5, 0.500000000001, 0.500000000002]),
    ([1, 0, 1], [1, 2, 3]),
)


def scoring(draw):
    n, rng = length(draw, 3, 10), generator(draw)
    y_true = rng.permutation([0, 1, *rng.integers(2, size=n - 2)])
    ranks = rng.choice(n // 2 + 1, n) if sometimes(draw, 4) else rng.choice(100, n, replace=False)
    lowest, step = choice(draw, (0, 0.01), (0, 0.01), (-5, 0.1), (-100, 2.0), (0, 1), (0.5, 1e-9))
    return y_true, (lowest + step * ranks).round(9)


REPEATED_X = Edge("repeated_x", "x repeats a value", lambda x, y: not np.diff(x).all())

CURVES = _arrays(
    ([1.0, 2.0, 5.0], [3.0, 1.0, 2.0]),
    ([-3.0, -1.0], [0.5, 2.0]),
    ([99.01, 99.02, 99.07], [99.5, 98.25, 100.0]),
    ([0.0, 1.0, 1.0, 3.0], [0.0, 2.0, 1.0, 1.0]),
    ([2.0, 2.0], [1.0, 3.0]),
    ([0, 1, 4], [0, 1, 2]),
    # Long enough for an unstable sort to reorder the points that share an x.
    (np.arange(24) // 4 * 1.0, np.arange(24) * 7 % 11 * 1.0),
)


def curve(draw):
    n = length(draw, 2)
    return np.sort(values(draw, n)), np.abs(values(draw, n))
