"""What makes folds right and chance fair, and when two splits are wrong in the same way."""

import itertools
import math
from collections import Counter

import numpy as np

from gradlings.checks import Mismatch, as_array, as_parts

PARTS = "X_train", "X_test", "y_train", "y_test"
ONE_CALL, REPEATED, FAIR = "test_one_call", "test_repeats_with_the_seed", "test_is_fair"
"""The names of a random split's three checks."""


def indices(value, name):
    """Sorted, since their order is free."""
    if isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind == "i":
        return sorted(value.tolist())  # The usual form, thousands of times for each learner.
    array = as_array(value, (None,), name)
    if len(array) and np.asarray(value).dtype == bool:
        raise Mismatch(f"{name} is a mask of booleans, but should list indices.", "boolean_mask")
    return sorted(int(index) if index.is_integer() else index for index in array.tolist())


def read_folds(result):
    if not isinstance(result, list | np.ndarray):
        raise Mismatch("the result should be a sequence of (train, test) pairs.", "wrong_shape")
    pairs = [as_parts(fold, "train", "test", name=f"fold {i}") for i, fold in enumerate(result)]
    return [
        (
            indices(train, f"the training set of fold {i}"),
            indices(test, f"the test set of fold {i}"),
        )
        for i, (train, test) in enumerate(pairs)
    ]


def assert_folds(folds, n, k):
    """There are k folds, and each holds every index once."""
    if len(folds) != k:
        raise Mismatch(f"there should be {k} folds, not {len(folds)}.", "wrong_fold_count")
    for i, (train, test) in enumerate(folds):
        if sorted(train + test) == list(range(n)):
            continue
        if strays := set(train + test) - set(range(n)):
            message = f"fold {i} holds {min(strays)}, which is not an index from 0 to {n - 1}."
            raise Mismatch(message, "not_an_index")
        if leaked := set(train) & set(test):
            message = f"fold {i} trains on index {min(leaked)}, which it also tests."
            raise Mismatch(message, "trains_on_test_rows")
        if missing := set(range(n)) - set(train + test):
            message = f"fold {i} has index {min(missing)} in neither its training nor its test set."
            raise Mismatch(message, "index_left_out")
        raise Mismatch(f"fold {i} lists an index twice.", "index_repeated")


def assert_same_folds(result, expected, n):
    folds = read_folds(result)
    assert_folds(folds, n, len(expected))
    for i, ((_, test), (_, wanted)) in enumerate(zip(folds, expected, strict=True)):
        wanted = wanted.tolist()
        assert test == wanted, f"the test set of fold {i} is {test}, but should be {wanted}."


def class_counts(folds, y):
    """For each class, how many of its members each test set holds."""
    tallies = [Counter(y[test].tolist()) for _, test in folds]
    return {label: [tally[label] for tally in tallies] for label in sorted(set(y.tolist()))}


def rejoined(result):
    """A hold-out split's rows and labels, training part first."""
    X_train, X_test, y_train, y_test = (np.asarray(part, float).tolist() for part in result)
    return X_train + X_test, y_train + y_test


def keeps_rows(result, case):
    return sorted(rejoined(result)[0]) == sorted(case.args[0].tolist())


def keeps_labels(result, case):
    X, y, *_ = case.args
    pairs = zip(X.tolist(), y.tolist(), strict=True)
    return sorted(zip(*rejoined(result), strict=True)) == sorted(pairs)


def repeats(result, case):
    first, again = (indices(value, name) for name, value in result.items())
    return first == again


def outcomes(result):
    """How often each draw occurs over the seeds, whatever its order."""
    draws = np.sort(as_array(result, (None, None), "the list of draws"), axis=1)
    return Counter(map(tuple, draws.astype(int).tolist()))


def assert_fair(result, n, size, *, replace):
    """Each seed drew `size` of n indices. Count whole draws if n is small, or else indices."""
    drawn = as_array(result, (None, None), "the list of draws, one for each seed,").shape[1]
    if drawn != size:
        raise Mismatch(
            f"each seed picks {drawn} of the {n} rows, but should pick {size}.", "wrong_shape"
        )
    seeds, seen = len(result), outcomes(result)
    if n > 5:
        what = "index"
        counts = Counter(itertools.chain.from_iterable(seen.elements()))
        fair = dict.fromkeys(range(n), seeds * size / n)
    else:
        what, counts = "the draw", seen
        ordered = itertools.product(range(n), repeat=size)
        ways = Counter(tuple(sorted(way)) for way in ordered if replace or len(set(way)) == size)
        fair = {draw: seeds * count / ways.total() for draw, count in ways.items()}
    surprise = {key: (counts[key] - mean) ** 2 / mean for key, mean in fair.items()}
    # Without replacement, an index's count varies less than Pearson's statistic assumes.
    narrowing = (n - size) / (n - 1) if n > 5 and not replace else 1
    if sum(surprise.values()) / narrowing > _chi_square_limit(len(fair) - 1):
        worst = max(surprise, key=surprise.get)
        raise Mismatch(
            f"the choice is not uniform. Over {seeds} seeds, {what} {worst} comes up "
            f"{counts[worst]} times, where a fair generator gives about {fair[worst]:.0f}.",
            "not_uniform",
        )


def _chi_square_limit(freedom, rarity=16):
    """Exceeded with a chance below exp(-rarity), about 1e-7, by the Laurent-Massart bound."""
    return freedom + 2 * math.sqrt(freedom * rarity) + 2 * rarity


def trains_on_the_share(result, case):
    _, y, test_size, _ = case.args
    return abs(len(result[0]) - len(y) * test_size) <= 1 and len(result[0]) == len(result[2])


def only_labels_differ(result, case):
    """A short split may keep its labels by chance, but a long one does not."""
    sized = len(result[1]) == math.ceil(len(case.args[1]) * case.args[2])
    lucky = len(set(case.args[1].tolist())) < 15 and keeps_labels(result, case)
    return sized and keeps_rows(result, case) and (lucky or not keeps_labels(result, case))


def has_no_repeats(result, case):
    sample, out_of_bag = result
    partition = sorted([*sample, *out_of_bag]) == list(range(case.args[0]))
    return partition and (case.args[0] < 12 or len(out_of_bag) > 0)


def is_even_blocks(result, case):
    """Blocks in order, of the right sizes, wherever the longer ones are."""
    folds = read_folds(result)
    assert_folds(folds, *case.args)
    tests = [test for _, test in folds]
    sized = sorted(map(len, tests)) == sorted(len(test) for _, test in case.expected)
    return sized and sum(tests, []) == list(range(case.args[0]))


def is_scattered(result, case):
    """A partition that is not made of blocks, unless it is short enough to be so by chance."""
    tests, n = [test for _, test in read_folds(result)], case.args[0]
    scattered = n < 20 or any(test[-1] - test[0] >= len(test) for test in tests)
    return scattered and sorted(sum(tests, [])) == list(range(n))


def same(symptom, check=None):
    """Results are alike if they show the same symptom, on the cases of `check` or else of all."""
    return lambda result, mistaken, case: (
        check not in (None, case.check) or symptom(result, case) == symptom(mistaken, case)
    )


def shows(symptom, check=None):
    """For a mistake whose results are left to chance: any result with this symptom is like it."""
    return lambda result, mistaken, case: check not in (None, case.check) or symptom(result, case)


same_sizes = same(lambda result, case: [len(part) for part in result], ONE_CALL)
same_ranks = same(lambda result, case: [np.ndim(part) for part in result], ONE_CALL)
never_repeats = same(repeats, REPEATED)
never_varies = same(lambda result, case: len(outcomes(result)) == 1, FAIR)
same_folds = same(lambda result, case: read_folds(result))
same_tests = same(lambda result, case: [test for _, test in read_folds(result)])
same_class_counts = same(
    lambda result, case: list(map(sorted, class_counts(read_folds(result), case.args[0]).values()))
)
