"""Slow imports, put off until cases are built, so that a warm run never pays for them."""

import importlib
from typing import Any


class _LazyModule:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_"):  # pytest and doctest probe every global for these.
            raise AttributeError(attribute)
        return getattr(importlib.import_module(self._name), attribute)


def lazy(name: str) -> Any:
    """A module that is imported when one of its attributes is first used."""
    return _LazyModule(name)


def assume(condition: Any) -> None:
    """While drawing: throw this input away unless the condition holds."""
    lazy("hypothesis").assume(bool(condition))
