"""Splits, by scikit-learn."""

import numpy as np

from gradlings.checks import lazy
from reference import Published

model_selection = lazy("sklearn.model_selection")

K_FOLD_EXAMPLE = Published((6, 3), [[0, 1], [2, 3], [4, 5]], "Basics", printed=True)


def k_fold(n: int, k: int) -> list[tuple[np.ndarray, np.ndarray]]:
    return list(model_selection.KFold(k).split(np.arange(n)))
