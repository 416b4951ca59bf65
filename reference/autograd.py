"""Derivatives, by torch."""

from collections.abc import Callable
from typing import Any

from gradlings.checks import lazy

torch = lazy("torch")


def accumulated_gradient(f: Callable, x: Any, times: int) -> dict:
    return {"grad": times * torch.func.grad(f)(x), "calls of f": 1}


def value(expression: Callable, point: list[float]) -> dict:
    leaves = torch.tensor(point, dtype=torch.float64)
    grads, data = torch.func.grad_and_value(lambda x: expression(*x))(leaves)
    return {"data": data, "grads": grads}
