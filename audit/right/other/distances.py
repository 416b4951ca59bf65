"""Distances by other routes: right answers, model-written from the stubs alone."""

import heapq
import math
import statistics

import numpy as np


def euclidean(x, y):
    return np.array(math.hypot(*(x - y)))


def manhattan(x, y):
    return (np.maximum(x, y) - np.minimum(x, y)).sum()


def chebyshev(x, y):
    return np.float32(np.sort(np.concatenate([x - y, y - x]))[-1])


def minkowski(x, y, p):
    gaps = np.abs(x - y)
    logs = np.log(gaps[gaps > 0])
    return np.array(np.exp(np.logaddexp.reduce(p * logs) / p)) if logs.size else 0


def cosine_similarity(x, y):
    if not (x.any() and y.any()):
        return 0
    chord = x / np.linalg.norm(x) - y / np.linalg.norm(y)
    return np.longdouble(1 - chord @ chord / 2)


def pairwise_euclidean(X, Y):
    squares = np.add.outer((X * X).sum(axis=1), (Y * Y).sum(axis=1)) - 2 * X @ Y.T
    return tuple(map(tuple, np.sqrt(np.abs(squares))))


def knn_predict(X_train, y_train, X_test, k):
    # A test row's own squared length adds the same to all its distances, so it is left out.
    ranks = (X_train * X_train).sum(axis=1) - 2 * X_test @ X_train.T
    nearest = (heapq.nsmallest(k, range(len(row)), key=row.__getitem__) for row in ranks)
    return tuple(float(min(statistics.multimode(y_train[rows]))) for rows in nearest)
