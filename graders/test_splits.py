"""Graders for the random splits, the folds and cross-validation."""

import math

import numpy as np

from graders import splits_checks as checks
from graders import splits_inputs as inputs
from graders import splits_mistakes as wrong
from graders.inputs import INTEGER, ONE_COLUMN, integer
from graders.splits_checks import FAIR, ONE_CALL, PARTS, same, same_folds, same_tests, shows
from graders.splits_inputs import numbered_rows
from graders.splits_mistakes import bagged, blocks, cut, shuffled, with_rest, within_classes
from graders.splits_plots import draw_folds
from gradlings.checks import (
    Mismatch,
    as_array,
    as_parts,
    assert_close,
    cases,
    exercise,
    mistake,
    plot,
)
from reference import splits as reference


@exercise(
    "train_test_split",
    points=4,
    hints=[
        "Choose row numbers at random, not rows: the same numbers then serve X and y.",
        "Make a generator from the seed, put 0 to n - 1 in a random order, and cut that in two.",
        "test_size is the share of the test set, and its number of rows is rounded up.",
    ],
)
class TestTrainTestSplit:
    @cases(
        inputs.rows_to_split,
        examples=[
            reference.HOLD_OUT_EXAMPLE.args,
            (*numbered_rows(3), 0.4, 1),
            (*numbered_rows(15), 0.5, 1),
            (*numbered_rows(5), 0.8, 1),
            (*numbered_rows(10), 0.9, 1),
            (*numbered_rows(3), 0.334, 1),  # Every decimal of the share counts.
            (*numbered_rows(3), 0.001, 1),
            (np.ones((7, 2)), np.arange(7.0), 0.3, 1),
            (np.array([[0.5], [1.5], [2.5]]), np.arange(3.0), 0.5, 1),
            (*inputs.long_rows(), 0.1234, 2**31 - 1),
        ],
        edges=[INTEGER, ONE_COLUMN, inputs.WHOLE_SHARE, inputs.SEED_ZERO],
    )
    def test_one_call(self, result, case):
        X, y, test_size, _ = case.args
        parts, n_test = as_parts(result, *PARTS), math.ceil(len(y) * test_size)
        sizes = len(y) - n_test, n_test
        shapes = [(size, *data.shape[1:]) for data in (X, y) for size in sizes]
        for part, shape, name in zip(parts, shapes, PARTS, strict=True):
            as_array(part, shape, name)
        if not checks.keeps_rows(parts, case):
            raise Mismatch("X_train and X_test should hold each row of X once.", "rows_lost")
        assert checks.keeps_labels(parts, case), "some rows no longer have their own label."

    @cases(
        driver=inputs.split_twice,
        examples=[(*numbered_rows(30), 0.35, seed) for seed in (0, 1, 42)],
        edges=[inputs.SEED_ZERO],
    )
    def test_repeats_with_the_seed(self, result, case):
        assert checks.repeats(result, case), "two calls with one seed chose different test rows."

    @cases(
        driver=inputs.split_often,
        examples=[
            (*numbered_rows(2), 0.4, 400),
            (*numbered_rows(5), 0.3, 250),
            (*numbered_rows(41), 0.5, 800),
        ],
    )
    def test_is_fair(self, result, case):
        _, y, test_size, _ = case.args
        checks.assert_fair(result, len(y), math.ceil(len(y) * test_size), replace=False)

    @mistake(
        "The parts are in the wrong order. Both parts of X come first, then both parts of y.",
        like=checks.same_ranks,
    )
    def grouped_by_part(X, y, test_size, seed):
        X_train, X_test, y_train, y_test = cut(X, y, shuffled(y, seed), test_size)
        return X_train, y_train, X_test, y_test

    @mistake(
        "The training part has the size that the test part should have. The Basics notes call "
        "test_size the training share, but it is the test share, and the training part is "
        "returned first.",
        like=shows(checks.trains_on_the_share, ONE_CALL),
    )
    def share_is_trained_on(X, y, test_size, seed):
        X_train, X_test, y_train, y_test = cut(X, y, shuffled(y, seed), test_size)
        return X_test, X_train, y_test, y_train

    @mistake(
        "The number of test rows is rounded down, as int() does. Round it up, so that the test "
        "set is never empty.",
        like=checks.same_sizes,
    )
    def rounded_down(X, y, test_size, seed):
        return cut(X, y, shuffled(y, seed), test_size, int)

    @mistake(
        "The number of test rows is rounded to the nearest whole number. Always round it up.",
        like=checks.same_sizes,
    )
    def rounded_to_nearest(X, y, test_size, seed):
        return cut(X, y, shuffled(y, seed), test_size, round)

    @mistake(
        "The rows are all there, but they have lost their labels. X and y must be put in one and "
        "the same random order.",
        like=shows(checks.only_labels_differ, ONE_CALL),
    )
    def labels_detached(X, y, test_size, seed):
        return cut(X, y[shuffled(y, seed + 1)], shuffled(y, seed), test_size)

    @mistake(wrong.UNSEEDED, like=checks.never_repeats)
    def unseeded(X, y, test_size, seed):
        return cut(X, y, np.random.permutation(len(y)), test_size)

    @mistake(wrong.SAME_FOR_EVERY_SEED, like=checks.never_varies)
    def same_for_every_seed(X, y, test_size, seed):
        return cut(X, y, np.arange(len(y)), test_size)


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
    @cases(
        inputs.n_and_k,
        reference.k_fold,
        examples=[
            reference.K_FOLD_EXAMPLE.args,
            (8, 3),
            (23, 5),
            (2, 2),
            (40, 25),
            (inputs.LONG, 7),
        ],
        edges=[inputs.K_IS_N],
    )
    def test_agrees_with_scikit_learn(self, result, case):
        checks.assert_same_folds(result, case.expected, n=case.args[0])

    @cases(oracle=reference.k_fold, driver=inputs.second_call, examples=[(33, 14)])
    def test_a_second_call_agrees_too(self, result, case):
        checks.assert_same_folds(result, case.expected, n=case.args[0])

    @cases(
        inputs.n_and_impossible_k,
        driver=inputs.error_raised,
        examples=[(3, 1), (3, 4), (3, 0), (3, -1)],
        edges=[inputs.IMPOSSIBLE_K],
        count=8,
    )
    def test_refuses_an_impossible_k(self, result, case):
        assert result == "ValueError", "k_fold should raise ValueError unless 2 <= k <= n."

    @mistake(wrong.LEFTOVERS_LAST, like=same_tests)
    def leftovers_in_last_fold(n, k):
        return blocks(n, k, n // k, rest_in_last=True)

    @mistake(wrong.LEFTOVERS_DROPPED, like=same_tests)
    def leftovers_dropped(n, k):
        return blocks(n, k, n // k)

    @mistake(
        "The block size is rounded up for every fold, which leaves too little for the last. Only "
        "the first n % k blocks are longer.",
        like=same_tests,
    )
    def size_rounded_up(n, k):
        return blocks(n, k, math.ceil(n / k))

    @mistake(
        "The blocks have the right sizes, but the longer ones should be the first n % k.",
        like=shows(checks.is_even_blocks),
    )
    def longer_blocks_not_first(n, k):
        return with_rest(n, [n - 1 - test for _, test in reference.k_fold(n, k)[::-1]])

    @mistake(wrong.LAST_BLOCK_FIRST, like=same_folds)
    def last_block_first(n, k):
        return reference.k_fold(n, k)[::-1]

    @mistake(wrong.SWAPPED, like=same_folds)
    def swapped(n, k):
        return [fold[::-1] for fold in reference.k_fold(n, k)]

    @mistake(
        "The indices are shuffled or dealt out in turn. Here each test set is one block of "
        "neighbouring indices.",
        like=shows(checks.is_scattered),
    )
    def not_consecutive(n, k):
        return with_rest(n, [np.arange(fold, n, k) for fold in range(k)])

    @plot("The folds of 14 indices for k = 4", (14, 4), reference.k_fold)
    def layout(axes, result, n, k):
        draw_folds(axes, result, {"test": range(n)})


@exercise(
    "leave_one_out",
    points=2,
    hints=[
        "This is k-fold splitting with the smallest possible test sets.",
        "Fold i trains on everything before i and everything after it.",
        "A test set is 1-D even here: a sequence that holds one index, not the bare index.",
    ],
)
class TestLeaveOneOut:
    @cases(
        lambda draw: (integer(draw, 2, 30),),
        reference.leave_one_out,
        examples=[reference.LEAVE_ONE_OUT_EXAMPLE.args, (2,), (3,), (inputs.LONG,)],
        count=12,
    )
    def test_agrees_with_scikit_learn(self, result, case):
        checks.assert_same_folds(result, case.expected, n=case.args[0])

    @cases(oracle=reference.leave_one_out, driver=inputs.second_call, examples=[(31,)])
    def test_a_second_call_agrees_too(self, result, case):
        checks.assert_same_folds(result, case.expected, n=case.args[0])

    @mistake(
        "Each test set is a bare number. It should be a 1-D sequence of one index, so that "
        "X[test] is still a table of rows.",
        like=same(lambda result, case: [np.shape(test) for _, test in result]),
    )
    def bare_index(n):
        return [(train, test[0]) for train, test in reference.leave_one_out(n)]

    @mistake(wrong.SWAPPED, like=same_folds)
    def swapped(n):
        return [fold[::-1] for fold in reference.leave_one_out(n)]

    @mistake(wrong.LAST_BLOCK_FIRST, like=same_folds)
    def last_block_first(n):
        return reference.leave_one_out(n)[::-1]

    @mistake(
        "The last index is never tested. A range stops before its end, so n folds need no - 1.",
        like=same_tests,
    )
    def last_fold_missing(n):
        return reference.leave_one_out(n)[:-1]


@exercise(
    "stratified_k_fold",
    points=4,
    hints=[
        "If every class is shared out evenly on its own, so is the whole.",
        "Find the indices of one class, and deal them to the k test sets in turn. Then the next.",
        "Folds hold positions in y, not in a class or a sorted copy. No leftover may be lost.",
    ],
)
class TestStratifiedKFold:
    @cases(
        inputs.labels_and_k,
        examples=[
            (np.array([0, 1, 0, 1]), 2),
            (np.array([1, 0, 0, 1, 0, 1, 0, 0]), 3),
            (np.array([5, 2, 2, 5, 2, 2]), 2),
            (np.array([0, 0, 0]), 2),
            (np.array([-1, 1, -1, 1]), 2),
            (np.array([100, 99, -100, 99, 100, -100]), 2),
            (np.arange(inputs.LONG) ** 2 % 3, 23),  # Many folds.
            (np.arange(50) * 5 % 12, 3),  # Many classes.
        ],
        edges=[inputs.ODD_LABELS, inputs.ONE_CLASS],
    )
    def test_shares_out_every_class(self, result, case):
        (y, k), folds = case.args, checks.read_folds(result)
        checks.assert_folds(folds, len(y), k)
        times_tested = np.bincount(sum((test for _, test in folds), []), minlength=len(y))
        for index in np.flatnonzero(times_tested != 1):
            message = f"index {index} is in {times_tested[index]} test sets, but should be in one."
            raise Mismatch(message, "not_a_partition")
        for label, counts in checks.class_counts(folds, y).items():
            if max(counts) - min(counts) > 1:
                raise Mismatch(
                    f"the test sets hold {counts} members of class {label}. These counts may "
                    "differ by at most 1.",
                    "not_stratified",
                )

    @mistake("These are plain consecutive blocks: the classes play no part.", like=same_tests)
    def classes_ignored(y, k):
        return reference.k_fold(len(y), k)

    @mistake(
        "All of a class's leftovers go to one fold. Give them to different folds, one each.",
        like=checks.same_class_counts,
    )
    def leftovers_in_one_fold(y, k):
        return within_classes(y, k, lambda n: blocks(n, k, n // k, rest_in_last=True))

    @mistake(
        "Each fold gets count // k members of a class, so the leftovers are never tested. Give "
        "them to different folds, one each.",
        like=checks.same_class_counts,
    )
    def leftovers_dropped(y, k):
        return within_classes(y, k, lambda n: blocks(n, k, n // k))

    @mistake(
        "The indices are sorted by class and then cut into blocks, which keeps each class "
        "together. It should be spread over all the folds.",
        like=checks.same_class_counts,
    )
    def sorted_into_blocks(y, k):
        return with_rest(len(y), [np.argsort(y)[test] for _, test in reference.k_fold(len(y), k)])

    @mistake(wrong.SWAPPED, like=checks.same_class_counts)
    def swapped(y, k):
        return [fold[::-1] for fold in reference.stratified_k_fold(y, k)]

    @plot(
        "Three folds of 18 labels. Any layout that shares out each class evenly is right",
        (np.array([0, 0, 1, 0, 0, 0, 2, 1, 0, 0, 1, 1, 2, 0, 2, 1, 0, 1]), 3),
        reference.stratified_k_fold,
    )
    def layout(axes, result, y, k):
        draw_folds(axes, result, {f"test, class {c}": np.flatnonzero(y == c) for c in np.unique(y)})


@exercise(
    "bootstrap",
    points=4,
    hints=[
        "With replacement means that every draw is from all n indices, whatever came before.",
        "Make a generator from the seed, and draw n integers. Then list those that never came up.",
        "NumPy leaves out the upper end of a range of integers; random.randint includes it.",
    ],
)
class TestBootstrap:
    @cases(
        inputs.n_and_seed,
        examples=[
            (10, 0),
            (1, 1),
            (inputs.LONG, 2**31 - 1),
            *((n, seed) for n in (2, 12) for seed in range(1, 9)),
        ],
        edges=[inputs.ONE_INDEX, inputs.SEED_ZERO],
    )
    def test_one_call(self, result, case):
        n, _ = case.args
        sample, out_of_bag = as_parts(result, "sample", "out_of_bag")
        drawn = set(checks.indices(as_array(sample, (n,), "sample"), "sample"))
        if strays := drawn - set(range(n)):
            message = f"sample holds {min(strays)}, which is not an index from 0 to {n - 1}."
            raise Mismatch(message, "not_an_index")
        got, never_drawn = checks.indices(out_of_bag, "out_of_bag"), sorted(set(range(n)) - drawn)
        if got != never_drawn:
            message = f"out_of_bag is {got}, but the indices never drawn are {never_drawn}."
            raise Mismatch(message, "wrong_out_of_bag")

    @cases(
        driver=inputs.sample_twice,
        examples=[(30, seed) for seed in (0, 100, 2024)],
        edges=[inputs.SEED_ZERO],
    )
    def test_repeats_with_the_seed(self, result, case):
        assert checks.repeats(result, case), "two calls with one seed drew different samples."

    @cases(driver=inputs.sample_often, examples=[(3, 400), (30, 100), (300, 20)])
    def test_is_fair(self, result, case):
        n, _ = case.args
        checks.assert_fair(result, n, n, replace=True)

    @mistake(
        "No index is ever drawn twice, so the sample is only a shuffle and nothing is out of "
        "bag. Draw with replacement.",
        like=same(lambda result, case: checks.outcomes(result), FAIR),
    )
    def without_replacement(n, seed):
        return bagged(n, reference.draw(n, seed, replace=False))

    @mistake(
        "The last index is never drawn. NumPy's ranges already leave out their upper end.",
        like=same(lambda result, case: set().union(*checks.outcomes(result)), FAIR),
    )
    def last_index_never_drawn(n, seed):
        return bagged(n, np.minimum(reference.draw(n, seed, replace=True), n - 2))

    @mistake(
        "The repeats are removed from the sample. They belong there: it has n entries.",
        like=shows(checks.has_no_repeats, ONE_CALL),
    )
    def repeats_removed(n, seed):
        return bagged(n, np.unique(reference.draw(n, seed, replace=True)))

    @mistake(wrong.UNSEEDED, like=checks.never_repeats)
    def unseeded(n, seed):
        return bagged(n, reference.utils.resample(np.arange(n)))

    @mistake(wrong.SAME_FOR_EVERY_SEED, like=checks.never_varies)
    def same_for_every_seed(n, seed):
        return bagged(n, reference.draw(n, 0, replace=True))


@exercise(
    "cross_validate",
    points=4,
    hints=[
        "Every row is predicted once, by a model that was trained without it.",
        "For each fold of k_fold, train on its training rows and score its test rows.",
        "Return all k errors, not their mean, and average each over its own fold's size.",
    ],
)
class TestCrossValidate(wrong.CrossValidateMistakes):
    @cases(
        inputs.model_data_and_k,
        reference.cross_validate,
        examples=[
            *((inputs.MODELS[1], *numbered_rows(n), 3) for n in (3, 8, 23)),
            (inputs.MODELS[1], *numbered_rows(3), 2),  # Only the last test set is a single row.
            (inputs.MODELS[1], np.arange(8).reshape(4, 2), np.arange(4) / 3, 2),
            (inputs.MODELS[0], np.ones((5, 2)), np.arange(5.0), 2),  # The rows are all equal.
            (inputs.MODELS[1], np.array([[0.5], [1.5], [2.5]]), np.arange(3.0), 2),
            (inputs.MODELS[0], numbered_rows(5)[0], np.arange(5) / 300, 2),  # The errors are tiny.
            (inputs.MODELS[0], numbered_rows(4)[0], np.ones(4), 2),  # The errors are 0.
            (inputs.MODELS[1], *inputs.long_rows(), 23),
        ],
        edges=[INTEGER, inputs.ONE_FEATURE, inputs.ONE_ROW_EACH],
    )
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)
