"""The parts that the splits' known mistakes are put together from, and cross_validate's own."""

import math

import numpy as np

from gradlings.checks import alike, mistake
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


class CrossValidateMistakes:
    @mistake("This is the mean over the folds. Return all k errors: their spread matters too.")
    def averaged(fit_predict, X, y, k):
        return reference.cross_validate(fit_predict, X, y, k).mean()

    @mistake("These are the roots of the mean squared errors. Take no root.")
    def root_taken(fit_predict, X, y, k):
        return reference.cross_validate(fit_predict, X, y, k) ** 0.5

    @mistake("The squared errors of a fold are summed. Average them over its test rows.")
    def summed(fit_predict, X, y, k):
        sizes = [len(test) for _, test in reference.k_fold(len(y), k)]
        return reference.cross_validate(fit_predict, X, y, k) * sizes

    @mistake(
        "The errors are not squared, so those of opposite sign cancel. The Regression notes "
        "print the formula like this, but it is a misprint.",
        like=lambda result, mistaken, case: alike(np.abs(result), np.abs(mistaken)),
    )
    def no_square(fit_predict, X, y, k):
        folds = reference.k_fold(len(y), k)
        return reference.fold_scores(fit_predict, X, y, folds, lambda a, b: np.mean(a - b))

    @mistake("Every fold's squared errors are divided by n // k. Some folds are one row longer.")
    def divided_by_one_size(fit_predict, X, y, k):
        sizes = [len(test) for _, test in reference.k_fold(len(y), k)]
        return reference.cross_validate(fit_predict, X, y, k) * sizes / min(sizes)

    @mistake("The model is trained on all rows, so it has seen those that it is tested on.")
    def trained_on_everything(fit_predict, X, y, k):
        folds = [(slice(None), test) for _, test in reference.k_fold(len(y), k)]
        return reference.fold_scores(fit_predict, X, y, folds)

    @mistake("These are the errors on the training rows. Score the rows that were held out.")
    def training_error(fit_predict, X, y, k):
        folds = [(train, train) for train, _ in reference.k_fold(len(y), k)]
        return reference.fold_scores(fit_predict, X, y, folds)

    @mistake("The model is trained on the one block and tested on the rest. Swap the two.")
    def swapped(fit_predict, X, y, k):
        folds = [fold[::-1] for fold in reference.k_fold(len(y), k)]
        return reference.fold_scores(fit_predict, X, y, folds)

    @mistake(LEFTOVERS_LAST)
    def leftovers_in_last_fold(fit_predict, X, y, k):
        folds = blocks(len(y), k, len(y) // k, rest_in_last=True)
        return reference.fold_scores(fit_predict, X, y, folds)

    @mistake(LEFTOVERS_DROPPED)
    def leftovers_dropped(fit_predict, X, y, k):
        return reference.fold_scores(fit_predict, X, y, blocks(len(y), k, len(y) // k))
