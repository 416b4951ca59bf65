"""The parts that the splits' known mistakes are put together from."""

import math

import numpy as np

from reference import splits as reference

LEFTOVERS_LAST = (
    "All the leftover indices are in the last fold. Give one each to the first n % k folds, so "
    "that sizes differ by at most 1."
)
LEFTOVERS_DROPPED = (
    "Every block has n // k indices, so the last n % k are never tested. Give one each to the "
    "first folds."
)
SWAPPED = "The two parts of each fold are swapped. The training indices come first."
LAST_BLOCK_FIRST = (
    "The folds are in reverse order. The Basics notes list them like this, but their own program "
    "tests the first block first."
)
UNSEEDED = (
    "The same seed gives different results. Make the generator from the seed in every call, and "
    "draw from that one: np.random, random and a default_rng() each have a state of their own."
)
SAME_FOR_EVERY_SEED = (
    "Every seed gives the same result. Either nothing random reaches it, or the generator is "
    "made from a constant and not from the seed."
)


def shuffled(y, seed):
    return reference.draw(len(y), seed, replace=False)


def cut(X, y, order, test_size, rounding=math.ceil):
    test, train = np.split(order, [rounding(len(y) * test_size)])
    return X[train], X[test], y[train], y[test]


def with_rest(n, tests):
    """Pair each set of indices with the others."""
    return [(np.setdiff1d(np.arange(n), test), test) for test in tests]


def blocks(n, k, size, *, rest_in_last=False):
    """Folds that test k blocks of one size."""
    pieces = np.split(np.arange(n), size * np.arange(1, k + (not rest_in_last)))
    return with_rest(n, pieces[:k])


def within_classes(y, k, folds_of):
    """Join the folds that `folds_of(n)` makes of each class."""
    classes = [np.flatnonzero(y == label) for label in set(y)]
    pieces = [[members[test] for _, test in folds_of(len(members))] for members in classes]
    return with_rest(len(y), map(np.concatenate, zip(*pieces, strict=True)))


def bagged(n, sample):
    return with_rest(n, [sample])[0][::-1]
