"""Derivatives, by torch's function transforms."""

from collections.abc import Callable
from typing import Any

import numpy as np

from gradlings.checks import Code, lazy
from reference import Published

torch = lazy("torch")


def tensor(values: Any) -> Code:
    """An argument that becomes a tensor when its case is run."""
    return Code(f"torch.tensor({np.asarray(values, float).tolist()}, dtype=torch.float64)")


# The notes differentiate (x + w)(w + 1) at x = 2 and w = 1. They print the slope in x.
GRADIENT_EXAMPLE = Published(
    (Code("lambda x: (x[0] + x[1]) * (x[1] + 1)"), tensor([2, 1])), [2, 5], "Basics", printed=False
)
ACCUMULATED_EXAMPLE = Published(
    (Code("lambda x: (x[0] + 1) * (1 + 1)"), tensor([2]), 2), [4], "Basics", printed=False
)
SECOND_DERIVATIVE_EXAMPLE = Published(
    (Code("lambda x: (x + 1) * (1 + 1)"), tensor(2)), 0, "Basics", printed=False
)
VECTOR_JACOBIAN_EXAMPLE = Published(
    (
        Code("lambda w: torch.cat([(2 + w) * (w + 3), (2 + w) + (w + 3)])"),
        tensor([1]),
        tensor([1, 2]),
    ),
    [11],
    "Basics",
    printed=True,
)
VALUE_EXAMPLE = Published(
    (Code("lambda x, w: (x + w) * (w + 1)"), [2.0, 1.0]), [2, 5], "Basics", printed=False
)

# One draw of the notes' noisy line, y = 2x + 5, on which their learning rate converges.
_rng = np.random.RandomState(1)
_x = _rng.uniform(0, 10, 20).round(2)
_y = (2 * _x + 5 + _rng.normal(size=20)).round(2)
FIT_LINE_EXAMPLE = Published(
    (tensor(_x), tensor(_y), 5.0, 10.0, 0.05, 1000), np.polyfit(_x, _y, 1), "Basics", printed=False
)


def gradient(f: Callable, x: Any) -> Any:
    return torch.func.grad(f)(x)


def accumulated_gradient(f: Callable, x: Any, times: int) -> dict:
    return {"grad": times * gradient(f, x), "calls of f": 1}


def second_derivative(f: Callable, x: Any) -> Any:
    return torch.autograd.functional.hessian(f, x)


def vector_jacobian_product(f: Callable, x: Any, v: Any) -> Any:
    return torch.autograd.functional.vjp(f, x, v)[1]


def jacobian(f: Callable, x: Any) -> Any:
    return torch.autograd.functional.jacobian(f, x)


def fit_line(x: Any, y: Any, w0: float, b0: float, lr: float, steps: int) -> np.ndarray:
    """A step is a linear map of (w, b, 1), so the whole run is a power of one matrix."""
    return (np.linalg.matrix_power(np.eye(3) - lr * slopes(x, y), steps) @ [w0, b0, 1])[:2]


def slopes(x: Any, y: Any) -> np.ndarray:
    """The matrix that maps (w, b, 1) to the loss's derivatives in w and b, and a 0."""
    rows = np.c_[x.numpy(), np.ones(len(x)), -y.numpy()]
    return np.diag([1, 1, 0]) @ rows.T @ rows / len(x)


def numerical_gradient(f: Callable, x: np.ndarray, eps: float) -> np.ndarray:
    return (one_sided(f, x, eps) + one_sided(f, x, -eps)) / 2


def one_sided(f: Callable, x: np.ndarray, eps: float) -> np.ndarray:
    return lazy("scipy.optimize").approx_fprime(x.astype(float), f, eps)


def value(expression: Callable, point: list[float]) -> dict:
    leaves = torch.tensor(point, dtype=torch.float64)
    data, grads = torch.autograd.functional.vjp(lambda x: expression(*x), leaves)
    return {"data": data, "grads": grads}
