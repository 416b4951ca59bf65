"""The parts that the known mistakes with torch are put together from, and fit_line's own."""

import numpy as np

from gradlings.checks import alike, mistake
from reference import autograd as reference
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


def same_rounding(result, mistaken, case):
    """Alike to the last bit or two of a float32, which is closer than a right answer need be."""
    return alike(result, mistaken, 3e-7)


class FitLineMistakes:
    @mistake(
        "The gradients pile up from step to step. backward() adds to .grad, so reset both after "
        "each update.",
        like=same_short_run,
    )
    def gradients_not_zeroed(x, y, w0, b0, lr, steps):
        return fit_without_zeroing(x, y, w0, b0, lr, steps)

    @mistake(
        "The loss lacks its half, so every step is twice too long. The Basics notes' formula "
        "leaves it out too, but their program has it.",
        like=same_short_run,
    )
    def no_half(x, y, w0, b0, lr, steps):
        return reference.fit_line(x, y, w0, b0, 2 * lr, steps)

    @mistake("The loss is summed over the points. Take its mean.", like=same_short_run)
    def not_averaged(x, y, w0, b0, lr, steps):
        return reference.fit_line(x, y, w0, b0, len(x) * lr, steps)

    @mistake(
        "b is moved using the new w. Find both derivatives before you change either.",
        like=same_short_run,
    )
    def not_simultaneous(x, y, w0, b0, lr, steps):
        return fit_one_by_one(x, y, w0, b0, lr, steps)

    @mistake("This is one step short.", like=same_short_run)
    def one_step_short(x, y, w0, b0, lr, steps):
        return reference.fit_line(x, y, w0, b0, lr, max(steps - 1, 0))

    @mistake("This is one step too many.", like=same_short_run)
    def one_step_more(x, y, w0, b0, lr, steps):
        return reference.fit_line(x, y, w0, b0, lr, steps + 1)

    @mistake("The steps start from 0, not from w0 and b0.", like=same_short_run)
    def start_ignored(x, y, w0, b0, lr, steps):
        return reference.fit_line(x, y, 0, 0, lr, steps)

    @mistake("The steps go uphill. Subtract the gradient.", like=same_short_run)
    def uphill(x, y, w0, b0, lr, steps):
        return reference.fit_line(x, y, w0, b0, -lr, steps)

    @mistake(
        "Every prediction is compared with every y, so the line is fitted to their mean. A column "
        "of shape (n, 1) minus a flat y broadcasts to (n, n).",
        like=same_short_run,
    )
    def broadcast_against_y(x, y, w0, b0, lr, steps):
        return reference.fit_line(x, y.mean().expand_as(y), w0, b0, lr, steps)
