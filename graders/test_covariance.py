"""Graders for the covariance topic, gathered from one module for moments and one for axes."""

# ruff: noqa: F401
from graders.covariance_moments import (
    TestCorrelation,
    TestCovariance,
    TestCovarianceMatrix,
    TestStandardize,
)
from graders.covariance_principal_axes import TestOrthogonalLine, TestPca
