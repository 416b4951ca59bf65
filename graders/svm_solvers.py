"""Graders for the three solvers among the support vector machines."""

import itertools

import numpy as np

from graders import svm_inputs as inputs
from graders import svm_plots as plots
from graders.estimators import SECOND_FIT, blaming_the_first_fit
from graders.inputs import INTEGER, ONE_COLUMN
from graders.svm_checks import (
    check_classifier,
    check_dual,
    check_margin,
    fit_and_predict,
    refit_and_predict,
    same_predictions,
    same_solution,
    same_weights,
)
from gradlings.checks import as_array, cases, exercise, lazy, mistake, plot
from reference import svm as reference

multiclass = lazy("sklearn.multiclass")


def with_b(K, y, C, choose):
    """The right alpha, with `choose(alpha, y - K @ beta)` for b."""
    alpha, _ = reference.solve_dual(K, y, C)
    return alpha, choose(alpha, y - K @ (alpha * y))


def unbounded(result, mistaken, case):
    """Where the classes overlap there is no hard margin, so any excess over C will do."""
    (_, y, C), alpha = case.args, as_array(result[0])
    otherwise_feasible = alpha.min() > -1e-6 and abs(alpha @ y) < 1e-3
    return otherwise_feasible and (alpha.max() > C or same_weights(result, mistaken, case))


@exercise(
    "solve_dual",
    points=8,
    seconds=20,
    hints=[
        "No alpha can move alone, as the sum of alpha * y must stay 0. A pair can, along a line on "
        "which the dual is a parabola.",
        "Step to the parabola's top, or as far as both alphas' bounds allow. With random partners, "
        "go on until 50 passes in a row change nothing.",
        "Work out b last, from the alphas strictly between 0 and C. There may be none: then take "
        "the middle of the range that the KKT conditions leave.",
    ],
)
class TestSolveDual:
    @cases(
        inputs.dual_problem,
        reference.solve_dual,
        examples=inputs.dual_examples,
        edges=[INTEGER, inputs.SINGULAR, inputs.TWINS, inputs.ALL_AT_BOUNDS],
        count=4,
    )
    def test_is_feasible_and_near_optimal(self, result, case):
        check_dual(result, case)

    @mistake(
        "b has the wrong sign. Some texts write f = K beta - b, but here b is added.",
        like=same_solution,
    )
    def b_negated(K, y, C):
        alpha, b = reference.solve_dual(K, y, C)
        return alpha, -b

    @mistake(
        "b is left at 0. It does not appear in the dual, so it has to be recovered afterwards, "
        "from the samples that lie on the margin.",
        like=same_solution,
    )
    def b_left_at_zero(K, y, C):
        return with_b(K, y, C, lambda alpha, gaps: 0.0)

    @mistake(
        "b is averaged over all support vectors. Those with alpha = C lie inside the margin or "
        "beyond it: only the ones strictly between 0 and C have y * f = 1.",
        like=same_solution,
    )
    def b_from_all_support_vectors(K, y, C):
        return with_b(K, y, C, lambda alpha, gaps: gaps[alpha > 0].mean())

    @mistake(
        "b is averaged over all samples. Only those with alpha strictly between 0 and C lie on "
        "the margin, where y * f = 1.",
        like=same_solution,
    )
    def b_from_all_samples(K, y, C):
        return with_b(K, y, C, lambda alpha, gaps: gaps.mean())

    @mistake(
        "You return beta, which is alpha * y, as scikit-learn's dual_coef_ does. The alphas "
        "themselves are never negative.",
        like=same_weights,
    )
    def returns_beta(K, y, C):
        alpha, b = reference.solve_dual(K, y, C)
        return alpha * y, b

    @mistake(
        "Nothing holds the alphas below C, so this is a hard margin. The bound is what limits "
        "the pull of any one sample.",
        like=unbounded,
    )
    def no_upper_bound(K, y, C):
        return reference.solve_dual(K, y, 100.0)

    @mistake(
        "The alphas are bounded by C / n, as in texts that average the hinge loss. Here it is "
        "summed, and the bound is C.",
        like=same_weights,
    )
    def bound_divided_by_n(K, y, C):
        return reference.solve_dual(K, y, C / len(y))

    @mistake("The quadratic term has lost its 1/2, so free alphas are halved.", like=same_weights)
    def quadratic_not_halved(K, y, C):
        return reference.solve_dual(2 * K, y, C)


@exercise(
    "max_margin",
    points=6,
    seconds=20,
    hints=[
        "You already have the solver: a hard margin is a soft one whose C no alpha reaches.",
        "Solve the dual of the linear kernel with C = 1000, until the KKT conditions hold. With "
        "random partners, that takes 50 quiet passes.",
        "w sums the rows, each times its alpha and its label. Leave it unnormalised: its length "
        "is what encodes the margin.",
    ],
)
class TestMaxMargin:
    @cases(
        inputs.separable_problem,
        reference.max_margin,
        examples=inputs.separable_examples,
        edges=[INTEGER, ONE_COLUMN, inputs.TWIN_ROWS],
        count=4,
    )
    def test_separates_by_the_widest_margin(self, result, case):
        check_margin(result, case)

    @mistake(
        "With C = 1 the margin is soft: where the classes are close, it pays to let points in. A "
        "hard margin needs a C that no alpha reaches, such as 1000.",
        like=same_weights,
    )
    def soft_margin(X, y):
        return reference.max_margin(X, y, C=1.0)

    @mistake(
        "C = 10 is not enough for a narrow margin, whose alphas can be larger. Use 1000.",
        like=same_weights,
    )
    def c_too_small(X, y):
        return reference.max_margin(X, y, C=10.0)

    @mistake(
        "w is scaled to length 1. The boundary is the same, but the task fixes the scale: the "
        "nearest points have y * (w @ x + b) = 1.",
        like=same_weights,
    )
    def normalised(X, y):
        w, b = reference.max_margin(X, y)
        return w / np.linalg.norm(w), b / np.linalg.norm(w)

    @mistake("b has the wrong sign. Here the boundary is w @ x + b = 0.", like=same_solution)
    def b_negated(X, y):
        w, b = reference.max_margin(X, y)
        return w, -b

    @mistake(
        "b is left at 0, which puts the boundary through the origin. It belongs midway between "
        "the nearest points of the two classes.",
        like=lambda result, mistaken, case: result[1] == 0,
    )
    def b_left_at_zero(X, y):
        return reference.max_margin(X, y)[0], 0.0

    @mistake(
        "b is averaged over all rows. Only the support vectors lie on the margin, so only they "
        "tell where the boundary is.",
        like=same_solution,
    )
    def b_from_all_samples(X, y):
        w, _ = reference.max_margin(X, y)
        return w, np.mean(y - X @ w)

    @mistake(
        "w sums alpha * x without the labels. The two classes must pull in opposite directions.",
        like=same_weights,
    )
    def labels_left_out(X, y):
        alpha, b = reference.solve_dual(X @ X.T, y, 1000.0)
        return alpha @ X, b

    @mistake(
        "b is treated as one more weight, so it is kept small too, and the margin narrows on "
        "off-centre data. Only w belongs in the norm.",
        like=same_solution,
    )
    def penalised_intercept(X, y):
        # Mirrored rows make the problem symmetric, so that it needs no intercept of its own.
        rows = np.c_[X, np.ones(len(X))]
        theta, _ = reference.max_margin(np.r_[rows, -rows], np.r_[y, -y])
        return theta[:-1], theta[-1]

    @mistake(
        "The boundary bisects the closest pair of opposite points. The widest margin lies between "
        "the classes' convex hulls, whose closest points need not be samples.",
        like=same_solution,
    )
    def bisects_closest_pair(X, y):
        gaps = np.where(np.less.outer(y, y), reference.distance.cdist(X, X), np.inf)
        pair = list(np.unravel_index(gaps.argmin(), gaps.shape))
        return reference.max_margin(X[pair], y[pair])

    margin = plot("The boundary and its margin", inputs.plotted_margin, reference.max_margin)(
        plots.margin
    )


class Model:
    """Stands in for an SVC, with one of scikit-learn's classifiers inside."""

    def __init__(self, inner):
        self.inner = inner

    def fit(self, X, y):
        self.inner.fit(X, y)
        return self

    def predict(self, X):
        return self.inner.predict(X)

    def score(self, X, y):
        return reference.metrics.accuracy_score(y, self.predict(X))


class Rigged(Model):
    """Holds its duels with `rig(f, b)` in place of the decision values f."""

    def __init__(self, rig, settings):
        self.inner, self.rig = reference.classifier(**settings), rig

    def predict(self, X):
        classes = self.inner.classes_
        f = self.rig(self.inner.decision_function(X).reshape(len(X), -1), self.inner.intercept_)
        first, second = np.transpose(list(itertools.combinations(classes, 2)))
        # scikit-learn's sign favours the first class of a pair, unless there are only two.
        winners = np.where((f > 0) == (len(classes) > 2), first, second)
        return classes[np.equal.outer(winners, classes).sum(axis=1).argmax(axis=1)]


class Summing(Model):
    def predict(self, X):
        classes = self.inner.classes_
        if len(classes) == 2:
            return super().predict(X)
        pairs = itertools.combinations(np.eye(len(classes)), 2)
        totals = self.inner.decision_function(X) @ [first - second for first, second in pairs]
        return classes[totals.argmax(axis=1)]


def right_model(**settings):
    return Model(reference.classifier(**settings))


def ignoring(name, default):
    """The mistake of leaving one setting at its default."""
    explanation = f"{name} has no effect: the predictions are those for {name}={default!r}."
    return mistake(explanation, like=same_predictions)(
        lambda **settings: right_model(**settings | {name: default})
    )


@exercise(
    "SVC",
    points=8,
    seconds=20,
    hints=[
        "One binary SVM for each pair of classes. Keep its rows, its alpha * y and its b: "
        "predicting needs nothing else.",
        "In each duel, call one class +1 and the other -1, and remember which. A solver with "
        "random partners needs 50 quiet passes.",
        "Use the same kernel, with all its settings, to fit and to predict. Return the labels "
        "themselves, and start each fit with no duels.",
    ],
)
class TestSVC:
    @cases(
        inputs.classification_problem,
        lambda *args: fit_and_predict(right_model, *args),
        driver=fit_and_predict,
        examples=inputs.classification_examples,
        edges=inputs.SVC_EDGES,
        count=3,
    )
    def test_agrees_on_clear_wins(self, result, case):
        check_classifier(result, case)

    @cases(
        oracle=lambda *args: refit_and_predict(right_model, *args),
        driver=refit_and_predict,
        examples=inputs.second_fits,
        edges=[SECOND_FIT],
    )
    def test_forgets_an_earlier_fit(self, result, case):
        with blaming_the_first_fit():
            check_classifier(result, case)

    ignores_c = ignoring("C", 1.0)
    ignores_kernel = ignoring("kernel", "rbf")
    ignores_gamma = ignoring("gamma", 1.0)
    ignores_degree = ignoring("degree", 3)
    ignores_coef0 = ignoring("coef0", 0.0)

    @mistake(
        "The duels leave out b, which shifts every boundary. Keep it with each pair's alphas.",
        like=same_predictions,
    )
    def drops_b(**settings):
        return Rigged(lambda f, b: f - b, settings)

    @mistake("b is subtracted in the duels. The decision value adds it.", like=same_predictions)
    def b_negated(**settings):
        return Rigged(lambda f, b: f - 2 * b, settings)

    @mistake(
        "Each duel's vote goes to the loser. A positive value is a win for the class that you "
        "relabelled +1.",
        like=lambda result, mistaken, case: np.all(result["predict"] != case.expected["predict"]),
    )
    def votes_for_the_loser(**settings):
        return Rigged(lambda f, b: -f, settings)

    @mistake(
        "Each class is trained against all the others (one-vs-rest). One-vs-one trains each pair "
        "on its own rows, and draws other boundaries.",
        like=same_predictions,
    )
    def one_vs_rest(**settings):
        return Model(multiclass.OneVsRestClassifier(reference.classifier(**settings)))

    @mistake(
        "The decision values are added up, so one lopsided duel can outweigh the others. Each "
        "duel is worth one vote.",
        like=same_predictions,
    )
    def sums_decision_values(**settings):
        return Summing(reference.classifier(**settings))

    regions = plot(
        "The regions that each class wins",
        inputs.plotted_regions,
        lambda *args: plots.predict_on_grid(right_model, *args),
        driver=plots.predict_on_grid,
    )(plots.regions)
