"""Fisher's iris data, as scikit-learn ships and splits it."""

import functools
from typing import Any

import numpy as np

from gradlings.checks import lazy

datasets = lazy("sklearn.datasets")
model_selection = lazy("sklearn.model_selection")


@functools.cache
def load_iris() -> tuple[np.ndarray, np.ndarray]:
    return datasets.load_iris(return_X_y=True)


def split_iris(test_size: float | None, seed: int | None, **options: Any) -> list[np.ndarray]:
    return model_selection.train_test_split(
        *load_iris(), test_size=test_size, random_state=seed, **options
    )
