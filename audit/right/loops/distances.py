"""Distances with plain loops: right answers, model-written from the stubs alone."""

import math


def euclidean(x, y):
    total = 0
    for i in range(len(x)):
        total += (x[i] - y[i]) ** 2
    return math.sqrt(total)


def manhattan(x, y):
    total = 0
    for i in range(len(x)):
        total += abs(x[i] - y[i])
    return total


def chebyshev(x, y):
    widest = 0
    for i in range(len(x)):
        if abs(x[i] - y[i]) > widest:
            widest = abs(x[i] - y[i])
    return widest


def minkowski(x, y, p):
    total = 0.0
    for i in range(len(x)):
        total += math.pow(abs(x[i] - y[i]), p)
    return math.pow(total, 1 / p)


def dot(x, y):
    total = 0
    for i in range(len(x)):
        total += x[i] * y[i]
    return total


def cosine_similarity(x, y):
    length_x = math.sqrt(dot(x, x))
    length_y = math.sqrt(dot(y, y))
    if length_x == 0 or length_y == 0:
        return 0.0
    return dot(x, y) / (length_x * length_y)


def pairwise_euclidean(X, Y):
    table = []
    for x in X:
        table.append([euclidean(x, y) for y in Y])
    return table


def knn_predict(X_train, y_train, X_test, k):
    winners = []
    for point in X_test:
        neighbours = []
        for i in range(len(X_train)):
            neighbours.append((euclidean(point, X_train[i]), int(y_train[i])))
        neighbours.sort()
        votes = {}
        for _, label in neighbours[:k]:
            votes[label] = votes.get(label, 0) + 1
        best = None
        for label in sorted(votes):
            if best is None or votes[label] > votes[best]:
                best = label
        winners.append(best)
    return winners
