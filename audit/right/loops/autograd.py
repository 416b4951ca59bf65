"""Autograd with plain loops: right answers, model-written from the stubs alone."""

import math

import torch


def tracked(x):
    copy = x.clone()
    copy.requires_grad = True
    return copy


def gradient(f, x):
    copy = tracked(x)
    f(copy).backward()
    return copy.grad


def accumulated_gradient(f, x, times):
    copy = tracked(x)
    result = f(copy)
    for _ in range(times):
        result.backward(retain_graph=True)
    return copy.grad


def second_derivative(f, x):
    copy = tracked(x)
    first = torch.autograd.grad(f(copy), copy, create_graph=True)[0]
    if not first.requires_grad:
        return 0.0
    first.backward()
    if copy.grad is None:
        return 0.0
    return copy.grad.item()


def vector_jacobian_product(f, x, v):
    copy = tracked(x)
    outputs = f(copy)
    total = 0
    for i in range(len(v)):
        total = total + v[i] * outputs[i]
    total.backward()
    return copy.grad


def jacobian(f, x):
    rows = []
    for i in range(len(f(x.clone()))):
        copy = tracked(x)
        f(copy)[i].backward()
        rows.append(copy.grad.tolist())
    return torch.tensor(rows, dtype=torch.float64)


def fit_line(x, y, w0, b0, lr, steps):
    w = torch.tensor([float(w0)], dtype=torch.float32, requires_grad=True)
    b = torch.tensor([float(b0)], dtype=torch.float32, requires_grad=True)
    for _ in range(steps):
        loss = (0.5 * (w * x + b - y) ** 2).mean()
        loss.backward()
        with torch.no_grad():
            w -= lr * w.grad
            b -= lr * b.grad
        w.grad.zero_()
        b.grad.zero_()
    return w.item(), b.item()


def numerical_gradient(f, x, eps):
    slopes = []
    for i in range(len(x)):
        above, below = x.astype(float), x.astype(float)
        above[i] += eps
        below[i] -= eps
        slopes.append((f(above) - f(below)) / (2 * eps))
    return slopes


def as_value(thing):
    if isinstance(thing, Value):
        return thing
    return Value(thing)


def visit(node, seen, order):
    if node not in seen:
        seen.add(node)
        for child in node.children:
            visit(child, seen, order)
        order.append(node)


class Value:
    def __init__(self, data, children=()):
        self.data = data
        self.grad = 0
        self.children = children
        self.pass_down = lambda: None

    def __add__(self, other):
        other = as_value(other)
        out = Value(self.data + other.data, (self, other))

        def pass_down():
            self.grad += out.grad
            other.grad += out.grad

        out.pass_down = pass_down
        return out

    def __radd__(self, other):
        return self + other

    def __mul__(self, other):
        other = as_value(other)
        out = Value(self.data * other.data, (self, other))

        def pass_down():
            self.grad += other.data * out.grad
            other.grad += self.data * out.grad

        out.pass_down = pass_down
        return out

    def __rmul__(self, other):
        return self * other

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + (-other)

    def __rsub__(self, other):
        return (-self) + other

    def __pow__(self, exponent):
        out = Value(math.pow(self.data, exponent), (self,))

        def pass_down():
            if exponent != 0:
                self.grad += exponent * math.pow(self.data, exponent - 1) * out.grad

        out.pass_down = pass_down
        return out

    def __truediv__(self, other):
        return self * as_value(other) ** -1

    def __rtruediv__(self, other):
        return self**-1 * other

    def exp(self):
        out = Value(math.exp(self.data), (self,))

        def pass_down():
            self.grad += out.data * out.grad

        out.pass_down = pass_down
        return out

    def log(self):
        out = Value(math.log(self.data), (self,))

        def pass_down():
            self.grad += out.grad / self.data

        out.pass_down = pass_down
        return out

    def tanh(self):
        out = Value(math.tanh(self.data), (self,))

        def pass_down():
            self.grad += (1 - out.data**2) * out.grad

        out.pass_down = pass_down
        return out

    def backward(self):
        order = []
        visit(self, set(), order)
        self.grad = 1
        for node in reversed(order):
            node.pass_down()
