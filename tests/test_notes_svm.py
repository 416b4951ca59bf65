"""The reference reproduces the notes' worked examples for the support vector machines."""

import numpy as np
import pytest

from reference import svm as reference


def test_classifier():
    settings, X, y, X_new = reference.SVC_EXAMPLE.args
    predicted = reference.classifier(**settings).fit(X, y).predict(X_new)
    assert predicted.tolist() == reference.SVC_EXAMPLE.value


def test_widest_margin():
    example = reference.MAX_MARGIN_EXAMPLE
    w, b = reference.max_margin(*example.args)
    assert [*w, b] == pytest.approx(np.hstack(example.value), abs=1e-6)
    assert reference.hyperplane_distance(example.args[0], w, b).min() == pytest.approx(np.sqrt(2))


def test_iris_scores():
    example = reference.IRIS_EXAMPLE
    assert reference.iris_kernel_scores(*example.args) == pytest.approx(example.value, abs=1e-6)
