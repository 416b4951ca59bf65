"""Graders for the ROC curve and the area under it."""

import numpy as np

from graders import metrics_curves as curves
from graders import metrics_inputs as inputs
from graders.inputs import INTEGER, LONG
from gradlings.checks import alike, assert_close, cases, exercise, mistake, plot
from reference import metrics as reference


@exercise(
    "roc_curve",
    points=6,
    hints=[
        "Each distinct score is a threshold, and each threshold gives one point of the curve.",
        "Go from the highest to the lowest. Count the flagged positives and the flagged negatives, "
        "and divide each by the size of its own class.",
        "Tied samples are flagged together, in one diagonal step. And the curve starts at (0, 0), "
        "before anything is flagged.",
    ],
)
class TestRocCurve:
    @cases(
        inputs.scoring,
        reference.roc_curve,
        examples=[reference.ROC_EXAMPLE.args, *inputs.SCORINGS],
        edges=[*inputs.SCORE_EDGES, LONG],
    )
    def test_is_the_same_polyline(self, result, case):
        curves.assert_same_curve(result, case.expected)

    @plot("The ROC curve of the notes' example", reference.ROC_EXAMPLE.args, reference.roc_curve)
    def curve(axes, result, y_true, scores):
        axes.plot([0, 1], [0, 1], "--", color="gray", label="chance")
        axes.plot(*curves.points(result).T, "o-", color="C0", label="ROC curve")
        axes.set(xlabel="false positive rate", ylabel="true positive rate", aspect="equal")
        axes.legend(loc="lower right")

    @mistake(
        "The point (0, 0) is missing. It belongs to a threshold above every score, which flags "
        "nothing.",
        like=curves.same_curve,
    )
    def no_origin(y_true, scores):
        return np.array(reference.roc_curve(y_true, scores))[:, 1:]

    @mistake(
        "The first threshold is 1, but scores need not be probabilities, and may reach or pass "
        "it. Start above every score.",
        like=curves.same_curve,
    )
    def starts_at_one(y_true, scores):
        curve = np.array(reference.roc_curve(y_true, scores))
        curve[:, 0] = curve[:, np.sum(np.unique(scores) >= 1)]
        return curve

    @mistake(
        "The curve stops one step short of (1, 1), as when you flag only the scores above the "
        "threshold. A score equal to it is flagged too.",
        like=curves.same_curve,
    )
    def no_last_point(y_true, scores):
        return np.array(reference.roc_curve(y_true, scores))[:, :-1]

    @mistake(
        "Tied samples are stepped through one by one, so their order shapes the curve. No "
        "threshold can part them: they make one diagonal step.",
        like=curves.is_staircase,
    )
    def ties_one_by_one(y_true, scores):
        return reference.roc_curve(y_true, scores.argsort(kind="stable").argsort())

    @mistake(
        "The points are in reverse order. Start with the highest threshold, at (0, 0).",
        like=curves.runs_backwards,
    )
    def backwards(y_true, scores):
        return np.array(reference.roc_curve(y_true, scores))[:, ::-1]

    @mistake(
        "Your points lie on the curve, but some are missing, as with a fixed grid of thresholds "
        "or rounded scores. Every distinct score is a threshold, wherever it lies.",
        like=curves.cuts_corners,
    )
    def skips_thresholds(y_true, scores):
        return reference.roc_curve(y_true, scores.round(1))

    @mistake(
        "The two rates are swapped. fpr comes first, and is the share of the label 0 that is "
        "flagged.",
        like=curves.same_curve,
    )
    def rates_swapped(y_true, scores):
        return reference.roc_curve(1 - y_true, scores)

    @mistake(
        "The lowest scores are flagged first. A high score stands for the positive class, so "
        "start from the highest.",
        like=curves.same_curve,
    )
    def lowest_first(y_true, scores):
        return reference.roc_curve(y_true, -scores)

    @mistake(
        "The samples are taken in the order given. Sort them by score, and their labels with them.",
        like=curves.same_curve,
    )
    def unsorted(y_true, scores):
        return reference.roc_curve(y_true, -np.arange(len(scores)))

    @mistake(
        "These are counts, not rates. Divide each by the size of its class.", like=curves.same_curve
    )
    def counts_for_rates(y_true, scores):
        return reference.roc_curve(y_true, scores) * np.bincount(y_true)[:, np.newaxis]

    @mistake(
        "Both counts are divided by the number of samples. Divide false positives by the number "
        "of negatives, and true positives by the number of positives.",
        like=curves.same_curve,
    )
    def divides_by_n(y_true, scores):
        shares = np.bincount(y_true) / len(y_true)
        return reference.roc_curve(y_true, scores) * shares[:, np.newaxis]


@exercise(
    "auc",
    points=2,
    hints=[
        "Two neighbouring points and the x axis enclose a trapezoid.",
        "Its area is its width times the mean of its two heights. n points make n - 1 of them.",
        "Widths differ, and may be 0. The points are already in order: leave them as they are.",
    ],
)
class TestAuc:
    @cases(
        inputs.curve,
        reference.auc,
        examples=[reference.AUC_EXAMPLE.args, *inputs.CURVES],
        edges=[INTEGER, inputs.REPEATED_X, LONG],
    )
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake("These are rectangles as high as their left side. A trapezoid averages both sides.")
    def left_rectangles(x, y):
        return np.diff(x) @ y[:-1]

    @mistake("These are rectangles as high as their right side. A trapezoid averages both sides.")
    def right_rectangles(x, y):
        return np.diff(x) @ y[1:]

    @mistake("The two heights of each trapezoid are added. Take their mean.")
    def not_halved(x, y):
        return 2 * np.trapezoid(y, x)

    @mistake(
        "Every trapezoid gets the same width. Each has its own: the gap between its two x values.",
        like=lambda result, mistaken, case: any(
            alike(result, mistaken * width) for width in even_widths(case.args[0])
        ),
    )
    def equal_widths(x, y):
        return np.trapezoid(y)

    @mistake("x and y are swapped. The widths come from x, and the heights from y.")
    def axes_swapped(x, y):
        return np.trapezoid(x, y)

    @mistake("The last trapezoid is missing. n points make n - 1 of them.")
    def last_one_missing(x, y):
        return np.trapezoid(y[:-1], x[:-1])

    @mistake("You start from (0, 0). The curve begins at its first point, wherever that lies.")
    def starts_at_origin(x, y):
        return np.trapezoid([0, *y], [0, *x])

    @mistake("Sorting reorders the points that share an x, which changes the curve. Do not sort.")
    def sorts_points(x, y):
        return np.trapezoid(y[np.lexsort((y, x))], x)


def even_widths(x):
    """What people take for the width, when they assume evenly spaced points."""
    return 1, x[1] - x[0], np.ptp(x) / (len(x) - 1), 1 / (len(x) - 1)
