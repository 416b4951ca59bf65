"""Graders for the splits."""

import numpy as np

from graders.inputs import choice, integer, length
from gradlings.checks import Edge, alike, as_array, as_parts, assert_close, cases, exercise, mistake
from reference import splits as reference


def sorted_folds(result):
    """Folds as (train, test) pairs with sorted indices, since their order is free."""
    assert isinstance(result, list | np.ndarray), "the result should be a sequence of folds."
    pairs = [as_parts(fold, "train", "test", name=f"fold {i}") for i, fold in enumerate(result)]
    return [[np.sort(as_array(part, (None,), "a set of indices")) for part in p] for p in pairs]


def same_folds(result, mistaken, case):
    return alike(sorted_folds(result), sorted_folds(mistaken))


def n_and_k(draw):
    n = length(draw, 2, 12)
    return n, integer(draw, 2, n)


def n_and_impossible_k(draw):
    n = integer(draw, 2, 12)
    return n, choice(draw, 1, n + 1, 0, -1, 2 * n)


def error_raised(answer, n, k):
    try:
        list(answer(n, k))
        raised = "no error"
    except ValueError:
        raised = "ValueError"
    return raised


IMPOSSIBLE_K = Edge("impossible_k", "k is below 2 or above n", lambda n, k: not 2 <= k <= n)


@exercise(
    "k_fold",
    points=4,
    hints=[
        "Each fold tests one block of neighbouring indices, and trains on all the others.",
        "Work out the k block sizes first. Each block then starts where the last one ended.",
        "When k does not divide n, the leftovers go one each to the first blocks.",
    ],
)
class TestKFold:
    @cases(n_and_k, reference.k_fold, examples=[reference.K_FOLD_EXAMPLE.args])
    def test_agrees_with_scikit_learn(self, result, case):
        folds, k = sorted_folds(result), len(case.expected)
        assert len(folds) == k, f"there are {len(folds)} folds, but should be {k}."
        for i, ((train, test), expected) in enumerate(zip(folds, case.expected, strict=True)):
            assert_close(test, expected[1], f"the sorted test set of fold {i}")
            assert_close(train, expected[0], f"the sorted training set of fold {i}")

    @cases(n_and_impossible_k, driver=error_raised, edges=[IMPOSSIBLE_K], count=15)
    def test_refuses_an_impossible_k(self, result, case):
        assert result == "ValueError", "k_fold should raise ValueError unless 2 <= k <= n."

    @mistake(
        "All the leftover indices are in the last fold. Give one each to the first n % k folds, "
        "so that sizes differ by at most 1.",
        like=same_folds,
    )
    def leftovers_in_last_fold(n, k):
        *folds, _ = reference.k_fold(n - n % max(k, 1), k)
        last = np.arange((k - 1) * (n // k), n)
        tests = [test for _, test in folds] + [last]
        return [(np.setdiff1d(np.arange(n), test), test) for test in tests]
