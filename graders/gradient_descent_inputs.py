"""Problems, edges and the driver for descent and Newton's methods.

Runs are short and gradients tame, so that even one that heads the wrong way stays finite.
"""

import numpy as np

from graders.inputs import (
    choice,
    floats,
    generator,
    integer,
    length,
    number,
    sometimes,
    sometimes_integer,
    values,
)
from gradlings.checks import Code, Edge, assume

MAX_CALLS = 1000
"""`counting_calls` spells this out again, as a driver sees no globals."""


def function(body, **constants):
    """A function of x, as code. Its constant arrays are written as default arguments."""
    defaults = "".join(f", {name}=np.array({a.tolist()})" for name, a in constants.items())
    return Code(f"lambda x{defaults}: {body}")


def evaluate(code, x):
    return eval(code, {"np": np})(x)


def _start(args):
    return next(arg for arg in args if isinstance(arg, np.ndarray))


NO_STEPS = Edge("no_steps", "steps is 0", lambda *args: args[-1] == 0)
NO_EPOCHS = Edge("no_epochs", "epochs is 0", lambda *args: args[-1] == 0)
ONE_DIMENSION = Edge("one_dimension", "d is 1", lambda *args: len(_start(args)) == 1)
SINGULAR = Edge("singular", "X.T @ X is singular", lambda X: np.linalg.matrix_rank(X) < X.shape[1])
BATCH_TOO_LARGE = Edge(
    "large_batch", "batch_size is above n", lambda X, y, w0, lr, size, epochs: size > len(y)
)
INTEGER_START = Edge("integer", "x0 is an int", lambda f, df, x0, steps: isinstance(x0, int))
INDEFINITE = Edge(
    "indefinite",
    "the Hessian is not positive definite",
    lambda grad, hess, x0, steps: np.linalg.eigvalsh(evaluate(hess, x0)).min() < 0,
)
TINY_STEP = Edge("tiny_step", "s @ y is tiny, though positive", lambda H, s, y: s @ y < 0.01)
AT_THE_MINIMUM = Edge(
    "at_the_minimum", "x0 is the minimum already", lambda f, grad, x0: not evaluate(grad, x0).any()
)


def dimension(draw):
    return choice(draw, 2, 3, 1, 2, 4)


def few_steps(draw):
    return choice(draw, 1, 2, 3, 2, 4, 0)


def whole_matrix(draw, rows, columns):
    return generator(draw).integers(-2, 3, (rows, columns))


def positive_definite(draw, d):
    """Whole numbers, with no eigenvalue below 2."""
    root = whole_matrix(draw, d, d)
    return root @ root.T + 2 * np.eye(d, dtype=int)


def data_and_weights(draw):
    n, d = length(draw), dimension(draw)
    return values(draw, n, d), values(draw, n), values(draw, d)


def descent_problem(draw):
    d = dimension(draw)
    grad = function(choice(draw, "2 * x", "x - 1", "3 * x + x[::-1]", "np.tanh(x) + x.sum() / 2"))
    steps = few_steps(draw) if not sometimes(draw, 8) else integer(draw, 6, 20)
    return grad, values(draw, d), choice(draw, 0.1, 0.25, 0.01, 0.6), steps


def design_matrix(draw):
    X = values(draw, length(draw, 1, 8, long=20), dimension(draw))
    first, second = np.append(np.linalg.svd(X, compute_uv=False), 0)[:2]
    assume(second < 0.9 * first)  # A gap lets power iteration converge.
    return (X,)


def batch_problem(draw):
    n, d, bound = integer(draw, 1, 9), dimension(draw), choice(draw, 3, 3, 100)
    X = values(draw, n, d, bound=bound)
    assume(X.any())
    stable = 1 / (1 + (X**2).sum(axis=1).max())
    lr = float(f"{stable * choice(draw, 1, 0.3):.1g}")
    size = n + 2 if sometimes(draw, 10) else integer(draw, 1, n)
    return X, values(draw, n), values(draw, d, bound=3), lr, size, few_steps(draw)


def root_problem(draw):
    f, df = choice(
        draw,
        ("x**3 + x - {}", "3 * x**2 + 1"),
        ("{} - 2 * x - np.sin(x)", "-2 - np.cos(x)"),
        ("x**5 + 2 * x + {}", "5 * x**4 + 2"),
    )
    x0 = integer(draw, -5, 5) if sometimes(draw, 6) else number(draw, -5, 5, digits=1)
    return function(f.format(integer(draw, 1, 9))), function(df), x0, few_steps(draw)


def newton_problem(draw):
    d = dimension(draw)
    A = positive_definite(draw, d)
    if sometimes(draw, 5):
        A[0, :] = A[:, 0] = 0
        A[0, 0] = -3
    # The sine moves no eigenvalue by more than 1, so the Hessian stays invertible.
    grad = function(f"A @ x + np.sin(x) - {integer(draw, 1, 9)}", A=A)
    hess = function("A + np.diag(np.cos(x))", A=A)
    return grad, hess, values(draw, d, bound=5), few_steps(draw)


def fitting_problem(draw):
    d = dimension(draw)
    m = d + choice(draw, 1, 2, 0, 4)
    A = whole_matrix(draw, m, d)
    assume(A.any() and np.linalg.cond(A) < 20)
    residuals = function("A @ (x + np.sin(x) / 2) - b", A=A, b=floats(draw, m, bound=3))
    jacobian = function("A * (1 + np.cos(x) / 2)", A=A)
    return residuals, jacobian, values(draw, d, bound=3), few_steps(draw)


def update_problem(draw):
    d = dimension(draw)
    H = positive_definite(draw, d)
    if not sometimes(draw, 8):
        H = H / choice(draw, 1, 10)
    s, y = values(draw, d, bound=5), values(draw, d, bound=5)
    assume(abs(s @ y) > 0.1 * np.linalg.norm(s) * np.linalg.norm(y))
    return H, s, y if s @ y > 0 else 0 - y  # Unlike -y, this makes no -0.0.


def bowl(A, centre, floor):
    """A quadratic and its gradient, in a form that loses few digits near the minimum."""
    f = function(f"(x - c) @ A @ (x - c) / 2 + {floor}", A=A, c=centre)
    return f, function("A @ (x - c)", A=A, c=centre)


def easy_bowl(draw):
    d = dimension(draw)
    f, grad = bowl(positive_definite(draw, d), floats(draw, d, bound=5), choice(draw, 0, 1, -3))
    return f, grad, sometimes_integer(draw, floats(draw, d))


def valley(smallest, largest, x0):
    """A quadratic with eigenvalues over this range, whose axes are not the coordinates'."""
    d = len(x0)
    normal = np.arange(1, d + 1)
    mirror = np.eye(d) - 2 * np.outer(normal, normal) / (normal @ normal)
    A = mirror * np.geomspace(smallest, largest, d) @ mirror
    return *bowl(((A + A.T) / 2).round(4), np.arange(d) % 3 - 1.0, 1), np.array(x0, float)


ROSENBROCK = (
    function("(1 - x[0]) ** 2 + 100 * (x[1] - x[0] ** 2) ** 2"),
    function(
        "np.array([2 * (x[0] - 1) - 400 * x[0] * (x[1] - x[0] ** 2), 200 * (x[1] - x[0] ** 2)])"
    ),
)


def hard_problems():
    """The same under every seed, since a method can be lucky or unlucky on any one of them."""
    starts = [[-1.2, 1], [0.1, -0.8], [1, 0.1], [0.3, -1.2], [-1.8, -1.9], [1.3, 0.5], [-1.6, 0.3]]
    starts += [0, 0], [1.0, 1]  # Integers, and the minimum itself.
    valleys = (
        (0.01, 10, [-36, 42]),
        (0.01, 90, [14, -99, 55, 96]),
        (1, 5000, [45, -40, 20]),
        (1, 9900, range(-5, 5)),
    )
    return [(*ROSENBROCK, np.array(x0)) for x0 in starts] + [valley(*each) for each in valleys]


def counting_calls(answer, f, grad, x0):
    points = []

    def counted_grad(x):
        points.append(np.array(x))
        if len(points) > 1000:
            raise InterruptedError("grad was called more than 1,000 times")
        return grad(x)

    try:
        x = answer(f, counted_grad, x0)
    except InterruptedError:
        x = points[-1]
    return {"x": x, "calls of grad": len(points)}
