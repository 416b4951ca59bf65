"""Gradient descent: finding a minimum step by step

Most models have no closed form, so we walk downhill. You start with the plain gradient, find out
how long a step is safe, then use curvature to get there in far fewer steps.

Rules for every exercise:

- Arrays are NumPy arrays, float64 or int64, and two arguments may differ in dtype: a starting
  point may hold integers. `X` has shape (n, d), where d may be 1, and `y` has shape (n,). Values
  lie within ±100 and may be negative, zero, tied or far from the origin.
- Functions passed in take and return NumPy values. `steps` and `epochs` are Python ints and may be
  0. Every step is defined: you never meet a singular Hessian or a zero derivative.
- Do not change the arguments or keep state between calls. Printing is fine.
- Equivalent return types are fine: a `float` or a NumPy scalar for a number, a list or a tuple for
  an array. The shape must be right; the dtype is not checked. NaN is never right.
- Results must agree within 1e-6 * (1 + |expected|), unless the exercise says otherwise.
- Work from scratch: NumPy and the standard library. Any sound algorithm passes, loops included,
  and you may call your other answers.
"""

from collections.abc import Callable

import numpy as np

ArrayFunction = Callable[[np.ndarray], np.ndarray]


def mse_gradient(X: np.ndarray, y: np.ndarray, w: np.ndarray) -> np.ndarray:
    r"""Gradient of the squared error

    For `X` (n, d), `y` (n,) and weights `w` (d,), return the gradient, of shape (d,), of the
    least-squares cost $J$. There is no intercept. The half cancels the 2 from the square.

    $$ J(w) = \frac{\|Xw - y\|^2}{2n}, \quad \nabla J(w) = \frac{X^T (Xw - y)}{n} $$

    >>> g = mse_gradient(np.array([[1, 0], [1, 2]]), np.array([1, 3]), np.array([0, 0]))
    >>> np.round(g, 4).tolist()
    [-2.0, -3.0]
    """
    raise NotImplementedError


def gradient_descent(grad: ArrayFunction, x0: np.ndarray, lr: float, steps: int) -> np.ndarray:
    r"""Gradient descent (梯度下降)

    The gradient points uphill, so step the other way, scaled by the learning rate $\eta$ = `lr`:

    $$ x_{t+1} = x_t - \eta \, \nabla f(x_t) $$

    `x0` has shape (d,), and `grad` maps such an array to the gradient there. Return the whole
    path, of shape (steps + 1, d), starting with `x0`. `steps` may be 0.

    >>> np.round(gradient_descent(lambda x: 2 * x, np.array([4, -8]), 0.25, 2), 4).tolist()
    [[4.0, -8.0], [2.0, -4.0], [1.0, -2.0]]
    """
    raise NotImplementedError


def max_learning_rate(X: np.ndarray) -> float:
    r"""The largest safe learning rate

    The cost $J(w) = \|Xw - y\|^2 / (2n)$ has the Hessian $X^T X / n$. Along an eigenvector with
    eigenvalue $\lambda$, a gradient step at rate $\eta$ multiplies the error by
    $1 - \eta \lambda$, so the error grows once $\eta \lambda > 2$. Return the rate above which
    gradient descent on $J$ diverges:

    $$ \eta_{\max} = \frac{2}{\lambda_{\max}(X^T X / n)} $$

    `X` has shape (n, d) and is not all zeros. Use it as it is, uncentred.

    >>> round(float(max_learning_rate(np.array([[1, 0], [0, 4]]))), 4)
    0.25
    """
    raise NotImplementedError


def sgd(
    X: np.ndarray, y: np.ndarray, w0: np.ndarray, lr: float, batch_size: int, epochs: int
) -> np.ndarray:
    r"""Mini-batch gradient descent

    A few rows give a rough gradient cheaply. In each epoch, go through `X` (n, d) and `y` (n,) in
    consecutive, unshuffled batches of `batch_size` rows; a short last batch counts too. For each
    batch $B$, take one least-squares step at rate $\eta$ = `lr`, averaged over its own size:

    $$ w \leftarrow w - \eta \, \frac{X_B^T (X_B w - y_B)}{|B|} $$

    Start from `w0` (d,), and return the final weights, of shape (d,). `epochs` may be 0.

    >>> w = sgd(np.array([[1], [1], [2]]), np.array([2, 2, 4]), np.array([0]), 0.1, 2, 1)
    >>> np.round(w, 4).tolist()
    [0.92]
    """
    raise NotImplementedError


def newton_root(
    f: Callable[[float], float], df: Callable[[float], float], x0: float, steps: int
) -> float:
    r"""Newton-Raphson root finding

    To solve $f(x) = 0$, replace `f` by its tangent and jump to where that crosses zero:

    $$ x_{t+1} = x_t - \frac{f(x_t)}{f'(x_t)} $$

    `x0` is a Python float or int. `f` and its derivative `df` map one number, Python's or NumPy's,
    to another; `df` is never 0 along the way. Return the number reached after exactly `steps`
    steps, which may be 0. Do not stop early.

    >>> round(float(newton_root(lambda x: x**2 - 2, lambda x: 2 * x, 1.0, 2)), 4)
    1.4167
    """
    raise NotImplementedError


def newton(grad: ArrayFunction, hess: ArrayFunction, x0: np.ndarray, steps: int) -> np.ndarray:
    r"""Newton's method (牛顿法)

    A minimum is a root of the gradient. Newton's method fits a quadratic at the current point and
    jumps to where that is flat, so it solves a true quadratic in one step.

    $$ x_{t+1} = x_t - H(x_t)^{-1} \nabla f(x_t) $$

    `x0` has shape (d,). `grad` returns the gradient (d,) and `hess` the Hessian (d, d), which is
    always invertible but need not be positive definite. Return the point, of shape (d,), after
    exactly `steps` full steps, with no damping, line search or early stop. `steps` may be 0.

    >>> x = newton(lambda x: 4 * x**3, lambda x: np.diag(12 * x**2), np.array([9, -18]), 2)
    >>> np.round(x, 4).tolist()
    [4.0, -8.0]
    """
    raise NotImplementedError


def gauss_newton(
    residuals: ArrayFunction, jacobian: ArrayFunction, x0: np.ndarray, steps: int
) -> np.ndarray:
    r"""Gauss-Newton method

    To minimise a sum of squared residuals $\|r(x)\|^2$, treat $r$ as linear around the current
    point and solve that least-squares problem. No second derivatives are needed.

    $$ x_{t+1} = x_t - (J^T J)^{-1} J^T r(x_t) $$

    `x0` has shape (d,). `residuals` returns $r$ (m,) and `jacobian` its Jacobian $J$ (m, d), which
    has full column rank. Return the point, of shape (d,), after exactly `steps` full steps, with
    no damping, line search or early stop. `steps` may be 0.

    >>> A, b = np.array([[1, 0], [1, 1], [1, 2]]), np.array([1, 2, 4])
    >>> np.round(gauss_newton(lambda x: A @ x - b, lambda x: A, np.array([0, 0]), 1), 4).tolist()
    [0.8333, 1.5]
    """
    raise NotImplementedError


def bfgs_update(H: np.ndarray, s: np.ndarray, y: np.ndarray) -> np.ndarray:
    r"""The BFGS update

    A quasi-Newton method learns the inverse Hessian from the gradients it sees. After a step `s`
    that changed the gradient by `y`, both of shape (d,), BFGS corrects its estimate `H` (d, d) so
    that the new one maps `y` to `s`. With $\rho = 1 / (s^T y)$, return the (d, d) matrix:

    $$ (I - \rho s y^T) \, H \, (I - \rho y s^T) + \rho s s^T $$

    `H` is symmetric and positive definite, and $s^T y > 0$, though it may be tiny.

    >>> H = bfgs_update(np.eye(2), np.array([1, 0]), np.array([2, 1]))
    >>> np.round(H, 4).tolist()
    [[0.75, -0.5], [-0.5, 1.0]]
    """
    raise NotImplementedError


def bfgs(f: Callable[[np.ndarray], float], grad: ArrayFunction, x0: np.ndarray) -> np.ndarray:
    r"""A quasi-Newton minimiser (拟牛顿法)

    Minimise `f` from `x0` (d,), calling its gradient `grad` at most 1,000 times. Calls of `f` are
    not counted. Return a point $x$, of shape (d,), with:

    $$ \max_i |\nabla f(x)_i| \le 10^{-4} $$

    The problems are convex quadratics with $d \le 10$ and condition number up to 1e4, started
    within ±100, and the 2-D Rosenbrock function, started within ±2. `x0` may be the minimum
    already. The method is not checked, but plain gradient descent is too slow.

    One way: start with $H = I$, and search along $p = -H \nabla f(x)$ from the step length
    $t = 1$. A step is too long unless `f` falls by at least $10^{-4} \, t \, |p^T \nabla f(x)|$.
    It is too short if the slope along $p$ is still more than 0.9 times as steep as at $x$. Halve,
    double or bisect until it is neither: these are the Wolfe conditions. Take the step $s$, find
    the change $y$ in the gradient, and improve $H$ with `bfgs_update`. That needs $s^T y > 0$,
    which the second condition ensures.

    Library call: `scipy.optimize.minimize(f, x0, jac=grad, method="BFGS").x`

    >>> A, b = np.array([[3, 1], [1, 2]]), np.array([1, -3])
    >>> x = bfgs(lambda x: x @ A @ x / 2 - b @ x, lambda x: A @ x - b, np.array([5, 5]))
    >>> np.round(x, 2).tolist()
    [1.0, -2.0]
    """

    raise NotImplementedError
