"""The known mistakes in Value, and the faulty stand-ins that make them."""

import itertools

from graders import autograd_graphs as graphs
from graders.autograd_graphs import only_gradients_where, only_through
from gradlings.checks import mistake
from reference.autograd import torch


def _method(name):
    return lambda *operands: operands[0].apply(getattr(torch.Tensor, name), operands)


class Traced:
    """A stand-in for Value whose slopes come from torch. Each mistake brings its own `backward`."""

    def __init__(self, data, links=()):
        self.data, self.grad, self.links = data, 0.0, links

    def apply(self, operation, operands):
        numbers = [getattr(each, "data", each) for each in operands]
        leaves = [torch.tensor(n, dtype=torch.float64, requires_grad=True) for n in numbers]
        result = operation(*leaves)
        pairs = zip(operands, map(float, torch.autograd.grad(result, leaves)), strict=True)
        return type(self)(result.item(), [pair for pair in pairs if isinstance(pair[0], Traced)])

    def walk(self):
        """Every link, once for each path that leads to it."""
        for source, slope in self.links:
            yield self, source, slope
            yield from source.walk()

    def spread(self, combine):
        self.grad = 1.0
        for node, source, slope in itertools.islice(self.walk(), 1000):
            source.grad = combine(source.grad, slope, node.grad)


for _name in "add", "sub", "mul", "truediv":
    setattr(Traced, f"__{_name}__", _method(f"__{_name}__"))
    setattr(Traced, f"__r{_name}__", _method(f"__r{_name}__"))
for _name in "__neg__", "__pow__", "exp", "log", "tanh":
    setattr(Traced, _name, _method(_name))


def spreading(combine):
    """A class whose backward pass sets each grad to `combine(grad, slope, the user's grad)`."""
    return type("Value", (Traced,), {"backward": lambda self: self.spread(combine)})


def altered(data, **methods):
    """A leaf on which torch does all the work, rightly but for these methods."""

    class Value(torch.Tensor):
        pass

    for name, method in methods.items():
        setattr(Value, name, method)
    leaf = torch.tensor(data, dtype=torch.float64).as_subclass(Value).requires_grad_()
    leaf.grad = torch.zeros_like(leaf)
    return leaf


def with_slope_halved(data, name):
    """A leaf on which one operation gives the right value, and passes back too little."""

    def method(*operands):
        result = getattr(torch.Tensor, name)(*operands)
        return result.lerp(result.detach(), 0.5)

    return altered(data, **{name: method})


class ValueMistakes:
    """Where several fit an answer, the first is named, so narrow ones come before broad ones."""

    @mistake(
        "Gradients go wrong only where an intermediate result is used more than once. Such a node "
        "must pass its gradient on once, after all its uses have added their shares: go through "
        "the nodes in reverse topological order.",
        like=only_gradients_where(graphs.reuses_a_result),
    )
    def no_topological_order(data):
        return spreading(lambda grad, slope, above: grad + slope * above)(data)

    @mistake(
        "Gradients go wrong only where a Value is used more than once: one of its shares is lost. "
        "Each use must add to grad with +=, not replace it with =, even when both operands are "
        "the same node.",
        like=only_gradients_where(graphs.reuses_a_node),
    )
    def gradient_overwritten(data):
        return spreading(lambda grad, slope, above: slope * above)(data)

    @mistake(
        "Each node passes down only its own slope. The chain rule multiplies that by the node's "
        "grad.",
        like=graphs.same_on_plain_trees,
    )
    def no_chain_rule(data):
        return spreading(lambda grad, slope, above: grad + slope)(data)

    @mistake(
        "No gradient ever arrives. The pass has to start from a grad of 1 at the result, since "
        "every share is a multiple of that."
    )
    def result_not_seeded(data):
        return spreading(lambda grad, slope, above: 0.0)(data)

    @mistake("2 - a gives a - 2. In __rsub__, self is the operand on the right.")
    def rsub_reversed(data):
        return altered(data, __rsub__=torch.sub)

    @mistake("2 / a gives a / 2. In __rtruediv__, self is the operand on the right.")
    def rtruediv_reversed(data):
        return altered(data, __rtruediv__=torch.div)

    @mistake(
        "2 - a and 2 / a give a - 2 and a / 2. In __rsub__ and __rtruediv__, self is the operand "
        "on the right."
    )
    def operands_reversed(data):
        return altered(data, __rsub__=torch.sub, __rtruediv__=torch.div)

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
