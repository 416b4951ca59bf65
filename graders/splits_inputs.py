"""Inputs, edges and drivers for the splits."""

import math
from fractions import Fraction

import numpy as np

from graders.inputs import choice, generator, integer, length, number, sometimes, values
from gradlings.checks import Code, Edge, assume

LONG = 260
"""More indices than a byte holds, or than Python keeps one int object each for."""


def exact_share(n, test_size):
    return n * Fraction(str(test_size))


SEED_ZERO = Edge("seed_zero", "the seed is 0", lambda *args: args[-1] == 0)
WHOLE_SHARE = Edge(
    "whole_share",
    "n * test_size is a whole number",
    lambda X, y, test_size, seed: exact_share(len(y), test_size).denominator == 1,
)
IMPOSSIBLE_K = Edge("impossible_k", "k is below 2 or above n", lambda n, k: not 2 <= k <= n)
K_IS_N = Edge("k_is_n", "k equals n", lambda n, k: k == n)
ONE_INDEX = Edge("one_index", "n is 1", lambda n, seed: n == 1)
ODD_LABELS = Edge(
    "odd_labels",
    "the labels are not the integers 0, 1, 2, ...",
    lambda y, k: y.dtype.kind == "f" or set(y) != set(range(len(set(y)))),
)
ONE_CLASS = Edge("one_class", "there is only one class", lambda y, k: len(set(y)) == 1)
ONE_FEATURE = Edge("one_column", "X has one column (d = 1)", lambda _, X, y, k: X.shape[1] == 1)
ONE_ROW_EACH = Edge("k_is_n", "k equals n", lambda _, X, y, k: k == len(y))


def any_seed(draw):
    return integer(draw, 1, choice(draw, 9, 9999))  # Seed 0 is among the examples.


def numbered_rows(n):
    """X and y in which a row's label is its index, so that labels show which rows were picked."""
    y = np.arange(n, dtype=float)
    return np.c_[2 * y, -y] + 1, y


def long_rows():
    X, y = numbered_rows(LONG)
    return X / 7, y / 7


def rows_to_split(draw):
    n = length(draw, 2, 10)
    test_size = choice(draw, 0.5, 0.3, 0.2, 0.25, 0.1, 0.4, 0.6, 0.75, 0.8, 0.33)
    if sometimes(draw, 4):
        test_size = number(draw, 0.001, 0.999, digits=3)
    assume(math.ceil(n * test_size) == math.ceil(exact_share(n, test_size)) < n)
    return values(draw, n, choice(draw, 2, 1, 3)), values(draw, n), test_size, any_seed(draw)


def n_and_k(draw):
    n = length(draw, 2, 12)
    return n, integer(draw, 2, min(n, 12))


def n_and_impossible_k(draw):
    n = integer(draw, 2, 12)
    return n, choice(draw, 1, n + 1, 0, -1, 2 * n)


def labels_and_k(draw):
    k = integer(draw, 2, 5)
    labels = choice(draw, [0, 1], [0, 1, 2], [0, 1, 2, 3], [7, -1, 3], [2.0, 1.0])
    counts = [k + integer(draw, 0, 3 * k if sometimes(draw, 3) else k) for _ in labels]
    return generator(draw).permutation(np.repeat(labels, counts)), k


def n_and_seed(draw):
    return length(draw, 1, 10), any_seed(draw)


# None of them depends on the order of the rows, and together they use all three arguments.
MODELS = [
    Code(f"lambda X, y, X_test: {prediction}")
    for prediction in (
        "np.full(len(X_test), y.mean())",
        "X_test[:, 0] + y.max()",
        "X_test @ np.linalg.solve(X.T @ X + np.eye(X.shape[1]), X.T @ y)",
    )
]


def model_data_and_k(draw):
    n = integer(draw, 2, 14)
    X, y = values(draw, n, choice(draw, 2, 1, 3), bound=5), values(draw, n)
    return choice(draw, *MODELS), X, y, integer(draw, 2, min(n, 5))


def split_twice(answer, X, y, test_size, seed):
    first, _, again = (answer(X.copy(), y.copy(), test_size, s) for s in (seed, seed + 1, seed))
    return {"y_test": list(first)[3], "y_test again": list(again)[3]}


def split_often(answer, X, y, test_size, seeds):
    return [list(answer(X.copy(), y.copy(), test_size, seed))[3] for seed in range(seeds)]


def sample_twice(answer, n, seed):
    first, _, again = (answer(n, s) for s in (seed, seed + 1, seed))
    return {"sample": list(first)[0], "sample again": list(again)[0]}


def sample_often(answer, n, seeds):
    return [list(answer(n, seed))[0] for seed in range(seeds)]


def second_call(answer, *args):
    list(answer(*args))
    return answer(*args)


def error_raised(answer, n, k):
    try:
        list(answer(n, k))
        raised = "no error"
    except ValueError:
        raised = "ValueError"
    return raised
