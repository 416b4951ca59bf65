"""Model-written wrong answers for regressions, most with one fault and some with two."""

import numpy as np


def plus_ones(X):
    return np.column_stack([X, np.ones(len(X))])


def logistic_curve(z):
    return (1 + np.tanh(z / 2)) / 2


def row_softmax(Z):
    E = np.exp(Z - Z.max(axis=1, keepdims=True))
    return E / E.sum(axis=1, keepdims=True)


def shrink_towards_zero(z, t):
    return np.sign(z) * max(abs(z) - t, 0)


def sweep_weights(X, y, l1, l2, sweeps=5000, shrink=shrink_towards_zero, guard=True, moved=np.abs):
    G, c, w = X.T @ X / len(y), X.T @ y / len(y), np.zeros(X.shape[1])
    for _ in range(sweeps):
        old = w.copy()
        for j in range(len(w)):
            if G[j, j] > 1e-20 or not guard:
                w[j] = shrink(c[j] - G[j] @ w + G[j, j] * w[j], l1) / (G[j, j] + l2)
        if not moved(w - old).max() > 1e-9:
            break
    return w


def sweep_without_adding_back(X, y, l1, l2):
    w = np.zeros(X.shape[1])
    for _ in range(200):
        for j in np.flatnonzero(X.std(axis=0) > 1e-10):
            z = np.mean(X[:, j] * (y - X @ w))
            w[j] = shrink_towards_zero(z, l1) / (np.mean(X[:, j] ** 2) + l2)
    return w


def iris_parts(**options):
    from sklearn.datasets import load_iris
    from sklearn.model_selection import train_test_split

    return train_test_split(*load_iris(return_X_y=True), **options)


def library_logistic(X, y, **options):
    from sklearn import linear_model

    return linear_model.LogisticRegression(max_iter=1000, **options).fit(X, y)


class CentredFit:
    def fit(self, X, y):
        self.coef_ = self.weights(X - X.mean(axis=0), y - y.mean())
        self.intercept_ = y.mean() - X.mean(axis=0) @ self.coef_
        return self

    def predict(self, X):
        return X @ self.coef_ + self.intercept_


class RightLinear(CentredFit):
    def __init__(self, fit_intercept=True):
        self.fit_intercept = fit_intercept

    def design(self, X):
        return plus_ones(X) if self.fit_intercept else X

    def weights(self, A, y):
        return np.linalg.lstsq(A, y, rcond=None)[0]

    def fit(self, X, y):
        w = self.weights(self.design(X), y)
        self.coef_ = w[: X.shape[1]]
        self.intercept_ = w[-1] if self.fit_intercept else 0.0
        return self

    def score(self, X, y):
        return 1 - np.mean((y - self.predict(X)) ** 2) / y.var()


class RightRidge(CentredFit):
    def __init__(self, alpha=1.0):
        self.alpha = alpha

    def weights(self, X, y):
        return np.linalg.solve(X.T @ X + self.alpha * np.eye(X.shape[1]), X.T @ y)


class RightLasso(RightRidge):
    def weights(self, X, y):
        return sweep_weights(X, y, self.alpha, 0)


class RightElastic(CentredFit):
    def __init__(self, alpha=1.0, l1_ratio=0.5):
        self.alpha = alpha
        self.l1_ratio = l1_ratio

    def penalties(self):
        return self.alpha * self.l1_ratio, self.alpha * (1 - self.l1_ratio)

    def weights(self, X, y):
        return sweep_weights(X, y, *self.penalties())


class RightLogistic:
    def __init__(self, C=1.0):
        self.C = C

    def penalty(self, n, d):
        return np.append(np.ones(d), 0) / self.C

    def solve(self, A, y, penalty):
        w = np.zeros(A.shape[1])
        for _ in range(200):
            p = logistic_curve(A @ w)
            g = A.T @ (p - y) + penalty * w
            if np.abs(g).max() < 1e-8:
                break
            w -= np.linalg.solve((A.T * p * (1 - p)) @ A + np.diag(penalty), g) / 2
        return w

    def fit(self, X, y):
        w = self.solve(plus_ones(X), y, self.penalty(*X.shape))
        self.coef_, self.intercept_ = w[:-1], w[-1]
        return self

    def predict_proba(self, X):
        p = logistic_curve(X @ self.coef_ + self.intercept_)
        return np.column_stack([1 - p, p])

    def predict(self, X):
        return (X @ self.coef_ + self.intercept_ > 0).astype(int)


class RightSoftmax(RightLogistic):
    def labels(self, y):
        return np.unique(y)

    def solve(self, A, Y, penalty):
        k = Y.shape[1]
        W = np.zeros((k, A.shape[1]))
        for _ in range(200):
            P = row_softmax(A @ W.T)
            G = (P - Y).T @ A + penalty * W
            if np.abs(G).max() < 1e-7:
                break
            S = P[:, :, None] * (np.eye(k) - P[:, None, :])
            H = np.einsum("nab,ni,nj->aibj", S, A, A).reshape(W.size, W.size)
            H += np.diag(np.tile(penalty, k))
            W -= np.linalg.lstsq(H, G.ravel(), rcond=1e-12)[0].reshape(W.shape) / 2
        return W

    def fit(self, X, y):
        self.classes_ = self.labels(y)
        Y = (y[:, None] == self.classes_).astype(float)
        W = self.solve(plus_ones(X), Y, self.penalty(*X.shape))
        self.coef_, self.intercept_ = W[:, :-1], W[:, -1]
        return self

    def predict_proba(self, X):
        return row_softmax(X @ self.coef_.T + self.intercept_)

    def predict(self, X):
        return self.classes_[(X @ self.coef_.T + self.intercept_).argmax(axis=1)]


# %% fit_line (common): returns the intercept first -> swapped
def fit_line(x, y):
    slope = np.mean((x - x.mean()) * (y - y.mean())) / x.var()
    return y.mean() - slope * x.mean(), slope


# %% fit_line (common): divides a sample covariance by a population variance -> mixed_divisors
def fit_line(x, y):
    slope = np.cov(x, y)[0, 1] / np.var(x)
    return slope, y.mean() - slope * x.mean()


# %% fit_line (rare): takes the slope from the end points -> none
def fit_line(x, y):
    slope = (y[x.argmax()] - y[x.argmin()]) / (x.max() - x.min())
    return slope, y.mean() - slope * x.mean()


# %% fit_line (rare): anchors the line at the first point -> none
def fit_line(x, y):
    slope = np.mean((x - x.mean()) * (y - y.mean())) / x.var()
    return slope, y[0] - slope * x[0]


# %% fit_line (rare): goes through the correlation, NaN for constant y -> nan, except_constant_y
def fit_line(x, y):
    slope = np.corrcoef(x, y)[0, 1] * y.std() / x.std()
    return slope, y.mean() - slope * x.mean()


# %% LinearRegression (common): inverts a matrix that may be singular -> singular_matrix, except_singular
class LinearRegression(RightLinear):
    def weights(self, A, y):
        return np.linalg.inv(A.T @ A) @ A.T @ y


# %% LinearRegression (common): ignores fit_intercept -> always_fits_intercept, except_no_intercept
class LinearRegression(RightLinear):
    def fit(self, X, y):
        return CentredFit.fit(self, X, y)


# %% LinearRegression (rare): scores against 0 when there is no intercept -> except_no_intercept, none
class LinearRegression(RightLinear):
    def score(self, X, y):
        centre = y.mean() if self.fit_intercept else 0
        return 1 - np.sum((y - self.predict(X)) ** 2) / np.sum((y - centre) ** 2)


# %% LinearRegression (rare): scores against the training mean -> training_mean
class LinearRegression(RightLinear):
    def fit(self, X, y):
        self.mean_ = y.mean()
        return super().fit(X, y)

    def score(self, X, y):
        return 1 - np.sum((y - self.predict(X)) ** 2) / np.sum((y - self.mean_) ** 2)


# %% LinearRegression (rare): centres the data even without an intercept -> drops_intercept_afterwards, except_no_intercept
class LinearRegression(RightLinear):
    def fit(self, X, y):
        CentredFit.fit(self, X, y)
        if not self.fit_intercept:
            self.intercept_ = 0.0
        return self


# %% LinearRegression (rare): scores by the variance of the residuals -> variance_of_residuals
class LinearRegression(RightLinear):
    def score(self, X, y):
        return 1 - np.var(y - self.predict(X)) / np.var(y)


# %% LinearRegression (rare): squeezes coef_ to 0-d for d = 1 -> wrong_shape, except_one_column
class LinearRegression(RightLinear):
    def fit(self, X, y):
        self.coef_ = np.squeeze(super().fit(X, y).coef_)
        return self

    def predict(self, X):
        return (X * self.coef_).sum(axis=1) + self.intercept_


# %% gaussian_log_likelihood (common): counts the constant once, not n times -> constant_once
def gaussian_log_likelihood(y_true, y_pred, sigma):
    return -np.log(2 * np.pi * sigma**2) / 2 - np.sum((y_true - y_pred) ** 2) / (2 * sigma**2)


# %% gaussian_log_likelihood (common): does not square sigma in the logarithm -> sigma_unsquared_in_log
def gaussian_log_likelihood(y_true, y_pred, sigma):
    return -np.sum(np.log(2 * np.pi * sigma) + ((y_true - y_pred) / sigma) ** 2) / 2


# %% gaussian_log_likelihood (rare): multiplies the densities, which underflows -> nan, except_underflow
def gaussian_log_likelihood(y_true, y_pred, sigma):
    density = np.exp(-(((y_true - y_pred) / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))
    return np.log(np.prod(density))


# %% gaussian_log_likelihood (rare): the denominator lacks its brackets -> missing_brackets
def gaussian_log_likelihood(y_true, y_pred, sigma):
    squares = np.sum((y_true - y_pred) ** 2)
    return -len(y_true) / 2 * np.log(2 * np.pi * sigma**2) - squares / 2 * sigma**2


# %% gaussian_log_likelihood (rare): floors n / 2 -> floor_division
def gaussian_log_likelihood(y_true, y_pred, sigma):
    squares = np.sum((y_true - y_pred) ** 2)
    return -(len(y_true) // 2) * np.log(2 * np.pi * sigma**2) - squares / (2 * sigma**2)


# %% Ridge (common): penalises the intercept -> penalised_intercept
class Ridge(RightRidge):
    def fit(self, X, y):
        w = self.weights(plus_ones(X), y)
        self.coef_, self.intercept_ = w[:-1], w[-1]
        return self


# %% Ridge (common): takes the mean of y for the intercept -> mean_as_intercept, wrong_intercept
class Ridge(RightRidge):
    def fit(self, X, y):
        super().fit(X, y)
        self.intercept_ = y.mean()
        return self


# %% Ridge (rare): penalises the mean squared error, not the sum -> averaged_error, wrong_strength
class Ridge(RightRidge):
    def weights(self, X, y):
        n, d = X.shape
        return np.linalg.solve(X.T @ X / n + self.alpha * np.eye(d), X.T @ y / n)


# %% Ridge (rare): adds alpha to every entry, not the diagonal -> alpha_everywhere
class Ridge(RightRidge):
    def weights(self, X, y):
        return np.linalg.pinv(X.T @ X + self.alpha) @ X.T @ y


# %% Ridge (rare): centres X in place -> changed_argument
class Ridge(RightRidge):
    def fit(self, X, y):
        X = np.asarray(X, dtype=float)
        mean = X.mean(axis=0)
        X -= mean
        self.coef_ = self.weights(X, y - y.mean())
        self.intercept_ = y.mean() - mean @ self.coef_
        return self


# %% Ridge (rare): penalises the weights of standardized columns -> standardized
class Ridge(RightRidge):
    def weights(self, X, y):
        scale = np.where(X.std(axis=0) > 1e-9, X.std(axis=0), 1)
        return super().weights(X / scale, y) / scale


# %% Ridge (rare): exempts the first weight, though centring left no column of ones -> unpenalised_weight
class Ridge(RightRidge):
    def weights(self, X, y):
        penalty = self.alpha * np.diag(np.arange(X.shape[1]) > 0)
        return np.linalg.pinv(X.T @ X + penalty) @ X.T @ y


# %% Ridge (rare): a fixed rate on the summed error diverges on many rows -> nan, diverged, except_real_data, none
class Ridge(RightRidge):
    def weights(self, X, y):
        A, c, w = X.T @ X + self.alpha * np.eye(X.shape[1]), X.T @ y, np.zeros(X.shape[1])
        for _ in range(4000):
            w -= 0.004 * (A @ w - c)
        return w


# %% Ridge (rare): keeps the coefficients of standardized columns -> fitted_to_standardized
class Ridge(RightRidge):
    def fit(self, X, y):
        self.mean, self.scale = X.mean(axis=0), X.std(axis=0) + 1e-9
        return super().fit((X - self.mean) / self.scale, y)

    def predict(self, X):
        return super().predict((X - self.mean) / self.scale)


# %% Lasso (common): does not add the column's share back -> share_not_added_back
class Lasso(RightLasso):
    def weights(self, X, y):
        return sweep_without_adding_back(X, y, self.alpha, 0)


# %% Lasso (common): thresholds after dividing, on columns that are not centred -> threshold_after_dividing
class Lasso(RightLasso):
    def fit(self, X, y):
        self.coef_, self.intercept_ = np.zeros(X.shape[1]), 0.0
        for _ in range(500):
            for j, column in enumerate(X.T):
                if column.any():
                    best = self.coef_[j] + column @ (y - self.predict(X)) / (column @ column)
                    self.coef_[j] = shrink_towards_zero(best, self.alpha)
            self.intercept_ = np.mean(y - X @ self.coef_)
        return self


# %% Lasso (common): the threshold lacks the step size -> threshold_too_high
class Lasso(RightLasso):
    def weights(self, X, y):
        rate, w = 1 / (1 + np.sum(X**2) / len(y)), np.zeros(X.shape[1])
        for _ in range(500):
            w += rate * X.T @ (y - X @ w) / len(y)
            w -= w.clip(-self.alpha, self.alpha)
        return w


# %% Lasso (common): penalises the intercept -> penalised_intercept
class Lasso(RightLasso):
    def fit(self, X, y):
        w = self.weights(plus_ones(X), y)
        self.coef_, self.intercept_ = w[:-1], w[-1]
        return self


# %% Lasso (rare): multiplies alpha by n, though the error is averaged -> alpha_times_n
class Lasso(RightLasso):
    def weights(self, X, y):
        return sweep_weights(X, y, self.alpha * len(y), 0)


# %% Lasso (rare): takes every column to have length 1 -> nan, diverged, none
class Lasso(RightLasso):
    def weights(self, X, y):
        w = np.zeros(X.shape[1])
        for _ in range(100):
            for j, column in enumerate(X.T):
                w[j] = shrink_towards_zero(w[j] + column @ (y - X @ w), self.alpha * len(y))
        return w


# %% Lasso (rare): takes every column to have variance 1 -> unit_variance_assumed
class Lasso(RightLasso):
    def weights(self, X, y):
        w = np.zeros(X.shape[1])
        for _ in range(300):
            for j in range(len(w)):
                z = X[:, j] @ (y - X @ w + X[:, j] * w[j]) / len(y)
                w[j] = shrink_towards_zero(z, self.alpha)
        return w


# %% Lasso (common): leaves out the 1 / n -> summed_error, wrong_strength
class Lasso(RightLasso):
    def weights(self, X, y):
        return sweep_weights(X, y, self.alpha / len(y), 0)


# %% Lasso (common): divides by zero on a constant column -> nan, except_constant_column
class Lasso(RightLasso):
    def weights(self, X, y):
        return sweep_weights(X, y, self.alpha, 0, guard=False)


# %% Lasso (rare): stops once the last weight is still -> none
class Lasso(RightLasso):
    def weights(self, X, y):
        return sweep_weights(X, y, self.alpha, 0, moved=lambda change: np.abs(change[-1:]))


# %% Lasso (rare): stops after ten sweeps -> not_converged
class Lasso(RightLasso):
    def weights(self, X, y):
        return sweep_weights(X, y, self.alpha, 0, sweeps=10)


# %% Lasso (rare): is sound, but has a loose stopping test -> not_converged
class Lasso(RightLasso):
    def weights(self, X, y):
        rate, w = 1 / (1e-9 + np.sum(X**2) / len(y)), np.zeros(X.shape[1])
        while True:
            moved = w + rate * X.T @ (y - X @ w) / len(y)
            old, w = w, moved - moved.clip(-rate * self.alpha, rate * self.alpha)
            if np.abs(w - old).max() < 3e-3:
                return w


# %% Lasso (rare): the threshold loses negative weights -> never_negative
class Lasso(RightLasso):
    def weights(self, X, y):
        return sweep_weights(X, y, self.alpha, 0, shrink=lambda z, t: max(z - t, 0))


# %% Lasso (rare): the old weights are an alias, so one sweep seems converged -> not_a_copy
class Lasso(RightLasso):
    def weights(self, X, y):
        w = np.zeros(X.shape[1])
        for _ in range(1000):
            old = w
            for j in np.flatnonzero(X.std(axis=0) > 1e-10):
                z = X[:, j] @ (y - X @ w + X[:, j] * w[j]) / len(y)
                w[j] = shrink_towards_zero(z, self.alpha) / np.mean(X[:, j] ** 2)
            if np.abs(w - old).max() < 1e-9:
                break
        return w


# %% Lasso (rare): each fit rescales alpha again -> keeps_state, except_second_fit
class Lasso(RightLasso):
    def weights(self, X, y):
        self.alpha *= len(y)
        return sweep_weights(X, y, self.alpha / len(y), 0)


# %% ElasticNet (common): doubles the ridge penalty -> squares_not_halved
class ElasticNet(RightElastic):
    def penalties(self):
        return self.alpha * self.l1_ratio, 2 * self.alpha * (1 - self.l1_ratio)


# %% ElasticNet (common): swaps the two shares -> ratio_reversed
class ElasticNet(RightElastic):
    def penalties(self):
        return self.alpha * (1 - self.l1_ratio), self.alpha * self.l1_ratio


# %% ElasticNet (common): steps along sign(w) at a fixed rate -> zigzags_around_zero
class ElasticNet(RightElastic):
    def weights(self, X, y):
        (l1, l2), w = self.penalties(), np.zeros(X.shape[1])
        for _ in range(2000):
            w += 0.04 * (X.T @ (y - X @ w) / len(y) - l1 * np.sign(w) - l2 * w)
        return w


# %% ElasticNet (rare): does not add the column's share back -> share_not_added_back
class ElasticNet(RightElastic):
    def weights(self, X, y):
        return sweep_without_adding_back(X, y, *self.penalties())


# %% ElasticNet (rare): the ridge penalty lacks alpha -> squares_miss_alpha
class ElasticNet(RightElastic):
    def penalties(self):
        return self.alpha * self.l1_ratio, 1 - self.l1_ratio


# %% ElasticNet (rare): replaces an l1_ratio of 0 with the default -> except_one_penalty
class ElasticNet(RightElastic):
    def penalties(self):
        ratio = self.l1_ratio or 0.5
        return self.alpha * ratio, self.alpha * (1 - ratio)


# %% ElasticNet (rare): stops once no weight rises, though some still fall -> none
class ElasticNet(RightElastic):
    def weights(self, X, y):
        return sweep_weights(X, y, *self.penalties(), moved=lambda change: change)


# %% ElasticNet (rare): the ridge penalty is divided by n -> squares_miss_n
class ElasticNet(RightElastic):
    def weights(self, X, y):
        l1, l2 = self.penalties()
        return sweep_weights(X, y, l1, l2 / len(y))


# %% bias_variance (common): takes the variance across points, not models -> variance_over_points
def bias_variance(predictions, truth):
    return np.mean((predictions.mean(0) - truth) ** 2), predictions.var(axis=1).mean()


# %% bias_variance (common): reports the whole squared error as bias -> error_as_bias
def bias_variance(predictions, truth):
    return np.mean((predictions - truth) ** 2), predictions.var(axis=0).mean()


# %% bias_variance (rare): divides the variance by M - 1 -> sample_variance
def bias_variance(predictions, truth):
    return np.mean((predictions.mean(0) - truth) ** 2), predictions.var(axis=0, ddof=1).mean()


# %% bias_variance (rare): squares the bias after averaging over points -> squared_after_averaging
def bias_variance(predictions, truth):
    return np.mean(predictions.mean(0) - truth) ** 2, predictions.var(axis=0).mean()


# %% bias_variance (rare): keeps the mean prediction in the dtype of truth -> integer_array
def bias_variance(predictions, truth):
    mean = np.zeros_like(truth)
    for j in range(len(truth)):
        mean[j] = predictions[:, j].mean()
    return np.mean((mean - truth) ** 2), np.mean((predictions - mean) ** 2)


# %% sigmoid (common): overflows for large negative values -> overflows_below, overflow
def sigmoid(z):
    return 1 / (1 + np.exp(-z))


# %% sigmoid (common): np.where still evaluates the overflowing branch -> computes_both_branches, overflow
def sigmoid(z):
    return np.where(z >= 0, 1 / (1 + np.exp(-z)), np.exp(z) / (1 + np.exp(z)))


# %% sigmoid (rare): the result takes an integer dtype from z -> integer_output, truncated, except_integer
def sigmoid(z):
    out, up = np.zeros_like(z), z >= 0
    out[up] = 1 / (1 + np.exp(-z[up]))
    out[~up] = np.exp(z[~up]) / (1 + np.exp(z[~up]))
    return out


# %% sigmoid (rare): clips at ten -> clipped
def sigmoid(z):
    return 1 / (1 + np.exp(-np.clip(z, -10, 10)))


# %% sigmoid (rare): clips its argument in place -> changed_argument
def sigmoid(z):
    z[z < -500] = -500
    return 1 / (1 + np.exp(-z))


# %% sigmoid (rare): flattens its result -> wrong_shape, except_not_flat
def sigmoid(z):
    return np.array([logistic_curve(value) for value in np.ravel(z)])


# %% LogisticRegression (common): penalises the intercept -> penalised_intercept
class LogisticRegression(RightLogistic):
    def penalty(self, n, d):
        return np.ones(d + 1) / self.C


# %% LogisticRegression (common): stops after 1,000 small steps -> not_converged
class LogisticRegression(RightLogistic):
    def solve(self, A, y, penalty):
        w = np.zeros(A.shape[1])
        for _ in range(1000):
            w -= 0.01 * (A.T @ (logistic_curve(A @ w) - y) + penalty * w) / len(y)
        return w


# %% LogisticRegression (common): a fixed rate on the summed loss overshoots on many rows -> steps_too_long
class LogisticRegression(RightLogistic):
    def solve(self, A, y, penalty):
        w = np.zeros(A.shape[1])
        for _ in range(30000):
            slope = A.T @ (logistic_curve(A @ w) - y) + penalty * w
            if np.abs(slope).max() < 1e-2:
                break
            w -= 0.1 * self.C * slope
        return w


# %% LogisticRegression (common): a fixed rate on the mean loss diverges for a small C -> nan, diverged
class LogisticRegression(RightLogistic):
    def solve(self, A, y, penalty):
        w = np.zeros(A.shape[1])
        for _ in range(20000):
            slope = (A.T @ (logistic_curve(A @ w) - y) + penalty * w) / len(y)
            if not np.abs(slope).max() > 1e-5:
                break
            w -= 0.1 * slope
        return w


# %% LogisticRegression (rare): C multiplies the penalty, not the loss -> c_on_the_penalty, wrong_strength
class LogisticRegression(RightLogistic):
    def penalty(self, n, d):
        return np.append(np.ones(d), 0) * self.C


# %% LogisticRegression (rare): swaps the probability columns -> columns_reversed
class LogisticRegression(RightLogistic):
    def predict_proba(self, X):
        p = logistic_curve(X @ self.coef_ + self.intercept_)
        return np.column_stack([p, 1 - p])


# %% LogisticRegression (rare): thresholds the score, not the probability, at 0.5 -> threshold_on_score
class LogisticRegression(RightLogistic):
    def predict(self, X):
        return (X @ self.coef_ + self.intercept_ > 0.5).astype(int)


# %% LogisticRegression (rare): doubles the penalty -> penalty_not_halved, wrong_strength
class LogisticRegression(RightLogistic):
    def penalty(self, n, d):
        return 2 * super().penalty(n, d)


# %% SoftmaxRegression (common): predicts column numbers, not labels -> returns_positions, except_other_labels
class SoftmaxRegression(RightSoftmax):
    def predict(self, X):
        return self.predict_proba(X).argmax(axis=1)


# %% SoftmaxRegression (common): averages the loss but not the penalty -> averaged_loss, wrong_strength
class SoftmaxRegression(RightSoftmax):
    def penalty(self, n, d):
        return n * super().penalty(n, d)


# %% SoftmaxRegression (rare): stops after 500 steps -> not_converged
class SoftmaxRegression(RightSoftmax):
    def solve(self, A, Y, penalty):
        W = np.zeros((Y.shape[1], A.shape[1]))
        for _ in range(500):
            W -= 0.1 * ((row_softmax(A @ W.T) - Y).T @ A + penalty * W) / len(Y)
        return W


# %% SoftmaxRegression (rare): lists the classes in order of appearance -> unsorted_classes
class SoftmaxRegression(RightSoftmax):
    def labels(self, y):
        return np.array(list(dict.fromkeys(y)))


# %% SoftmaxRegression (rare): keeps the classes of the first fit -> keeps_state, except_second_fit
class SoftmaxRegression(RightSoftmax):
    def labels(self, y):
        return getattr(self, "classes_", np.unique(y))


# %% SoftmaxRegression (rare): penalises the intercepts -> penalised_intercept
class SoftmaxRegression(RightSoftmax):
    def penalty(self, n, d):
        return np.ones(d + 1) / self.C


# %% iris_logistic_accuracy (common): scores on the training part -> training_accuracy
def iris_logistic_accuracy(test_size, seed):
    X, _, y, _ = iris_parts(test_size=test_size, random_state=seed)
    return library_logistic(X, y).score(X, y)


# %% iris_logistic_accuracy (common): ignores the seed -> always_seed_0
def iris_logistic_accuracy(test_size, seed):
    X, X_test, y, y_test = iris_parts(test_size=test_size, random_state=0)
    return library_logistic(X, y).score(X_test, y_test)


# %% iris_logistic_accuracy (rare): standardizes the features -> standardized
def iris_logistic_accuracy(test_size, seed):
    X, X_test, y, y_test = iris_parts(test_size=test_size, random_state=seed)
    mean, std = X.mean(axis=0), X.std(axis=0)
    return library_logistic((X - mean) / std, y).score((X_test - mean) / std, y_test)


# %% iris_logistic_accuracy (rare): fits on the test rows too -> fitted_to_everything
def iris_logistic_accuracy(test_size, seed):
    X, X_test, y, y_test = iris_parts(test_size=test_size, random_state=seed)
    return library_logistic(np.r_[X, X_test], np.r_[y, y_test]).score(X_test, y_test)


# %% iris_logistic_accuracy (rare): stratifies the split -> stratified
def iris_logistic_accuracy(test_size, seed):
    labels = np.repeat([0, 1, 2], 50)
    X, X_test, y, y_test = iris_parts(test_size=test_size, random_state=seed, stratify=labels)
    return library_logistic(X, y).score(X_test, y_test)


# %% ElasticNet (rare): relies on the squared penalty to guard a constant column -> nan
class ElasticNet(ElasticNet):
    def fit(self, X, y):
        super().fit(X, y)
        if self.l1_ratio == 1:
            spread = X.var(axis=0)
            self.coef_ = self.coef_ * spread / spread
        return self


# %% Ridge (common): has no intercept, and averages the error -> no_intercept
class Ridge(RightRidge):
    def fit(self, X, y):
        self.coef_, self.intercept_ = self.weights(X / len(X) ** 0.5, y / len(X) ** 0.5), 0.0
        return self


# %% Lasso (common): has no intercept, and leaves out the 1 / n -> no_intercept
class Lasso(RightLasso):
    def fit(self, X, y):
        self.coef_, self.intercept_ = sweep_weights(X, y, self.alpha / len(X), 0, sweeps=300), 0.0
        return self


# %% LogisticRegression (common): has no intercept, and doubles the penalty -> no_intercept
class LogisticRegression(RightLogistic):
    def fit(self, X, y):
        self.coef_, self.intercept_ = self.solve(X, y, np.full(X.shape[1], 2 / self.C)), 0.0
        return self


# %% LogisticRegression (common): penalises the intercept, and stops after 150 steps -> penalised_intercept
class LogisticRegression(RightLogistic):
    def solve(self, A, y, penalty):
        w = np.zeros(A.shape[1])
        for _ in range(150):
            w -= 0.1 * (A.T @ (logistic_curve(A @ w) - y) + w / self.C) / len(y)
        return w


# %% SoftmaxRegression (rare): keeps the first class at 0, and stops after 300 steps -> one_class_at_zero
class SoftmaxRegression(RightSoftmax):
    def solve(self, A, Y, penalty):
        W = np.zeros((Y.shape[1], A.shape[1]))
        rate = 1 / (penalty.max() + np.sum(A**2) / 2)
        for _ in range(300):
            W[1:] -= rate * ((row_softmax(A @ W.T) - Y).T @ A + penalty * W)[1:]
        return W
