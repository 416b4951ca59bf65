"""Graders for the metrics."""

import numpy as np

from graders.inputs import INTEGER, length, values
from gradlings.checks import assert_close, cases, exercise, mistake
from reference import metrics as reference


def targets(draw):
    n = length(draw)
    return values(draw, n), values(draw, n)


@exercise(
    "mse",
    points=2,
    hints=[
        "An error is a true value minus its prediction. You want the typical squared one.",
        "NumPy subtracts and squares whole arrays at once, so no loop is needed.",
        "Square each error before you average: otherwise errors of opposite sign cancel.",
    ],
)
class TestMse:
    @cases(targets, reference.mse, examples=[reference.MSE_EXAMPLE.args], edges=[INTEGER])
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake(
        "The errors are not squared, so those of opposite sign cancel. The Regression notes "
        "print the formula like this, but it is a misprint."
    )
    def no_square(y_true, y_pred):
        return np.mean(y_true - y_pred)
