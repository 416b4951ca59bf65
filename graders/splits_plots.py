"""Pictures of folds: a row for each fold, a column for each index."""

import numpy as np

from graders.splits_checks import read_folds


def draw_folds(axes, result, groups):
    """`groups` names sets of indices. Where they are tested, each has a marker of its own."""
    folds = read_folds(result)
    trained = [(index, i) for i, (train, _) in enumerate(folds) for index in train]
    axes.plot(*_columns(trained), ".", color="gray", label="train")
    for (name, members), style in zip(groups.items(), ("C0s", "C1^", "C2o"), strict=False):
        tested = [(j, i) for i, (_, test) in enumerate(folds) for j in test if j in members]
        axes.plot(*_columns(tested), style, markersize=8, label=name)
    axes.set(xlabel="index", ylabel="fold", ylim=(len(folds) - 0.5, -1.5))
    axes.set_yticks(range(min(len(folds), 20)))
    axes.locator_params(axis="x", integer=True)
    axes.legend(loc="upper center", ncols=2, fontsize="small")


def _columns(points):
    return np.reshape(points, (-1, 2)).T
