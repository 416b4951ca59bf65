"""Graders for the six estimators among the regressions."""

import numpy as np

from graders import regressions_inputs as inputs
from graders import regressions_objectives as objectives
from graders.estimators import OTHER_LABELS, SECOND_FIT, blaming_the_first_fit
from graders.inputs import INTEGER
from graders.regressions_checks import (
    check_classifier,
    check_least_squares,
    check_regressor,
    fit_and_score,
    fit_classifier,
    fit_regressor,
    fitted_by,
    refit_classifier,
    refit_regressor,
)
from graders.regressions_mistakes import (
    MEAN_AS_INTERCEPT,
    NO_INTERCEPT,
    Classifier,
    ClassifierMistakes,
    Regressor,
    regressor_mistakes,
    sparse_mistakes,
    wrong_fit,
    wrong_score,
)
from gradlings.checks import as_number, assert_close, cases, exercise
from reference import regressions as reference


def refitted_regressor(solve, settings):
    problem = inputs.regression_examples(settings)[0]
    examples = inputs.after_another_fit(problem, [-4.0, 1.0, -2.0, 0.5, 3.0])
    return cases(
        None, fitted_by(solve), driver=refit_regressor, examples=examples, edges=[SECOND_FIT]
    )


def refitted_classifier(y, y_old):
    return cases(
        oracle=fitted_by(reference.logistic),
        driver=refit_classifier,
        examples=inputs.after_another_fit(inputs.classification_examples(y)[0], y_old),
        edges=[SECOND_FIT],
    )


def correlated(solve, settings):
    examples = inputs.correlated_problems(settings)
    return cases(None, fitted_by(solve), driver=fit_regressor, examples=examples)


def iris_labelled(labels, C):
    return cases(
        oracle=fitted_by(reference.logistic),
        driver=fit_classifier,
        examples=lambda: inputs.standardized_iris(labels, C),
    )


def least_squares_score(settings, *data):
    return fit_and_score(lambda: Regressor(reference.least_squares, **settings), {}, *data)


@exercise(
    "LinearRegression",
    points=4,
    hints=[
        "The best predictions are the projection of y onto the columns of X.",
        "Append a column of ones if there is an intercept, then call a least-squares solver.",
        "X^T X may have no inverse. And score measures against the mean of the y that it is given.",
    ],
)
class TestLinearRegression:
    @cases(
        inputs.least_squares_problem,
        fitted_by(reference.least_squares),
        driver=fit_regressor,
        examples=[
            inputs.notes_problem(reference.SINGULAR_EXAMPLE),
            (
                {},
                np.c_[reference.LINE_EXAMPLE.args[0]],
                reference.LINE_EXAMPLE.args[1],
                np.c_[[7, 0]],
            ),
            *inputs.regression_examples({"fit_intercept": True}),
            *inputs.regression_examples({"fit_intercept": False}),
            # One column is on a far smaller scale, which even a slight penalty would flatten.
            ({"fit_intercept": True}, inputs.SMALL_X * [30, 0.02], inputs.SMALL_Y, inputs.NEW_X),
        ],
        edges=[*inputs.REGRESSOR_EDGES, inputs.NO_INTERCEPT],
        count=40,
    )
    def test_fits_by_least_squares(self, result, case):
        check_least_squares(result, case)

    @cases(
        inputs.scoring_problem,
        least_squares_score,
        driver=fit_and_score,
        examples=[({"fit_intercept": False}, *(inputs.SMALL_X, inputs.SMALL_Y) * 2)],
        edges=[INTEGER, inputs.NO_INTERCEPT],
        count=15,
    )
    def test_scores_by_r_squared(self, result, case):
        assert_close(as_number(result, "the score"), case.expected, "the score")

    @refitted_regressor(reference.least_squares, {"fit_intercept": True})
    def test_forgets_an_earlier_fit(self, result, case):
        with blaming_the_first_fit():
            check_least_squares(result, case)

    @wrong_fit("fit_intercept=False is ignored. It asks for a fit through the origin.")
    def always_fits_intercept(X, y, fit_intercept=True):
        return reference.least_squares(X, y)

    @wrong_fit(
        "With fit_intercept=False the intercept is fitted and then dropped. The best weights for "
        "a fit through the origin are different ones: neither centre nor add ones."
    )
    def drops_intercept_afterwards(X, y, fit_intercept=True):
        w, b = reference.least_squares(X, y)
        return w, b * fit_intercept

    @wrong_fit(NO_INTERCEPT)
    def no_intercept(X, y, fit_intercept=True):
        return reference.least_squares(X, y, False)

    @wrong_fit(MEAN_AS_INTERCEPT)
    def mean_as_intercept(X, y, fit_intercept=True):
        return reference.least_squares(X, y, fit_intercept)[0], y.mean() * fit_intercept

    @wrong_fit(
        "The weights are fitted as if there were no intercept, which is only added afterwards. "
        "Fit the two together, or centre both X and y first."
    )
    def nothing_centred(X, y, fit_intercept=True):
        w, _ = reference.least_squares(X, y, False)
        return w, np.mean(y - X @ w) * fit_intercept

    @wrong_score("score is the mean squared error. It should be R^2, where 1 is a perfect fit.")
    def scores_by_mse(y_true, y_pred, y_train):
        return reference.metrics.mean_squared_error(y_true, y_pred)

    @wrong_score(
        "score is the squared correlation, which equals R^2 only on the training data. On new "
        "data it forgives predictions that are shifted or scaled."
    )
    def squared_correlation(y_true, y_pred, y_train):
        return np.corrcoef(y_true, y_pred)[0, 1] ** 2

    @wrong_score("score divides by the spread of the predictions. R^2 divides by that of y.")
    def spread_of_predictions(y_true, y_pred, y_train):
        return reference.metrics.r2_score(y_pred, y_true)

    @wrong_score(
        "score is the explained share of the spread, which equals R^2 only on the training data. "
        "R^2 is 1 minus the share that the residuals leave."
    )
    def explained_share(y_true, y_pred, y_train):
        return np.mean((y_pred - y_true.mean()) ** 2) / y_true.var()

    @wrong_score(
        "score uses the variance of the residuals, which forgives a constant offset. R^2 uses "
        "their mean square."
    )
    def variance_of_residuals(y_true, y_pred, y_train):
        return reference.metrics.explained_variance_score(y_true, y_pred)

    @wrong_score("score compares with the mean of the training y. Use the y that score is given.")
    def training_mean(y_true, y_pred, y_train):
        return 1 - np.sum((y_true - y_pred) ** 2) / np.sum((y_true - y_train.mean()) ** 2)

    @wrong_score("score stops at 0, but R^2 is negative for a model that is worse than the mean.")
    def score_clipped(y_true, y_pred, y_train):
        return max(0.0, reference.metrics.r2_score(y_true, y_pred))


@exercise(
    "Ridge",
    points=4,
    seconds=15,
    hints=[
        "The penalty only adds alpha to the diagonal of the normal equations.",
        "Centre X and y, solve for the weights, then get the intercept from the means.",
        "A column of ones makes the intercept one more weight, and so would penalise it.",
    ],
)
class TestRidge(regressor_mistakes(reference.ridge)):
    @cases(
        inputs.ridge_problem,
        fitted_by(reference.ridge),
        driver=fit_regressor,
        examples=[
            inputs.notes_problem(reference.RIDGE_EXAMPLE, "alpha"),
            ({"alpha": 1.0}, np.c_[[0.0, 1.0, 2.0]], np.full(3, 10.0), np.c_[[3.0, 4.0]]),
            *inputs.regression_examples({"alpha": 2.0}),
        ],
        edges=inputs.REGRESSOR_EDGES,
        count=16,
    )
    def test_is_near_optimal(self, result, case):
        check_regressor(result, case, objectives.ridge)

    @correlated(reference.ridge, {"alpha": 0.1})
    def test_converges_on_correlated_columns(self, result, case):
        check_regressor(result, case, objectives.ridge, slow=True)

    @refitted_regressor(reference.ridge, {"alpha": 2.0})
    def test_forgets_an_earlier_fit(self, result, case):
        with blaming_the_first_fit():
            check_regressor(result, case, objectives.ridge)

    @wrong_fit(
        "The squared error is averaged, which makes the penalty n times too strong. Unlike the "
        "lasso's, this objective sums it."
    )
    def averaged_error(X, y, alpha=1.0):
        return reference.ridge(X, y, alpha * len(X))

    @wrong_fit("alpha is squared. It multiplies the squared norm as it is.")
    def alpha_squared(X, y, alpha=1.0):
        return reference.ridge(X, y, alpha**2)

    @wrong_fit("alpha has no effect: every fit is the one for alpha = 1.")
    def ignores_alpha(X, y, alpha=1.0):
        return reference.ridge(X, y)

    @wrong_fit(
        "alpha is added to every entry of X^T X, which penalises the sum of the weights. It "
        "belongs on the diagonal alone."
    )
    def alpha_everywhere(X, y, alpha=1.0):
        rows = np.r_[X - X.mean(axis=0), np.full((1, X.shape[1]), np.sqrt(alpha))]
        w, _ = reference.least_squares(rows, np.r_[y, 0], False)
        return w, np.mean(y - X @ w)


@exercise(
    "Lasso",
    points=6,
    seconds=15,
    hints=[
        "An absolute value has a corner at 0, so there is no closed form. For one weight, with "
        "the others fixed, there is.",
        "Centre X and y. Sweep over the columns: take a column's share out of the residual, find "
        "its best weight, and put the new share back.",
        "Mind the factors of n, skip a column with no spread, and sweep until nothing moves.",
    ],
)
class TestLasso(sparse_mistakes(reference.lasso)):
    @cases(
        inputs.lasso_problem,
        fitted_by(reference.lasso),
        driver=fit_regressor,
        examples=[
            inputs.notes_problem(reference.LASSO_EXAMPLE, "alpha"),
            *inputs.regression_examples({"alpha": 0.5}),
            # The first alpha removes one weight, and the second both.
            *[({"alpha": a}, inputs.SMALL_X, inputs.SMALL_Y, inputs.NEW_X) for a in (1.5, 2.5)],
        ],
        edges=inputs.REGRESSOR_EDGES,
        count=14,
    )
    def test_is_near_optimal(self, result, case):
        check_regressor(result, case, objectives.lasso)

    @correlated(reference.lasso, {"alpha": 0.02})
    def test_converges_on_correlated_columns(self, result, case):
        check_regressor(result, case, objectives.lasso, slow=True)

    @refitted_regressor(reference.lasso, {"alpha": 0.5})
    def test_forgets_an_earlier_fit(self, result, case):
        with blaming_the_first_fit():
            check_regressor(result, case, objectives.lasso)

    @wrong_fit(
        "The least-squares weights are shrunk once, by alpha. That is the lasso only for "
        "uncorrelated columns of variance 1: otherwise moving one weight changes the others' best."
    )
    def shrinks_least_squares(X, y, alpha=1.0):
        w, _ = reference.least_squares(X, y)
        w = w - w.clip(-alpha, alpha)
        return w, np.mean(y - X @ w)

    @wrong_fit(
        "The threshold comes after the division by the column's mean square, so each column gets "
        "a penalty of its own. Threshold first, then divide."
    )
    def threshold_after_dividing(X, y, alpha=1.0):
        scale = reference.preprocessing.StandardScaler().fit(X).scale_ ** 2
        w, b = reference.lasso(X / scale, y, alpha)
        return w / scale, b


def two_penalties(X, y, l1, l2):
    return reference.elastic_net(X, y, l1 + l2 + 1e-12, l1 / (l1 + l2 + 1e-12))


@exercise(
    "ElasticNet",
    points=6,
    seconds=15,
    hints=[
        "This is your lasso with a ridge penalty added, and the same sweeps solve it.",
        "The absolute part sets the threshold. The squared part adds to the denominator.",
        "l1_ratio is the absolute part's share. The squared part's 1/2 cancels in its derivative.",
    ],
)
class TestElasticNet(sparse_mistakes(reference.elastic_net)):
    @cases(
        inputs.elastic_net_problem,
        fitted_by(reference.elastic_net),
        driver=fit_regressor,
        examples=[
            *inputs.regression_examples({"alpha": 0.5, "l1_ratio": 0.3}),
            *[
                ({"alpha": alpha, "l1_ratio": ratio}, inputs.SMALL_X, inputs.SMALL_Y, inputs.NEW_X)
                for alpha, ratio in [(0.5, 0.0), (0.5, 1.0), (2.0, 0.8)]
            ],
        ],
        edges=[*inputs.REGRESSOR_EDGES, inputs.ONE_PENALTY],
        count=14,
    )
    def test_is_near_optimal(self, result, case):
        check_regressor(result, case, objectives.elastic_net)

    @correlated(reference.elastic_net, {"alpha": 0.02, "l1_ratio": 0.8})
    def test_converges_on_correlated_columns(self, result, case):
        check_regressor(result, case, objectives.elastic_net, slow=True)

    @refitted_regressor(reference.elastic_net, {"alpha": 0.5, "l1_ratio": 0.3})
    def test_forgets_an_earlier_fit(self, result, case):
        with blaming_the_first_fit():
            check_regressor(result, case, objectives.elastic_net)

    @wrong_fit("The shares are swapped: l1_ratio belongs to the absolute values, not the squares.")
    def ratio_reversed(X, y, alpha=1.0, l1_ratio=0.5):
        return reference.elastic_net(X, y, alpha, 1 - l1_ratio)

    @wrong_fit("The squared penalty is twice too strong: its 1/2 cancels the 2 of the derivative.")
    def squares_not_halved(X, y, alpha=1.0, l1_ratio=0.5):
        return two_penalties(X, y, alpha * l1_ratio, 2 * alpha * (1 - l1_ratio))

    @wrong_fit("The squared penalty is half as strong as it should be: its derivative has no 1/2.")
    def squares_halved_twice(X, y, alpha=1.0, l1_ratio=0.5):
        return two_penalties(X, y, alpha * l1_ratio, alpha * (1 - l1_ratio) / 2)

    @wrong_fit(
        "The squared penalty is n times too weak. If you work with sums rather than means, both "
        "penalties need the factor n."
    )
    def squares_miss_n(X, y, alpha=1.0, l1_ratio=0.5):
        return two_penalties(X, y, alpha * l1_ratio, alpha * (1 - l1_ratio) / len(X))

    @wrong_fit("The squared penalty is missing, so this is a lasso with alpha * l1_ratio.")
    def no_squares(X, y, alpha=1.0, l1_ratio=0.5):
        return two_penalties(X, y, alpha * l1_ratio, 0)

    @wrong_fit("The squared penalty lacks its factor alpha, which scales both penalties.")
    def squares_miss_alpha(X, y, alpha=1.0, l1_ratio=0.5):
        return two_penalties(X, y, alpha * l1_ratio, 1 - l1_ratio)

    @wrong_fit("The threshold is all of alpha. The absolute values get only l1_ratio of it.")
    def threshold_is_alpha(X, y, alpha=1.0, l1_ratio=0.5):
        return two_penalties(X, y, alpha, alpha * (1 - l1_ratio))


TWO_CLASSES, THREE_CLASSES = [1, 1, 0, 1, 1, 0], [2, 0, 1, 0, 0, 1]


@exercise(
    "LogisticRegression",
    points=6,
    seconds=15,
    hints=[
        "The objective is smooth and convex, so any descent that is run long enough finds it.",
        "Divide the whole gradient by C * n and step at rate 0.1, or take Newton steps.",
        "Stop on the gradient's size, not after a fixed count. Do not penalise the intercept.",
    ],
)
class TestLogisticRegression(ClassifierMistakes):
    @cases(
        inputs.binary_problem,
        fitted_by(reference.logistic),
        driver=fit_classifier,
        examples=inputs.classification_examples(TWO_CLASSES),
        edges=inputs.CLASSIFIER_EDGES,
        count=14,
    )
    def test_is_near_optimal(self, result, case):
        check_classifier(result, case)

    @iris_labelled([0, 0, 1], C=0.5)
    def test_converges_on_iris(self, result, case):
        check_classifier(result, case, slow=True)

    @refitted_classifier(TWO_CLASSES, [0, 1, 0, 0, 1])
    def test_forgets_an_earlier_fit(self, result, case):
        with blaming_the_first_fit():
            check_classifier(result, case)


@exercise(
    "SoftmaxRegression",
    points=8,
    seconds=15,
    hints=[
        "It is logistic regression with one row of weights per class. The error p - y becomes a "
        "matrix: probabilities minus one-hot labels.",
        "Stop on the gradient's size: plain descent on the mean loss at rate 0.1 needs about "
        "2,600 steps on iris.",
        "Labels are any integers. Map them to positions in classes_ to fit, and back to predict.",
    ],
)
class TestSoftmaxRegression(ClassifierMistakes):
    @cases(
        inputs.multiclass_problem,
        fitted_by(reference.logistic),
        driver=fit_classifier,
        examples=[
            *inputs.classification_examples(THREE_CLASSES),
            inputs.classification_examples([3, 0, 1, 0, 2, 1])[0],
            inputs.classification_examples([3, 1, 2, 1, 1, 2])[0],
            inputs.classification_examples([10, -1, 8, -1, -1, 8])[0],
        ],
        edges=[*inputs.CLASSIFIER_EDGES, OTHER_LABELS],
        count=10,
    )
    def test_is_near_optimal(self, result, case):
        check_classifier(result, case)

    @iris_labelled([0, 1, 2], C=1.0)
    def test_converges_on_iris(self, result, case):
        check_classifier(result, case, slow=True)

    @refitted_classifier(THREE_CLASSES, [0, 3, 1, 2, 1])
    def test_forgets_an_earlier_fit(self, result, case):
        with blaming_the_first_fit():
            check_classifier(result, case)

    @wrong_fit(
        "Each class has its own logistic regression against the rest. Softmax trains them "
        "together, with probabilities that compete for a total of 1.",
        Classifier,
    )
    def one_vs_rest(X, y, C=1.0):
        fits = [reference.logistic(X, y == label, C) for label in np.unique(y)]
        return map(np.array, zip(*fits, strict=True))
