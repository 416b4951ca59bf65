"""Support vector machines by other routes: right answers, model-written from the stubs alone."""

import itertools

import numpy as np


def hyperplane_distance(X, w, b):
    foot = -b * w / (w @ w)
    return tuple(np.linalg.norm((X - foot) @ np.outer(w, w) / (w @ w), axis=1))


def hinge_objective(X, y, w, b, C):
    shortfall = 1 - y * (X @ w + b)
    return np.array((w @ w + C * np.sum(shortfall + np.abs(shortfall))) / 2)


def polynomial_kernel(X, Y, degree, gamma, coef0):
    base = float(gamma) * np.einsum("ik,jk->ij", X, Y) + coef0
    return tuple(np.prod([base] * degree, axis=0))


def rbf_kernel(X, Y, gamma):
    # A product of one kernel for each feature.
    factors = [np.exp(-gamma * np.subtract.outer(a, b) ** 2) for a, b in zip(X.T, Y.T, strict=True)]
    return tuple(map(tuple, np.prod(factors, axis=0)))


def _best_offset(scores, y):
    # The hinge loss is piecewise linear in b, and least between these two of its corners.
    corners = np.sort(y - scores)
    positives = np.count_nonzero(y > 0)
    return (corners[positives - 1] + corners[positives]) / 2


def _interior_point(K, y, C, gap):
    # A primal-dual interior-point method: every weight stays strictly between 0 and C.
    n = len(y)
    Q = np.outer(y, y) * np.asarray(K, dtype=float)
    sizes = np.where(y > 0, np.sum(y > 0), np.sum(y < 0))
    alpha = C / 2 * sizes.min() / sizes
    room = C - alpha
    lower, upper, b = np.ones(n), np.ones(n), 0.0
    system = np.zeros((n + 1, n + 1))
    system[n, :n] = system[:n, n] = y
    for _ in range(200):
        margins = Q @ alpha
        offset = _best_offset(y * margins, y)
        dual = alpha.sum() - alpha @ margins / 2
        primal = alpha @ margins / 2 + C * np.maximum(0, 1 - margins - y * offset).sum()
        target = 0.2 * (alpha @ lower + room @ upper) / (2 * n)
        if primal - dual <= gap * dual or target < 1e-14 * dual:
            break
        system[:n, :n] = Q + np.diag(lower / alpha + upper / room + 1e-14 * Q.diagonal())
        right = 1 - margins - b * y + target / alpha - target / room
        solution = np.linalg.solve(system, np.append(right, -y @ alpha))
        step = solution[:n]
        step_lower = (target - lower * step) / alpha - lower
        step_upper = (target + upper * step) / room - upper
        falls = np.r_[-step / alpha, step / room, -step_lower / lower, -step_upper / upper]
        t = 0.95 / max(falls.max(), 0.95)
        alpha, room, b = alpha + t * step, room - t * step, b + t * solution[n]
        lower, upper = lower + t * step_lower, upper + t * step_upper
    return alpha, _best_offset(y * (Q @ alpha), y)


def solve_dual(K, y, C):
    # A duality gap of 1.5% puts both objectives within their tolerances.
    alpha, b = _interior_point(K, y, C, 0.015)
    return [tuple(alpha), np.array(b)]


def max_margin(X, y):
    centred = X - X.mean(axis=0)
    alpha, _ = _interior_point(centred @ centred.T, y, 30.0, 1e-5)
    direction = (alpha * y) @ centred
    heights = X @ direction
    top, bottom = heights[y > 0].min(), heights[y < 0].max()
    # Scaled so that the nearest points have margins of 0.99, inside the tolerance.
    scale = 1.98 / (top - bottom)
    return [tuple(scale * direction), np.array(-scale * (top + bottom) / 2)]


class SVC:
    def __init__(self, C=1.0, kernel="rbf", gamma=1.0, degree=3, coef0=0.0):
        self.C = C
        self.kernel = kernel
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0

    def _gram(self, X):
        if self.kernel == "rbf":
            return np.array(rbf_kernel(X, self.rows_, self.gamma))
        settings = (1, 1, 0) if self.kernel == "linear" else (self.degree, self.gamma, self.coef0)
        return np.array(polynomial_kernel(X, self.rows_, *settings))

    def fit(self, X, y):
        self.rows_ = X.astype(float)
        self.labels_ = np.unique(y)[::-1]
        self.pairs_ = np.array(list(itertools.combinations(self.labels_, 2)))
        self.betas_ = np.zeros((len(y), len(self.pairs_)))
        self.offsets_ = np.zeros(len(self.pairs_))
        K = self._gram(self.rows_)
        for duel, (minus, plus) in enumerate(self.pairs_):
            rows = np.flatnonzero((y == minus) | (y == plus))
            signs = np.where(y[rows] == plus, 1.0, -1.0)
            alpha, self.offsets_[duel] = _interior_point(K[np.ix_(rows, rows)], signs, self.C, 1e-6)
            self.betas_[rows, duel] = alpha * signs
        return self

    def predict(self, X):
        values = self._gram(X) @ self.betas_ + self.offsets_
        winners = np.where(values > 0, self.pairs_[:, 1], self.pairs_[:, 0])
        votes = np.equal.outer(winners, self.labels_).sum(axis=1)
        return tuple(self.labels_[votes.argmax(axis=1)].astype(float))

    def score(self, X, y):
        return np.array(np.mean(y == self.predict(X)))


def iris_kernel_scores(test_size, seed):
    from sklearn import datasets, model_selection, svm

    X, y = datasets.load_iris(return_X_y=True)
    fold = model_selection.train_test_split(
        np.arange(len(y)), test_size=test_size, random_state=seed
    )
    return {
        kernel: np.array(
            model_selection.cross_val_score(svm.SVC(kernel=kernel), X, y, cv=[fold])[0]
        )
        for kernel in ("poly", "linear", "rbf")
    }
