"""The picture of a descent path."""

import numpy as np

from graders.gradient_descent_inputs import function
from gradlings.checks import as_array

_CURVATURES = np.array([1, 8])
ZIGZAG = function("a * x", a=_CURVATURES), np.array([-4.0, 1.5]), 0.22, 12


def draw_path(axes, result):
    """The path of `ZIGZAG`, on the contours of the function that it descends."""
    path = as_array(result, (None, 2), "the path")
    reach = np.clip(1.15 * np.abs(path).max(axis=0), (4.6, 2), 1e6)
    grid = np.stack(np.meshgrid(*(np.linspace(-r, r, 80) for r in reach)), axis=-1)
    height = np.sqrt(grid**2 @ _CURVATURES)  # The root spaces the same contours evenly.
    axes.contour(grid[..., 0], grid[..., 1], height, levels=10, colors="gray", linewidths=0.5)
    axes.plot(*path.T, "C0o-", markersize=4, label="path")
    axes.plot(*path[0], "C1s", label="start")
    axes.plot(0, 0, "C2*", markersize=11, label="minimum")
    axes.set(xlabel="x[0]", ylabel="x[1]")
    axes.legend(loc="lower right")
