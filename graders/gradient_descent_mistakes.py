"""The parts that known mistakes in descent and Newton's methods are put together from."""

import numpy as np

from graders.gradient_descent_checks import is_on_the_way
from gradlings.checks import mistake
from reference import gradient_descent as reference


def descend(stretch, X, y, w0, lr, batch_size, epochs):
    """Mini-batch descent with steps `stretch(rows in the batch, batch_size, n)` times as long."""
    batches = reference.batches(len(y), batch_size)
    epoch = [(rows, lr * stretch(len(y[rows]), batch_size, len(y))) for rows in batches]
    return reference.batch_steps(X, y, w0, epoch * epochs)


def bracket(s, y):
    """The projection along s onto the plane at right angles to y."""
    return np.array([unit - s * (unit @ y) / (s @ y) for unit in np.eye(len(s))]).T


def last_term(s, y):
    return np.outer(s, s) / (s @ y)


def slips(iterate):
    """A base class with the mistakes common to every `iterate(f, derivative, x0, steps)`."""

    class Slips:
        @mistake("This is one step short: the start does not count as a step.")
        def one_step_short(f, derivative, x0, steps):
            return iterate(f, derivative, x0, max(steps - 1, 0))

        @mistake("This is one step too many. With steps = 0 the result is x0.")
        def one_step_more(f, derivative, x0, steps):
            return iterate(f, derivative, x0, steps + 1)

        @mistake(
            "Only the first step counts. Look for a return inside the loop, or for steps that "
            "all start from x0."
        )
        def first_step_only(f, derivative, x0, steps):
            return iterate(f, derivative, x0, min(steps, 1))

        @mistake(
            "The steps are right, but they end too soon. Take exactly as many as are asked for, "
            "with no tolerance or guard that leaves the loop.",
            like=is_on_the_way,
        )
        def stops_early(f, derivative, x0, steps):
            return iterate(f, derivative, x0, min(steps, 2))

        @mistake("This is the whole path. Here only its last point is wanted.")
        def whole_path(f, derivative, x0, steps):
            return [iterate(f, derivative, x0, step) for step in range(steps + 1)]

        @mistake("The derivatives are taken once, at x0. Take them again at each new point.")
        def derivative_frozen(f, derivative, x0, steps):
            return iterate(f, lambda x: derivative(x0), x0, steps)

        @mistake("The step goes the wrong way. It should be subtracted.")
        def step_added(f, derivative, x0, steps):
            return iterate(f, lambda x: -derivative(x), x0, steps)

    return Slips
