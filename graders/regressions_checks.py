"""Driving an estimator, and checking what it reports."""

import contextlib

import numpy as np

from graders.estimators import assert_returns_self
from graders.regressions_inputs import with_ones
from graders.regressions_objectives import Landscape, cross_entropy, log_probabilities, read_fit
from gradlings.checks import Mismatch, alike, as_array, assert_close


def fit_regressor(answer, settings, X, y, X_new):
    model = answer(**settings)
    returned = model.fit(X, y)
    return {
        "predict": model.predict(X_new),
        "coef_": model.coef_,
        "intercept_": model.intercept_,
        "fit returns self": returned is model,
    }


def refit_regressor(answer, settings, X, y, X_new, X_old, y_old):
    model = answer(**settings)
    model.fit(X_old, y_old)
    model.predict(X_old)
    returned = model.fit(X, y)
    return {
        "predict": model.predict(X_new),
        "coef_": model.coef_,
        "intercept_": model.intercept_,
        "fit returns self": returned is model,
    }


def fit_and_score(answer, settings, X, y, X_new, y_new):
    model = answer(**settings)
    model.fit(X, y)
    return model.score(X_new, y_new)


def fit_classifier(answer, settings, X, y, X_new):
    model = answer(**settings)
    returned = model.fit(X, y)
    return {
        "predict": model.predict(X_new),
        "predict_proba": model.predict_proba(X_new),
        "classes_": model.classes_ if len(set(y)) > 2 else [0, 1],
        "coef_": model.coef_,
        "intercept_": model.intercept_,
        "fit returns self": returned is model,
    }


def refit_classifier(answer, settings, X, y, X_new, X_old, y_old):
    model = answer(**settings)
    model.fit(X_old, y_old)
    model.predict(X_old)
    returned = model.fit(X, y)
    return {
        "predict": model.predict(X_new),
        "predict_proba": model.predict_proba(X_new),
        "classes_": model.classes_ if len(set(y)) > 2 else [0, 1],
        "coef_": model.coef_,
        "intercept_": model.intercept_,
        "fit returns self": returned is model,
    }


def fitted_by(solve):
    """The oracle for an estimator whose reference is `solve(X, y, **settings)`."""

    def oracle(settings, X, y, *_):
        return dict(zip(("coef_", "intercept_"), solve(X, y, **settings), strict=True))

    return oracle


def check_least_squares(result, case):
    settings, X, *_ = case.args
    theta = read_fit(result, case)
    if settings.get("fit_intercept") is False:
        assert_close(theta[-1], 0.0, "intercept_")
    # Many coefficients may fit equally well, but they all give the same fitted values.
    fitted, best = (with_ones(X) @ fit for fit in (theta, read_fit(case.expected, case)))
    assert_close(fitted, best, "X @ coef_ + intercept_")
    _check_regressor_habits(result, theta, case)


def check_regressor(result, case, objective, slow=False):
    theta = read_fit(result, case)
    Landscape(objective, case).require_near_optimal(theta, slow)
    _check_regressor_habits(result, theta, case)


def check_classifier(result, case, slow=False):
    _, _, y, X_new, *_ = case.args
    classes = np.unique(y)
    if not alike(as_array(result["classes_"], classes.shape, "classes_"), classes):
        shuffled = alike(np.sort(result["classes_"]), classes)
        message = f"classes_ should be the labels in sorted order, {classes.tolist()}."
        raise Mismatch(message, "unsorted_classes" if shuffled else None)
    theta = read_fit(result, case)
    Landscape(cross_entropy, case).require_near_optimal(theta, slow)
    scores = with_ones(X_new) @ theta.T
    _check_probabilities(result["predict_proba"], scores, X_new @ theta[..., :-1].T)
    _check_labels(result["predict"], scores, classes)
    assert_returns_self(result)


def _check_regressor_habits(result, theta, case):
    own = with_ones(case.args[3]) @ theta
    slip = "predict_drops_intercept", own - theta[-1], "It leaves out intercept_."
    with _naming(result["predict"], slip):
        assert_close(result["predict"], own, "predict(X_new), going by your coefficients,")
    assert_returns_self(result)


def _check_probabilities(got, scores, without_intercept):
    own, bare = np.exp(log_probabilities(scores)), np.exp(log_probabilities(without_intercept))
    with _naming(
        got,
        ("columns_reversed", own[:, ::-1], "The columns go in label order, smallest first."),
        ("one_probability", own[:, 1], "It needs a column for each label, not just for label 1."),
        ("predict_drops_intercept", bare, "It leaves out intercept_."),
        ("scores_for_probabilities", scores, "These are raw scores, not yet probabilities."),
    ):
        assert_close(got, own, "predict_proba(X_new), going by your coefficients,")


def _check_labels(got, scores, classes):
    logs = log_probabilities(scores)
    own = logs.argmax(axis=1)
    with _naming(
        got,
        ("returns_positions", own, "It gives positions in classes_, not the labels found there."),
        ("threshold_on_score", scores > 0.5, "A probability of 0.5 is a score of 0, not of 0.5."),
        ("least_likely_label", classes[logs.argmin(axis=1)], "It picks the least likely label."),
        ("returns_probabilities", np.exp(logs[:, 1]), "It gives probabilities, not labels."),
    ):
        labels = as_array(got, own.shape, "predict(X_new)")
        likeliest = logs > logs.max(axis=1, keepdims=True) - 1e-6
        right = (likeliest & np.equal.outer(labels, classes)).any(axis=1)
        if not right.all():
            row = right.argmin()
            raise Mismatch(
                f"predict gives {labels[row]:g} for row {row} of X_new, but by your coefficients "
                f"the likeliest label is {classes[own[row]]}."
            )


@contextlib.contextmanager
def _naming(got, *slips):
    """If the block fails, and `got` is what a slip (kind, value, advice) would give, say so."""
    try:
        yield
    except Mismatch as mismatch:
        for kind, value, advice in slips:
            if alike(got, value):
                raise Mismatch(f"{mismatch} {advice}", kind) from None
        raise
