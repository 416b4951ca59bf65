"""Known mistakes in descent and Newton's methods, and the parts they are put together from."""

import numpy as np

from graders.gradient_descent_checks import is_on_the_way
from gradlings.checks import alike, mistake
from reference import gradient_descent as reference

NO_HALF = "The gradient is twice too large: the half in J cancels the 2 from the square."
UPHILL = "The steps go uphill. The gradient points that way, so subtract it."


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
            "The steps are right, but this is an earlier point than the last. Take exactly as many "
            "as are asked for, with no tolerance or guard, even if they make things worse.",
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


class SgdMistakes:
    @mistake(
        "The rows that do not fill a whole batch are never used. A short last batch counts too."
    )
    def short_batch_dropped(*args):
        return descend(lambda rows, size, n: rows == size, *args)

    @mistake("The short last batch is divided by batch_size. Average it over its own rows.")
    def divided_by_batch_size(*args):
        return descend(lambda rows, size, n: rows / size, *args)

    @mistake("Each batch is divided by the number of all rows. Average it over its own.")
    def divided_by_n(*args):
        return descend(lambda rows, size, n: rows / n, *args)

    @mistake(
        "A batch's gradient is summed over its rows. Average it, or steps grow with the batch."
    )
    def not_averaged(*args):
        return descend(lambda rows, size, n: rows, *args)

    @mistake(NO_HALF)
    def no_half(*args):
        return descend(lambda rows, size, n: 2, *args)

    @mistake(UPHILL)
    def uphill(*args):
        return descend(lambda rows, size, n: -1, *args)

    @mistake(
        "The rows are cut into batches of nearly equal size, as np.array_split does. Every batch "
        "but the last should have exactly batch_size rows."
    )
    def batches_evened_out(X, y, w0, lr, batch_size, epochs):
        batches = np.array_split(np.arange(len(y)), len(reference.batches(len(y), batch_size)))
        return reference.batch_steps(X, y, w0, [(rows, lr) for rows in batches] * epochs)

    @mistake("Each epoch is one step on all the rows. Take a step after every batch.")
    def full_batch(X, y, w0, lr, batch_size, epochs):
        return reference.sgd(X, y, w0, lr, len(y), epochs)

    @mistake("Only one epoch is run. Go through all the batches again in each epoch.")
    def one_epoch(X, y, w0, lr, batch_size, epochs):
        return reference.sgd(X, y, w0, lr, batch_size, min(epochs, 1))


class BfgsUpdateMistakes:
    @mistake("This is the BFGS update of the Hessian itself. Here H stands for its inverse.")
    def hessian_updated(H, s, y):
        return reference.bfgs_update(H, s, y, of="hess")

    @mistake("This is the older DFP update. It also maps y to s, but it is another matrix.")
    def dfp(H, s, y):
        return reference.bfgs_update(H, y, s, of="hess")

    @mistake("s and y have changed places: this matrix maps s to y.")
    def s_and_y_swapped(H, s, y):
        return reference.bfgs_update(H, y, s)

    @mistake("The last term is missing. Without it the new matrix maps y to 0, not to s.")
    def last_term_missing(H, s, y):
        return reference.bfgs_update(H, s, y) - last_term(s, y)

    @mistake(
        "The two brackets have changed places. The order in an outer product matters: s comes "
        "first in the left one."
    )
    def brackets_swapped(H, s, y):
        return reference.bfgs_update(H, y, s) - last_term(y, s) + last_term(s, y)

    @mistake("The same bracket is on both sides of H. The right one is the left one's transpose.")
    def bracket_not_transposed(H, s, y):
        return bracket(s, y) @ H @ bracket(s, y) + last_term(s, y)

    @mistake("The matrices are multiplied entry by entry. The matrix product is @, not *.")
    def entrywise_product(H, s, y):
        return bracket(s, y) * H * bracket(y, s) + last_term(s, y)

    @mistake(
        "The outer products came out as single numbers. On a 1-D array .T does nothing, so "
        "s @ y.T is the inner product."
    )
    def inner_products(H, s, y):
        side = np.eye(len(s)) - 1
        return side @ H @ side + np.trace(last_term(s, y))

    @mistake(
        "H comes back unchanged when s @ y is tiny. Near a minimum it always is, and the update "
        "is as good there as anywhere: it needs only s @ y > 0.",
        like=lambda result, mistaken, case: bool(case.edges) and alike(result, case.args[0]),
    )
    def update_skipped(H, s, y):
        return reference.bfgs_update(H, s, y) if s @ y > 1e-8 else H
