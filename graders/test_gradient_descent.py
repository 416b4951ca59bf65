"""Graders for gradient descent and Newton's methods."""

import numpy as np

from graders import gradient_descent_checks as checks
from graders import gradient_descent_examples as examples
from graders import gradient_descent_inputs as inputs
from graders.gradient_descent_checks import failing_only_by
from graders.gradient_descent_inputs import NO_STEPS, ONE_DIMENSION
from graders.gradient_descent_mistakes import (
    NO_HALF,
    UPHILL,
    BfgsUpdateMistakes,
    SgdMistakes,
    slips,
)
from graders.gradient_descent_plots import ZIGZAG, draw_path
from graders.inputs import INTEGER, ONE_COLUMN
from gradlings.checks import alike, assert_close, cases, exercise, mistake, plot
from reference import gradient_descent as reference


@exercise(
    "mse_gradient",
    points=2,
    hints=[
        "Each weight's derivative is the average of its feature times the residual.",
        "Find the n residuals first. One matrix product then turns them into d sums.",
        "A residual is prediction minus target, and the average is over rows, not columns.",
    ],
)
class TestMseGradient:
    @cases(
        inputs.data_and_weights,
        reference.mse_gradient,
        examples=examples.MSE_GRADIENT,
        edges=[INTEGER, ONE_COLUMN],
    )
    def test_agrees_with_the_slope_of_the_cost(self, result, case):
        assert_close(result, case.expected)

    @mistake("This is the sum over the rows. J is an average, so its gradient is one too.")
    def not_averaged(X, y, w):
        return len(y) * reference.mse_gradient(X, y, w)

    @mistake(NO_HALF)
    def no_half(X, y, w):
        return 2 * reference.mse_gradient(X, y, w)

    @mistake("The half is still there. The 2 from differentiating the square cancels it.")
    def half_kept(X, y, w):
        return reference.mse_gradient(X, y, w) / 2

    @mistake("This points downhill. The residual in the gradient is prediction minus target.")
    def residual_reversed(X, y, w):
        return -reference.mse_gradient(X, y, w)

    @mistake(
        "This divides by the number of weights. The Regression notes print 1/(2W) in the cost, "
        "but it is an average over the n rows."
    )
    def divided_by_d(X, y, w):
        return len(y) / len(w) * reference.mse_gradient(X, y, w)


@exercise(
    "gradient_descent",
    points=2,
    hints=[
        "Each point is the one before it, less lr times the gradient there.",
        "Start a list with x0, and add one point for each step.",
        "x -= ... changes the array that is already in your list, and fails on integers.",
    ],
)
class TestGradientDescent:
    @cases(
        inputs.descent_problem,
        reference.gradient_descent,
        examples=examples.GRADIENT_DESCENT,
        edges=[INTEGER, ONE_DIMENSION, NO_STEPS],
    )
    def test_follows_the_path(self, result, case):
        checks.assert_same_path(result, case.expected)

    @mistake("The path lacks its start. It begins with x0, and so has steps + 1 points.")
    def start_missing(grad, x0, lr, steps):
        return reference.gradient_descent(grad, x0, lr, steps)[1:]

    @mistake("The path lacks its last point: x0 and the steps make steps + 1 points.")
    def end_missing(grad, x0, lr, steps):
        return reference.gradient_descent(grad, x0, lr, steps)[:-1]

    @mistake("This is only the last point. Return the whole path, starting with x0.")
    def last_point_only(grad, x0, lr, steps):
        return reference.gradient_descent(grad, x0, lr, steps)[-1]

    @mistake(
        "The rows show the last point again and again, because they are one and the same array. "
        "x -= ... changes it in place: make a new array in each step, or store copies.",
        like=lambda result, mistaken, case: alike(result[1:], mistaken[1:]),
    )
    def rows_share_one_array(grad, x0, lr, steps):
        return reference.gradient_descent(grad, x0, lr, steps)[[-1] * (steps + 1)]

    @mistake(UPHILL)
    def uphill(grad, x0, lr, steps):
        return reference.gradient_descent(grad, x0, -lr, steps)

    @mistake("The gradient is always that of x0. Take it again at each new point.")
    def gradient_frozen(grad, x0, lr, steps):
        return reference.gradient_descent(lambda x: grad(x0), x0, lr, steps)

    @mistake(
        "The path ends as soon as the gradient is small. Take every step, even at the minimum: "
        "there are always steps + 1 points.",
        like=checks.ends_on_flat_ground,
    )
    def stops_early(grad, x0, lr, steps):
        path = reference.gradient_descent(grad, x0, lr, steps)
        return path[: 1 + sum(grad(x).any() for x in path[:-1])]

    @plot("Twelve steps down a narrow bowl", ZIGZAG, reference.gradient_descent)
    def path(axes, result, grad, x0, lr, steps):
        draw_path(axes, result)


@exercise(
    "max_learning_rate",
    points=2,
    hints=[
        "The direction in which J curves most is the first in which steps overshoot.",
        "The Hessian is symmetric, so np.linalg.eigvalsh gives its eigenvalues.",
        "Divide by n before or after, but only once, and do not centre X.",
    ],
)
class TestMaxLearningRate:
    @cases(
        inputs.design_matrix,
        reference.max_learning_rate,
        examples=examples.MAX_LEARNING_RATE,
        edges=[INTEGER, ONE_COLUMN, inputs.SINGULAR],
    )
    def test_agrees_with_the_spectral_norm(self, result, case):
        assert_close(result, case.expected)

    @mistake("This is 1 / lambda, a safe rate. Steps only diverge from twice that rate on.")
    def one_over_lambda(X):
        return reference.max_learning_rate(X) / 2

    @mistake("X.T @ X is not divided by n. J is an average, so its Hessian is one too.")
    def not_averaged(X):
        return reference.max_learning_rate(X) / len(X)

    @mistake("This uses the smallest eigenvalue. The largest is the one that sets the limit.")
    def smallest_eigenvalue(X):
        return 2 * len(X) / reference.linalg.svdvals(X)[-1] ** 2

    @mistake(
        "This is an eigenvalue, but not always the largest: np.linalg.eig does not sort them.",
        like=checks.uses_a_lesser_eigenvalue,
    )
    def unsorted_eigenvalues(X):
        return 2 * len(X) / np.linalg.eigvals(X.T @ X)[0].real

    @mistake(
        "X is centred, as for a covariance matrix. The Hessian of J uses X as it is.",
        like=lambda result, mistaken, case: any(
            alike(result, mistaken * (1 - lost / len(case.args[0]))) for lost in (0, 1)
        ),
    )
    def centred(X):
        return reference.max_learning_rate(X - X.mean(axis=0))

    @mistake(
        "This uses the Frobenius norm, the default of np.linalg.norm, which mixes all the "
        "eigenvalues. Only the largest counts.",
        like=lambda result, mistaken, case: (
            alike(result, mistaken) or alike(result, 2 / (case.args[0] ** 2).mean(axis=0).sum())
        ),
    )
    def frobenius_norm(X):
        return 2 * len(X) / np.linalg.norm(X.T @ X)

    @mistake("This uses the largest entry of the Hessian, which is not its largest eigenvalue.")
    def largest_entry(X):
        return min(reference.max_learning_rate(column[:, None]) for column in X.T)

    @mistake("This uses a singular value of X. The eigenvalues of X.T @ X are their squares.")
    def singular_value_not_squared(X):
        return 2 * len(X) / np.linalg.norm(X, 2)


@exercise(
    "sgd",
    points=4,
    hints=[
        "Each batch is a small least-squares problem, on which you take a single step.",
        "Loop over the epochs, and inside over the batches' first rows. mse_gradient fits here.",
        "The last batch may be short: keep it, and divide by its own number of rows.",
    ],
)
class TestSgd(SgdMistakes):
    @cases(
        inputs.batch_problem,
        reference.sgd,
        examples=examples.SGD,
        edges=[INTEGER, ONE_COLUMN, inputs.NO_EPOCHS, inputs.BATCH_TOO_LARGE],
    )
    def test_takes_the_same_steps(self, result, case):
        assert_close(result, case.expected)


@exercise(
    "newton_root",
    points=2,
    hints=[
        "The tangent at x crosses zero at a distance of f(x) / df(x) from x.",
        "Keep one number, and replace it in each step.",
        "Take exactly the given number of steps: no tolerance, no early stop.",
    ],
)
class TestNewtonRoot(slips(reference.newton_root)):  # type: ignore[misc]
    @cases(
        inputs.root_problem,
        reference.newton_root,
        examples=examples.NEWTON_ROOT,
        edges=[inputs.INTEGER_START, NO_STEPS],
    )
    def test_agrees_with_scipy(self, result, case):
        assert_close(result, case.expected)

    @mistake("This is the value of f at the last point. Return the point itself.")
    def value_returned(f, df, x0, steps):
        return f(reference.newton_root(f, df, x0, steps))


@exercise(
    "newton",
    points=4,
    hints=[
        "The Hessian takes the place of the learning rate: it sets the step in every direction.",
        "The step solves a linear system, so np.linalg.solve finds it without an inverse.",
        "/ and * work entry by entry. And x -= ... changes x0, or fails if it holds integers.",
    ],
)
class TestNewton(slips(reference.newton)):  # type: ignore[misc]
    @cases(
        inputs.newton_problem,
        reference.newton,
        examples=examples.NEWTON,
        edges=[INTEGER, ONE_DIMENSION, NO_STEPS, inputs.INDEFINITE],
    )
    def test_agrees_with_scipy(self, result, case):
        assert_close(result, case.expected)

    @mistake("Only the diagonal of the Hessian is used. Its other entries turn the step as well.")
    def diagonal_only(grad, hess, x0, steps):
        return reference.newton(grad, lambda x: hess(x) * np.eye(len(x)), x0, steps)

    @mistake(
        "The gradient is multiplied by the Hessian, not by its inverse. The more the function "
        "curves, the shorter the step should be.",
        like=checks.same_first_step,
    )
    def not_inverted(grad, hess, x0, steps):
        return x0 - min(steps, 1) * hess(x0) @ grad(x0)


@exercise(
    "gauss_newton",
    points=4,
    hints=[
        "Near x the residuals are about r + J @ step. Which step makes that smallest?",
        "That is linear least squares: np.linalg.lstsq solves it, and so do the normal equations.",
        "J is usually not square, and it changes with x, just as r does.",
    ],
)
class TestGaussNewton(slips(reference.gauss_newton)):  # type: ignore[misc]
    @cases(
        inputs.fitting_problem,
        reference.gauss_newton,
        examples=examples.GAUSS_NEWTON,
        edges=[INTEGER, ONE_DIMENSION, NO_STEPS],
    )
    def test_agrees_with_scipy(self, result, case):
        assert_close(result, case.expected)

    @mistake(
        "This steps along J.T @ r, which is plain gradient descent. Gauss-Newton solves with "
        "J.T @ J, to allow for the curvature.",
        like=checks.same_first_step,
    )
    def gradient_step(residuals, jacobian, x0, steps):
        return x0 - min(steps, 1) * residuals(x0) @ jacobian(x0)

    @mistake(
        "This solves J @ step = r exactly, which needs a square J. That is Newton-Raphson, which "
        "the Regression notes call Gauss-Newton. With more residuals than unknowns, only a "
        "least-squares solution exists."
    )
    def newton_raphson(residuals, jacobian, x0, steps):
        return reference.gradient_descent(
            lambda x: np.linalg.solve(jacobian(x), residuals(x)), x0, 1, steps
        )[-1]


@exercise(
    "bfgs_update",
    points=4,
    hints=[
        "The new matrix is symmetric and maps y to s. Both are easy to check.",
        "Build the left bracket once: the right one is its transpose.",
        "On 1-D arrays .T does nothing, so s @ y.T is a number. np.outer gives the matrix.",
    ],
)
class TestBfgsUpdate(BfgsUpdateMistakes):
    @cases(
        inputs.update_problem,
        reference.bfgs_update,
        examples=examples.BFGS_UPDATE,
        edges=[INTEGER, ONE_DIMENSION, inputs.TINY_STEP],
    )
    def test_agrees_with_scipy(self, result, case):
        assert_close(result, case.expected)


@exercise(
    "bfgs",
    points=8,
    seconds=10,
    hints=[
        "H learns the curvature as you go, so -H @ gradient comes close to Newton's step.",
        "In each round: search along that direction, step, then update H from what changed.",
        "A full step can overshoot, and an update with s @ y <= 0 turns H's directions uphill.",
    ],
)
class TestBfgs:
    @cases(
        inputs.easy_bowl,
        driver=inputs.counting_calls,
        examples=inputs.hard_problems,
        edges=[INTEGER, ONE_DIMENSION, inputs.AT_THE_MINIMUM],
        count=12,
    )
    def test_finds_the_minimum(self, result, case):
        checks.assert_minimum(result, case)

    @mistake(
        "It gets to the minimum, but does not stop there. End the loop as soon as the gradient "
        "is small enough.",
        like=failing_only_by(lambda slope, calls: slope <= checks.SMALL_GRADIENT),
    )
    def never_stops(f, grad, x0):
        x = reference.bfgs(f, grad, x0)
        while True:
            grad(x)

    @mistake(
        "It stops close to the minimum, with calls to spare. Stop on the size of the gradient, "
        "at 1e-4: a short step or a small fall in f does not show that you have arrived.",
        like=failing_only_by(lambda slope, calls: slope < 0.1 and calls < 100),
    )
    def stops_too_soon(f, grad, x0):
        return reference.bfgs(f, grad, x0, tolerance=0.01)

    @mistake(
        "The calls of grad run out on the way. Plain gradient descent crawls like this along a "
        "narrow valley, and so does BFGS if H is not updated, or wrongly, or the steps are short.",
        like=failing_only_by(lambda slope, calls: calls > 900 and slope < 1e4),
    )
    def too_slow(f, grad, x0):
        return reference.gradient_descent(grad, x0, 1e-4, inputs.MAX_CALLS - 1)[-1]
