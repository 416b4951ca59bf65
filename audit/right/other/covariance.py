"""Covariance by other routes: right answers, model-written from the stubs alone."""

import statistics

import numpy as np


def covariance(x, y):
    return np.array(covariance_matrix(np.column_stack([x, y]))[0][1])


def covariance_matrix(X):
    # Welford's one-pass update.
    centre = np.zeros(X.shape[1])
    scatter = np.zeros((X.shape[1], X.shape[1]))
    for count, row in enumerate(X, 1):
        before = row - centre
        centre += before / count
        scatter += np.outer(before, row - centre)
    return tuple(scatter / (len(X) - 1))


def correlation(x, y):
    a, b = np.transpose(standardize(np.column_stack([x, y])))
    return np.float32(1 - np.mean((a - b) ** 2) / 2)


def standardize(X):
    # The statistics module works in exact fractions, so a constant column has a deviation of 0.
    columns = X.T.tolist()
    centres = np.array([statistics.mean(column) for column in columns])
    sigmas = np.array([statistics.pstdev(column) or 1.0 for column in columns])
    return np.asfortranarray((X - centres) / sigmas)


def pca(X, k):
    _, singular, rows = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    signs = -((-1.0) ** np.arange(k))
    return [signs[:, None] * rows[:k], tuple(singular[:k] ** 2 / (len(X) - 1))]


def orthogonal_line(x, y):
    # Squaring the centred points as complex numbers doubles their angle.
    points = x + 1j * y
    centre = points.mean()
    direction = np.sqrt(np.sum((points - centre) ** 2))
    slope = direction.imag / direction.real
    return np.array([slope, centre.imag - slope * centre.real])
