"""Graders for the distances, gathered from one module for vectors and one for tables."""

# ruff: noqa: F401
from graders.distances_between_vectors import (
    TestChebyshev,
    TestCosineSimilarity,
    TestEuclidean,
    TestManhattan,
    TestMinkowski,
)
from graders.distances_in_tables import TestKnnPredict, TestPairwiseEuclidean
