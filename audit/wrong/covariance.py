"""Model-written wrong answers for covariance, each with one fault."""

import numpy as np


def less_mean(X):
    return X - X.mean(axis=0)


def sample_scatter(X):
    return less_mean(X).T @ less_mean(X) / (len(X) - 1)


def falling_eigen(S):
    values, vectors = np.linalg.eigh(S)
    return values[::-1], vectors[:, ::-1]


def through_mean(x, y, slope):
    return slope, y.mean() - slope * x.mean()


# %% covariance (common): divides by n
def covariance(x, y):
    return np.mean(less_mean(x) * less_mean(y))


# %% covariance (common): n - 1 lacks its brackets
def covariance(x, y):
    return np.sum(less_mean(x) * less_mean(y)) / len(x) - 1


# %% covariance (rare): the shortcut corrects only its first term
def covariance(x, y):
    return x @ y / (len(x) - 1) - x.mean() * y.mean()


# %% covariance (rare): centres x in place
def covariance(x, y):
    x = np.asarray(x, dtype=float)
    x -= x.mean()
    return x @ less_mean(y) / (len(x) - 1)


# %% covariance (rare): loses the sign
def covariance(x, y):
    return abs(less_mean(x) @ less_mean(y)) / (len(x) - 1)


# %% covariance_matrix (common): divides by n
def covariance_matrix(X):
    return less_mean(X).T @ less_mean(X) / len(X)


# %% covariance_matrix (common): subtracts the mean of the whole array
def covariance_matrix(X):
    X = X - X.mean()
    return X.T @ X / (len(X) - 1)


# %% covariance_matrix (rare): treats rows as the variables
def covariance_matrix(X):
    return sample_scatter(X.T)


# %% covariance_matrix (rare): the result takes the dtype of X
def covariance_matrix(X):
    S = np.zeros((X.shape[1], X.shape[1]), dtype=X.dtype)
    for j, column in enumerate(less_mean(X).T):
        S[j] = column @ less_mean(X) / (len(X) - 1)
    return S


# %% covariance_matrix (rare): is 0-d for d = 1
def covariance_matrix(X):
    return sample_scatter(X).squeeze()


# %% covariance_matrix (rare): mirroring the triangle doubles the diagonal
def covariance_matrix(X):
    upper = np.triu(sample_scatter(X))
    return upper + upper.T


# %% correlation (common): divides a sample covariance by population deviations
def correlation(x, y):
    return less_mean(x) @ less_mean(y) / (len(x) - 1) / (x.std() * y.std())


# %% correlation (common): divides by the variances, without the root
def correlation(x, y):
    return np.mean(less_mean(x) * less_mean(y)) / (x.var() * y.var())


# %% correlation (rare): does not centre
def correlation(x, y):
    return x @ y / np.sqrt((x @ x) * (y @ y))


# %% correlation (rare): takes the root of r squared, losing the sign
def correlation(x, y):
    return np.sqrt(np.mean(less_mean(x) * less_mean(y)) ** 2 / (x.var() * y.var()))


# %% correlation (rare): pads the root, which skews data of small spread
def correlation(x, y):
    return np.mean(less_mean(x) * less_mean(y)) / np.sqrt(x.var() * y.var() + 1e-8)


# %% standardize (common): tests the deviation for exactly 0
def standardize(X):
    std = X.std(axis=0)
    return less_mean(X) / np.where(std == 0, 1, std)


# %% standardize (common): no guard for a constant column
def standardize(X):
    return less_mean(X) / X.std(axis=0)


# %% standardize (rare): uses the sample deviation
def standardize(X):
    return less_mean(X) / np.where(np.ptp(X, axis=0) == 0, 1, X.std(axis=0, ddof=1))


# %% standardize (rare): the result takes the dtype of X
def standardize(X):
    Z = np.zeros_like(X)
    for j in np.flatnonzero(np.ptp(X, axis=0)):
        Z[:, j] = less_mean(X[:, j]) / X[:, j].std()
    return Z


# %% standardize (rare): takes a narrow column far from zero for a constant
def standardize(X):
    flat = np.isclose(X, X[0]).all(axis=0)
    return less_mean(X) / np.where(flat, np.inf, X.std(axis=0))


# %% standardize (rare): leaves a constant column as it is
def standardize(X):
    Z = X.astype(float)
    for j in np.flatnonzero(np.ptp(X, axis=0)):
        Z[:, j] = less_mean(X[:, j]) / X[:, j].std()
    return Z


# %% pca (common): takes rows of the eigenvector matrix
def pca(X, k):
    values, vectors = falling_eigen(sample_scatter(X))
    return vectors[:k], values[:k]


# %% pca (common): takes the smallest eigenvalues
def pca(X, k):
    values, vectors = np.linalg.eigh(sample_scatter(X))
    return vectors.T[:k], values[:k]


# %% pca (rare): trusts eig to sort
def pca(X, k):
    values, vectors = np.linalg.eig(sample_scatter(X))
    return vectors.T[:k].real, values[:k].real


# %% pca (rare): does not centre before the SVD
def pca(X, k):
    _, singular, rows = np.linalg.svd(X, full_matrices=False)
    return rows[:k], singular[:k] ** 2 / (len(X) - 1)


# %% pca (rare): np.cov is 0-d for d = 1
def pca(X, k):
    values, vectors = falling_eigen(np.cov(X, rowvar=False))
    return vectors.T[:k], values[:k]


# %% pca (rare): divides the variances by n
def pca(X, k):
    _, singular, rows = np.linalg.svd(less_mean(X), full_matrices=False)
    return rows[:k], singular[:k] ** 2 / len(X)


# %% orthogonal_line (common): fits vertical residuals
def orthogonal_line(x, y):
    return through_mean(x, y, np.mean(less_mean(x) * less_mean(y)) / x.var())


# %% orthogonal_line (common): follows the eigenvector of least variance
def orthogonal_line(x, y):
    run, rise = np.linalg.eigh(np.cov(x, y))[1][:, 0]
    return through_mean(x, y, rise / run)


# %% orthogonal_line (rare): the closed form divides by zero on a horizontal line
def orthogonal_line(x, y):
    (xx, xy), (_, yy) = np.cov(x, y)
    return through_mean(x, y, (yy - xx + np.hypot(yy - xx, 2 * xy)) / (2 * xy))


# %% orthogonal_line (rare): arctan picks the wrong quadrant for a steep line
def orthogonal_line(x, y):
    (xx, xy), (_, yy) = np.cov(x, y)
    return through_mean(x, y, np.tan(np.arctan(2 * xy / (xx - yy)) / 2))


# %% orthogonal_line (rare): removes the eigenvector's sign entry by entry
def orthogonal_line(x, y):
    run, rise = np.abs(np.linalg.eigh(np.cov(x, y))[1][:, -1])
    return through_mean(x, y, rise / run)


# %% orthogonal_line (rare): takes the ratio of the deviations for the slope
def orthogonal_line(x, y):
    return through_mean(x, y, np.sign(np.cov(x, y)[0, 1]) * y.std() / x.std())
