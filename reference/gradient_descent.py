"""Descent and Newton steps, by SciPy."""

import functools
from collections.abc import Callable, Iterable

import numpy as np

from gradlings.checks import lazy

linalg = lazy("scipy.linalg")
optimize = lazy("scipy.optimize")
utils = lazy("sklearn.utils")


def mse_gradient(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> np.ndarray:
    """By complex steps, which lose nothing to cancellation as real differences would."""
    residuals = (w + 1j * np.eye(len(w))) @ X.T - y
    return (residuals**2).sum(axis=1).imag / (2 * len(y))


def gradient_descent(grad: Callable, x0: np.ndarray, lr: float, steps: int) -> np.ndarray:
    """Linear mixing looks for a root of the gradient, and takes the very same steps."""
    path = [x0]
    if steps:
        optimize.linearmixing(
            lambda x: -grad(x),
            x0,
            iter=steps,
            alpha=lr,
            line_search=None,
            callback=lambda x, _: path.append(x.copy()),
        )
    return np.array(path + path[-1:] * (steps + 1 - len(path)))  # It stops at an exact root.


def max_learning_rate(X: np.ndarray) -> float:
    return 2 * len(X) / linalg.norm(X, 2) ** 2


def sgd(
    X: np.ndarray, y: np.ndarray, w0: np.ndarray, lr: float, batch_size: int, epochs: int
) -> np.ndarray:
    return batch_steps(X, y, w0, [(rows, lr) for rows in batches(len(y), batch_size)] * epochs)


@functools.cache
def batches(n: int, batch_size: int) -> list[slice]:
    return list(utils.gen_batches(n, batch_size))


def batch_steps(
    X: np.ndarray, y: np.ndarray, w: np.ndarray, schedule: Iterable[tuple[slice, float]]
) -> np.ndarray:
    """Where w ends up after one step on each of these batches, at the rate given with it."""
    for rows, rate in schedule:
        w = w - rate * mse_gradient(X[rows], y[rows], w)
    return w


def newton_root(f: Callable, df: Callable, x0: float, steps: int) -> float:
    return optimize.newton(f, x0, df, tol=1e-300, maxiter=steps, disp=False) if steps else x0


def newton(grad: Callable, hess: Callable, x0: np.ndarray, steps: int) -> np.ndarray:
    return gradient_descent(lambda x: linalg.lstsq(hess(x), grad(x))[0], x0, 1, steps)[-1]


gauss_newton = newton
"""Newton's step for a root of the residuals, with its equations solved by least squares."""


def bfgs_update(H: np.ndarray, s: np.ndarray, y: np.ndarray, of: str = "inv_hess") -> np.ndarray:
    update = optimize.BFGS(min_curvature=0, init_scale=H.astype(float).squeeze())
    update.initialize(len(s), of)
    update.update(s.astype(float), y.astype(float))
    return update.get_matrix()


def bfgs(f: Callable, grad: Callable, x0: np.ndarray, tolerance: float = 1e-5) -> np.ndarray:
    return optimize.minimize(f, x0, jac=grad, method="BFGS", tol=tolerance).x
