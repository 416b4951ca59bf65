"""When a result counts as a known mistake's, although the two are not equal."""

import numpy as np

from gradlings.checks import alike
from reference import covariance as reference


def however_the_variances_are_scaled(result, mistaken, case):
    """People divide the sums of squares by n - 1, by n, or not at all."""
    n = len(case.args[0])
    return any(alike(result, mistaken * divisor / (n - 1)) for divisor in (n - 1, n, 1))


def padded_denominator(result, mistaken, case):
    """Nearer 0, as by adding at most 1e-6 to the product of the deviations or of the variances."""
    spread = np.std(case.args, axis=1).prod()
    least = case.expected / (1 + 1e-6 / min(spread, spread**2))
    return alike(result, np.clip(result, *sorted([least, case.expected])), 1e-9)


def narrow_columns_zeroed(result, mistaken, case):
    zeroed = ~np.any(result, axis=0) & (case.args[0].std(axis=0) < 0.1)
    return alike(result, case.expected * ~zeroed, 1e-6)


def by_either_divisor(result, mistaken, case):
    """Alike, whether the sum is divided by n - 1 or by n."""
    n = len(case.args[0])
    return alike(result, mistaken) or alike(result, mistaken * (n - 1) / n)


def nan_only_where_constant(result, mistaken, case):
    varies = np.isfinite(mistaken).all(axis=0) & case.expected.any(axis=0)
    exactly_constant = ~np.isfinite(mistaken)
    result = np.asarray(result)
    return np.isnan(result[exactly_constant]).all() and alike(
        result[:, varies], mistaken[:, varies]
    )


def ones_where_constant(result, mistaken, case):
    """Whether a mean rounds depends on the order of its sum, so any constant column may be hit."""
    blown_up = ~case.expected.any(axis=0) & np.isclose(np.abs(result), 1)
    return alike(np.where(blown_up, 0, result), case.expected)


def slightly_shrunk(result, mistaken, case):
    """As by adding at most 1e-4 to each variance. Constant columns are nearly 0."""
    variances = case.args[0].var(axis=0)
    least = case.expected * np.sqrt(variances / (variances + 1e-4))
    low, high = np.sort([least, case.expected], axis=0)
    slack = np.where(case.expected.any(axis=0), 1e-9, 0.1)
    return (
        np.shape(result) == low.shape and (abs(result - np.clip(result, low, high)) <= slack).all()
    )


def same_axes(result, mistaken, case):
    return all(alike(np.abs(a), np.abs(b)) for a, b in zip(result, mistaken, strict=True))


def same_directions(result, mistaken, case):
    return alike(np.abs(result[0]), np.abs(mistaken[0]))


def rows_of_the_eigenvector_matrix(result, mistaken, case):
    """Solvers and sorts put its rows and columns in different orders, so ignore the order."""
    rows = np.sort(np.abs(np.linalg.eigh(reference.covariance_matrix(case.args[0])).eigenvectors))
    found = np.sort(np.abs(result[0]))
    return (
        np.shape(result[0]) == mistaken[0].shape
        and alike(result[1], mistaken[1])
        and all(any(alike(each, row) for row in rows) for each in found)
    )


def in_any_order(result, mistaken, case):
    """True eigenpairs, whichever they are."""
    components, variances = map(np.asarray, result)
    stretched = components @ reference.covariance_matrix(case.args[0])
    return (
        components.shape == mistaken[0].shape
        and alike(stretched, components * variances[:, np.newaxis])
        and alike(components @ components.T, np.eye(len(components)))
    )
