"""Autograd: derivatives without the algebra

PyTorch records the operations on a tensor, then applies the chain rule backwards through the
record. Here you learn to drive it, check it by finite differences, and build a small one yourself.

Rules for every exercise:

- Tensors are float64. `numerical_gradient` takes NumPy values instead, and `Value` plain numbers.
  Values lie within ±100 and may be negative or zero. Counts are Python ints.
- Do not change the arguments or keep state between calls. Switching on an argument's
  `requires_grad`, or leaving it a `.grad`, is a change. Printing is fine.
- Equivalent return types are fine: numbers, lists, tuples, arrays or tensors, also tensors that
  require gradients. The shape must be right; the dtype is not checked. NaN is never right.
- Results must agree within 1e-6 * (1 + |expected|), unless the exercise says otherwise.
- Work from scratch: torch, NumPy and the standard library, less what an exercise lists as not
  allowed. Any sound algorithm passes, loops included, and you may call your other answers.
"""

from collections.abc import Callable

import numpy as np
import torch


def gradient(f: Callable[[torch.Tensor], torch.Tensor], x: torch.Tensor) -> torch.Tensor:
    r"""Gradient: all the partial derivatives (偏导数)

    Return the gradient, of shape (d,), of the scalar function `f` at `x` (d,). Make a copy of `x`
    that requires gradients, run `f` on it, call `backward()` on the result and read the copy's
    `.grad`.

    $$ (\nabla f)_i = \frac{\partial f}{\partial x_i} $$

    `x` is a float64 tensor that does not require gradients. It must stay so, with no `.grad` left
    on it. `f` is a torch function of one tensor; it depends on that tensor, and closes over
    nothing that requires gradients.

    Library call: `torch.func.grad(f)(x)`

    Not allowed: `torch.func`, `torch.autograd.functional`.

    >>> point = torch.tensor([2.0, 1.0], dtype=torch.float64)
    >>> [float(slope) for slope in gradient(lambda t: (t[0] + t[1]) * (t[1] + 1), point)]
    [2.0, 5.0]
    """
    ### BEGIN SOLUTION
    leaf = x.clone().requires_grad_()
    # Unlike backward(), this hands the gradient back instead of adding it to leaf.grad.
    (slope,) = torch.autograd.grad(f(leaf), leaf)
    return slope
    ### END SOLUTION


def accumulated_gradient(
    f: Callable[[torch.Tensor], torch.Tensor], x: torch.Tensor, times: int
) -> torch.Tensor:
    r"""Gradients accumulate

    `backward()` adds to `.grad`; it does not overwrite it. Call the scalar function `f` exactly
    once, on a copy of `x`, and return what the copy's `.grad` holds after `times` ≥ 1 backward
    passes through that one graph. Like `x`, it has shape (d,). A pass frees the graph unless you
    give `retain_graph=True`. The result is no higher derivative, only the first one several times:

    $$ \text{grad} = \text{times} \cdot \nabla f(x) $$

    `x` is a float64 tensor that does not require gradients. It must stay so, with no `.grad` left
    on it. `f` is a torch function of one tensor; it depends on that tensor, and closes over
    nothing that requires gradients.

    Library call: `times * torch.func.grad(f)(x)`

    Not allowed: `torch.func`, `torch.autograd.functional`.

    >>> point = torch.tensor([2.0], dtype=torch.float64)
    >>> [float(total) for total in accumulated_gradient(lambda t: (t[0] + 1) * 2, point, 2)]
    [4.0]
    """
    ### BEGIN SOLUTION
    leaf = x.clone().requires_grad_()
    output = f(leaf)
    for _ in range(times):
        output.backward(retain_graph=True)
    assert leaf.grad is not None
    return leaf.grad
    ### END SOLUTION


def second_derivative(f: Callable[[torch.Tensor], torch.Tensor], x: torch.Tensor) -> float:
    r"""Second derivative

    Return the true second derivative of the scalar function `f` at the 0-d tensor `x`. A second
    `backward()` will not do: it only adds the first derivative again. Take the first with
    `torch.autograd.grad` and `create_graph=True`, so that it has a graph of its own, and
    differentiate that.

    $$ f''(x) = \frac{d}{dx} f'(x) $$

    Where `f` is linear, return 0.0: the first derivative is then a constant, with no graph.

    `x` is a float64 tensor that does not require gradients. It must stay so, with no `.grad` left
    on it. `f` is a torch function of one tensor; it depends on that tensor, and closes over
    nothing that requires gradients.

    Library call: `torch.autograd.functional.hessian(f, x)`

    Not allowed: `torch.func`, `torch.autograd.functional`.

    >>> point = torch.tensor(2.0, dtype=torch.float64)
    >>> [float(second_derivative(f, point)) for f in (lambda t: (t + 1) * 2, lambda t: t**3)]
    [0.0, 12.0]
    """
    ### BEGIN SOLUTION
    leaf = x.clone().requires_grad_()
    (first,) = torch.autograd.grad(f(leaf), leaf, create_graph=True)
    if not first.requires_grad:  # a constant slope has no graph to differentiate
        return 0.0
    (second,) = torch.autograd.grad(first, leaf)
    return second.item()
    ### END SOLUTION


def vector_jacobian_product(
    f: Callable[[torch.Tensor], torch.Tensor], x: torch.Tensor, v: torch.Tensor
) -> torch.Tensor:
    r"""Vector-Jacobian product

    When `f` has several outputs, a backward pass needs a weight for each, and finds the gradient
    of their weighted sum: that is what `backward(v)` does. For `f` from shape (d,) to shape (m,),
    `x` (d,) and `v` (m,), return $v^T J$, of shape (d,):

    $$ (v^T J)_j = \sum_i v_i \frac{\partial f_i}{\partial x_j} $$

    `x` and `v` are float64 tensors that do not require gradients. They must stay so, with no
    `.grad` left on them. `f` is a torch function of one tensor; it depends on that tensor, and
    closes over nothing that requires gradients.

    Library call: `torch.autograd.functional.vjp(f, x, v)[1]`

    Not allowed: `torch.func`, `torch.autograd.functional`.

    >>> def f(w):
    ...     return torch.cat([(2 + w) * (w + 3), (2 + w) + (w + 3)])
    >>> w, v = torch.tensor([1.0]).double(), torch.tensor([1.0, 2.0]).double()
    >>> [float(slope) for slope in vector_jacobian_product(f, w, v)]
    [11.0]
    """
    ### BEGIN SOLUTION
    return gradient(lambda point: torch.sum(v * f(point)), x)
    ### END SOLUTION


def jacobian(f: Callable[[torch.Tensor], torch.Tensor], x: torch.Tensor) -> torch.Tensor:
    r"""Jacobian matrix

    For `f` from shape (d,) to shape (m,), return its (m, d) Jacobian at `x`: a row per output and
    a column per input. A backward pass gives one row, since row $i$ is the vector-Jacobian product
    with the $i$-th unit vector.

    $$ J_{ij} = \frac{\partial f_i}{\partial x_j} $$

    `x` is a float64 tensor that does not require gradients. It must stay so, with no `.grad` left
    on it. `f` is a torch function of one tensor; it depends on that tensor, and closes over
    nothing that requires gradients.

    Library call: `torch.autograd.functional.jacobian(f, x)`

    Not allowed: `torch.func`, `torch.autograd.functional`.

    >>> point = torch.tensor([2.0, 3.0], dtype=torch.float64)
    >>> J = jacobian(lambda t: torch.stack([t[0] * t[1], t[0] + t[1], t[1] ** 2]), point)
    >>> [[float(slope) for slope in row] for row in J]
    [[3.0, 2.0], [1.0, 1.0], [0.0, 6.0]]
    """
    ### BEGIN SOLUTION
    unit_vectors = torch.eye(len(f(x)))
    return torch.stack([vector_jacobian_product(f, x, unit) for unit in unit_vectors])
    ### END SOLUTION


def fit_line(
    x: torch.Tensor, y: torch.Tensor, w0: float, b0: float, lr: float, steps: int
) -> tuple[float, float]:
    r"""A training loop

    Fit a line to `x` and `y`, float64 tensors of shape (n,), by gradient descent on this loss:

    $$ L(w, b) = \frac{1}{n} \sum_i \frac{1}{2} (w x_i + b - y_i)^2 $$

    Start from the floats `w0` and `b0`. In each step, find both derivatives at the current point,
    then subtract `lr` times each from its parameter. Return two numbers, `(w, b)`, after exactly
    `steps` steps, converged or not; `steps` may be 0. Update under `torch.no_grad()`, and remember
    that `.grad` accumulates.

    The tolerance is 1e-4 * (1 + |expected|), so float32 parameters are fine.

    >>> x = torch.tensor([0.0, 1.0, 2.0, 3.0], dtype=torch.float64)
    >>> [round(float(value), 2) for value in fit_line(x, 2 * x + 5, 5.0, 10.0, 0.05, 1000)]
    [2.0, 5.0]
    """
    ### BEGIN SOLUTION
    w = torch.tensor(w0, dtype=torch.float64, requires_grad=True)
    b = torch.tensor(b0, dtype=torch.float64, requires_grad=True)
    for _ in range(steps):
        loss = torch.mean((w * x + b - y) ** 2) / 2
        loss.backward()
        assert w.grad is not None and b.grad is not None
        with torch.no_grad():  # the update is not part of the function being differentiated
            w -= lr * w.grad
            b -= lr * b.grad
        w.grad = b.grad = None  # or the next backward() would add to them
    return w.item(), b.item()
    ### END SOLUTION


def numerical_gradient(f: Callable[[np.ndarray], float], x: np.ndarray, eps: float) -> np.ndarray:
    r"""Numerical gradient

    The way to check a gradient is to nudge each input and watch the output. Return the central
    differences, of shape (d,), with exactly the given `eps`; $e_i$ is the $i$-th unit vector.

    $$ g_i = \frac{f(x + \epsilon e_i) - f(x - \epsilon e_i)}{2 \epsilon} $$

    This one is NumPy: `x` is a float64 or int64 array of shape (d,), and `f` maps such an array to
    a number. Mind that an integer array cannot hold a nudged value.

    >>> slopes = numerical_gradient(lambda t: np.sum(t**3), np.array([1, 2]), 0.1)
    >>> [round(float(slope), 4) for slope in slopes]
    [3.01, 12.01]
    """
    ### BEGIN SOLUTION
    nudges = eps * np.eye(len(x))
    return np.array([(f(x + nudge) - f(x - nudge)) / (2 * eps) for nudge in nudges])
    ### END SOLUTION


class Value:
    r"""Build your own autograd

    Write reverse-mode differentiation for single numbers. `Value(data)` holds a number in `data`,
    and has a `grad` that is 0 at first. You may add optional parameters, attributes and methods.
    Each of these returns a new `Value`:

    - `+`, `-`, `*` and `/`, with a `Value` or a plain number on either side;
    - unary `-`, and `**` with a plain number as the exponent;
    - `exp()`, `log()` (natural) and `tanh()`, whose derivatives are $e^x$, $1 / x$ and
      $1 - \tanh^2 x$.

    After `result.backward()`, each leaf's `grad` must hold the derivative of the result with
    respect to it. A node $u$ may be used many times, and gathers a share from each use $v$:

    $$ \text{grad}(u) = \sum_v \text{grad}(v) \, \frac{\partial v}{\partial u} $$

    One way: let each result remember its inputs and its derivative with respect to each. In
    `backward()`, list the nodes depth first, each once and after all of its inputs. Set the
    result's `grad` to 1, and go through that list in reverse, passing shares down. Following every
    path separately, by recursion, is right too: it is slower, but no graph here has more than a few
    thousand paths.

    Numbers are Python floats or ints. Every derivative exists: you never divide by 0, or take the
    logarithm of a number that is not positive. In `**`, a negative base has a whole exponent, and
    a base of 0 has an exponent of at least 1. Graphs are at most 100 deep, `backward()` is called
    once on each, and of the gradients only the leaves' are checked.

    Not allowed: `torch`.

    >>> x, w = Value(2.0), Value(1.0)
    >>> result = (x + w) * (w + 1)
    >>> result.backward()
    >>> float(result.data), float(x.grad), float(w.grad)
    (6.0, 2.0, 5.0)
    """

    def __init__(self, data: float) -> None:
        """Hold the number in `data`, with a `grad` of 0."""
        ### BEGIN SOLUTION
        self.data = float(data)
        self.grad = 0.0
        # Each input of this node, paired with the node's derivative with respect to it.
        self.inputs: list[tuple[Value, float]] = []
        ### END SOLUTION

    def __add__(self, other: "Value | float") -> "Value":
        """Return `self + other`."""
        ### BEGIN SOLUTION
        other = other if isinstance(other, Value) else Value(other)
        result = Value(self.data + other.data)
        result.inputs = [(self, 1.0), (other, 1.0)]
        return result
        ### END SOLUTION

    def __radd__(self, other: float) -> "Value":
        """Return `other + self`, for a number on the left."""
        ### BEGIN SOLUTION
        return self + other
        ### END SOLUTION

    def __mul__(self, other: "Value | float") -> "Value":
        """Return `self * other`."""
        ### BEGIN SOLUTION
        other = other if isinstance(other, Value) else Value(other)
        result = Value(self.data * other.data)
        result.inputs = [(self, other.data), (other, self.data)]
        return result
        ### END SOLUTION

    def __rmul__(self, other: float) -> "Value":
        """Return `other * self`, for a number on the left."""
        ### BEGIN SOLUTION
        return self * other
        ### END SOLUTION

    def __neg__(self) -> "Value":
        """Return `-self`."""
        ### BEGIN SOLUTION
        return self * -1
        ### END SOLUTION

    def __sub__(self, other: "Value | float") -> "Value":
        """Return `self - other`."""
        ### BEGIN SOLUTION
        return self + -other
        ### END SOLUTION

    def __rsub__(self, other: float) -> "Value":
        """Return `other - self`, for a number on the left."""
        ### BEGIN SOLUTION
        return -self + other
        ### END SOLUTION

    def __pow__(self, exponent: float) -> "Value":
        """Return `self ** exponent`, for a plain number as the exponent."""
        ### BEGIN SOLUTION
        result = Value(self.data**exponent)
        result.inputs = [(self, exponent * self.data ** (exponent - 1))]
        return result
        ### END SOLUTION

    def __truediv__(self, other: "Value | float") -> "Value":
        """Return `self / other`."""
        ### BEGIN SOLUTION
        return self * other**-1.0
        ### END SOLUTION

    def __rtruediv__(self, other: float) -> "Value":
        """Return `other / self`, for a number on the left."""
        ### BEGIN SOLUTION
        return self**-1.0 * other
        ### END SOLUTION

    def exp(self) -> "Value":
        """Return e to the power of this value."""
        ### BEGIN SOLUTION
        result = Value(np.exp(self.data))
        result.inputs = [(self, result.data)]
        return result
        ### END SOLUTION

    def log(self) -> "Value":
        """Return the natural logarithm of this value."""
        ### BEGIN SOLUTION
        result = Value(np.log(self.data))
        result.inputs = [(self, 1 / self.data)]
        return result
        ### END SOLUTION

    def tanh(self) -> "Value":
        """Return the hyperbolic tangent of this value."""
        ### BEGIN SOLUTION
        result = Value(np.tanh(self.data))
        result.inputs = [(self, 1 - result.data**2)]
        return result
        ### END SOLUTION

    def backward(self) -> None:
        """Give each leaf's `grad` the derivative of this value with respect to that leaf."""
        ### BEGIN SOLUTION
        order: list[Value] = []
        seen: set[Value] = set()

        def visit(node: Value) -> None:
            if node not in seen:
                seen.add(node)
                for source, _ in node.inputs:
                    visit(source)
                order.append(node)

        visit(self)
        self.grad = 1.0
        # In this order a node has heard from all of its uses before it passes anything on.
        for node in reversed(order):
            for source, derivative in node.inputs:
                source.grad += derivative * node.grad
        ### END SOLUTION
