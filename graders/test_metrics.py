"""Graders for the metrics."""

import numpy as np

from graders import metrics_curves as curves
from graders import metrics_inputs as inputs
from graders.inputs import INTEGER
from gradlings.checks import alike, assert_close, cases, exercise, lazy, mistake, plot
from reference import metrics as reference

contingency = lazy("scipy.stats.contingency")
distance = lazy("scipy.spatial.distance")


def error_cases(oracle, published):
    examples, edges = [published.args, *inputs.TARGETS], [INTEGER, inputs.ONE_SAMPLE]
    return cases(inputs.targets, oracle, examples=examples, edges=edges, count=60)


def mean_error(y_true, y_pred):
    return y_true.mean() - y_pred.mean()


def like_the_mean_error(result, mistaken, case):
    """People subtract either way round."""
    return alike(abs(result), abs(mistaken))


def like_its_root(result, mistaken, case):
    """Either way round, so the root of a negative mean may come up in any case."""
    return np.isnan(result) or alike(result**2, abs(mean_error(*case.args)))


@exercise(
    "mse",
    points=2,
    hints=[
        "An error is a true value minus its prediction. You want the typical squared one.",
        "NumPy subtracts and squares whole arrays at once, so no loop is needed.",
        "Square each error before you average: otherwise errors of opposite sign cancel.",
    ],
)
class TestMse:
    @error_cases(reference.mse, reference.MSE_EXAMPLE)
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake(
        "The errors are not squared, so those of opposite sign cancel. The Regression notes "
        "print the formula like this, but it is a misprint.",
        like=like_the_mean_error,
    )
    def no_square(y_true, y_pred):
        return mean_error(y_true, y_pred)

    @mistake("This is the sum of the squared errors. Their mean divides it by n.")
    def sum_for_mean(y_true, y_pred):
        return distance.sqeuclidean(y_true, y_pred)

    @mistake("You average the errors and then square, so they cancel first. Square each one.")
    def square_of_mean(y_true, y_pred):
        return mean_error(y_true, y_pred) ** 2

    @mistake("You divide by n - 1, as for a sample variance. A mean divides by n.")
    def divides_by_n_minus_1(y_true, y_pred):
        return distance.sqeuclidean(y_true, y_pred) / np.float64(len(y_true) - 1)

    @mistake("This is half the MSE. A training loss often has a factor 1/2; the metric does not.")
    def halved(y_true, y_pred):
        return reference.mse(y_true, y_pred) / 2

    @mistake("This is the RMSE. The mean squared error takes no root.")
    def takes_root(y_true, y_pred):
        return reference.rmse(y_true, y_pred)

    @mistake("This is the mean absolute error. Square the errors instead.")
    def absolute_errors(y_true, y_pred):
        return reference.mae(y_true, y_pred)


@exercise(
    "rmse",
    points=2,
    hints=[
        "Read the name backwards: error, squared, mean, root.",
        "You may call your own mse.",
        "The root comes last, and covers the division by n as well.",
    ],
)
class TestRmse:
    @error_cases(reference.rmse, reference.RMSE_EXAMPLE)
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake("This is the MSE. Its square root is missing.")
    def no_root(y_true, y_pred):
        return reference.mse(y_true, y_pred)

    @mistake(
        "The errors are not squared, so they cancel, and a negative mean has no root. The "
        "Regression notes print the formula like this, but it is a misprint.",
        like=like_its_root,
    )
    def no_square(y_true, y_pred):
        return np.sqrt(mean_error(y_true, y_pred))

    @mistake(
        "This is the mean absolute error. A root taken of each square only undoes it: average "
        "the squares first."
    )
    def root_before_mean(y_true, y_pred):
        return reference.mae(y_true, y_pred)

    @mistake("You divide by n after taking the root. The division belongs under the root.")
    def divides_after_root(y_true, y_pred):
        return distance.euclidean(y_true, y_pred) / len(y_true)

    @mistake("This is the root of the sum of the squares. Average them before you take the root.")
    def sum_for_mean(y_true, y_pred):
        return distance.euclidean(y_true, y_pred)

    @mistake("You divide by n - 1, as for a sample variance. A mean divides by n.")
    def divides_by_n_minus_1(y_true, y_pred):
        return distance.euclidean(y_true, y_pred) / np.sqrt(len(y_true) - 1)

    @mistake(
        "This is the standard deviation of the errors, which forgives an error that all "
        "predictions share. Do not subtract their mean."
    )
    def deviation_of_errors(y_true, y_pred):
        return np.std(y_true - y_pred)


@exercise(
    "mae",
    points=2,
    hints=[
        "You want the typical size of an error, whichever way it points.",
        "np.abs works on a whole array.",
        "Drop each sign before you average, not after: otherwise the errors cancel.",
    ],
)
class TestMae:
    @error_cases(reference.mae, reference.MAE_EXAMPLE)
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake(
        "The absolute value is taken of the mean, when errors of opposite sign have already "
        "cancelled. Take it of each error."
    )
    def absolute_value_last(y_true, y_pred):
        return abs(mean_error(y_true, y_pred))

    @mistake(
        "The errors keep their signs, so they cancel. Average their absolute values.",
        like=like_the_mean_error,
    )
    def no_absolute_value(y_true, y_pred):
        return mean_error(y_true, y_pred)

    @mistake("This is the sum of the absolute errors. Their mean divides it by n.")
    def sum_for_mean(y_true, y_pred):
        return distance.cityblock(y_true, y_pred)

    @mistake("This is the median absolute error. The M in MAE stands for the mean.")
    def median_for_mean(y_true, y_pred):
        return reference.metrics.median_absolute_error(y_true, y_pred)

    @mistake("This is the mean squared error. Take absolute values instead of squares.")
    def squared_errors(y_true, y_pred):
        return reference.mse(y_true, y_pred)


def unexplained(y_true, y_pred):
    return 1 - reference.r2(y_true, y_pred)


@exercise(
    "r2",
    points=2,
    hints=[
        "Compare two squared errors: your predictions', and that of always guessing the mean.",
        "Their ratio is the share of the variance that is left unexplained. R^2 is the rest.",
        "The mean is that of y_true. Use sums on both sides of the ratio, or means on both.",
    ],
)
class TestR2:
    @cases(
        inputs.varied_targets,
        reference.r2,
        examples=inputs.TARGETS,
        edges=[INTEGER, inputs.SMALL_SPREAD],
        count=60,
    )
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake("This is the share of the variance left unexplained. R^2 is 1 minus that.")
    def ratio_only(y_true, y_pred):
        return unexplained(y_true, y_pred)

    @mistake("The spread is measured on y_pred. The baseline to beat is the spread of y_true.")
    def spread_of_predictions(y_true, y_pred):
        return 1 - unexplained(y_true, y_pred) * y_true.var() / y_pred.var()

    @mistake("The baseline guesses the mean of y_pred. It should guess the mean of y_true.")
    def mean_of_predictions(y_true, y_pred):
        return 1 - reference.mse(y_true, y_pred) / np.mean((y_true - y_pred.mean()) ** 2)

    @mistake(
        "This is the squared correlation. It equals R^2 for a least-squares fit, but forgives "
        "other predictions any shift or scale."
    )
    def squared_correlation(y_true, y_pred):
        return np.corrcoef(y_true, y_pred)[0, 1] ** 2

    @mistake(
        "You divide the predictions' spread by the total spread. That equals R^2 only for a "
        "least-squares fit: start from the errors instead."
    )
    def explained_over_total(y_true, y_pred):
        return np.mean((y_pred - y_true.mean()) ** 2) / y_true.var()

    @mistake("You use the variance of the errors, which forgives a shift. Use their mean square.")
    def variance_of_errors(y_true, y_pred):
        return 1 - np.var(y_true - y_pred) / y_true.var()

    @mistake("Negative results are raised to 0. R^2 is negative when the mean is a better guess.")
    def clipped(y_true, y_pred):
        return max(0, reference.r2(y_true, y_pred))

    @mistake("You divide a sum by a mean. Use sums on both sides of the ratio, or means on both.")
    def sum_over_mean(y_true, y_pred):
        return 1 - unexplained(y_true, y_pred) * len(y_true)

    @mistake("You divide a mean by a sum. Use sums on both sides of the ratio, or means on both.")
    def mean_over_sum(y_true, y_pred):
        return 1 - unexplained(y_true, y_pred) / len(y_true)

    @mistake("The errors are divided by n, but the spread by n - 1. Use one divisor for both.")
    def mixed_divisors(y_true, y_pred):
        return 1 - reference.mse(y_true, y_pred) / y_true.var(ddof=1)


def table(y_true, y_pred, labels=None):
    """The confusion matrix. Known mistakes need thousands, and SciPy's are quicker."""
    labels = np.union1d(y_true, y_pred) if labels is None else labels
    return contingency.crosstab(y_true, y_pred, levels=(labels, labels)).count


@exercise(
    "accuracy",
    points=2,
    hints=[
        "Count the positions where the two arrays agree.",
        "== compares whole arrays, and True counts as 1 in a sum or a mean.",
        "Labels need not be 0 and 1, so do no arithmetic on them.",
    ],
)
class TestAccuracy:
    @cases(
        inputs.labellings,
        reference.accuracy,
        examples=[
            reference.ACCURACY_EXAMPLE.args,
            reference.TARGET_ACCURACY_EXAMPLE.args,
            *inputs.LABELLINGS,
        ],
        edges=[inputs.NEGATIVE_LABEL],
        count=60,
    )
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake("This is the number of right predictions. Divide it by the number of samples.")
    def count_for_share(y_true, y_pred):
        return table(y_true, y_pred).trace()

    @mistake("This is a percentage. Return a share from 0 to 1.")
    def percentage(y_true, y_pred):
        return 100 - 100 * distance.hamming(y_true, y_pred)

    @mistake("This is the error rate, the share of labels that differ. Count those that agree.")
    def error_rate(y_true, y_pred):
        return distance.hamming(y_true, y_pred)

    @mistake("Only matches of the labels 0 and 1 are counted. Labels may be any integers.")
    def only_zero_and_one(y_true, y_pred):
        return table(y_true, y_pred, [0, 1]).trace() / len(y_true)

    @mistake(
        "You subtract labels to count the errors, which works only for 0 and 1. Labels are "
        "names: test whether they are equal."
    )
    def subtracts_labels(y_true, y_pred):
        return 1 - distance.cityblock(y_true, y_pred) / len(y_true)


@exercise(
    "confusion_matrix",
    points=4,
    hints=[
        "Every sample adds 1 to one cell: the row of its true label, the column of its prediction.",
        "A label is not an index. Look up its position in labels.",
        "counts[rows, columns] += 1 with index arrays counts a repeated cell only once.",
    ],
)
class TestConfusionMatrix:
    @cases(
        inputs.labellings_and_order,
        reference.confusion_matrix,
        examples=[reference.CONFUSION_EXAMPLE.args, *inputs.LABELLINGS_AND_ORDER],
        edges=[*inputs.ORDER_EDGES, inputs.NEGATIVE_LABEL],
        count=80,
    )
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake("Rows and columns are swapped. Rows are the true classes, columns the predicted.")
    def transposed(y_true, y_pred, labels):
        return table(y_pred, y_true, labels)

    @mistake("The rows and columns are in sorted order. They should follow the order of labels.")
    def sorts_labels(y_true, y_pred, labels):
        return table(y_true, y_pred, np.sort(labels))

    @mistake(
        "The classes are taken from the data. Take them from labels, which sets their order and "
        "may list some that never occur."
    )
    def ignores_labels(y_true, y_pred, labels):
        return table(y_true, y_pred)

    @mistake(
        "Each label is used as its own index, which works only for 0, 1, 2, ... in that order. "
        "Look up its position in labels."
    )
    def label_as_index(y_true, y_pred, labels):
        indices = np.arange(len(labels))
        return table(indices[y_true], indices[y_pred], indices)

    @mistake(
        "No cell counts past 1. Either you set cells instead of adding to them, or you use += "
        "with index arrays, which counts a repeated cell once."
    )
    def counts_once(y_true, y_pred, labels):
        return table(y_true, y_pred, labels).clip(max=1)

    @mistake("Each row is divided by its total. Return the counts themselves.")
    def normalised_rows(y_true, y_pred, labels):
        return reference.metrics.confusion_matrix(y_true, y_pred, labels=labels, normalize="true")


def positive_cases(oracle, *examples):
    return cases(
        inputs.labellings_and_positive,
        oracle,
        examples=[*examples, *inputs.LABELLINGS_AND_POSITIVE],
        edges=[*inputs.POSITIVE_EDGES, inputs.NEGATIVE_LABEL],
        count=60,
    )


def outcomes(y_true, y_pred, positive):
    """TN, FP, FN and TP."""
    return table(y_true == positive, y_pred == positive, [False, True]).ravel()


def share(part, whole):
    return np.nan_to_num(part / whole)


def nan_or_right(result, mistaken, case):
    return alike(result, mistaken) or alike(result, case.expected)


IGNORES_POSITIVE = "The positive class is always taken to be 1. It is the argument positive."
NO_ZERO_GUARD = "You divide 0 by 0. A ratio whose denominator is 0 counts as 0.0 here."


@exercise(
    "precision",
    points=2,
    hints=[
        "Look only at the samples that are predicted as positive. How many of them are right?",
        "Comparing an array with positive gives a mask. Combine masks with &, and sum to count.",
        "Every other label counts as negative. And there may be no positive prediction at all.",
    ],
)
class TestPrecision:
    @positive_cases(reference.precision, reference.PRECISION_EXAMPLE.args)
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake(
        "This is the recall. Precision divides by the samples predicted as positive, not by "
        "those that really are."
    )
    def recall_instead(y_true, y_pred, positive):
        return reference.recall(y_true, y_pred, positive)

    @mistake(NO_ZERO_GUARD)
    def no_zero_guard(y_true, y_pred, positive):
        return reference.precision(y_true, y_pred, positive) if positive in y_pred else np.nan

    @mistake("With no positive prediction you return 1. Here that ratio counts as 0.0.")
    def one_when_undefined(y_true, y_pred, positive):
        return reference.precision(y_true, y_pred, positive) if positive in y_pred else 1.0

    @mistake(IGNORES_POSITIVE)
    def ignores_positive(y_true, y_pred, positive):
        return reference.precision(y_true, y_pred, 1)

    @mistake("You divide by all the samples. Divide by those that are predicted as positive.")
    def divides_by_n(y_true, y_pred, positive):
        return outcomes(y_true, y_pred, positive)[-1] / len(y_true)

    @mistake(
        "Every wrong prediction is counted as a false positive. Only those that predict the "
        "positive class are."
    )
    def every_error_counts(y_true, y_pred, positive):
        *_, tp = outcomes(y_true, y_pred, positive)
        return share(tp, tp + np.sum(y_true != y_pred))


@exercise(
    "recall",
    points=2,
    hints=[
        "Look only at the samples that really are positive. How many of them were found?",
        "It is precision with the roles of the two arrays exchanged.",
        "A miss may be predicted as any other label. And y_true may hold no positive at all.",
    ],
)
class TestRecall:
    @positive_cases(reference.recall, reference.RECALL_EXAMPLE.args)
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake(
        "This is the precision. Recall divides by the samples that really are positive, not by "
        "those predicted as such."
    )
    def precision_instead(y_true, y_pred, positive):
        return reference.precision(y_true, y_pred, positive)

    @mistake(NO_ZERO_GUARD)
    def no_zero_guard(y_true, y_pred, positive):
        return reference.recall(y_true, y_pred, positive) if positive in y_true else np.nan

    @mistake("With no positive sample you return 1. Here that ratio counts as 0.0.")
    def one_when_undefined(y_true, y_pred, positive):
        return reference.recall(y_true, y_pred, positive) if positive in y_true else 1.0

    @mistake(IGNORES_POSITIVE)
    def ignores_positive(y_true, y_pred, positive):
        return reference.recall(y_true, y_pred, 1)

    @mistake("You divide by all the samples. Divide by those that really are positive.")
    def divides_by_n(y_true, y_pred, positive):
        return outcomes(y_true, y_pred, positive)[-1] / len(y_true)

    @mistake(
        "Every wrong prediction is counted as a false negative. Only those on a sample that "
        "really is positive are."
    )
    def every_error_counts(y_true, y_pred, positive):
        *_, tp = outcomes(y_true, y_pred, positive)
        return share(tp, tp + np.sum(y_true != y_pred))

    @mistake(
        "True negatives are counted where false negatives belong. A false negative is a sample "
        "that is positive, but predicted as something else."
    )
    def true_negatives_count(y_true, y_pred, positive):
        tn, _, _, tp = outcomes(y_true, y_pred, positive)
        return share(tp, tp + tn)


def precision_and_recall(y_true, y_pred, positive):
    counts = outcomes(y_true, y_pred, positive)
    return share(counts[-1], counts[-1] + counts[1:3])


@exercise(
    "f1",
    points=2,
    hints=[
        "A harmonic mean stays close to the smaller of its two numbers.",
        "You may call your own precision and recall, with the same positive class.",
        "Both may be 0 at once, so this ratio needs a guard of its own.",
    ],
)
class TestF1:
    @positive_cases(reference.f1)
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake("This is the ordinary mean of precision and recall. F1 is their harmonic mean.")
    def arithmetic_mean(y_true, y_pred, positive):
        return precision_and_recall(y_true, y_pred, positive).mean()

    @mistake("This is the geometric mean of precision and recall. F1 is their harmonic mean.")
    def geometric_mean(y_true, y_pred, positive):
        return np.sqrt(precision_and_recall(y_true, y_pred, positive).prod())

    @mistake("The factor 2 is missing: perfect precision and recall should give 1, not 0.5.")
    def no_factor_two(y_true, y_pred, positive):
        return reference.f1(y_true, y_pred, positive) / 2

    @mistake(NO_ZERO_GUARD, like=nan_or_right)
    def no_zero_guard(y_true, y_pred, positive):
        return reference.f1(y_true, y_pred, positive) or np.nan

    @mistake(IGNORES_POSITIVE)
    def ignores_positive(y_true, y_pred, positive):
        return reference.f1(y_true, y_pred, 1)

    @mistake("You divide by P alone and then add R. The denominator needs brackets.")
    def no_brackets(y_true, y_pred, positive):
        return 3 * precision_and_recall(y_true, y_pred, positive)[1]

    @mistake("This is TP / (TP + FP + FN), the Jaccard index. F1 counts each true positive twice.")
    def jaccard_index(y_true, y_pred, positive):
        score = reference.f1(y_true, y_pred, positive)
        return score / (2 - score)


def precisions(y_true, y_pred):
    """One for each label in either array. It is NaN for a class that is never predicted."""
    counts = table(y_true, y_pred)
    return counts.diagonal() / counts.sum(axis=0)


@exercise(
    "macro_precision",
    points=4,
    hints=[
        "Work out one precision per class, then average them as equals.",
        "np.union1d lists the labels of both arrays, and you may call your own precision.",
        "A class that is never predicted scores 0.0, and still counts in the mean.",
    ],
)
class TestMacroPrecision:
    @cases(
        inputs.labellings,
        reference.macro_precision,
        examples=[reference.MACRO_PRECISION_EXAMPLE.args, *inputs.LABELLINGS],
        edges=[*inputs.CLASS_EDGES, inputs.NEGATIVE_LABEL],
        count=80,
    )
    def test_agrees_with_scikit_learn(self, result, case):
        assert_close(result, case.expected)

    @mistake("The classes are taken from y_true alone. One that occurs only in y_pred counts too.")
    def true_labels_only(y_true, y_pred):
        kept = np.isin(np.union1d(y_true, y_pred), y_true)
        return np.nan_to_num(precisions(y_true, y_pred))[kept].mean()

    @mistake("A class that is never predicted is left out. It scores 0.0, and counts in the mean.")
    def predicted_labels_only(y_true, y_pred):
        return np.nanmean(precisions(y_true, y_pred))

    @mistake("You divide 0 by 0 for a class that is never predicted. Its precision counts as 0.0.")
    def no_zero_guard(y_true, y_pred):
        return precisions(y_true, y_pred).mean()

    @mistake(
        "You pool the counts of all classes. That is the micro average, and equals the accuracy. "
        "The macro average takes one precision per class first."
    )
    def micro_average(y_true, y_pred):
        return 1 - distance.hamming(y_true, y_pred)

    @mistake("The classes are weighted by their sizes. In the macro average all count the same.")
    def weighted_average(y_true, y_pred):
        sizes = table(y_true, y_pred).sum(axis=1)
        return np.average(np.nan_to_num(precisions(y_true, y_pred)), weights=sizes)

    @mistake("This is the macro recall. Divide each class's hits by how often it is predicted.")
    def recall_instead(y_true, y_pred):
        return reference.macro_precision(y_pred, y_true)

    @mistake("The precisions are added up. Divide by the number of classes.")
    def sum_for_mean(y_true, y_pred):
        return np.nansum(precisions(y_true, y_pred))

    @mistake(
        "You take the classes to be 0, 1, 2, ..., but labels are any integers. Loop over those "
        "that occur.",
        like=lambda result, mistaken, case: any(
            alike(result, counted_from_zero(*case.args, size))
            for size in (np.max(case.args) + 1, len(np.unique(case.args)), len(set(case.args[0])))
        ),
    )
    def labels_from_zero(y_true, y_pred):
        return counted_from_zero(y_true, y_pred, max(*y_true, *y_pred) + 1)


def counted_from_zero(y_true, y_pred, size):
    """Plain NumPy, because `like` runs while grading."""
    hits = [y_true[y_pred == label] == label for label in range(size)]
    return np.sum([each.mean() for each in hits if each.size]) / size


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
        edges=inputs.SCORE_EDGES,
        count=60,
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
        edges=[INTEGER, inputs.REPEATED_X],
        count=60,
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
