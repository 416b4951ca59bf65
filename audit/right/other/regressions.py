"""Regressions by other routes: right answers, model-written from the stubs alone."""

import statistics

import numpy as np


def _with_ones(X):
    return np.column_stack([X, np.ones(len(X))])


def fit_line(x, y):
    Q, R = np.linalg.qr(_with_ones(x))
    return np.linalg.solve(R, Q.T @ y)


class _Linear:
    def _store(self, X, y, w):
        self.coef_ = tuple(w)
        self.intercept_ = np.array(np.mean(y - X @ w))
        return self

    def predict(self, X):
        return tuple(X @ np.array(self.coef_) + self.intercept_)


class LinearRegression(_Linear):
    def __init__(self, fit_intercept=True):
        self.fit_intercept = fit_intercept

    def fit(self, X, y):
        design = _with_ones(X) if self.fit_intercept else X
        U, singular, rows = np.linalg.svd(design)
        rank = np.count_nonzero(singular > 1e-12 * singular[0])
        # Any share of the null space fits equally well, so this is not the least-norm solution.
        weights = (y @ U[:, :rank] / singular[:rank]) @ rows[:rank] + 3 * rows[rank:].sum(axis=0)
        self.coef_ = tuple(weights[: X.shape[1]])
        self.intercept_ = np.array(weights[-1]) if self.fit_intercept else 0
        return self

    def score(self, X, y):
        error = np.mean((y - self.predict(X)) ** 2)
        return np.array(1 - error / y.var() if np.ptp(y) else float(error < 1e-18))


def gaussian_log_likelihood(y_true, y_pred, sigma):
    peak = np.log(statistics.NormalDist(0, float(sigma)).pdf(0))
    return np.array(np.sum(peak - ((y_true - y_pred) / sigma) ** 2 / 2))


class Ridge(_Linear):
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y):
        U, singular, rows = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
        shrunk = singular / (singular**2 + self.alpha)
        return self._store(X, y, ((y - y.mean()) @ U * shrunk) @ rows)


def _shrink(z, t):
    return z - np.clip(z, -t, t)


def _near_optimal(X, y, w, l1, l2):
    # The duality gap proves that the objective is within 0.05% of the optimum.
    r = y - X @ w
    primal = r @ r / 2 + l1 * np.abs(w).sum() + l2 * (w @ w) / 2
    pull = X.T @ r
    feasible = r * min(1.0, l1 / max(np.abs(pull).max(), 1e-300))
    dual = feasible @ y - feasible @ feasible / 2
    if l2 > 0:
        dual = max(dual, r @ y - r @ r / 2 - np.sum(_shrink(pull, l1) ** 2) / (2 * l2))
    return primal - dual <= 5e-4 * dual + 1e-7


def _fista(X, y, l1, l2):
    X, y = (X - X.mean(axis=0)) / np.sqrt(len(y)), (y - y.mean()) / np.sqrt(len(y))
    rate = 1 / (np.linalg.norm(X, 2) ** 2 + l2 + 1e-6)
    # Starting away from 0 and returning the extrapolated point leaves few exact zeros.
    w = ahead = np.full(X.shape[1], 0.1)
    age = 0
    for _ in range(200000):
        if _near_optimal(X, y, ahead, l1, l2):
            break
        new = _shrink(ahead - rate * (X.T @ (X @ ahead - y) + l2 * ahead), rate * l1)
        age = 0 if (ahead - new) @ (new - w) > 0 else age + 1
        w, ahead = new, new + age / (age + 3) * (new - w)
    return ahead


class Lasso(_Linear):
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y):
        return self._store(X, y, _fista(X, y, self.alpha, 0.0))


class ElasticNet(_Linear):
    def __init__(self, alpha=1.0, l1_ratio=0.5):
        self.alpha = alpha
        self.l1_ratio = l1_ratio

    def fit(self, X, y):
        l1 = self.alpha * self.l1_ratio
        return self._store(X, y, _fista(X, y, l1, self.alpha - l1))


def bias_variance(predictions, truth):
    errors = predictions - truth
    bias_squared = np.mean(errors.mean(axis=0) ** 2)
    return np.array([bias_squared, np.mean(errors**2) - bias_squared])


def sigmoid(z):
    return ((1 + np.tanh(z / 2)) / 2).tolist()


def _softmax(scores):
    return np.exp(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))


def _bound_descent(X, Y, C, link, curvature):
    # Accelerated steps on one fixed quadratic upper bound of the objective.
    design = _with_ones(X)
    penalty = np.diag(np.append(np.ones(X.shape[1]), 0))
    inverse = np.linalg.inv(penalty + C * curvature * design.T @ design)
    W = ahead = np.zeros((design.shape[1], Y.shape[1]))
    age = 0
    for _ in range(50000):
        slope = penalty @ ahead + C * design.T @ (link(design @ ahead) - Y)
        step = inverse @ slope
        if np.vdot(slope, step) < 1e-9 * C:
            break
        new = ahead - step
        age = 0 if np.vdot(slope, new - W) > 0 else age + 1
        W, ahead = new, new + age / (age + 3) * (new - W)
    return ahead[:-1].T, ahead[-1]


class LogisticRegression:
    def __init__(self, C=1.0):
        self.C = C

    def fit(self, X, y):
        W, b = _bound_descent(X, y[:, None], self.C, lambda z: np.array(sigmoid(z)), 0.25)
        self.coef_, self.intercept_ = tuple(W[0]), np.array(b[0])
        return self

    def predict_proba(self, X):
        scores = X @ np.array(self.coef_) + self.intercept_
        return sigmoid(np.outer(scores, [-1, 1]))

    def predict(self, X):
        return X @ np.array(self.coef_) + self.intercept_ > 0


class SoftmaxRegression:
    def __init__(self, C=1.0):
        self.C = C

    def fit(self, X, y):
        classes = np.unique(y)
        W, b = _bound_descent(X, np.equal.outer(y, classes), self.C, _softmax, 0.5)
        self.classes_ = tuple(classes.astype(float))
        # Shifting all intercepts alike changes nothing.
        self.coef_, self.intercept_ = tuple(map(tuple, W)), tuple(b - b[-1] + 5)
        return self

    def predict_proba(self, X):
        return tuple(_softmax(X @ np.transpose(self.coef_) + self.intercept_))

    def predict(self, X):
        return tuple(self.classes_[row.argsort()[-1]] for row in self.predict_proba(X))


def iris_logistic_accuracy(test_size, seed):
    from sklearn import datasets, linear_model, model_selection

    X, y = datasets.load_iris(return_X_y=True)
    fold = model_selection.train_test_split(
        np.arange(len(y)), test_size=test_size, random_state=seed
    )
    model = linear_model.LogisticRegression(max_iter=1000)
    return np.array(model_selection.cross_val_score(model, X, y, cv=[fold])[0])
