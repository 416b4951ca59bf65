"""Model-written wrong answers for distances, each with one fault."""

from collections import Counter

import numpy as np


def row_gaps(X, row):
    return np.sqrt(((X - row) ** 2).sum(axis=1))


def smallest_mode(labels):
    values, counts = np.unique(labels, return_counts=True)
    return values[counts.argmax()]


# %% euclidean (common): forgets the square root
def euclidean(x, y):
    return np.sum((x - y) ** 2)


# %% euclidean (common): squares the sum instead of summing the squares
def euclidean(x, y):
    return np.sqrt(np.sum(x - y) ** 2)


# %% euclidean (rare): handles two coordinates only
def euclidean(x, y):
    return np.sqrt((x[0] - y[0]) ** 2 + (x[1] - y[1]) ** 2)


# %% euclidean (rare): subtracts in place, changing x
def euclidean(x, y):
    x = np.asarray(x, dtype=float)
    x -= y
    return np.sqrt(x @ x)


# %% euclidean (rare): rounds to four places like the example
def euclidean(x, y):
    return round(float(np.sqrt(np.sum((x - y) ** 2))), 4)


# %% euclidean (rare): stores the squares in an array of x's dtype
def euclidean(x, y):
    squares = np.zeros_like(x)
    for i in range(len(x)):
        squares[i] = (x[i] - y[i]) ** 2
    return np.sqrt(squares.sum())


# %% manhattan (common): takes the absolute value after summing
def manhattan(x, y):
    return abs(np.sum(x - y))


# %% manhattan (common): no absolute value
def manhattan(x, y):
    return np.sum(y - x)


# %% manhattan (rare): compares magnitudes, wrong across zero
def manhattan(x, y):
    return np.abs(np.abs(x) - np.abs(y)).sum()


# %% manhattan (rare): averages the gaps
def manhattan(x, y):
    return np.abs(x - y).mean()


# %% manhattan (rare): casts y to the dtype of x
def manhattan(x, y):
    return np.abs(x - y.astype(x.dtype)).sum()


# %% chebyshev (common): takes the absolute value after the maximum
def chebyshev(x, y):
    return abs(np.max(x - y))


# %% chebyshev (common): no absolute value
def chebyshev(x, y):
    return np.max(y - x)


# %% chebyshev (rare): returns the widest gap with its sign
def chebyshev(x, y):
    return max(y - x, key=abs)


# %% chebyshev (rare): approximates the limit with p = 50
def chebyshev(x, y):
    return np.sum(np.abs(x - y) ** 50.0) ** (1 / 50)


# %% chebyshev (rare): unpacks into max, which fails for d = 1
def chebyshev(x, y):
    return max(*np.abs(x - y))


# %% chebyshev (rare): skips the last coordinate
def chebyshev(x, y):
    widest = abs(x[0] - y[0])
    for i in range(1, len(x) - 1):
        widest = max(widest, abs(x[i] - y[i]))
    return widest


# %% minkowski (common): no absolute value
def minkowski(x, y, p):
    return np.sum((y - x) ** p) ** (1 / p)


# %% minkowski (common): the exponent 1 / p lacks its brackets
def minkowski(x, y, p):
    return np.sum(np.abs(x - y) ** p) ** 1 / p


# %% minkowski (rare): always takes the square root
def minkowski(x, y, p):
    return np.sqrt(np.sum(np.abs(x - y) ** p))


# %% minkowski (rare): truncates p to a whole number
def minkowski(x, y, p):
    p = int(p)
    return np.sum(np.abs(x - y) ** p) ** (1 / p)


# %% minkowski (rare): takes the absolute value after the power
def minkowski(x, y, p):
    return np.sum(np.abs((x - y) ** p)) ** (1 / p)


# %% minkowski (rare): rescales by the widest gap, NaN for equal points
def minkowski(x, y, p):
    gaps = np.abs(x - y)
    return gaps.max() * np.sum((gaps / gaps.max()) ** p) ** (1 / p)


# %% cosine_similarity (common): no guard for a zero vector
def cosine_similarity(x, y):
    return x @ y / (np.linalg.norm(x) * np.linalg.norm(y))


# %% cosine_similarity (common): returns the cosine distance
def cosine_similarity(x, y):
    size = np.linalg.norm(x) * np.linalg.norm(y)
    return 1 - x @ y / size if size else 0.0


# %% cosine_similarity (rare): guards only when both vectors are zero
def cosine_similarity(x, y):
    if not x.any() and not y.any():
        return 0.0
    return x @ y / (np.linalg.norm(x) * np.linalg.norm(y))


# %% cosine_similarity (rare): takes a zero sum for a zero vector
def cosine_similarity(x, y):
    if x.sum() == 0 or y.sum() == 0:
        return 0.0
    return x @ y / (np.linalg.norm(x) * np.linalg.norm(y))


# %% cosine_similarity (rare): takes any zero entry for a zero vector
def cosine_similarity(x, y):
    if x.all() == 0 or y.all() == 0:
        return 0.0
    return x @ y / (np.linalg.norm(x) * np.linalg.norm(y))


# %% cosine_similarity (rare): pads the denominator, which skews short vectors
def cosine_similarity(x, y):
    return x @ y / (np.linalg.norm(x) * np.linalg.norm(y) + 1e-6)


# %% pairwise_euclidean (common): expands the square without clipping at zero
def pairwise_euclidean(X, Y):
    return np.sqrt((X**2).sum(1)[:, None] + (Y**2).sum(1) - 2 * X @ Y.T)


# %% pairwise_euclidean (common): returns the transpose
def pairwise_euclidean(X, Y):
    return np.sqrt(((X[None] - Y[:, None]) ** 2).sum(axis=2))


# %% pairwise_euclidean (rare): returns squared distances
def pairwise_euclidean(X, Y):
    return ((X[:, None] - Y[None]) ** 2).sum(axis=2)


# %% pairwise_euclidean (rare): the result takes the dtype of X
def pairwise_euclidean(X, Y):
    D = np.zeros((len(X), len(Y)), dtype=X.dtype)
    for i, row in enumerate(X):
        D[i] = row_gaps(Y, row)
    return D


# %% pairwise_euclidean (rare): zeroes the diagonal of any square result
def pairwise_euclidean(X, Y):
    D = np.array([row_gaps(Y, row) for row in X])
    if X.shape == Y.shape:
        np.fill_diagonal(D, 0)
    return D


# %% pairwise_euclidean (rare): squeezes away the axis of a single row
def pairwise_euclidean(X, Y):
    return np.linalg.norm(X[:, None] - Y, axis=2, keepdims=True).squeeze()


# %% knn_predict (common): a tied vote goes to the nearest neighbour's label
def knn_predict(X_train, y_train, X_test, k):
    votes = [y_train[np.argsort(row_gaps(X_train, row))[:k]] for row in X_test]
    return np.array([Counter(vote).most_common(1)[0][0] for vote in votes])


# %% knn_predict (common): counts with bincount, which rejects negative labels
def knn_predict(X_train, y_train, X_test, k):
    votes = [y_train[np.argsort(row_gaps(X_train, row))[:k]] for row in X_test]
    return np.array([np.bincount(vote).argmax() for vote in votes])


# %% knn_predict (rare): skips a training row equal to the test row
def knn_predict(X_train, y_train, X_test, k):
    labels = []
    for row in X_test:
        gaps = row_gaps(X_train, row)
        gaps[gaps == 0] = np.inf
        labels.append(smallest_mode(y_train[np.argsort(gaps)[:k]]))
    return np.array(labels)


# %% knn_predict (rare): partitions at k, which fails when k = n
def knn_predict(X_train, y_train, X_test, k):
    nearest = [np.argpartition(row_gaps(X_train, row), k)[:k] for row in X_test]
    return np.array([smallest_mode(y_train[rows]) for rows in nearest])


# %% knn_predict (rare): measures Manhattan distance
def knn_predict(X_train, y_train, X_test, k):
    nearest = [np.argsort(np.abs(X_train - row).sum(1))[:k] for row in X_test]
    return np.array([smallest_mode(y_train[rows]) for rows in nearest])


# %% knn_predict (rare): keys labels by distance, so equidistant neighbours vote once
def knn_predict(X_train, y_train, X_test, k):
    labels = []
    for row in X_test:
        label_at = dict(zip(row_gaps(X_train, row), y_train, strict=True))
        labels.append(smallest_mode([label_at[gap] for gap in sorted(label_at)[:k]]))
    return np.array(labels)
