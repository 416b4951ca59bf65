"""Autograd by other routes: right answers, model-written from the stubs alone."""

import math

import numpy as np
import torch


def _leaf(x):
    return torch.nn.Parameter(x.detach().clone())


def _derivative(output, point):
    if not output.requires_grad:
        return point * 0
    return torch.autograd.grad(output, point, create_graph=True, materialize_grads=True)[0]


def gradient(f, x):
    point = _leaf(x)
    return _derivative(f(point), point)


def accumulated_gradient(f, x, times):
    # One pass with a weight of `times` leaves what `times` passes would.
    point = _leaf(x)
    result = f(point)
    result.backward(torch.full_like(result, times))
    return point.grad.numpy()


def second_derivative(f, x):
    point = _leaf(x)
    return _derivative(_derivative(f(point), point), point)


def vector_jacobian_product(f, x, v):
    return tuple(v @ jacobian(f, x))


def jacobian(f, x):
    point = _leaf(x)
    outputs = f(point)
    units = torch.eye(len(outputs), dtype=outputs.dtype)
    return torch.autograd.grad(outputs, point, units, is_grads_batched=True, create_graph=True)[0]


def fit_line(x, y, w0, b0, lr, steps):
    line = _leaf(torch.tensor([w0, b0], dtype=torch.float64))
    design = torch.stack([x, torch.ones_like(x)], dim=1)
    optimiser = torch.optim.SGD([line], lr=lr / 2)
    for _ in range(steps):
        optimiser.zero_grad()
        torch.nn.functional.mse_loss(design @ line, y.double()).backward()
        optimiser.step()
    return line


def numerical_gradient(f, x, eps):
    nudges = eps * np.eye(len(x))
    above, below = np.apply_along_axis(f, 2, np.stack([x + nudges, x - nudges]))
    return torch.from_numpy((above - below) / (2 * eps))


def _number(thing):
    return thing.data if isinstance(thing, Value) else np.float64(thing)


class Value:
    __slots__ = ("data", "grad", "links")

    def __init__(self, data, *links):
        self.data = np.float64(data)
        self.grad = np.array(0.0)
        self.links = [(node, slope) for node, slope in links if isinstance(node, Value)]

    def __add__(self, other):
        return Value(self.data + _number(other), (self, 1), (other, 1))

    __radd__ = __add__

    def __mul__(self, other):
        return Value(self.data * _number(other), (self, _number(other)), (other, self.data))

    __rmul__ = __mul__

    def __neg__(self):
        return Value(-self.data, (self, -1))

    def __sub__(self, other):
        return Value(self.data - _number(other), (self, 1), (other, -1))

    def __rsub__(self, other):
        return Value(other - self.data, (self, -1))

    def __pow__(self, exponent):
        slope = exponent * self.data ** (exponent - 1) if exponent else 0
        return Value(self.data**exponent, (self, slope))

    def __truediv__(self, other):
        bottom = _number(other)
        quotient = self.data / bottom
        return Value(quotient, (self, 1 / bottom), (other, -quotient / bottom))

    def __rtruediv__(self, other):
        return Value(other) / self

    def exp(self):
        power = math.exp(self.data)
        return Value(power, (self, power))

    def log(self):
        return Value(math.log(self.data), (self, 1 / self.data))

    def tanh(self):
        value = math.tanh(self.data)
        return Value(value, (self, (1 - value) * (1 + value)))

    def backward(self, share=1.0):
        # Every path is followed separately. Only leaves keep a gradient.
        if not self.links:
            self.grad = np.array(self.grad + share)
        for source, slope in self.links:
            source.backward(slope * share)
