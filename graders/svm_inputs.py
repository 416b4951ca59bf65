"""Inputs for the support vector machines.

Simplified SMO finds its partners by luck, and loses track of b when every alpha sits at a bound.
So a drawn problem has at most six samples, among which 50 passes are all but sure to find any
partner, and has support vectors well inside the bounds. Larger problems are fixed, and were picked
because simplified SMO solves them reliably.
"""

import itertools

import numpy as np

from graders.estimators import DEFAULTS, ONE_FEATURE, ONE_NEW_ROW, OTHER_LABELS
from graders.inputs import (
    choice,
    generator,
    integer,
    length,
    number,
    sometimes,
    values,
)
from gradlings.checks import Edge, assume
from reference import svm as reference
from reference.iris import load_iris

CLEAR_WIN = 0.6
"""The contract asks only about duels won by 0.5. A little more spares a roughly converged b."""


def hyperplane(draw, low=1):
    n, d = length(draw, low, 6), choice(draw, 2, 3, 1, 5)
    bound = choice(draw, 2, 5, 100)
    w = values(draw, d, bound=bound)
    assume(w.any())
    return values(draw, n, d, bound=bound), w, number(draw, -bound, bound, 1)


def soft_margin(draw):
    X, w, b = hyperplane(draw, low=2)
    y = generator(draw).permutation([-1, 1, *[choice(draw, 1, -1) for _ in X[2:]]])
    return X, _signs(draw, y), w, b, choice(draw, 2.0, 1.0, 0.5, 10.0, 0.01)


def polynomial_inputs(draw):
    X, Y = _two_sets(draw, choice(draw, 3, 3, 100))
    degree, gamma = choice(draw, 2, 3, 1, 4, 5), choice(draw, 0.5, 1.0, 2.0, 0.1)
    return X, Y, degree, gamma, choice(draw, 1.0, 0.0, 2.5, -1.0)


def rbf_inputs(draw):
    X, Y = _two_sets(draw, choice(draw, 1, 2, 4))
    offset = choice(draw, 0, 0, 0, 95)  # Both sets move, or every entry would be 0.
    return (X + offset).round(3), (Y + offset).round(3), choice(draw, 0.5, 1.0, 2.0, 0.1, 0.01)


def _two_sets(draw, bound):
    d = choice(draw, 2, 3, 1, 5)
    X = values(draw, length(draw, 1, 4, long=12), d, bound=bound)
    return X, X if sometimes(draw, 8) else values(draw, integer(draw, 1, 4), d, bound=bound)


def _signs(draw, y):
    return y if sometimes(draw, 5) else y.astype(float)


def blobs(rng, sizes, spread=0.8):
    """Overlapping, off-centre classes 0, 1, ... of these sizes, in random order."""
    y = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
    centres = rng.uniform(-1.5, 1.5, (len(sizes), 2))
    return rng.normal(centres[y], spread).round(1) + 0.0, y


def free(alpha, C, room=1e-6):
    """Which alphas are strictly between their bounds."""
    return (alpha > room * alpha.max()) & (alpha < (1 - room) * C)


def _is_tame(K, y, C):
    alpha, _ = reference.solve_dual(K, y, C)
    return free(alpha, C, room=0.1).sum() >= max(2, len(y) / 5)


def _gram(X, kernel):
    K = {"linear": X @ X.T, "poly": (X @ X.T / 2 + 1) ** 2}.get(kernel)
    if K is None:  # Scaled, so that the diagonal is not all ones. The identity outweighs rounding.
        K = (2 * reference.rbf_kernel(X, X, 0.5) + X @ X.T / 4).round(2) + 0.1 * np.eye(len(X))
    return K.round(6) + 0.0


def dual_problem(draw):
    rng, sizes = generator(draw), [integer(draw, 2, 3), integer(draw, 1, 3)]
    kernel, C = choice(draw, "mixed", "linear", "mixed", "poly"), choice(draw, 1.0, 0.5, 3.0, 10.0)
    while True:
        X, y = blobs(rng, sizes)
        K, y = _gram(X, kernel), 2.0 * y - 1
        if _is_tame(K, y, C) and not _has_twins(K):
            return K, y, C


def fixed_dual(seed, sizes, kernel, C):
    X, y = blobs(np.random.RandomState(seed), sizes)
    return _gram(X, kernel), 2.0 * y - 1, C


def on_a_line(x, y, C, ridge=0):
    return np.outer(x, x) + ridge * np.eye(len(x), dtype=int), np.array(y), C


# A wrong clip bound in SMO mostly mends itself in a later step. On these it often does not.
_CLIPPED = [
    ([[-1, 2], [-3, 3], [3, 1], [3, 2]], [1, -1, -1, 1], 0.5),
    ([[0, -2], [1, -1], [0, 0], [2, -3]], [1, -1, -1, 1], 0.2),
    ([[3, -2], [-1, 0], [1, 0], [0, -2]], [-1, -1, 1, 1], 1.0),
    ([[0, -3], [2, 0], [0, 1], [0, -3], [-1, 0]], [1, -1, -1, 1, 1], 1.0),
    ([[-1, 1], [1, 3], [2, 0], [-3, 2], [2, 1], [-1, -2]], [1, -1, 1, 1, -1, -1], 0.2),
]


def dual_examples():
    return [
        on_a_line([0, 2], [-1, 1], 10.0),
        on_a_line([1, 2, 4], [-1, 1, 1], 0.5, ridge=1),
        on_a_line([1.0, 3.0], [-1.0, 1.0], 1.0, ridge=1),
        on_a_line([20.0, 30.0, 50.0], [1.0, -1.0, -1.0], 1.0, ridge=10),
        # Both alphas are at C, and b = 0 will not do.
        on_a_line([3.0, 4.0], [-1.0, 1.0], 0.5, ridge=0.1),
        # The same point twice: with one label, and with both.
        on_a_line([1.0, 1.0, 3.0, 3.0], [-1.0, -1.0, 1.0, 1.0], 1.0),
        on_a_line([2.0, 2.0, 0.0, 4.0], [-1.0, 1.0, -1.0, 1.0], 1.0),
        on_a_line([0.0, 4.0, 2.0, 2.0], [-1.0, 1.0, -1.0, 1.0], 1.0),
        # An outlier is a support vector far from the margin, and says nothing about b.
        on_a_line([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0], [-1.0, -1, -1, 1, 1, 1, -1], 1.0, ridge=0.2),
        *[(np.inner(X, X) + np.eye(len(X)) / 2, np.array(y, float), C) for X, y, C in _CLIPPED],
        # Slow ones, on which 50 quiet passes are enough but 5 often are not.
        *[fixed_dual(seed, [5, 4], "linear", 10.0) for seed in (125, 233)],
        fixed_dual(4, [6, 4], "linear", 10.0),
        fixed_dual(6, [12, 8], "mixed", 10.0),
        fixed_dual(1, [14, 6], "mixed", 0.1),
        fixed_dual(3, [25, 15], "mixed", 1.0),
    ]


def separable(rng, n, d, gap):
    """Two classes that a gap of this half-width parts, somewhere off the origin."""
    normal = rng.normal(size=d)
    normal /= np.linalg.norm(normal)
    X = rng.normal(0, 1, (n, d))
    y = np.where(X @ normal > np.quantile(X @ normal, rng.uniform(0.3, 0.7)), 1.0, -1.0)
    return (X + gap * np.outer(y, normal) + rng.uniform(-2, 2, d)).round(2) + 0.0, y


def separable_problem(draw):
    n, d = integer(draw, 3, 5), choice(draw, 2, 3, 2, 1)
    X, y = separable(generator(draw), n, d, choice(draw, 1.0, 0.5, 0.25))
    # Projected gradient needs steps in proportion to this product.
    assume(np.sum(X**2) * np.sum(reference.max_margin(X, y)[0] ** 2) < 100)
    return X, _signs(draw, y)


def separable_examples():
    return [
        reference.MAX_MARGIN_EXAMPLE.args,
        (np.array([[1.0], [3.0], [6.0]]), np.array([1.0, -1.0, -1.0])),
        (np.array([[0.0, 0.0], [0.0, 0.0], [2.0, 1.0], [2.0, 1.0]]), np.array([-1.0, -1, 1, 1])),
        (np.array([[1, 0], [4, 2], [0, 3]]), np.array([-1, 1, 1])),
        # So narrow that the alphas pass 10, and so wide that they are tiny.
        (np.array([[1.0, 2.0], [1.0, 2.41], [3.0, 4.0]]), np.array([-1.0, 1.0, 1.0])),
        (np.array([[0.0, 10.0], [12.0, 26.0]]), np.array([-1.0, 1.0])),
        # Slow ones, on which 50 quiet passes are enough but 5 often are not.
        *[separable(np.random.RandomState(seed), 12, 2, 0.25) for seed in (5, 11)],
        separable(np.random.RandomState(6), 30, 6, 0.3),
    ]


def plotted_margin():
    return separable(np.random.RandomState(0), 14, 2, 0.5)


def clear_wins(settings, X, y, X_new):
    """By how much the reference's winner takes its closest duel, for each new row."""
    model = reference.classifier(**settings).fit(X, y)
    duels = model.decision_function(X_new).reshape(len(X_new), -1)
    if len(model.classes_) == 2:
        return np.abs(duels[:, 0])
    winner = model.predict(X_new)[:, None]
    first, second = np.transpose(list(itertools.combinations(model.classes_, 2)))
    return np.select([winner == first, winner == second], [duels, -duels], np.inf).min(axis=1)


def with_questions(rng, settings, X, y, count):
    """Add new rows that are only just clear wins, which is where another model would differ."""
    candidates = rng.uniform(X.min(axis=0) - 0.5, X.max(axis=0) + 0.5, (8 * count, X.shape[1]))
    candidates = np.unique(candidates.round(1 if X.dtype.kind == "f" else 0), axis=0) + 0.0
    if settings.get("kernel") == "poly":  # Beyond the data it magnifies a solver's allowed slack.
        candidates = candidates[np.sum(candidates**2, axis=1) <= np.sum(X**2, axis=1).max()]
    wins = clear_wins(settings, X, y, candidates)
    order = wins.argsort()
    X_new = candidates[order[wins[order] >= CLEAR_WIN][: 3 * count]].astype(X.dtype)
    X_new = X_new[rng.permutation(len(X_new))[:count]]
    return settings, X, y, X_new, rng.choice(y, len(X_new))


def classification_problem(draw):
    rng, labels = generator(draw), choice(draw, [0, 1], [0, 1, 2], [0, 1], [-3, 4, 10])
    settings = choice(
        draw,
        {"kernel": "linear"},
        {"kernel": "rbf", "gamma": 0.3},
        {"kernel": "poly", "gamma": 0.5, "degree": 2, "coef0": 1.0},
    ) | {"C": choice(draw, 2.0, 5.0)}
    sizes = [integer(draw, 2, 3) for _ in labels]
    while True:
        X, y = blobs(rng, sizes, spread=0.6)
        problem = with_questions(rng, settings, X, np.array(labels)[y], 8)
        if len(problem[3]) > 1 and has_tame_duels(settings, X, y):
            return problem


def has_tame_duels(settings, X, y):
    C = settings.get("C", 1.0)
    for pair in itertools.combinations(np.unique(y), 2):
        rows = np.isin(y, pair)
        alpha = np.abs(reference.classifier(**settings).fit(X[rows], y[rows]).dual_coef_[0])
        if free(alpha, C, room=0.1).sum() < 2:
            return False
    return True


def fixed_classification(seed, settings, sizes):
    rng = np.random.RandomState(seed)
    return with_questions(rng, settings, *blobs(rng, sizes), count=30)


def iris_sample(settings):
    X, y = load_iris()
    X = reference.preprocessing.scale(X).round(2)
    rows = np.random.RandomState(0).permutation(len(X))
    train, test = rows[:45], rows[45:]
    test = test[clear_wins(settings, X[train], y[train], X[test]) >= CLEAR_WIN][:40]
    return settings, X[train], y[train], X[test], y[test]


def classification_examples():
    *notes, X_new = reference.SVC_EXAMPLE.args
    x, y = np.array([[0], [1], [3], [4]]), np.array([0, 0, 1, 1])
    return [
        (*notes, X_new, np.array([1])),
        ({"kernel": "linear"}, x, y, np.array([[1], [3], [5]]), np.array([0, 1, 0])),
        _three_points(),
        _three_points(labels=[7, -2, 3]),
        _three_points(labels=[-1, 1, -2]),  # These collide with a duel's own -1 and +1.
        iris_sample({"gamma": 0.25}),
        *[fixed_classification(*recipe) for recipe in _TELLING],
    ]


def _three_points(labels=(0, 1, 2)):
    X, y = np.array([[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]]), np.array(labels)
    return {"kernel": "linear", "C": 5.0}, X, y, X[::-1] * 1.5, y


def second_fits():
    """After more classes in more columns, and after the same points with other labels."""
    problem = _three_points()
    X, y = problem[1:3]
    return [(*problem, np.eye(4), np.arange(4) - 1), (*problem, X, np.roll(y, 1))]


def plotted_regions():
    y = np.arange(24) % 3
    X = np.random.RandomState(0).normal(np.array([[-1.5, 0], [1.5, -1], [0.5, 1.5]])[y], 0.6)
    return {"gamma": 0.3, "C": 5.0}, X.round(2), y


# Each has new rows on which a slightly different kernel, C, b or vote picks another class.
_TELLING = [
    (3, {"kernel": "linear", "C": 0.1, "gamma": 10.0}, [7, 5]),  # This kernel has no gamma.
    (14, {"gamma": 0.1, "C": 10.0}, [6, 5]),
    (94, {"gamma": 2.0, "C": 10.0}, [8, 6]),
    (17, {"kernel": "poly", "degree": 2, "gamma": 0.3, "coef0": 2.0}, [6, 6]),
    (138, {"kernel": "poly", "gamma": 0.5}, [6, 6]),
    (62, {"kernel": "linear", "C": 2.0}, [5, 3, 4, 3]),
    (55, {}, [9, 5]),
    (55, {"C": 1.0}, [9, 5]),
]


def _has_twins(K, *_):
    gaps = np.add.outer(K.diagonal(), K.diagonal()) - 2 * K
    return np.count_nonzero(gaps < 1e-9) > len(K)


def _all_at_bounds(K, y, C):
    return not free(reference.solve_dual(K, y, C)[0], C).any()


ONE_ROW = Edge("one_row", "X has one row", lambda X, *_: len(X) == 1)
LONE_POINT = Edge("one_row", "X or Y has one row", lambda X, Y, *_: 1 in (len(X), len(Y)))
SINGULAR = Edge(
    "singular", "K is singular", lambda K, *_: np.linalg.matrix_rank(K, tol=1e-5) < len(K)
)
TWINS = Edge("twins", "two samples coincide, so that K_ii + K_jj - 2 K_ij is 0", _has_twins)
TWIN_ROWS = Edge("twins", "two rows of X are equal", lambda X, _: _has_twins(X @ X.T))
ALL_AT_BOUNDS = Edge(
    "all_at_bounds", "every alpha is 0 or C, so that no sample lies on the margin", _all_at_bounds
)

SVC_EDGES = [
    Edge("integer", "X holds integers rather than floats", lambda _, X, *rest: X.dtype.kind == "i"),
    DEFAULTS,
    ONE_FEATURE,
    ONE_NEW_ROW,
    OTHER_LABELS,
]
