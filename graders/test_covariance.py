"""Graders for the covariance topic."""

import numpy as np

from graders import covariance_inputs as inputs
from graders import covariance_likeness as like
from graders import covariance_plots as plots
from graders.inputs import INTEGER, ONE_COLUMN
from gradlings.checks import alike, as_array, as_parts, assert_close, cases, exercise, mistake, plot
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
        examples=[reference.COVARIANCE_EXAMPLE.args, *inputs.PAIRS],
        edges=[INTEGER],
        count=60,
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
        edges=[INTEGER, ONE_COLUMN, inputs.CONSTANT_COLUMN],
        count=60,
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
        edges=[INTEGER, inputs.SMALL_SPREAD],
        count=60,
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
        edges=[INTEGER, ONE_COLUMN, inputs.CONSTANT_COLUMN, inputs.SMALL_SPREAD],
        count=60,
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


def spectrum(X):
    return np.linalg.eigh(reference.covariance_matrix(X))


def with_variances(X, k, change):
    components, variances = reference.pca(X, k)
    return components, change(variances)


@exercise(
    "pca",
    points=6,
    hints=[
        "The principal directions are the eigenvectors of the covariance matrix that you built.",
        "Sort the eigenvalues from largest to smallest, and put their vectors in the same order.",
        "np.linalg.eigh returns the vectors as columns. Choose columns first, then transpose.",
    ],
)
class TestPca:
    @cases(
        inputs.cloud_and_k,
        reference.pca,
        examples=inputs.CLOUDS_AND_K,
        edges=[INTEGER, ONE_COLUMN, *inputs.PCA_EDGES],
        count=40,
    )
    def test_agrees_with_scikit_learn_up_to_signs(self, result, case):
        components, variances = as_parts(result, "components", "variances")
        expected = case.expected[0]
        components = as_array(components, expected.shape, "components")
        assert_close(variances, case.expected[1], "variances")
        flipped = np.sum(components * expected, axis=1, keepdims=True) < 0
        signed = np.where(flipped, -expected, expected)
        assert_close(components, signed, "components (keeping each row's sign)")

    picture = plot(
        "The principal axes, drawn to two standard deviations", (inputs.CLOUD, 2), reference.pca
    )(plots.principal_axes)

    @mistake(
        "These are the smallest eigenvalues, which np.linalg.eigh lists first. Take the largest.",
        like=like.same_axes,
    )
    def smallest_first(X, k):
        variances, vectors = spectrum(X)
        return vectors.T[:k], variances[:k]

    @mistake(
        "The top k are in rising order, as np.linalg.eigh leaves them. Put the largest first.",
        like=like.same_axes,
    )
    def rising_order(X, k):
        return [part[::-1] for part in reference.pca(X, k)]

    @mistake(
        "These are eigenvectors, but not the top k in order. np.linalg.eig lists them in no "
        "particular order: sort by eigenvalue.",
        like=like.in_any_order,
    )
    def unsorted(X, k):
        variances, vectors = np.linalg.eig(reference.covariance_matrix(X))
        return vectors.T[:k].real, variances[:k].real

    @mistake(
        "The variances are sorted, but the vectors are left in the solver's order. Reorder both.",
        like=like.same_axes,
    )
    def vectors_left_unsorted(X, k):
        return spectrum(X).eigenvectors.T[:k], reference.pca(X, k)[1]

    @mistake(
        "You take rows of the solver's matrix. Its eigenvectors are the columns: choose those, "
        "then transpose.",
        like=like.rows_of_the_eigenvector_matrix,
    )
    def rows_for_columns(X, k):
        return spectrum(X).eigenvectors[::-1][:k], reference.pca(X, k)[1]

    @mistake("The components are columns. Return them as the rows of (k, d).", like=like.same_axes)
    def transposed(X, k):
        components, variances = reference.pca(X, k)
        return components.T, variances

    @mistake(
        "X is not centred, so the first component points towards the mean. Subtract the column "
        "means first.",
        like=like.same_directions,
    )
    def not_centred(X, k):
        return reference.pca(np.vstack([X, -X]), k)

    @mistake(
        "X is standardized first, which turns the axes. Only subtract the means.",
        like=like.same_directions,
    )
    def standardized(X, k):
        return reference.pca(reference.standardize(X), k)

    @mistake(
        "The variances divide by n. The sample covariance divides by n - 1.", like=like.same_axes
    )
    def divides_by_n(X, k):
        return with_variances(X, k, lambda v: v * (len(X) - 1) / len(X))

    @mistake("The variances are sums of squares. Divide them by n - 1.", like=like.same_axes)
    def no_division(X, k):
        return with_variances(X, k, lambda v: v * (len(X) - 1))

    @mistake(
        "These are singular values. A variance is a singular value squared, over n - 1.",
        like=like.same_axes,
    )
    def singular_values(X, k):
        return with_variances(X, k, lambda v: np.sqrt(v * (len(X) - 1)))

    @mistake("These are shares of the total variance. Return the eigenvalues.", like=like.same_axes)
    def variance_ratios(X, k):
        return with_variances(X, k, lambda v: v / X.var(axis=0, ddof=1).sum())


def through_the_mean(x, y, slope):
    return slope, np.mean(y - slope * x)


def orthogonal_slope(x, y):
    return reference.orthogonal_line(x, y)[0]


@exercise(
    "orthogonal_line",
    points=4,
    hints=[
        "The line runs through the mean of the points, in the direction of their widest spread.",
        "That direction is the first principal component of the two columns x and y.",
        "A direction (run, rise) has the slope rise / run. Then choose the intercept so that the "
        "mean lies on the line.",
    ],
)
class TestOrthogonalLine:
    @cases(
        inputs.scatter,
        reference.orthogonal_line,
        examples=inputs.SCATTERS,
        edges=[INTEGER, *inputs.LINE_EDGES],
        count=40,
    )
    def test_agrees_with_scikit_learn(self, result, case):
        slope, intercept = as_parts(result, "slope", "intercept")
        assert_close(slope, case.expected[0], "the slope")
        assert_close(intercept, case.expected[1], "the intercept")

    picture = plot(
        "The line, and each point's distance from it",
        tuple(inputs.CLOUD.T),
        reference.orthogonal_line,
    )(plots.line_and_distances)

    @mistake(
        "This is ordinary least squares. The Basics notes say that it minimises the points' "
        "distances to the line, but it minimises vertical residuals; perpendicular ones give a "
        "steeper line."
    )
    def vertical_residuals(x, y):
        return np.polyfit(x, y, 1)

    @mistake(
        "Your line is at a right angle to the best one. Follow the direction of the largest "
        "variance: that of the smallest is the line's normal."
    )
    def along_the_normal(x, y):
        return through_the_mean(x, y, -1 / orthogonal_slope(x, y))

    @mistake("The slope is upside down. It is the rise in y over the run in x.")
    def run_over_rise(x, y):
        return through_the_mean(x, y, 1 / orthogonal_slope(x, y))

    @mistake(
        "A steep line comes out at a right angle to the best one. The arctangent of a ratio "
        "cannot tell the two apart; np.arctan2, which sees both signs, can.",
        like=lambda result, mistaken, case: (
            alike(result, mistaken) or alike(abs(result[0]), 1) and alike(abs(mistaken[0]), 1)
        ),
    )
    def wrong_quadrant(x, y):
        slope = orthogonal_slope(x, y)
        return through_the_mean(x, y, slope if abs(slope) <= 1 else -1 / slope)

    @mistake("A falling line comes out rising. The slope should keep the sign of the covariance.")
    def always_rising(x, y):
        return through_the_mean(x, y, abs(orthogonal_slope(x, y)))

    @mistake(
        "The slope is the ratio of the standard deviations. That line minimises the areas of "
        "triangles, not the perpendicular distances."
    )
    def ratio_of_deviations(x, y):
        return through_the_mean(x, y, np.sign(reference.covariance(x, y)) * y.std() / x.std())

    @mistake(
        "The points are not centred, so the direction is drawn towards their mean. Subtract the "
        "means first.",
        like=lambda result, mistaken, case: alike(result[0], mistaken[0]),
    )
    def not_centred(x, y):
        return through_the_mean(x, y, orthogonal_slope(np.r_[x, -x], np.r_[y, -y]))

    @mistake("The line passes through the origin. It should pass through the mean of the points.")
    def no_intercept(x, y):
        return orthogonal_slope(x, y), 0

    @mistake("The two numbers are swapped. Return the slope first, then the intercept.")
    def swapped(x, y):
        return reference.orthogonal_line(x, y)[::-1]
