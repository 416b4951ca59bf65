"""Stand-in estimators for known mistakes, and the mistakes that several exercises share."""

import numpy as np

from graders.regressions_inputs import with_ones
from graders.regressions_objectives import (
    hardly_penalised,
    log_probabilities,
    read_fit,
    same_fit,
)
from gradlings.checks import alike, mistake
from reference import regressions as reference


class Regressor:
    """Takes its coefficients from `solve(X, y, **settings)`."""

    def __init__(self, solve, **settings):
        self.solve, self.settings = solve, settings

    def fit(self, X, y):
        self.coef_, self.intercept_ = self.solve(X, y, **self.settings)
        self.y_train, self.classes_ = y, np.unique(y)
        return self

    def predict(self, X):
        return np.inner(X, self.coef_) + self.intercept_

    def score(self, X, y):
        return reference.metrics.r2_score(y, self.predict(X))


class Classifier(Regressor):
    def predict_proba(self, X):
        return np.exp(log_probabilities(super().predict(X)))

    def predict(self, X):
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


def wrong_fit(explanation, model=Regressor, like=same_fit):
    """Declare a mistake by the (coef_, intercept_) that `solve(X, y, **settings)` gives."""
    return lambda solve: mistake(explanation, like=like)(lambda **given: model(solve, **given))


def wrong_score(explanation):
    """Declare a least-squares model whose score is `measure(y_true, y_pred, y_train)`."""

    def declare(measure):
        class Model(Regressor):
            def score(self, X, y):
                return measure(y, self.predict(X), self.y_train)

        return wrong_fit(explanation, Model)(reference.least_squares)

    return declare


def same_weights(result, mistaken, case):
    """For a mistake that lies in the weights, whatever intercept goes with them."""
    return alike(read_fit(result, case)[:-1], read_fit(mistaken, case)[:-1], tolerance=0.02)


def intercept_as_weight(solve, X, y, **settings):
    theta, _ = solve(with_ones(X), y, **settings, fit_intercept=False)
    return theta[..., :-1], theta[..., -1]


PENALISED_INTERCEPT = (
    "The intercept is penalised along with the weights, which drags it towards 0. Only the "
    "weights should be: a column of ones needs an exemption."
)
NO_INTERCEPT = "No intercept is fitted: intercept_ stays 0, and the weights have to make up for it."
MEAN_AS_INTERCEPT = (
    "The intercept is just the mean of y, which is right only for centred X. The fit passes "
    "through the means of both X and y."
)


def regressor_mistakes(solve):
    """A base class with the mistakes that any penalised regressor can make."""

    class Mistakes:
        @wrong_fit(PENALISED_INTERCEPT)
        def penalised_intercept(X, y, **settings):
            return intercept_as_weight(solve, X, y, **settings)

        @wrong_fit(NO_INTERCEPT)
        def no_intercept(X, y, **settings):
            return solve(X, y, **settings, fit_intercept=False)

        @wrong_fit(MEAN_AS_INTERCEPT)
        def mean_as_intercept(X, y, **settings):
            return solve(X, y, **settings)[0], y.mean()

        @wrong_fit(
            "The weights are fitted as if there were no intercept, which is only added afterwards. "
            "Centre both X and y before you solve for them.",
            like=same_weights,
        )
        def nothing_centred(X, y, **settings):
            w, _ = solve(X, y, **settings, fit_intercept=False)
            return w, np.mean(y - X @ w)

        @wrong_fit(
            "y is centred but X is not, so the weights still have to absorb the columns' means.",
            like=same_weights,
        )
        def only_y_centred(X, y, **settings):
            return solve(X, y - y.mean(), **settings, fit_intercept=False)[0], y.mean()

        @wrong_fit(
            "The columns are standardized before the fit. That changes what each weight costs, "
            "and so the problem: centre them, but keep their scale."
        )
        def standardized(X, y, **settings):
            scale = reference.preprocessing.StandardScaler().fit(X).scale_
            w, b = solve(X / scale, y, **settings)
            return w / scale, b

        @wrong_fit("The penalty has no effect: this is plain least squares.")
        def no_penalty(X, y, **settings):
            return reference.least_squares(X, y)

    return Mistakes


def sparse_mistakes(solve):
    """The same, with those that come from the lasso's absolute value and its 1 / (2n)."""

    class Mistakes(regressor_mistakes(solve)):
        @wrong_fit(
            "The squared error is summed, not averaged, so the penalty is n times too weak. "
            "Unlike Ridge's, this objective divides the error by 2n."
        )
        def summed_error(X, y, alpha=1.0, **settings):
            return solve(X, y, alpha / len(X), **settings)

        @wrong_fit("The squared error is divided by n, not 2n, so the penalty is half as strong.")
        def error_not_halved(X, y, alpha=1.0, **settings):
            return solve(X, y, alpha / 2, **settings)

        @wrong_fit(
            "The penalty is n times too strong. Once the column's products are divided by n, "
            "alpha needs no factor n as well."
        )
        def alpha_times_n(X, y, alpha=1.0, **settings):
            return solve(X, y, alpha * len(X), **settings)

        @wrong_fit(
            "No weight ever becomes negative. Soft thresholding shrinks the size of a value and "
            "keeps its sign."
        )
        def never_negative(X, y, **settings):
            return solve(X, y, **settings, positive=True)

    return Mistakes


class ClassifierMistakes:
    """Those of both logistic and softmax regression."""

    @wrong_fit(PENALISED_INTERCEPT, Classifier)
    def penalised_intercept(X, y, C=1.0):
        return intercept_as_weight(reference.logistic, X, y, C=C)

    @wrong_fit(NO_INTERCEPT, Classifier)
    def no_intercept(X, y, C=1.0):
        return reference.logistic(X, y, C, fit_intercept=False)

    @wrong_fit(
        "The loss is averaged while the penalty is not, which makes the penalty n times too "
        "strong. If you divide by n, divide both terms.",
        Classifier,
    )
    def averaged_loss(X, y, C=1.0):
        return reference.logistic(X, y, C / len(X))

    @wrong_fit(
        "C multiplies the penalty here, as alpha does in Ridge. It belongs on the loss: a smaller "
        "C means a stronger penalty.",
        Classifier,
    )
    def c_on_the_penalty(X, y, C=1.0):
        return reference.logistic(X, y, 1 / C)

    @wrong_fit("C has no effect: every fit is the one for C = 1.", Classifier)
    def ignores_c(X, y, C=1.0):
        return reference.logistic(X, y)

    @wrong_fit(
        "The penalty is twice too strong. It is half the squared norm, so its gradient has no 2.",
        Classifier,
    )
    def penalty_not_halved(X, y, C=1.0):
        return reference.logistic(X, y, C / 2)

    @wrong_fit(
        "The penalty is missing, or far too weak, so the weights grow too large. The objective "
        "adds half their squared norm to C times the summed loss.",
        Classifier,
        like=hardly_penalised,
    )
    def weak_penalty(X, y, C=1.0):
        return reference.logistic(X, y, 500.0)
