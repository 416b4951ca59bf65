"""The known mistakes in Value, and the faulty stand-ins that make them."""

import functools
from collections import Counter

from graders import autograd_graphs as graphs
from graders.autograd_graphs import only_gradients_where, only_through
from gradlings.checks import mistake
from reference.autograd import torch


@functools.cache
def _value_and_slopes(method, *numbers):
    leaves = [torch.tensor(n, dtype=torch.float64, requires_grad=True) for n in numbers]
    result = getattr(torch.Tensor, method)(*leaves)
    return result.item(), [slope.item() for slope in torch.autograd.grad(result, leaves)]


def operation(method, slope_factor=1):
    """A method for `StandIn`, which has the tensor's method of this name do the work."""

    def apply(*operands):
        kind = type(operands[0])
        nodes = [each if isinstance(each, StandIn) else kind(each) for each in operands]
        data, slopes = _value_and_slopes(method, *(node.data for node in nodes))
        return kind(data, [(n, slope_factor * s) for n, s in zip(nodes, slopes, strict=True)])

    return apply


class StandIn:
    """It is right but for what a mistake replaces. It carries derivatives forwards, not back."""

    def __init__(self, data, links=()):
        self.data, self.grad, self.links = data, 0.0, links
        self.by_leaf = Counter() if links else Counter([self])
        for source, slope in links:
            self.by_leaf.update({leaf: slope * d for leaf, d in source.by_leaf.items()})

    def backward(self):
        for leaf, derivative in self.by_leaf.items():
            leaf.grad = derivative

    def walk(self):
        """Every link, once for each path that leads to it."""
        for source, slope in self.links:
            yield self, source, slope
            yield from source.walk()


_BINARY = [f"__{side}{name}__" for name in ("add", "sub", "mul", "truediv") for side in ("", "r")]
for _method in *_BINARY, "__neg__", "__pow__", "exp", "log", "tanh":
    setattr(StandIn, _method, operation(_method))


def altered(data, **methods):
    return type("Value", (StandIn,), methods)(data)


def with_slope_halved(data, method):
    return altered(data, **{method: operation(method, slope_factor=0.5)})


def spreading(data, combine):
    """Its backward pass follows every path, and sets grads to `combine(grad, slope, above)`."""

    def backward(self):
        self.grad = 1.0
        for node, source, slope in self.walk():
            source.grad = combine(source.grad, slope, node.grad)

    return altered(data, backward=backward)


class ValueMistakes:
    """Where several fit an answer, the first is named, so narrow ones come before broad ones."""

    @mistake(
        "Gradients go wrong only where an intermediate result is used more than once. Such a node "
        "must pass on each of its shares exactly once: either each on its own as it arrives, or "
        "their total after all have, by going through the nodes in reverse topological order.",
        like=only_gradients_where(graphs.reuses_a_result),
    )
    def no_topological_order(data):
        return spreading(data, lambda grad, slope, above: grad + slope * above)

    @mistake(
        "Gradients go wrong only where a Value is used more than once: one of its shares is lost. "
        "Each use must add to grad with +=, not replace it with =, even when both operands are "
        "the same node.",
        like=only_gradients_where(graphs.reuses_a_node),
    )
    def gradient_overwritten(data):
        return spreading(data, lambda grad, slope, above: slope * above)

    @mistake(
        "Each node passes down only its own slope. The chain rule multiplies that by the node's "
        "grad.",
        like=graphs.same_on_plain_trees,
    )
    def no_chain_rule(data):
        return spreading(data, lambda grad, slope, above: grad + slope)

    @mistake(
        "No gradient ever arrives. The pass has to start from a grad of 1 at the result, since "
        "every share is a multiple of that."
    )
    def result_not_seeded(data):
        return altered(data, backward=lambda self: None)

    @mistake(
        "Gradients get only one operation back from the result. A node has to receive its own "
        "gradient before it passes one on: start at the result, and go on down to the leaves.",
        like=graphs.same_on_plain_trees,
    )
    def one_level_only(data):
        def backward(self):
            self.grad = 1.0
            for source, slope in self.links:
                source.grad += slope

        return altered(data, backward=backward)

    @mistake("2 - a gives a - 2. In __rsub__, self is the operand on the right.")
    def rsub_reversed(data):
        return altered(data, __rsub__=StandIn.__sub__)

    @mistake("2 / a gives a / 2. In __rtruediv__, self is the operand on the right.")
    def rtruediv_reversed(data):
        return altered(data, __rtruediv__=StandIn.__truediv__)

    @mistake(
        "2 - a and 2 / a give a - 2 and a / 2. In __rsub__ and __rtruediv__, self is the operand "
        "on the right."
    )
    def operands_reversed(data):
        return altered(data, __rsub__=StandIn.__sub__, __rtruediv__=StandIn.__truediv__)

    @mistake(
        "Gradients go wrong only through tanh. Its slope is 1 minus the square of its output, not "
        "of its input, and the result's grad multiplies that.",
        like=only_through("tanh"),
    )
    def tanh_derivative(data):
        return with_slope_halved(data, "tanh")

    @mistake(
        "Gradients go wrong only through exp. Its slope is its own output, not its input, and the "
        "result's grad multiplies that.",
        like=only_through("exp", "tanh"),
    )
    def exp_derivative(data):
        return with_slope_halved(data, "exp")

    @mistake(
        "Gradients go wrong only through log. Its slope is 1 over its input, not its output, and "
        "the result's grad multiplies that.",
        like=only_through("log"),
    )
    def log_derivative(data):
        return with_slope_halved(data, "log")

    @mistake(
        "Gradients go wrong only through subtraction. The slope is 1 in the left operand and -1 "
        "in the right.",
        like=only_through("Sub", "USub"),
    )
    def subtraction_derivative(data):
        return with_slope_halved(data, "__sub__")

    @mistake(
        "Gradients go wrong only through division. The slope of a / b is 1 / b in a; in b it has "
        "a minus sign, and b squared below the line.",
        like=only_through("Div"),
    )
    def division_derivative(data):
        return with_slope_halved(data, "__truediv__")

    @mistake(
        "Gradients go wrong through **. The exponent comes down as a factor and is lowered by 1, "
        "and the result's grad multiplies that.",
        like=only_through("Pow", "Div"),
    )
    def power_derivative(data):
        return with_slope_halved(data, "__pow__")

    @mistake(
        "Gradients go wrong through *. The slope in each factor is the other factor's data, and "
        "the result's grad multiplies that.",
        like=only_through("Mult", "USub", "Sub", "Div"),
    )
    def product_derivative(data):
        return with_slope_halved(data, "__mul__")
