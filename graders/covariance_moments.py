"""Graders for covariance, correlation and standardization."""

import numpy as np

from graders import covariance_inputs as inputs
from graders import covariance_likeness as like
from graders.inputs import INTEGER, LONG, ONE_COLUMN
from gradlings.checks import assert_close, cases, exercise, mistake
from reference import covariance as reference

DIVIDES_BY_N = "You divide by n. A sample covariance divides by n - 1."
NO_DIVISION = "The products are only added up. A sample covariance divides their sum by n - 1."
NOT_CENTRED = "The means are not subtracted. Covariance is about deviations from the means."


@exercise(
    "covariance",
    points=2,
    hints=[
        "For each sample, ask how far x and y lie from their own means, and on which side.",
        "Multiply the two deviations sample by sample, and add the products up.",
        "np.mean would divide by n. The sample covariance divides by one less.",
    ],
)
class TestCovariance:
    @cases(
        inputs.pair,
        reference.covariance,
        examples=[reference.COVARIANCE_EXAMPLE.args, *inputs.PAIRS, *inputs.CONSTANT_PAIRS],
        edges=[INTEGER, LONG],
    )
    def test_agrees_with_numpy(self, result, case):
        assert_close(result, case.expected)

    @mistake(DIVIDES_BY_N)
    def divides_by_n(x, y):
        return np.cov(x, y, ddof=0)[0, 1]

    @mistake(NO_DIVISION)
    def no_division(x, y):
        return reference.covariance(x, y) * (len(x) - 1)

    @mistake(NOT_CENTRED, like=like.by_either_divisor)
    def not_centred(x, y):
        return x @ y / (len(x) - 1)

    @mistake("You divide by n and then subtract 1. The divisor n - 1 needs brackets.")
    def no_brackets(x, y):
        return np.cov(x, y, ddof=0)[0, 1] - 1

    @mistake(
        "You take the product of the means from a sum that is divided by n - 1. Both terms need "
        "the same divisor: it is safer to subtract the means first."
    )
    def mixed_divisors(x, y):
        return x @ y / (len(x) - 1) - x.mean() * y.mean()

    @mistake("This is the variance of x. Each product pairs a deviation of x with one of y.")
    def variance_of_x(x, y):
        return x.var(ddof=1)

    @mistake("The sign is dropped. A covariance is negative when y falls as x rises.")
    def absolute_value(x, y):
        return abs(reference.covariance(x, y))


@exercise(
    "covariance_matrix",
    points=2,
    hints=[
        "Entry [i, j] is the covariance of column i and column j.",
        "Subtract each column's mean. One matrix product then gives every sum of products.",
        "Samples are rows: the means run along axis 0, and the result is (d, d), not (n, n).",
    ],
)
class TestCovarianceMatrix:
    @cases(
        inputs.table,
        reference.covariance_matrix,
        examples=[reference.COVARIANCE_MATRIX_EXAMPLE.args, *inputs.TABLES],
        edges=[INTEGER, ONE_COLUMN, inputs.CONSTANT_COLUMN, LONG],
    )
    def test_agrees_with_numpy(self, result, case):
        assert_close(result, case.expected)

    @mistake(DIVIDES_BY_N)
    def divides_by_n(X):
        return reference.covariance_matrix(X) * (len(X) - 1) / len(X)

    @mistake(NO_DIVISION)
    def no_division(X):
        return reference.covariance_matrix(X) * (len(X) - 1)

    @mistake("You divide by d - 1. The divisor counts the samples, which are the rows.")
    def divides_by_columns(X):
        return reference.covariance_matrix(X) * (len(X) - 1) / (X.shape[1] - 1)

    @mistake(NOT_CENTRED, like=like.by_either_divisor)
    def not_centred(X):
        return X.T @ X / (len(X) - 1)

    @mistake("You subtract one mean of the whole table. Each column has a mean of its own.")
    def overall_mean(X):
        shifts = X.mean(axis=0) - X.mean()
        return reference.covariance_matrix(X) + np.outer(shifts, shifts) * len(X) / (len(X) - 1)

    @mistake("You subtract the mean of each row. Subtract that of each column instead.")
    def row_means(X):
        centred = X.T - X.mean(axis=1)
        return centred @ centred.T / (len(X) - 1)

    @mistake(
        "The result is (n, n): it pairs up the rows. Rows are samples, and the covariances are "
        "between the columns.",
        like=lambda result, mistaken, case: np.shape(result) == np.shape(mistaken),
    )
    def between_rows(X):
        return np.atleast_2d(np.cov(X))

    @mistake("Only half of the matrix is filled in. It is symmetric: [i, j] equals [j, i].")
    def upper_triangle(X):
        return np.triu(reference.covariance_matrix(X))


@exercise(
    "correlation",
    points=2,
    hints=[
        "Dividing the covariance by both standard deviations takes the units out.",
        "A variance is a covariance of a feature with itself, so you may call your own.",
        "np.std divides by n, but your covariance by n - 1. Above and below must match.",
    ],
)
class TestCorrelation:
    @cases(
        inputs.varied_pair,
        reference.correlation,
        examples=[reference.COVARIANCE_EXAMPLE.args, *inputs.PAIRS],
        edges=[INTEGER, inputs.SMALL_SPREAD, LONG],
    )
    def test_agrees_with_numpy(self, result, case):
        assert_close(result, case.expected)

    @mistake(
        "The covariance divides by n - 1 but the deviations by n, as np.std does, so r can "
        "exceed 1. Use the same divisor above and below."
    )
    def sample_over_population(x, y):
        return reference.correlation(x, y) * len(x) / (len(x) - 1)

    @mistake(
        "The covariance divides by n but the deviations by n - 1, so r never reaches 1. Use the "
        "same divisor above and below."
    )
    def population_over_sample(x, y):
        return reference.correlation(x, y) * (len(x) - 1) / len(x)

    @mistake(
        "You divide by the variances. Divide by their roots, the standard deviations.",
        like=like.however_the_variances_are_scaled,
    )
    def no_root(x, y):
        return reference.correlation(x, y) / (x.std(ddof=1) * y.std(ddof=1))

    @mistake("The means are not subtracted, so this is the cosine similarity. Centre x and y.")
    def not_centred(x, y):
        return x @ y / np.linalg.norm([x, y], axis=1).prod()

    @mistake(
        "You divide by one deviation but multiply by the other. Python reads a / b * c as "
        "(a / b) * c, so the denominator needs brackets."
    )
    def no_brackets(x, y):
        return reference.correlation(x, y) * y.var(ddof=1)

    @mistake("This is r squared, which has lost the sign. Return r itself.")
    def squared(x, y):
        return reference.correlation(x, y) ** 2

    @mistake("The sign is dropped. r is negative when one feature falls as the other rises.")
    def absolute_value(x, y):
        return abs(reference.correlation(x, y))

    @mistake(
        "r is too near 0 for a small spread, as when a small number is added to the denominator. "
        "None is needed: neither input is constant.",
        like=like.padded_denominator,
    )
    def added_epsilon(x, y):
        return reference.correlation(x, y) / (1 + 1e-8 / (x.std() * y.std()))


@exercise(
    "standardize",
    points=4,
    hints=[
        "Shift each column so that its mean is 0, then stretch it so that its deviation is 1.",
        "With axis=0, NumPy gives one mean or deviation per column, and broadcasts it back.",
        "To spot a constant column, compare its entries with each other, not its deviation with 0.",
    ],
)
class TestStandardize:
    @cases(
        inputs.table,
        reference.standardize,
        examples=inputs.TABLES,
        edges=[INTEGER, ONE_COLUMN, inputs.CONSTANT_COLUMN, inputs.SMALL_SPREAD, LONG],
    )
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake("You use the sample deviation, with n - 1. Standardizing divides by n.")
    def sample_deviation(X):
        return reference.standardize(X) * np.sqrt(1 - 1 / len(X))

    @mistake(
        "A constant column has deviation 0, and you divide by it. It should become zeros.",
        like=like.nan_only_where_constant,
    )
    def no_zero_guard(X):
        return np.where(X.std(axis=0) == 0, np.nan, reference.standardize(X))

    @mistake(
        "A constant column becomes all 1 or all -1. Rounding left its deviation just above 0, so "
        "a test for exactly 0 misses it: compare the entries themselves.",
        like=like.ones_where_constant,
    )
    def exact_zero_test(X):
        return np.where(np.ptp(X, axis=0), reference.standardize(X), np.sign(X - X.mean(axis=0)))

    @mistake(
        "The result is slightly off, as when a small number is added to the deviation. That "
        "shrinks a narrow column, and magnifies a constant one's rounding error. Treat constant "
        "columns apart instead.",
        like=like.slightly_shrunk,
    )
    def added_epsilon(X):
        return reference.standardize(X) * X.std(axis=0) / (X.std(axis=0) + 1e-8)

    @mistake("You divide by the variance. Divide by its root, the standard deviation.")
    def divides_by_variance(X):
        return np.nan_to_num(reference.standardize(X) / X.std(axis=0))

    @mistake("One mean and one deviation serve the whole table. Each column needs its own.")
    def whole_table(X):
        return reference.standardize(X.reshape(-1, 1)).reshape(X.shape)

    @mistake("You standardize each row. Features are the columns, so work along axis 0.")
    def rows_for_columns(X):
        return reference.standardize(X.T).T

    @mistake("This is min-max scaling, into 0 to 1. Use the mean and the standard deviation.")
    def min_max(X):
        return reference.preprocessing.minmax_scale(X)

    @mistake(
        "A column that varies a little is taken for a constant one. Only one whose entries are "
        "all equal becomes zeros.",
        like=like.narrow_columns_zeroed,
    )
    def loose_constant_test(X):
        return reference.standardize(X) * (X.std(axis=0) > 0.002)
