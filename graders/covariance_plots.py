"""Pictures of principal axes and of a fitted line, over the points that they describe."""

import numpy as np

from gradlings.checks import as_array, as_number, as_parts


def principal_axes(axes, result, X, k):
    components, variances = as_parts(result, "components", "variances")
    components = as_array(components, (k, 2), "components")
    deviations = np.sqrt(np.abs(as_array(variances, (k,), "variances")))
    for i, style in enumerate(["C1-", "C2--"]):
        ends = X.mean(axis=0) + np.outer([-2, 2], deviations[i] * components[i])
        axes.plot(*ends.T, style, label=f"component {i + 1}")
    _finish(axes, *X.T, xlabel="feature 0", ylabel="feature 1")


def line_and_distances(axes, result, x, y):
    slope, intercept = as_parts(result, "slope", "intercept")
    slope, intercept = as_number(slope, "the slope"), as_number(intercept, "the intercept")
    feet = (x + slope * (y - intercept)) / (1 + slope**2)
    axes.plot([x, feet], [y, slope * feet + intercept], ":", color="gray")
    ends = np.array([feet.min(), feet.max()])
    axes.plot(ends, slope * ends + intercept, color="C1", label="line")
    _finish(axes, x, y, xlabel="x", ylabel="y")


def _finish(axes, x, y, **labels):
    axes.plot(x, y, "o", color="C0", label="points")
    axes.set(**labels)
    axes.set_aspect("equal", adjustable="datalim")  # So that right angles look right.
    axes.legend()
