"""Functions, points and drivers for the exercises that use torch, and for finite differences."""

import numpy as np

from graders.inputs import choice, floats, integer, number, values
from gradlings.checks import Code, Edge
from reference.autograd import tensor

SCALAR_FUNCTIONS = (
    "(x**2).sum()",
    "x.prod() + x[0] ** 3",
    "(x.sin() * x[0]).sum()",
    "x[0] * x[-1]",
    "x.logsumexp(0)",
    "(3 * x).sum()",
)
CURVES = "x**3", "x**2", "x.sin()", "x * x.tanh()", "1 / (1 + x**2)", "(x / 50).exp() * x"
LINES = "2 * x", "x", "x + 1", "3 - x / 2", "(x + 1) * (1 + 1)"
VECTOR_FUNCTIONS = (
    "x**2 * x[0]",
    "torch.stack([x.prod(), x.sum(), x[0] ** 2])",
    "x.cumsum(0).sin()",
    "torch.stack([x[0] * x[-1], 3 * x[0]])",
    "torch.cat([x**3, x[:1] * x.sum()])",
    "(x**2).sum(0, keepdim=True)",
)
# Clipping, rounding or an approximation shows on these. Each has as many outputs as inputs.
EXTREMES = (
    ("10 * (x - 99.25) ** 2", [99.9, 99.1]),  # float32 is too coarse here.
    ("x**4", [90, -75]),
    ("x**2 / 3e5", [1, 2]),
    ("x**2", [0, 0]),
    ("x.sin()", [0, 0]),
    ("x**2 * x[0]", [2, 2]),
    ("(50 * x).sin()", [0.5, 0.25]),
    ("x**2 * x[0]", np.arange(1, 35) / 8),
)
THREE_POINTS = tensor([0, 1, 2]), tensor([1, 3, 4])


def function(body):
    return Code(f"lambda x: {body}")


def extremes(template):
    return [(function(template.format(body)), tensor(x)) for body, x in EXTREMES]


def _has_one_input_or_output(f, x, *_):
    import torch  # Edges are worked out while cases are built, never in a warm run.

    f, x = (eval(code, {"torch": torch}) for code in (f, x))
    return 1 in (len(x), len(f(x)))


LINEAR = Edge("linear", "f is linear", lambda f, x: f in map(function, LINES))
ONE_INPUT = Edge("one_input", "x has one entry", lambda f, x, *_: "," not in x.partition("]")[0])
THIN = Edge("one_input_or_output", "f has one input or one output", _has_one_input_or_output)
ONE_POINT = Edge("one_point", "there is one point", lambda x, *_: "," not in x.partition("]")[0])
NO_STEPS = Edge("no_steps", "steps is 0", lambda *args: args[-1] == 0)
ONE_ENTRY = Edge("one_input", "x has one entry", lambda f, x, eps: len(x) == 1)


def point(draw):
    return floats(draw, choice(draw, 2, 3, 1, 4), bound=choice(draw, 3, 3, 100))


def function_and_point(draw):
    return function(choice(draw, *SCALAR_FUNCTIONS)), tensor(point(draw))


def function_point_and_times(draw):
    return *function_and_point(draw), integer(draw, 1, 5)


def curve_and_number(draw):
    return function(choice(draw, *CURVES)), tensor(floats(draw, 1)[0])


def vector_function_and_point(draw):
    return function(choice(draw, *VECTOR_FUNCTIONS)), tensor(point(draw))


def vector_function_point_and_weights(draw):
    which, x = integer(draw, 0, len(VECTOR_FUNCTIONS) - 1), point(draw)
    outputs = len(x), 3, len(x), 2, len(x) + 1, 1
    v = floats(draw, outputs[which], bound=5)
    return function(VECTOR_FUNCTIONS[which]), tensor(x), tensor(v)


def line_problem(draw):
    """The rate is stable, and the numbers are small enough for float32."""
    n = choice(draw, 2, 3, 5, 8, 1)
    x, y = floats(draw, n, bound=5), floats(draw, n, bound=10)
    lr = float(f"{choice(draw, 0.5, 1, 0.1) / (1 + np.mean(x**2)):.1g}")
    start = number(draw, -3, 3, digits=1), number(draw, -3, 3, digits=1)
    return tensor(x), tensor(y), *start, lr, choice(draw, 1, 2, 3, 4, 8)


def numpy_function_point_and_eps(draw):
    body = choice(draw, "np.sum(x**3)", "np.prod(x) + x[0] ** 4", "np.sin(x).sum() * x[-1]")
    x = values(draw, choice(draw, 2, 3, 1, 4), bound=5)
    return function(body), x, choice(draw, 0.1, 0.5, 1.0, 0.01, 1e-4)


def counting_calls(answer, f, x, times):
    calls = []
    grad = answer(lambda x: calls.append(x) or f(x), x, times)
    return {"grad": grad, "calls of f": len(calls)}
