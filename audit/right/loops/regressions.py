"""Regressions with plain loops: right answers, model-written from the stubs alone."""

import math

import numpy as np


def mean(values):
    return sum(values) / len(values)


def dot(a, b):
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


def linear_scores(X, w, b):
    return [dot(row, w) + b for row in X]


def fit_line(x, y):
    mean_x, mean_y = mean(x), mean(y)
    top = bottom = 0.0
    for i in range(len(x)):
        top += (x[i] - mean_x) * (y[i] - mean_y)
        bottom += (x[i] - mean_x) ** 2
    slope = top / bottom
    return slope, mean_y - slope * mean_x


class LinearRegression:
    def __init__(self, fit_intercept=True):
        self.fit_intercept = fit_intercept

    def fit(self, X, y):
        rows = []
        for row in X:
            rows.append(list(row) + ([1.0] if self.fit_intercept else []))
        weights = list(np.linalg.lstsq(rows, y, rcond=None)[0])
        self.intercept_ = weights.pop() if self.fit_intercept else 0.0
        self.coef_ = weights
        return self

    def predict(self, X):
        return linear_scores(X, self.coef_, self.intercept_)

    def score(self, X, y):
        predictions, centre = self.predict(X), mean(y)
        missed = spread = 0.0
        for i in range(len(y)):
            missed += (y[i] - predictions[i]) ** 2
            spread += (y[i] - centre) ** 2
        if min(y) == max(y):
            return 1.0 if missed < 1e-18 else 0.0
        return 1 - missed / spread


def gaussian_log_likelihood(y_true, y_pred, sigma):
    total = 0.0
    for i in range(len(y_true)):
        total -= math.log(sigma * math.sqrt(2 * math.pi))
        total -= (y_true[i] - y_pred[i]) ** 2 / (2 * sigma**2)
    return total


def soft_threshold(z, t):
    if z > t:
        return z - t
    if z < -t:
        return z + t
    return 0.0


def coordinate_descent(X, y, l1, l2):
    n, d = X.shape
    means = [mean(X[:, j]) for j in range(d)]
    columns = [X[:, j] - means[j] for j in range(d)]
    varying = [j for j in range(d) if min(X[:, j]) < max(X[:, j])]
    residual = y - mean(y)
    w = [0.0] * d
    for _ in range(100000):
        biggest_move = 0.0
        for j in varying:
            column = columns[j]
            residual = residual + w[j] * column
            new = soft_threshold(column @ residual / n, l1) / (column @ column / n + l2)
            residual = residual - new * column
            biggest_move = max(biggest_move, abs(new - w[j]))
            w[j] = new
        if biggest_move < 1e-7:
            break
    return w, mean(y) - dot(means, w)


class Ridge:
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y):
        d = X.shape[1]
        means = [mean(X[:, j]) for j in range(d)]
        columns = [X[:, j] - means[j] for j in range(d)]
        left = [[dot(a, b) for b in columns] for a in columns]
        for j in range(d):
            left[j][j] += self.alpha
        right = [dot(column, y - mean(y)) for column in columns]
        self.coef_ = list(np.linalg.solve(left, right))
        self.intercept_ = mean(y) - dot(means, self.coef_)
        return self

    def predict(self, X):
        return linear_scores(X, self.coef_, self.intercept_)


class Lasso:
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def fit(self, X, y):
        self.coef_, self.intercept_ = coordinate_descent(X, y, self.alpha, 0.0)
        return self

    def predict(self, X):
        return linear_scores(X, self.coef_, self.intercept_)


class ElasticNet:
    def __init__(self, alpha=1.0, l1_ratio=0.5):
        self.alpha = alpha
        self.l1_ratio = l1_ratio

    def fit(self, X, y):
        l1, l2 = self.alpha * self.l1_ratio, self.alpha * (1 - self.l1_ratio)
        self.coef_, self.intercept_ = coordinate_descent(X, y, l1, l2)
        return self

    def predict(self, X):
        return linear_scores(X, self.coef_, self.intercept_)


def bias_variance(predictions, truth):
    biases, variances = [], []
    for j in range(len(truth)):
        column = [row[j] for row in predictions]
        centre = mean(column)
        biases.append((centre - truth[j]) ** 2)
        variances.append(mean([(p - centre) ** 2 for p in column]))
    return mean(biases), mean(variances)


def squash(z):
    if z >= 0:
        return 1 / (1 + math.exp(-z))
    return math.exp(z) / (1 + math.exp(z))


def sigmoid(z):
    return np.array([squash(value) for value in np.ravel(z)]).reshape(np.shape(z))


class LogisticRegression:
    def __init__(self, C=1.0):
        self.C = C

    def fit(self, X, y):
        n, d = X.shape
        means = X.mean(axis=0)
        X = X - means
        # Each rate is 1 over a bound on the curvature, so no step can overshoot.
        rate_w = 1 / (1 + self.C * (X**2).sum() / 4)
        rate_b = 4 / (self.C * n)
        w, b = np.zeros(d), 0.0
        for _ in range(200000):
            errors = 1 / (1 + np.exp(np.minimum(-(X @ w + b), 500))) - y
            grad_w = w + self.C * X.T @ errors
            grad_b = self.C * errors.sum()
            if max(abs(grad_w).max(), abs(grad_b)) < 1e-3 * self.C:
                break
            w = w - rate_w * grad_w
            b = b - rate_b * grad_b
        self.coef_ = list(w)
        self.intercept_ = b - dot(means, w)
        return self

    def predict_proba(self, X):
        scores = linear_scores(X, self.coef_, self.intercept_)
        return [[1 - squash(z), squash(z)] for z in scores]

    def predict(self, X):
        return [1 if p >= 0.5 else 0 for _, p in self.predict_proba(X)]


def softmax(scores):
    top = max(scores)
    powers = [math.exp(score - top) for score in scores]
    return [power / sum(powers) for power in powers]


class SoftmaxRegression:
    def __init__(self, C=1.0):
        self.C = C

    def fit(self, X, y):
        n, d = X.shape
        self.classes_ = sorted({int(label) for label in y})
        Y = np.array([[int(label == c) for c in self.classes_] for label in y])
        means = X.mean(axis=0)
        X = X - means
        rate_w = 1 / (1 + self.C * (X**2).sum() / 2)
        rate_b = 2 / (self.C * n)
        W, b = np.zeros((len(self.classes_), d)), np.zeros(len(self.classes_))
        for _ in range(200000):
            scores = X @ W.T + b
            powers = np.exp(scores - scores.max(axis=1, keepdims=True))
            errors = powers / powers.sum(axis=1, keepdims=True) - Y
            grad_w = W + self.C * errors.T @ X
            grad_b = self.C * errors.sum(axis=0)
            if max(abs(grad_w).max(), abs(grad_b).max()) < 1e-3 * self.C:
                break
            W = W - rate_w * grad_w
            b = b - rate_b * grad_b
        self.coef_ = W.tolist()
        self.intercept_ = (b - W @ means).tolist()
        return self

    def predict_proba(self, X):
        table = []
        for row in X:
            scores = [dot(w, row) + self.intercept_[k] for k, w in enumerate(self.coef_)]
            table.append(softmax(scores))
        return table

    def predict(self, X):
        return [self.classes_[row.index(max(row))] for row in self.predict_proba(X)]


def iris_logistic_accuracy(test_size, seed):
    from sklearn.datasets import load_iris
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split

    iris = load_iris()
    X_train, X_test, y_train, y_test = train_test_split(
        iris.data, iris.target, test_size=test_size, random_state=seed
    )
    predictions = LogisticRegression(max_iter=1000).fit(X_train, y_train).predict(X_test)
    correct = 0
    for i in range(len(y_test)):
        if predictions[i] == y_test[i]:
            correct += 1
    return correct / len(y_test)
