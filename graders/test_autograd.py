"""Graders for automatic differentiation."""

from graders.inputs import choice, floats, integer
from gradlings.checks import Code, assert_close, cases, exercise, mistake
from reference import autograd as reference


def tensor(array):
    return Code(f"torch.tensor({array.tolist()}, dtype=torch.float64)")


def function_point_and_times(draw):
    f = choice(draw, "(x**2).sum()", "x.prod()", "(x.sin() * x[0]).sum()")
    x = floats(draw, integer(draw, 1, 4), bound=3)
    return Code(f"lambda x: {f}"), tensor(x), integer(draw, 1, 5)


def counting_calls(answer, f, x, times):
    calls = []
    grad = answer(lambda x: calls.append(x) or f(x), x, times)
    return {"grad": grad, "calls of f": len(calls)}


@exercise(
    "accumulated_gradient",
    points=2,
    hints=[
        "Each backward pass adds to .grad. Nothing resets it unless you do.",
        "Build the graph once, from a copy of x, then go backwards through it again and again.",
        "A backward pass frees the graph unless you ask it to be retained.",
    ],
)
class TestAccumulatedGradient:
    @cases(function_point_and_times, reference.accumulated_gradient, driver=counting_calls)
    def test_agrees_with_torch(self, result, case):
        assert_close(result, case.expected)

    @mistake("This is the gradient of one pass. Every further pass should add to it.")
    def one_pass(f, x, times):
        return reference.torch.func.grad(f)(x)


def expression_and_point(draw):
    body = choice(draw, "a * b", "(c := a + b) * c", "(a * b).tanh() - 2 / (b**2 + 1)")
    return Code(f"lambda a, b: {body}"), floats(draw, 2, bound=2).tolist()


def differentiate(answer, expression, point):
    leaves = [answer(number) for number in point]
    result = expression(*leaves)
    result.backward()
    return {"data": result.data, "grads": [leaf.grad for leaf in leaves]}


@exercise(
    "Value",
    points=8,
    hints=[
        "Each result needs to remember what it was made from, and its slope in each of those.",
        "Order the nodes so that each comes after its inputs, then pass gradients down in reverse.",
        "A node that is used twice gets two shares, and may pass them on only when it has both.",
    ],
)
class TestValue:
    @cases(expression_and_point, reference.value, driver=differentiate)
    def test_agrees_with_torch(self, result, case):
        assert_close(result, case.expected)

    @mistake("The leaves' gradients are never filled in: backward() has to set them.")
    def no_gradients(data):
        leaf = reference.torch.tensor(data, dtype=reference.torch.float64)
        leaf.grad = reference.torch.zeros_like(leaf)
        return leaf + reference.torch.zeros((), requires_grad=True)
