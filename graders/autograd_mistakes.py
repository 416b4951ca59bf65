"""The parts that the known mistakes with torch are put together from."""

import numpy as np

from gradlings.checks import alike
from reference.autograd import slopes, torch


def backward_passes(f, x, starts):
    """One pass from each of `starts(f(x))`, none of which retains the graph."""
    leaf = torch.nn.Parameter(x)
    return [torch.autograd.grad(start, leaf)[0] for start in starts(f(leaf))]


def fit_without_zeroing(x, y, w0, b0, lr, steps):
    """The running total of the gradients joins (w, b, 1) in the state that a step maps."""
    gradient, same = slopes(x, y), np.eye(3)
    step = np.block([[same - lr * gradient, -lr * same], [gradient, same]])
    return (np.linalg.matrix_power(step, steps) @ [w0, b0, 1, 0, 0, 0])[:2]


def fit_one_by_one(x, y, w0, b0, lr, steps):
    move_w, move_b = (np.eye(3) - lr * np.diag(only) @ slopes(x, y) for only in np.eye(2, 3))
    return (np.linalg.matrix_power(move_b @ move_w, steps) @ [w0, b0, 1])[:2]


def same_short_run(result, mistaken, case):
    """A long run ends at the best line or in overflow, which says little about its steps."""
    return case.args[-1] > 100 or alike(result, mistaken, 2e-4)
