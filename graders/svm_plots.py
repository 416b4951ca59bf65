"""Pictures of a margin and of decision regions."""

import numpy as np

from graders.svm_checks import read_solution
from gradlings.checks import as_array


def margin(axes, result, X, y):
    w, b = read_solution(result, "w", 2)
    across, up = np.meshgrid(*np.linspace(X.min(axis=0) - 1, X.max(axis=0) + 1, 2).T)
    heights = w[0] * across + w[1] * up + b
    axes.contourf(across, up, heights, [-1, 1], colors="gray", alpha=0.15)
    axes.contour(across, up, heights, [-1, 0, 1], colors="gray", linestyles=["--", "-", "--"])
    axes.plot([], [], "-", color="gray", label="boundary")
    axes.plot([], [], "--", color="gray", label="margin")
    _scatter(axes, X, y)


def predict_on_grid(answer, settings, X, y):
    across, up = np.meshgrid(*np.linspace(X.min(axis=0) - 1, X.max(axis=0) + 1, 50).T)
    model = answer(**settings)
    model.fit(X, y)
    return across, up, model.predict(np.c_[across.ravel(), up.ravel()])


def regions(axes, result, settings, X, y):
    across, up, labels = map(as_array, result)
    labels = as_array(labels, (across.size,), "predict").reshape(across.shape)
    for label in np.unique(y):
        won = labels == label
        axes.contourf(across, up, won * 1.0, [0.5, 1.5], colors=f"C{label}", alpha=0.2)
        axes.contour(across, up, won * 1.0, [0.5], colors="gray", linewidths=0.8)
        if won.any():
            axes.text(
                across[won].mean(), up[won].mean(), f"{label} wins", ha="center", weight="bold"
            )
    _scatter(axes, X, y)


def _scatter(axes, X, y):
    for i, label in enumerate(np.unique(y)):
        axes.plot(*X[y == label].T, "os^"[i], color=f"C{i}", label=f"class {label:g}")
    axes.set(xlabel="feature 0", ylabel="feature 1", aspect="equal")
    axes.legend()
