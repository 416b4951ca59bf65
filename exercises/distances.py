"""Distances: how far apart are two points?

Many methods rest on one question: which samples are alike? Here you build the usual measures,
then a classifier that needs nothing else.

Rules for every exercise:

- Arrays are NumPy arrays, float64 or int64, and two arguments may differ in dtype. `X` has one
  row per sample and d columns; d may be 1. Values lie within ±100 and may be negative, zero, tied
  or far from the origin. Counts are Python ints.
- Do not change the arguments or keep state between calls. Printing is fine.
- Equivalent return types are fine: a `float` or a NumPy scalar for a number, a list or a tuple for
  an array. The shape must be right; the dtype is not checked. NaN is never right.
- Results must agree within 1e-6 * (1 + |expected|), unless the exercise says otherwise.
- Work from scratch: NumPy and the standard library, less what an exercise lists as not allowed.
  Any sound algorithm passes, loops included, and you may call your other answers.
"""

import numpy as np


def euclidean(x: np.ndarray, y: np.ndarray) -> float:
    r"""Euclidean distance (欧氏距离)

    Return the length of the straight line between `x` and `y`, both of shape (d,). This is the L2
    distance: Pythagoras' theorem in any number of dimensions.

    $$ \sqrt{\sum_i (x_i - y_i)^2} $$

    Library call: `scipy.spatial.distance.euclidean(x, y)`

    Not allowed: `numpy.linalg.norm`, `numpy.linalg.vector_norm`, `math.dist`.

    >>> round(float(euclidean(np.array([1, 2]), np.array([4, 5]))), 4)
    4.2426
    """
    raise NotImplementedError


def manhattan(x: np.ndarray, y: np.ndarray) -> float:
    r"""Manhattan distance (曼哈顿距离)

    Return the L1 distance between `x` and `y`, both of shape (d,): how far you walk if you may
    only move along the axes, as on a street grid.

    $$ \sum_i |x_i - y_i| $$

    Library call: `scipy.spatial.distance.cityblock(x, y)`

    Not allowed: `numpy.linalg.norm`, `numpy.linalg.vector_norm`, `math.dist`.

    >>> float(manhattan(np.array([1, 2]), np.array([4, 5])))
    6.0
    """
    raise NotImplementedError


def chebyshev(x: np.ndarray, y: np.ndarray) -> float:
    r"""Chebyshev distance (切比雪夫距离)

    Return the L∞ distance between `x` and `y`, both of shape (d,): the widest gap along any one
    axis. On a chessboard it counts the moves of a king.

    $$ \max_i |x_i - y_i| $$

    Library call: `scipy.spatial.distance.chebyshev(x, y)`

    Not allowed: `numpy.linalg.norm`, `numpy.linalg.vector_norm`, `math.dist`.

    >>> float(chebyshev(np.array([1, 2]), np.array([4, 5])))
    3.0
    """
    raise NotImplementedError


def minkowski(x: np.ndarray, y: np.ndarray, p: float) -> float:
    r"""Minkowski distance

    Return the Lp distance between `x` and `y`, both of shape (d,). It is Manhattan at $p = 1$,
    Euclidean at $p = 2$, and nears Chebyshev as $p$ grows. Here `p` is a real number from 1 to 6,
    not always a whole one.

    $$ \left( \sum_i |x_i - y_i|^p \right)^{1/p} $$

    Library call: `scipy.spatial.distance.minkowski(x, y, p)`

    Not allowed: `numpy.linalg.norm`, `numpy.linalg.vector_norm`, `math.dist`.

    >>> round(float(minkowski(np.array([1, 2]), np.array([4, 5]), 3)), 4)
    3.7798
    """
    raise NotImplementedError


def cosine_similarity(x: np.ndarray, y: np.ndarray) -> float:
    r"""Cosine similarity (余弦)

    Return the cosine of the angle between `x` and `y`, both of shape (d,). It ignores length, and
    is a similarity, not a distance: 1 for the same direction, 0 at a right angle, -1 for opposite
    directions. If either vector is all zeros, return 0.0; one that is merely short still has a
    direction.

    $$ \frac{\sum_i x_i y_i}{\sqrt{\sum_i x_i^2} \sqrt{\sum_i y_i^2}} $$

    Library call: `sklearn.metrics.pairwise.cosine_similarity([x], [y])[0, 0]`

    >>> round(float(cosine_similarity(np.array([1, 2]), np.array([4, 5]))), 4)
    0.9778
    """
    raise NotImplementedError


def pairwise_euclidean(X: np.ndarray, Y: np.ndarray) -> np.ndarray:
    r"""Pairwise distances

    Given `X` of shape (n, d) and `Y` of shape (m, d), return the (n, m) matrix of Euclidean
    distances from each row of `X` to each row of `Y`, each within 1e-4 * (1 + |expected|).

    $$ D_{ij} = \sqrt{\sum_k (X_{ik} - Y_{jk})^2} $$

    Broadcasting can form all the differences at once. Rows may coincide: if you expand the square
    instead, rounding can leave a tiny negative number under the root.

    Library call: `scipy.spatial.distance.cdist(X, Y)`

    >>> D = pairwise_euclidean(np.array([[0, 0], [3, 4]]), np.array([[3, 4], [0, 4], [3, 0]]))
    >>> np.round(D, 3).tolist()
    [[5.0, 4.0, 3.0], [0.0, 3.0, 4.0]]
    """
    raise NotImplementedError


def knn_predict(X_train: np.ndarray, y_train: np.ndarray, X_test: np.ndarray, k: int) -> np.ndarray:
    r"""k nearest neighbours

    For each row of `X_test` (m, d), find the `k` rows of `X_train` (n, d) nearest to it by
    Euclidean distance, and let their labels in `y_train` (n,) vote. Return the m winning labels.

    $$ \hat y(x) = \arg\max_c \sum_{i \in \text{nearest}_k(x)} [y_i = c] $$

    Labels are any integers, negative ones too. A tied vote goes to the smallest label. A test row
    may equal a training row, which then counts as a neighbour. The k-th and the next distance
    differ by at least 1e-3, so it is always clear who votes. `k` is from 1 to n, both included.

    Library call: `sklearn.neighbors.KNeighborsClassifier(k).fit(X_train, y_train).predict(X_test)`

    >>> X, y = np.array([[0], [1], [5], [6]]), np.array([7, 7, -2, -2])
    >>> [int(label) for label in knn_predict(X, y, np.array([[2], [4]]), 3)]
    [7, -2]
    """
    raise NotImplementedError
