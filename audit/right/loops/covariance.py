"""Covariance with plain loops: right answers, model-written from the stubs alone."""

import math
import random

import numpy as np


def mean(values):
    return sum(values) / len(values)


def columns_of(X):
    return [[float(row[j]) for row in X] for j in range(len(X[0]))]


def covariance(x, y):
    mean_x, mean_y = mean(x), mean(y)
    total = 0.0
    for i in range(len(x)):
        total += (x[i] - mean_x) * (y[i] - mean_y)
    return total / (len(x) - 1)


def covariance_matrix(X):
    columns = columns_of(X)
    return [[covariance(a, b) for b in columns] for a in columns]


def correlation(x, y):
    return covariance(x, y) / math.sqrt(covariance(x, x) * covariance(y, y))


def standardize(X):
    result = [[] for _ in X]
    for column in columns_of(X):
        centre = mean(column)
        sigma = math.sqrt(mean([(value - centre) ** 2 for value in column]))
        constant = min(column) == max(column)
        for i in range(len(column)):
            result[i].append(0.0 if constant else (column[i] - centre) / sigma)
    return result


def without(v, directions):
    for direction in directions:
        v = v - (v @ direction) * direction
    return v


def pca(X, k):
    S = np.array(covariance_matrix(X))
    rng = random.Random(0)
    components, variances = [], []
    for _ in range(k):
        # Power iteration, kept at right angles to the components found so far.
        v = without(np.array([rng.gauss(0, 1) for _ in S]), components)
        v = v / math.sqrt(v @ v)
        for _ in range(50000):
            new = without(without(S @ v, components), components)
            length = math.sqrt(new @ new)
            if length <= 1e-14 * np.trace(S):
                break
            change = max(abs(new / length - v))
            v = new / length
            if change < 1e-11:
                break
        components.append(v)
        variances.append(v @ S @ v)
    return components, variances


def orthogonal_line(x, y):
    angle = math.atan2(2 * covariance(x, y), covariance(x, x) - covariance(y, y)) / 2
    slope = math.tan(angle)
    return slope, mean(y) - slope * mean(x)
