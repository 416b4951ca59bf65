"""Graders for the principal components, and the line along the first."""

import numpy as np

from graders import covariance_inputs as inputs
from graders import covariance_likeness as like
from graders import covariance_plots as plots
from graders.inputs import INTEGER, LONG, ONE_COLUMN
from gradlings.checks import alike, as_array, as_parts, assert_close, cases, exercise, mistake, plot
from reference import covariance as reference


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
        edges=[INTEGER, ONE_COLUMN, *inputs.PCA_EDGES, LONG],
        count=60,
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
        edges=[INTEGER, *inputs.LINE_EDGES, LONG],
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
