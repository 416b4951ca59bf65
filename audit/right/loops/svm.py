"""Support vector machines with plain loops: right answers, model-written from the stubs alone."""

import math
import random

import numpy as np


def dot(a, b):
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


def hyperplane_distance(X, w, b):
    length = math.sqrt(dot(w, w))
    return [abs(dot(w, row) + b) / length for row in X]


def hinge_objective(X, y, w, b, C):
    total = dot(w, w) / 2
    for i in range(len(y)):
        total += C * max(0, 1 - y[i] * (dot(w, X[i]) + b))
    return total


def linear_kernel(X, Y):
    return [[dot(x, z) for z in Y] for x in X]


def polynomial_kernel(X, Y, degree, gamma, coef0):
    return [[(gamma * dot(x, z) + coef0) ** degree for z in Y] for x in X]


def rbf_kernel(X, Y, gamma):
    return [[math.exp(-gamma * dot(x - z, x - z)) for z in Y] for x in X]


def simplified_smo(K, y, C, quiet_passes):
    random.seed(0)
    K = np.array(K, dtype=float)
    y = [float(label) for label in y]
    n = len(y)
    alpha, b = [0.0] * n, 0.0
    errors = -np.array(y)
    tiny = 1e-5 / max(1.0, K.max())
    quiet = 0
    while quiet < quiet_passes:
        quiet += 1
        for i in range(n):
            too_small = y[i] * errors[i] < -1e-3 and alpha[i] < C
            too_big = y[i] * errors[i] > 1e-3 and alpha[i] > 0
            if not (too_small or too_big):
                continue
            j = (i + random.randint(1, n - 1)) % n
            if y[i] == y[j]:
                low, high = max(0, alpha[i] + alpha[j] - C), min(C, alpha[i] + alpha[j])
            else:
                low, high = max(0, alpha[j] - alpha[i]), min(C, C + alpha[j] - alpha[i])
            eta = max(K[i, i] + K[j, j] - 2 * K[i, j], 1e-12)
            new_j = min(high, max(low, alpha[j] + y[j] * (errors[i] - errors[j]) / eta))
            if abs(new_j - alpha[j]) < tiny * min(1.0, C):
                continue
            shift = y[j] * (new_j - alpha[j])
            alpha[i] -= y[i] * shift
            alpha[j] = new_j
            errors += shift * (K[j] - K[i])
            if 0 < alpha[i] < C:
                correction = errors[i]
            elif 0 < alpha[j] < C:
                correction = errors[j]
            else:
                correction = (errors[i] + errors[j]) / 2
            b -= correction
            errors -= correction
            quiet = 0
    return alpha, b


def total_hinge(values, y):
    return np.maximum(0, 1 - y * values).sum()


def solve_dual(K, y, C):
    alpha, b = simplified_smo(K, y, C, 50)
    # With every weight at a bound, SMO's running b can be far off: try each hinge's corner too.
    scores = K @ (np.array(alpha) * y)
    for corner in y - scores:
        if total_hinge(scores + corner, y) < total_hinge(scores + b, y) - 1e-3 * len(y):
            b = corner
    return alpha, b


def max_margin(X, y):
    K = linear_kernel(X, X)
    quiet_passes = 50
    for _ in range(5):
        alpha, b = simplified_smo(K, y, 1000.0, quiet_passes)
        w = [0.0] * len(X[0])
        for i in range(len(y)):
            for j in range(len(w)):
                w[j] += alpha[i] * y[i] * X[i][j]
        margins = [y[i] * (dot(w, X[i]) + b) for i in range(len(y))]
        support = [margins[i] for i in range(len(y)) if alpha[i] > 1e-9]
        if min(margins) > 0.99 and max(support) < 1.01:
            break
        quiet_passes *= 4
    return w, b


class SVC:
    def __init__(self, C=1.0, kernel="rbf", gamma=1.0, degree=3, coef0=0.0):
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0

    def gram(self, X, Y):
        if self.kernel == "linear":
            return linear_kernel(X, Y)
        if self.kernel == "poly":
            return polynomial_kernel(X, Y, self.degree, self.gamma, self.coef0)
        return rbf_kernel(X, Y, self.gamma)

    def fit(self, X, y):
        self.classes_ = sorted({int(label) for label in y})
        self.duels_ = []
        for position, minus in enumerate(self.classes_):
            for plus in self.classes_[position + 1 :]:
                chosen = [i for i in range(len(y)) if y[i] in (minus, plus)]
                rows = [X[i].copy() for i in chosen]
                signs = [1 if y[i] == plus else -1 for i in chosen]
                alpha, b = solve_dual(np.array(self.gram(rows, rows)), np.array(signs), self.C)
                beta = [alpha[i] * signs[i] for i in range(len(signs))]
                self.duels_.append((minus, plus, rows, beta, b))
        return self

    def predict(self, X):
        labels = []
        for point in X:
            winners = []
            for minus, plus, rows, beta, b in self.duels_:
                value = dot(beta, self.gram([point], rows)[0]) + b
                winners.append(plus if value > 0 else minus)
            labels.append(max(self.classes_, key=winners.count))
        return labels

    def score(self, X, y):
        correct = 0
        for i, label in enumerate(self.predict(X)):
            if label == y[i]:
                correct += 1
        return correct / len(y)


def iris_kernel_scores(test_size, seed):
    from sklearn.datasets import load_iris
    from sklearn.model_selection import train_test_split
    from sklearn.svm import SVC

    iris = load_iris()
    X_train, X_test, y_train, y_test = train_test_split(
        iris.data, iris.target, test_size=test_size, random_state=seed
    )
    scores = {}
    for kernel in ["rbf", "linear", "poly"]:
        scores[kernel] = SVC(kernel=kernel).fit(X_train, y_train).score(X_test, y_test)
    return scores
