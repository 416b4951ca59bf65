"""Graders for the support vector machines. Those of the solvers have a file of their own."""

import numpy as np

from graders import iris
from graders import svm_inputs as inputs
from graders.inputs import INTEGER, LONG, ONE_COLUMN, waves, with_integers
from graders.svm_solvers import (  # noqa: F401 - they are collected from here.
    TestMaxMargin,
    TestSolveDual,
    TestSVC,
)
from gradlings.checks import assert_close, cases, exercise, mistake
from reference import svm as reference
from reference.iris import load_iris, split_iris

norm = np.linalg.norm
MANY_ROWS, TWO_ROWS = waves(131, 2), waves(2, 2) + 0.5
THREE_ROWS = 2 * waves(3, 2)


@exercise(
    "hyperplane_distance",
    points=2,
    hints=[
        "w @ x + b is in proportion to the distance from the hyperplane, but also to w's length.",
        "X @ w scores every row at once. Scaling w and b together must not change the result.",
        "A distance is never negative, and b takes no part in the length of w.",
    ],
)
class TestHyperplaneDistance:
    @cases(
        inputs.hyperplane,
        reference.hyperplane_distance,
        examples=[
            (np.array([[0, 0], [3, 4]]), np.array([3, 4]), -5.0),
            (MANY_ROWS, np.array([0.003, -0.001]), 0.002),
            *with_integers(THREE_ROWS, TWO_ROWS[0], 0.25),
        ],
        edges=[INTEGER, ONE_COLUMN, inputs.ONE_ROW, LONG],
    )
    def test_is_the_shortest_way_to_the_hyperplane(self, result, case):
        assert_close(result, case.expected)

    @mistake("The distance is signed: negative on one side of the hyperplane. Return its size.")
    def signed(X, w, b):
        return reference.hyperplane_distance(X, w, b) * np.sign(X @ w + b)

    @mistake(
        "Nothing is divided by the length of w, so doubling w and b, which leaves the hyperplane "
        "where it is, would double the distance."
    )
    def not_divided(X, w, b):
        return reference.hyperplane_distance(X, w, b) * norm(w)

    @mistake("You divide by the squared length of w. Take its root.")
    def squared_norm(X, w, b):
        return reference.hyperplane_distance(X, w, b) / norm(w)

    @mistake("b is counted in the length. Only w is perpendicular to the hyperplane.")
    def b_in_the_norm(X, w, b):
        return reference.hyperplane_distance(X, w, b) * norm(w) / norm([*w, b])

    @mistake("b is subtracted. Here the hyperplane is w @ x + b = 0.")
    def b_negated(X, w, b):
        return reference.hyperplane_distance(X, w, -b)

    @mistake("b is left out, which moves the hyperplane to the origin.")
    def drops_b(X, w, b):
        return reference.hyperplane_distance(X, w, 0)

    @mistake("w is scaled to length 1 but b is not, which moves the hyperplane. Divide both.")
    def b_not_divided(X, w, b):
        return reference.hyperplane_distance(X, w / norm(w), b)


@exercise(
    "hinge_objective",
    points=2,
    hints=[
        "y * (w @ x + b) is a sample's margin. From 1 up it costs nothing.",
        "Find every margin at once, then how far each falls short of 1, if it does.",
        "C multiplies the sum of the losses, not their mean, and b is not in the norm.",
    ],
)
class TestHingeObjective:
    @cases(
        inputs.soft_margin,
        reference.hinge_objective,
        examples=[
            (np.array([[-2], [0], [3]]), np.array([-1, 1, 1]), np.ones(1), 0.0, 2.0),
            (MANY_ROWS, np.sign(MANY_ROWS[:, 0]), TWO_ROWS[0], 0.25, 0.5),
            *with_integers(THREE_ROWS, np.array([1.0, -1, 1]), TWO_ROWS[0], 0.25, 0.5),
        ],
        edges=[INTEGER, ONE_COLUMN, LONG],
    )
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake("The hinge losses are averaged. Here C multiplies their sum.")
    def averaged(X, y, w, b, C):
        return reference.hinge_objective(X, y, w, b, C / len(y))

    @mistake("The squared norm is not halved.")
    def norm_not_halved(X, y, w, b, C):
        return 2 * reference.hinge_objective(X, y, w, b, C / 2)

    @mistake("The norm of w is not squared. np.linalg.norm has already taken the root.")
    def norm_not_squared(X, y, w, b, C):
        return norm(w) / 2 + C * reference.hinge_total(X, y, w, b)

    @mistake("C multiplies the norm. It is the price of the hinge losses.")
    def c_on_the_norm(X, y, w, b, C):
        return C * reference.hinge_objective(X, y, w, b, 1 / C)

    @mistake("C is left out. It multiplies the sum of the hinge losses.")
    def ignores_c(X, y, w, b, C):
        return reference.hinge_objective(X, y, w, b, 1.0)

    @mistake("b is penalised along with w. The margin's width depends on w alone.")
    def penalised_intercept(X, y, w, b, C):
        return reference.hinge_objective(X, y, w, b, C) + b**2 / 2

    @mistake("b is subtracted. Here the decision value is w @ x + b.")
    def b_negated(X, y, w, b, C):
        return reference.hinge_objective(X, y, w, -b, C)

    @mistake("The label multiplies w @ x but not b. It needs brackets around both.")
    def b_outside_the_brackets(X, y, w, b, C):
        return reference.hinge_objective(X, y, w, b * y, C)

    @mistake("b stands outside the brackets, where neither the label nor the minus reaches it.")
    def b_added_to_the_loss(X, y, w, b, C):
        return reference.hinge_objective(X, y, w, -b * y, C)

    @mistake(
        "Only misclassified samples are charged. One on the right side pays too, if it is inside "
        "the margin."
    )
    def charges_only_errors(X, y, w, b, C):
        margins = y * (X @ w + b)
        inside = margins[(margins > 0) & (margins < 1)]
        return reference.hinge_objective(X, y, w, b, C) - C * np.sum(1 - inside)

    @mistake(
        "Samples beyond the margin count as negative losses, and so pay for the others. Cut each "
        "loss off at 0 before you sum."
    )
    def no_hinge(X, y, w, b, C):
        return reference.hinge_objective(X, y, w, b, 0) + C * (len(y) - y @ (X @ w + b))

    @mistake("The sum is cut off at 0, not each sample's loss, so good samples pay for bad ones.")
    def hinge_of_the_sum(X, y, w, b, C):
        return reference.hinge_objective(X, y, w, b, 0) + C * max(0, len(y) - y @ (X @ w + b))


KERNEL_EDGES = [INTEGER, ONE_COLUMN, inputs.LONE_POINT, LONG]


@exercise(
    "polynomial_kernel",
    points=2,
    hints=[
        "Entry (i, j) starts from the dot product of row i of X and row j of Y.",
        "One matrix product gives all those dot products. The rest works entry by entry.",
        "Scale first, then add coef0, and raise the whole bracket to the power.",
    ],
)
class TestPolynomialKernel:
    @cases(
        inputs.polynomial_inputs,
        reference.polynomial_kernel,
        examples=[
            (np.array([[1, 2]]), np.array([[2, 1], [0, 1]]), 2, 0.5, 1.0),
            *with_integers(THREE_ROWS, TWO_ROWS, 3, 0.3, 0.5),
            (MANY_ROWS, TWO_ROWS, 3, 0.5, 1.0),
            (TWO_ROWS, MANY_ROWS, 3, 0.5, 1.0),
        ],
        edges=KERNEL_EDGES,
    )
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake("gamma multiplies coef0 too. It scales only the dot product.")
    def gamma_scales_coef0(X, Y, degree, gamma, coef0):
        return reference.polynomial_kernel(X, Y, degree, gamma, gamma * coef0)

    @mistake("gamma is left out. It scales the dot product, inside the bracket.")
    def ignores_gamma(X, Y, degree, gamma, coef0):
        return reference.polynomial_kernel(X, Y, degree, 1.0, coef0)

    @mistake("gamma is outside the power. It scales the dot product, inside the bracket.")
    def gamma_outside(X, Y, degree, gamma, coef0):
        return gamma * reference.polynomial_kernel(X, Y, degree, 1.0, coef0)

    @mistake("coef0 is added after the power. Inside it, it brings in the lower degrees.")
    def coef0_outside(X, Y, degree, gamma, coef0):
        return reference.polynomial_kernel(X, Y, degree, gamma, 0) + coef0

    @mistake("Only coef0 is raised to the power, as ** binds before +. Use brackets.")
    def missing_brackets(X, Y, degree, gamma, coef0):
        return reference.polynomial_kernel(X, Y, 1, gamma, coef0**degree)

    @mistake("The constant is always 1. Use the coef0 that you are given.")
    def coef0_always_one(X, Y, degree, gamma, coef0):
        return reference.polynomial_kernel(X, Y, degree, gamma, 1.0)

    @mistake(
        "When X and Y both hold integers, so does their product, and results stored back into it "
        "lose their fractions. Build a new array of floats."
    )
    def integer_output(X, Y, degree, gamma, coef0):
        K = reference.polynomial_kernel(X, Y, degree, gamma, coef0)
        return np.trunc(K) if X.dtype.kind == Y.dtype.kind == "i" else K


def gaussian_of(metric, X, Y, gamma):
    return np.exp(-gamma * reference.distance.cdist(X, Y, metric))


@exercise(
    "rbf_kernel",
    points=4,
    hints=[
        "Start with the table of squared distances, from each row of X to each row of Y.",
        "Give X a middle axis of length 1, and subtracting Y pairs every row with every row.",
        "The distance stays squared, and gamma multiplies it: there is no sigma here.",
    ],
)
class TestRbfKernel:
    @cases(
        inputs.rbf_inputs,
        reference.rbf_kernel,
        examples=[
            (np.array([[0, 0]]), np.array([[0, 0], [1, 1]]), 0.5),
            (waves(12, 3), waves(12, 3), 0.5),  # Rounding can take |x|^2 + |y|^2 - 2 x @ y below 0.
            *with_integers(THREE_ROWS, TWO_ROWS, 0.3),
            (MANY_ROWS, TWO_ROWS, 0.5),
            (TWO_ROWS, MANY_ROWS, 0.5),
        ],
        edges=KERNEL_EDGES,
    )
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake("The distance is not squared. np.linalg.norm has already taken the root.")
    def distance_not_squared(X, Y, gamma):
        return gaussian_of("euclidean", X, Y, gamma)

    @mistake(
        "gamma is used as the width sigma, in exp(-d^2 / (2 sigma^2)). It stands for the whole "
        "factor 1 / (2 sigma^2), and multiplies the squared distance."
    )
    def gamma_as_sigma(X, Y, gamma):
        return reference.rbf_kernel(X, Y, 1 / (2 * gamma**2))

    @mistake("You divide by gamma. It multiplies: a larger gamma makes the kernel fade faster.")
    def divides_by_gamma(X, Y, gamma):
        return reference.rbf_kernel(X, Y, 1 / gamma)

    @mistake("The exponent is halved, as in the normal density. gamma already includes that 1/2.")
    def exponent_halved(X, Y, gamma):
        return reference.rbf_kernel(X, Y, gamma / 2)

    @mistake("The exponent has no minus sign, so the kernel grows with distance. It should fade.")
    def no_minus(X, Y, gamma):
        return gaussian_of("sqeuclidean", X, Y, -gamma)

    @mistake("The differences are summed and then squared, so they can cancel. Square them first.")
    def square_of_the_sum(X, Y, gamma):
        return reference.rbf_kernel(np.c_[X.sum(axis=1)], np.c_[Y.sum(axis=1)], gamma)

    @mistake("The squared differences are averaged over the features. A distance sums them.")
    def averaged_over_features(X, Y, gamma):
        return reference.rbf_kernel(X, Y, gamma / X.shape[1])

    @mistake("In |x|^2 + |y|^2 - 2 x @ y, the 2 is missing, so equal points do not give 1.")
    def cross_term_not_doubled(X, Y, gamma):
        return np.exp(-gamma * (reference.distance.cdist(X, Y, "sqeuclidean") + X @ Y.T))


def fixed_seed(seed):
    explanation = f"The split always uses the seed {seed}. Pass on the seed that you are given."
    return mistake(explanation)(lambda test_size, _: reference.iris_kernel_scores(test_size, seed))


@exercise(
    "iris_kernel_scores",
    points=2,
    seconds=15,
    library=True,
    hints=[
        "Split once, so that all three kernels face the same test rows.",
        "Loop over the kernels' names: fit a fresh SVC to the training part, and score the rest.",
        "Leave all else at its default: no scaling, no stratify, no gamma.",
    ],
)
class TestIrisKernelScores:
    @cases(
        iris.share_and_seed,
        reference.iris_kernel_scores,
        driver=iris.unsettle_global_generator,
        # Small training parts, on which any change to the recipe shows in the accuracy.
        examples=[reference.IRIS_EXAMPLE.args, (0.7, 0), (0.7, 2), (0.85, 8)],
        edges=[iris.SEED_ZERO],
        count=3,
    )
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake("These are accuracies on the training part. Score the rows that the fit never saw.")
    def training_accuracy(test_size, seed):
        X, _, y, _ = split_iris(test_size, seed)
        return reference.kernel_scores(X, X, y, y)

    @mistake("The models are fitted to all of iris, so they have already seen the test rows.")
    def fitted_to_everything(test_size, seed):
        (X, y), (_, X_test, _, y_test) = load_iris(), split_iris(test_size, seed)
        return reference.kernel_scores(X, X_test, y, y_test)

    @mistake("The features are standardized, which changes the fits. This task leaves them raw.")
    def standardized(test_size, seed):
        X, X_test, y, y_test = split_iris(test_size, seed)
        scale = reference.preprocessing.StandardScaler().fit(X).transform
        return reference.kernel_scores(scale(X), scale(X_test), y, y_test)

    @mistake("The split is stratified, which picks other rows. This task asks for a plain one.")
    def stratified(test_size, seed):
        parts = split_iris(test_size, seed, stratify=load_iris()[1])
        return reference.kernel_scores(*parts)

    @mistake('gamma is "auto", the default of old versions. Leave it at today\'s, "scale".')
    def gamma_auto(test_size, seed):
        return reference.kernel_scores(*split_iris(test_size, seed), gamma="auto")

    @mistake("All three scores are the rbf kernel's. Pass each name on as kernel=.")
    def ignores_kernel(test_size, seed):
        score = reference.iris_kernel_scores(test_size, seed)["rbf"]
        return dict.fromkeys(reference.KERNELS, score)

    @mistake("The seed never reaches the split, so each call differs. Pass it as random_state.")
    def unseeded(test_size, seed):
        return reference.iris_kernel_scores(test_size, None)

    always_seed_0, always_seed_39, always_seed_42 = map(fixed_seed, (0, 39, 42))

    @mistake(
        "test_size is used as the training share. The Basics notes describe it so, but it is the "
        "share that is held out."
    )
    def training_share(test_size, seed):
        return reference.kernel_scores(*split_iris(None, seed, train_size=test_size))
