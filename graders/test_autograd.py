"""Graders for automatic differentiation."""

import numpy as np

from graders import autograd_graphs as graphs
from graders import autograd_inputs as inputs
from graders.autograd_graphs import differentiate
from graders.autograd_inputs import function
from graders.autograd_mistakes import FitLineMistakes, backward_passes, same_rounding
from graders.autograd_value_mistakes import ValueMistakes
from graders.inputs import INTEGER
from gradlings.checks import alike, as_parts, assert_close, cases, exercise, mistake
from reference import autograd as reference
from reference.autograd import tensor, torch

FLOAT32 = (
    "The numbers are close, but were worked out in float32, torch's default. A clone of x keeps "
    "its float64."
)
GRAPH_FREED = (
    "The first backward pass frees the graph, so the second finds nothing to go through. Ask for "
    "the graph to be retained."
)


@exercise(
    "gradient",
    points=2,
    hints=[
        "torch only records what is done to tensors that require gradients.",
        "Copy x, switch recording on for the copy, run f on it, and go backwards from the result.",
        "Only a leaf gets a .grad: clone first, and require gradients afterwards.",
    ],
)
class TestGradient:
    @cases(
        inputs.function_and_point,
        reference.gradient,
        examples=[
            reference.GRADIENT_EXAMPLE.args,
            *inputs.extremes("({}).sum()"),
        ],
        edges=[inputs.ONE_INPUT],
        count=30,
    )
    def test_agrees_with_torch(self, result, case):
        assert_close(result, case.expected)

    @mistake("This is the value of f. The gradient is in the .grad of the tensor that went in.")
    def value_returned(f, x):
        return f(x)

    @mistake("This is the point itself. After the backward pass, its .grad holds the gradient.")
    def point_returned(f, x):
        return x

    @mistake("The gradient is counted twice. Each backward pass adds to .grad, and one is enough.")
    def counted_twice(f, x):
        return 2 * reference.gradient(f, x)

    @mistake(FLOAT32, like=same_rounding)
    def float32(f, x):
        return reference.gradient(f, x.float())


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
    @cases(
        inputs.function_point_and_times,
        reference.accumulated_gradient,
        driver=inputs.counting_calls,
        examples=[
            reference.ACCUMULATED_EXAMPLE.args,
            *((function("(x**3).sum()"), tensor([1, -2]), times) for times in (1, 2, 3, 4)),
            (function("(x**3).sum()"), tensor([1, -2]), 120),
            *((*each, 2) for each in inputs.extremes("({}).sum()")),
        ],
        edges=[inputs.ONE_INPUT],
        count=20,
    )
    def test_agrees_with_torch(self, result, case):
        assert_close(result, case.expected)

    @mistake("This is the gradient of one pass. Every further pass should add to it.")
    def one_pass(f, x, times):
        return reference.gradient(f, x)

    @mistake("There is one pass too few: the first counts as one of them, and so does the last.")
    def one_pass_short(f, x, times):
        return (times - 1) * reference.gradient(f, x)

    @mistake("There is one pass too many. The first counts as one of them.")
    def one_pass_more(f, x, times):
        return (times + 1) * reference.gradient(f, x)

    @mistake("The passes are added up twice: .grad already holds the running total.")
    def totals_summed(f, x, times):
        return sum(range(times + 1)) * reference.gradient(f, x)

    @mistake("f is called again for each pass. Call it once, and keep the graph that it builds.")
    def graph_rebuilt(f, x, times):
        return sum(reference.gradient(f, x) for _ in range(times))

    @mistake(GRAPH_FREED)
    def graph_freed(f, x, times):
        return backward_passes(f, x, lambda output: [output] * times)[-1]

    @mistake(FLOAT32, like=same_rounding)
    def float32(f, x, times):
        return times * reference.gradient(f, x.float())


@exercise(
    "second_derivative",
    points=4,
    hints=[
        "The first derivative is a function of x too, so it can be differentiated in turn.",
        "torch.autograd.grad with create_graph=True returns a derivative that has a graph.",
        "A constant derivative has no graph at all. Its requires_grad tells you so.",
    ],
)
class TestSecondDerivative:
    @cases(
        inputs.curve_and_number,
        reference.second_derivative,
        examples=[
            reference.SECOND_DERIVATIVE_EXAMPLE.args,
            *((function(body), tensor(3)) for body in inputs.LINES + inputs.CURVES),
            (function("x**2"), tensor(0)),  # No slope, but a curvature.
            (function("x**2 - 2 * x + 1"), tensor(1)),
            (function("x**3"), tensor(0)),
            *((function("x**3"), tensor(x)) for x in (-0.5, 0.5)),  # The slope recurs 1 away.
            (function("x**5"), tensor(-90)),
            (function("x**2 / 3e5"), tensor(1)),
            (function("(50 * x).sin()"), tensor(0.25)),
            (function("(x - 99.25) ** 3"), tensor(99.9)),  # float32 is too coarse here.
        ],
        edges=[inputs.LINEAR],
        count=25,
    )
    def test_agrees_with_torch(self, result, case):
        assert_close(result, case.expected)

    @mistake(
        "This is twice the first derivative. The Basics notes take a second backward() for the "
        "second derivative, but it only adds the first one to .grad again."
    )
    def backward_twice(f, x):
        return 2 * reference.gradient(f, x)

    @mistake("This is the first derivative. Differentiate it once more.")
    def first_derivative(f, x):
        return reference.gradient(f, x)

    @mistake(
        "The result is always 0, as for a line. A first derivative has a graph of its own only "
        "with create_graph=True; retain_graph does not give it one."
    )
    def graph_not_created(f, x):
        return 0.0

    @mistake(
        "This is the sum of the first and the second derivative: .grad still held the first when "
        "the second was added to it."
    )
    def first_not_cleared(f, x):
        return reference.gradient(f, x) + reference.second_derivative(f, x)

    @mistake(
        "Right except when f is linear. Its derivative is then a constant, which has no graph to "
        "go back through, and the second derivative is 0."
    )
    def no_linear_guard(f, x):
        return torch.autograd.functional.hessian(f, x, strict=True)

    @mistake(FLOAT32, like=same_rounding)
    def float32(f, x):
        return reference.second_derivative(f, x.float())


@exercise(
    "vector_jacobian_product",
    points=2,
    hints=[
        "You want the gradient of one number: the outputs of f, weighted by v and added up.",
        "backward() takes such weights as its argument, so J itself is never needed.",
        "v has an entry for each output, and the result has one for each input.",
    ],
)
class TestVectorJacobianProduct:
    @cases(
        inputs.vector_function_point_and_weights,
        reference.vector_jacobian_product,
        examples=[
            reference.VECTOR_JACOBIAN_EXAMPLE.args,
            (function("x**2 * x[0]"), tensor([1, 2]), tensor([3, -1])),
            (function("torch.cat([x, x[:1] ** 2])"), tensor([1, 2]), tensor([3, -1, 0.5])),
            (function("x[:1] * x[1]"), tensor([1, 2]), tensor([3])),
            *((function("x**2 * x[0]"), tensor([1, 2]), tensor(v)) for v in ([0, 0], [90, 1e-4])),
            *(
                (function(body), tensor(x), tensor(np.arange(len(x)) % 3 + 1))
                for body, x in inputs.EXTREMES
            ),
        ],
        edges=[inputs.THIN],
        count=30,
    )
    def test_agrees_with_torch(self, result, case):
        assert_close(result, case.expected)

    @mistake("v plays no part: this is the gradient of the plain sum of the outputs.")
    def weights_ignored(f, x, v):
        return reference.jacobian(f, x).sum(0)

    @mistake("This is J times v. v belongs on the left, where it weights the outputs.")
    def jacobian_times_v(f, x, v):
        return reference.jacobian(f, x) @ v

    @mistake("v multiplies the finished gradient. It has to weight the outputs before the pass.")
    def weighted_afterwards(f, x, v):
        return reference.jacobian(f, x).sum(0) * v

    @mistake("The weighted outputs are averaged. They should be summed.")
    def averaged(f, x, v):
        return reference.vector_jacobian_product(f, x, v) / len(v)

    @mistake(FLOAT32, like=same_rounding)
    def float32(f, x, v):
        return reference.vector_jacobian_product(f, x.float(), v.float())


@exercise(
    "jacobian",
    points=4,
    hints=[
        "Row i is the gradient of output i alone.",
        "Make one backward pass for each output, and stack the results.",
        ".grad adds up from pass to pass, and stays one tensor. A fresh copy of x avoids both.",
    ],
)
class TestJacobian:
    @cases(
        inputs.vector_function_and_point,
        reference.jacobian,
        examples=[
            *((function(body), tensor([2, -3])) for body in inputs.VECTOR_FUNCTIONS),
            (function("x[1:] * x[0]"), tensor([2, 3, 4])),
            (
                function("x + 1"),
                tensor([2, 3]),
            ),  # Here autograd returns the very vector it is given.
            *inputs.extremes("{}"),
        ],
        edges=[inputs.THIN],
        count=15,
    )
    def test_agrees_with_torch(self, result, case):
        assert_close(result, case.expected)

    @mistake("The matrix is transposed. It has a row for each output and a column for each input.")
    def transposed(f, x):
        return reference.jacobian(f, x).T

    @mistake("Each row also holds all the rows above it, because .grad is never reset.")
    def rows_accumulate(f, x):
        return reference.jacobian(f, x).cumsum(0)

    @mistake(
        "All the rows are equal, because they are one and the same .grad tensor, which later "
        "passes change. Store a copy of each row.",
        like=lambda result, mistaken, case: any(
            alike(result, np.broadcast_to(row, mistaken.shape))
            for row in (case.expected[-1], case.expected.sum(axis=0))
        ),
    )
    def rows_share_one_tensor(f, x):
        return reference.jacobian(f, x)[[-1] * len(f(x))]

    @mistake("This is the sum of the rows, from one backward pass. Each output needs its own.")
    def rows_summed(f, x):
        return reference.jacobian(f, x).sum(0)

    @mistake(GRAPH_FREED)
    def graph_freed(f, x):
        return backward_passes(f, x, list)

    @mistake(FLOAT32, like=same_rounding)
    def float32(f, x):
        return reference.jacobian(f, x.float())


@exercise(
    "fit_line",
    points=4,
    seconds=10,
    hints=[
        "Each step has three parts: work out the loss, go backwards, and move w and b.",
        "Make w and b tensors that require gradients, and change them in place under no_grad().",
        "Reset both .grad after each step, and keep the half in the loss.",
    ],
)
class TestFitLine(FitLineMistakes):
    @cases(
        inputs.line_problem,
        reference.fit_line,
        examples=[
            reference.FIT_LINE_EXAMPLE.args,
            *((*inputs.THREE_POINTS, 0.5, -1.0, 0.1, steps) for steps in (0, 1, 3)),
            (*inputs.THREE_POINTS, 0.5, -1.0, 1.0, 3),  # It diverges.
            (*inputs.THREE_POINTS, 0.5, -1.0, 1e-4, 1100),  # It is still on its way.
            (tensor([90, -75, 60]), tensor([-80, 95, 5]), 0.5, 20.0, 1e-4, 2),
            (tensor(np.arange(150) % 7), tensor(np.arange(150) // 15), 0.0, 0.0, 0.05, 2),
        ],
        edges=[inputs.ONE_POINT, inputs.NO_STEPS],
        count=15,
    )
    def test_takes_the_same_steps(self, result, case):
        w, b = as_parts(result, "w", "b")
        assert_close(w, case.expected[0], "w", tolerance=1e-4)
        assert_close(b, case.expected[1], "b", tolerance=1e-4)


@exercise(
    "numerical_gradient",
    points=2,
    hints=[
        "Nudge one entry at a time, up and then down, and compare the two values of f.",
        "The rows of eps * np.eye(d) are the nudges.",
        "A copy of an integer array is still one of integers, and drops the nudge.",
    ],
)
class TestNumericalGradient:
    @cases(
        inputs.numpy_function_point_and_eps,
        reference.numerical_gradient,
        examples=[
            *((function("np.sum(x**3)"), np.array([1, 2], kind), 0.1) for kind in (float, int)),
            *((function("np.sum(x**3)"), np.array(x), 0.1) for x in ([1.5], [0.0, 0], [90.0, -75])),
            (function("np.sum(x**3)"), np.linspace(-2, 2, 40), 2.5),
            (function("np.sum(x**2) / 3e5"), np.array([1.0, 2]), 0.1),
            (function("np.sin(100 * x).sum()"), np.array([0.5, 0.25]), 1e-6),  # A fine eps matters.
        ],
        edges=[INTEGER, inputs.ONE_ENTRY],
    )
    def test_agrees_with_scipy(self, result, case):
        assert_close(result, case.expected)

    @mistake("This compares f(x + eps) with f(x). A central difference nudges both ways.")
    def forward_difference(f, x, eps):
        return reference.one_sided(f, x, eps)

    @mistake("The difference is divided by eps, but the two points are 2 * eps apart.")
    def divided_by_eps(f, x, eps):
        return 2 * reference.numerical_gradient(f, x, eps)

    @mistake("Written as / 2 * eps, this multiplies by eps. The divisor needs brackets.")
    def multiplied_by_eps(f, x, eps):
        return eps**2 * reference.numerical_gradient(f, x, eps)

    @mistake("An entry stays nudged while the next ones are tried. Start from x for each entry.")
    def nudge_not_undone(f, x, eps):
        points = x - eps * np.tri(len(x), k=-1)
        return np.diag([reference.numerical_gradient(f, point, eps) for point in points])

    @mistake(
        "This uses a tiny step of its own. Use the given eps, even where it is coarse.",
        like=lambda result, mistaken, case: alike(result, mistaken, 1e-4),
    )
    def eps_ignored(f, x, eps):
        return reference.numerical_gradient(f, x, 1e-5)

    @mistake(
        "Right except when x holds integers. A copy of it holds integers too, so the nudge is cut "
        "off. Work in floats.",
    )
    def nudge_truncated(f, x, eps):
        return reference.numerical_gradient(lambda t: f(t.astype(x.dtype)), x, eps)


@exercise(
    "Value",
    points=8,
    hints=[
        "Each result needs to remember what it was made from, and its slope in each of those.",
        "Pass each share down as it arrives, or sort the nodes so that each passes on its total.",
        "A node that is used twice gets two shares, and each must be passed on exactly once.",
    ],
)
class TestValue(ValueMistakes):
    @cases(
        oracle=lambda data: {"data": data, "grad": 0}, driver=graphs.untouched, examples=[(2.5,)]
    )
    def test_starts_with_no_gradient(self, result, case):
        assert_close(result, case.expected)

    @cases(
        graphs.expression,
        reference.value,
        driver=differentiate,
        examples=lambda: [
            reference.VALUE_EXAMPLE.args,
            *graphs.single_operations(),
            *graphs.reused_leaves(),
            *graphs.reused_results(),
            *graphs.deep_graphs(),
        ],
        edges=[graphs.NUMBER_FIRST, graphs.ZERO, graphs.INTEGER_DATA],
        count=30,
    )
    def test_agrees_with_torch(self, result, case):
        graphs.assert_differentiated(result, case)
