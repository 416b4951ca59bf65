"""Measurements of whole processes. `nox -s bench` runs them."""
