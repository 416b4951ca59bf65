"""The reference bears out the errata on the notes' gradient and learning rate."""

import numpy as np
import pytest

from reference import gradient_descent as reference


def test_the_gradient_is_averaged_over_the_rows():
    rng = np.random.default_rng(0)
    X, y, w = rng.normal(size=(7, 3)), rng.normal(size=7), rng.normal(size=3)
    assert reference.mse_gradient(X, y, w) == pytest.approx(X.T @ (X @ w - y) / 7)


def test_the_notes_learning_rate_is_often_too_high():
    draws = np.random.default_rng(0).uniform(0, 10, (5000, 20))
    limits = np.array([reference.max_learning_rate(np.c_[x, np.ones(20)]) for x in draws])
    assert np.mean(limits < 0.05) == pytest.approx(0.19, abs=0.02)
    assert np.mean(limits / 2 < 0.05) == pytest.approx(0.99, abs=0.01)  # Without the half.


@pytest.mark.parametrize(("share", "converges"), [(0.98, True), (1.02, False)])
def test_descent_diverges_above_the_limit(share, converges):
    X, y = np.array([[1.0, 0], [1, 2], [1, -1]]), np.zeros(3)
    lr = share * reference.max_learning_rate(X)
    path = reference.gradient_descent(lambda w: reference.mse_gradient(X, y, w), X[1], lr, 200)
    assert (np.abs(path[-1]).max() < 0.01) == converges
