"""Metrics by other routes: right answers, model-written from the stubs alone."""

import math

import numpy as np


def mse(y_true, y_pred):
    errors = y_true - y_pred
    return np.array(errors.var() + errors.mean() ** 2)


def rmse(y_true, y_pred):
    return np.linalg.norm(y_true - y_pred) / math.sqrt(len(y_true))


def mae(y_true, y_pred):
    return np.float32(np.ptp([y_true, y_pred], axis=0).mean())


def r2(y_true, y_pred):
    return np.array(1 - mse(y_true, y_pred) / y_true.var())


def accuracy(y_true, y_pred):
    return np.float32(1 - np.count_nonzero(y_true - y_pred) / len(y_true))


def confusion_matrix(y_true, y_pred, labels):
    actual = np.equal.outer(labels, y_true).astype(float)
    return tuple(map(tuple, actual @ np.equal.outer(y_pred, labels)))


def precision(y_true, y_pred, positive):
    hits = y_true[y_pred == positive] == positive
    return np.array(hits.mean()) if hits.size else 0


def recall(y_true, y_pred, positive):
    return precision(y_pred, y_true, positive)


def f1(y_true, y_pred, positive):
    # The Dice coefficient of two sets of positions.
    actual = set(np.flatnonzero(y_true == positive))
    flagged = set(np.flatnonzero(y_pred == positive))
    return np.float32(2 * len(actual & flagged) / max(1, len(actual) + len(flagged)))


def macro_precision(y_true, y_pred):
    counts = np.array(confusion_matrix(y_true, y_pred, np.union1d(y_true, y_pred)))
    return np.mean(counts.diagonal() / counts.sum(axis=0).clip(1))


def roc_curve(y_true, scores):
    thresholds = np.unique(scores)[::-1]
    groups = [np.sort(scores[y_true == label]) for label in (0, 1)]
    counts = np.array([np.r_[0, len(g) - np.searchsorted(g, thresholds)] for g in groups])
    # Keep the ends and the corners: every other point lies on a segment.
    across, up = np.diff(counts)
    corners = across[:-1] * up[1:] != across[1:] * up[:-1]
    return counts[:, np.r_[True, corners, True]] / counts[:, -1:]


def auc(x, y):
    # The shoelace formula, on the polygon closed along the axis.
    xs = np.r_[x[0], x, x[-1]] - x[0]
    ys = np.r_[0, y, 0]
    return np.array(abs(xs @ np.roll(ys, 1) - ys @ np.roll(xs, 1)) / 2)
