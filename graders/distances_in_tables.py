"""Graders for the distances between the rows of two tables, and the vote among the nearest."""

import numpy as np

from graders import distances_inputs as inputs
from graders import distances_likeness as like
from graders.distances_inputs import labels_in_order
from graders.inputs import INTEGER, LONG, ONE_COLUMN
from gradlings.checks import assert_close, cases, exercise, lazy, mistake
from reference import distances as reference
from reference.distances import distance

stats = lazy("scipy.stats")


@exercise(
    "pairwise_euclidean",
    points=4,
    hints=[
        "Entry [i, j] is the Euclidean distance from row i of X to row j of Y.",
        "Two loops will do. Or give X a new middle axis, so that subtracting Y forms every pair.",
        "If you expand the square, clip at 0 before the root: rounding can dip just below it.",
    ],
)
class TestPairwiseEuclidean:
    @cases(
        inputs.two_tables,
        reference.pairwise_euclidean,
        examples=inputs.tables,
        edges=[INTEGER, ONE_COLUMN, inputs.ONE_ROW, inputs.SAME_ROW, LONG],
    )
    def test_agrees_with_scipy(self, result, case):
        assert_close(result, case.expected, tolerance=1e-4)

    @mistake("These are the squared distances. The square root is missing.")
    def no_root(X, Y):
        return distance.cdist(X, Y, "sqeuclidean")

    @mistake(
        "Where two rows coincide you get NaN. The expanded square should be 0 there, but "
        "rounding can leave it slightly negative, and that has no root.",
        like=like.nan_only_at_zero,
    )
    def negative_under_root(X, Y):
        distances = distance.cdist(X, Y)
        return np.where(distances == 0, np.nan, distances)

    @mistake(
        "These are Manhattan distances. Add up the squared gaps first, and take one root of each "
        "total."
    )
    def root_before_sum(X, Y):
        return distance.cdist(X, Y, "cityblock")

    @mistake(
        "The cross term has the wrong sign, so these are the lengths of x + y. Expanding "
        "(x - y)^2 gives -2xy."
    )
    def cross_term_added(X, Y):
        return distance.cdist(X, -Y)

    @mistake("The cross term has lost its factor. Expanding (x - y)^2 gives -2xy, not -xy.")
    def cross_term_halved(X, Y):
        return np.sqrt(distance.cdist(X, Y, "sqeuclidean") + X @ Y.T)

    @mistake(
        "Each row of X is compared only with the row of Y at the same position. Every row of X "
        "must meet every row of Y."
    )
    def matching_rows_only(X, Y):
        return np.linalg.norm(X - Y, axis=1)

    @mistake("These are the distances among the rows of X. The columns should stand for Y's rows.")
    def ignores_y(X, Y):
        return distance.cdist(X, X)

    @mistake(
        "The diagonal is left at 0. That suits the distances within one table, but row i of X "
        "and row i of Y are different points.",
        like=like.wrong_only_by_diagonal_zeros,
    )
    def zero_diagonal(X, Y):
        return distance.cdist(X, Y) * (1 - np.eye(len(X), len(Y)))


def majority(votes):
    return stats.mode(votes, axis=1).mode


@exercise(
    "knn_predict",
    points=4,
    hints=[
        "Take one test row at a time: measure its distance to every training row, and sort.",
        "np.argsort gives the positions of the nearest rows, and so their labels.",
        "np.unique can count labels of any sign, and lists them smallest first: use that for ties.",
    ],
)
class TestKnnPredict:
    @cases(
        inputs.neighbourhood,
        reference.knn_predict,
        examples=inputs.neighbourhoods,
        edges=[*inputs.NEIGHBOUR_EDGES, ONE_COLUMN, LONG],
        count=80,
    )
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake(
        "A tied vote goes to whichever label has the nearest neighbour, as happens when you keep "
        "the first one counted. It should go to the smallest label.",
        like=like.same_predictions,
    )
    def tie_to_nearest(X_train, y_train, X_test, k):
        votes = labels_in_order(X_train, y_train, X_test)[:, :k]
        return np.array([max(row, key=row.count) for row in votes.tolist()])

    @mistake("A tied vote goes to the largest label. It should go to the smallest.")
    def tie_to_largest(X_train, y_train, X_test, k):
        return -majority(labels_in_order(X_train, -y_train, X_test)[:, :k])

    @mistake(
        "The k farthest rows vote. The nearest have the smallest distances, which a sort puts "
        "first.",
        like=like.same_predictions,
    )
    def farthest_vote(X_train, y_train, X_test, k):
        return majority(labels_in_order(X_train, y_train, X_test)[:, -k:])

    @mistake(
        "The nearest training row is skipped. That suits finding a row's neighbours within its "
        "own table, but here the nearest always votes.",
        like=like.same_predictions,
    )
    def skips_nearest(X_train, y_train, X_test, k):
        return majority(labels_in_order(X_train, y_train, X_test)[:, 1 : k + 1])

    @mistake("Only the nearest row votes, whatever k is.", like=like.same_predictions)
    def ignores_k(X_train, y_train, X_test, k):
        return labels_in_order(X_train, y_train, X_test)[:, 0]

    @mistake(
        "Nearer neighbours get more say. Each of the k has one vote, however near it is.",
        like=like.same_predictions,
    )
    def weighted_votes(X_train, y_train, X_test, k):
        model = reference.neighbors.KNeighborsClassifier(k, weights="distance", algorithm="kd_tree")
        return model.fit(X_train, y_train).predict(X_test)

    @mistake("k + 1 rows vote. Check where your slice or loop ends.", like=like.same_predictions)
    def one_voter_too_many(X_train, y_train, X_test, k):
        return majority(labels_in_order(X_train, y_train, X_test)[:, : k + 1])

    @mistake(
        "The neighbours are chosen by Manhattan distance. Use the Euclidean one.",
        like=like.same_predictions,
    )
    def manhattan_neighbours(X_train, y_train, X_test, k):
        return majority(labels_in_order(X_train, y_train, X_test, "cityblock")[:, :k])

    @mistake(
        "The neighbours' labels are averaged. Labels are names, not amounts: count them instead.",
        like=lambda result, mistaken, case: np.abs(result - mistaken).max() < 1,
    )
    def averages_labels(X_train, y_train, X_test, k):
        return labels_in_order(X_train, y_train, X_test)[:, :k].mean(axis=1)

    @mistake("This is the winner's position among the counted labels. Return the label itself.")
    def position_for_label(X_train, y_train, X_test, k):
        votes = labels_in_order(X_train, y_train, X_test)[:, :k]
        winners = zip(votes, majority(votes), strict=True)
        return np.array([np.unique(row).searchsorted(winner) for row, winner in winners])
