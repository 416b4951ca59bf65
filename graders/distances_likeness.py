"""When a result counts as a known mistake's, although the two are not equal."""

import numpy as np

from graders.distances_inputs import without_equal_distances
from gradlings.checks import alike


def or_floored_at_zero(result, mistaken, case):
    """A loop may start its running maximum at 0."""
    return alike(result, mistaken) or alike(result, max(mistaken, 0))


def with_a_large_p(result, mistaken, case):
    gaps = np.abs(np.subtract(*case.args)) / (case.expected or 1)
    return any(
        alike(result, case.expected * np.linalg.norm(gaps, p)) for p in (10, 20, 50, 100, 1000)
    )


def zero_only_with_a_zero(result, mistaken, case):
    return alike(result, case.expected, 1e-6) or result == mistaken == 0


def with_signed_gaps(result, mistaken, case):
    """Either way round, and with a complex number where NumPy gives NaN."""
    x, y, p = case.args
    result = result if isinstance(result, int | float) else np.nan
    return any(alike(result, np.sum(gaps**p) ** (1 / p)) for gaps in (x - y, y - x))


def alike_in_the_plane(result, mistaken, case):
    """The notes' formula is for two dimensions, and people extend it in different ways."""
    return len(case.args[0]) != 2 or alike(result, mistaken)


def nearly_the_cosine(result, mistaken, case):
    """Shrunk towards 0, as by adding at most 1e-4 to the lengths or to their product."""
    lengths = np.linalg.norm(case.args, axis=1)
    least = case.expected * np.prod(lengths / (lengths + 1e-4)) / (1 + 1e-4 / lengths.prod())
    return alike(result, np.clip(result, *sorted([np.nan_to_num(least), case.expected])), 1e-9)


def nan_only_at_zero(result, mistaken, case):
    return alike(np.where(np.isnan(result) & np.isnan(mistaken), 0, result), case.expected, 1e-4)


def wrong_only_by_diagonal_zeros(result, mistaken, case):
    """Some zero the diagonal of every result, and some only that of a square one."""
    zeroed = (np.asarray(result) == 0) & (mistaken == 0)
    return alike(np.where(zeroed, case.expected, result), case.expected, 1e-4)


def same_predictions(result, mistaken, case):
    """Equally distant neighbours may come in any order, so rows that have some prove nothing."""
    X_train, _, X_test, _ = case.args
    clear = without_equal_distances(X_train, X_test)
    clear &= without_equal_distances(X_train, X_test, p=1)
    return alike(np.asarray(result)[clear], mistaken[clear])
