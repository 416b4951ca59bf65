"""Graders for the metrics of classification."""

import numpy as np

from graders import metrics_inputs as inputs
from graders.inputs import LONG
from gradlings.checks import alike, assert_close, cases, exercise, lazy, mistake
from reference import metrics as reference

contingency = lazy("scipy.stats.contingency")
distance = lazy("scipy.spatial.distance")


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
        edges=[inputs.NEGATIVE_LABEL, LONG],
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

    @mistake("This is the balanced accuracy, a mean over the classes. Average over the samples.")
    def mean_over_classes(y_true, y_pred):
        counts = table(y_true, y_pred)
        return np.nanmean(counts.diagonal() / counts.sum(axis=1))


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
        edges=[*inputs.ORDER_EDGES, inputs.NEGATIVE_LABEL, LONG],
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
        edges=[*inputs.POSITIVE_EDGES, inputs.NEGATIVE_LABEL, LONG],
    )


def outcomes(y_true, y_pred, positive):
    """TN, FP, FN and TP."""
    return table(y_true == positive, y_pred == positive, [False, True]).ravel()


def share(part, whole):
    return np.nan_to_num(part / whole)


def nan_or_right(result, mistaken, case):
    return alike(result, mistaken) or alike(result, case.expected)


IGNORES_POSITIVE = "The positive class is always taken to be 1. It is the argument positive."
ZERO_AND_ONE = (
    "You take 1 for the positive label and 0 for the negative one. The positive class is the "
    "argument positive, and every other label is negative."
)
EVERY_HIT_COUNTS = (
    "Every right prediction is counted as a true positive. Only those of the positive class are."
)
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

    @mistake(ZERO_AND_ONE)
    def zero_and_one_only(y_true, y_pred, positive):
        _, fp, _, tp = table(y_true, y_pred, [0, 1]).ravel()
        return share(tp, tp + fp)

    @mistake(EVERY_HIT_COUNTS)
    def every_hit_counts(y_true, y_pred, positive):
        _, fp, _, _ = outcomes(y_true, y_pred, positive)
        hits = table(y_true, y_pred).trace()
        return share(hits, hits + fp)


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

    @mistake(ZERO_AND_ONE)
    def zero_and_one_only(y_true, y_pred, positive):
        _, _, fn, tp = table(y_true, y_pred, [0, 1]).ravel()
        return share(tp, tp + fn)

    @mistake(EVERY_HIT_COUNTS)
    def every_hit_counts(y_true, y_pred, positive):
        _, _, fn, _ = outcomes(y_true, y_pred, positive)
        hits = table(y_true, y_pred).trace()
        return share(hits, hits + fn)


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

    @mistake(
        "The denominator is raised to at least 1. That is a safe guard for a count, but precision "
        "and recall may add up to less than 1. Test for 0 instead."
    )
    def denominator_at_least_one(y_true, y_pred, positive):
        total = precision_and_recall(y_true, y_pred, positive).sum()
        return reference.f1(y_true, y_pred, positive) * min(total, 1)

    @mistake("You divide by P alone and then add R. The denominator needs brackets.")
    def no_brackets(y_true, y_pred, positive):
        return 3 * precision_and_recall(y_true, y_pred, positive)[1]

    @mistake("This is TP / (TP + FP + FN), the Jaccard index. F1 counts each true positive twice.")
    def jaccard_index(y_true, y_pred, positive):
        score = reference.f1(y_true, y_pred, positive)
        return score / (2 - score)

    @mistake(
        "Every wrong prediction counts against the score. A mix-up between two other classes is "
        "neither a false positive nor a false negative."
    )
    def every_error_counts(y_true, y_pred, positive):
        *_, tp = outcomes(y_true, y_pred, positive)
        return share(tp, tp + np.sum(y_true != y_pred) / 2)


def precisions(y_true, y_pred):
    """One for each label in either array. It is NaN for a class that is never predicted."""
    counts = table(y_true, y_pred)
    return counts.diagonal() / counts.sum(axis=0)


def counted_from_zero(y_true, y_pred, size):
    """Plain NumPy, because `like` runs while grading."""
    hits = [y_true[y_pred == label] == label for label in range(size)]
    return np.sum([each.mean() for each in hits if each.size]) / size


def up_to_any_class_count(result, mistaken, case):
    y_true, y_pred = case.args
    sizes = max(*y_true, *y_pred) + 1, len({*y_true, *y_pred}), len(set(y_true))
    return any(alike(result, counted_from_zero(y_true, y_pred, size)) for size in sizes)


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
        edges=[*inputs.CLASS_EDGES, inputs.NEGATIVE_LABEL, LONG],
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

    @mistake(
        "With two classes you return the precision of the larger label alone, as for a binary "
        "score. The macro average takes in both."
    )
    def binary_for_two_classes(y_true, y_pred):
        each = np.nan_to_num(precisions(y_true, y_pred))
        return each[1] if len(each) == 2 else reference.macro_precision(y_true, y_pred)

    @mistake("The precisions are added up. Divide by the number of classes.")
    def sum_for_mean(y_true, y_pred):
        return np.nansum(precisions(y_true, y_pred))

    @mistake(
        "You take the classes to be 0, 1, 2, ..., but labels are any integers. Loop over those "
        "that occur.",
        like=up_to_any_class_count,
    )
    def labels_from_zero(y_true, y_pred):
        return counted_from_zero(y_true, y_pred, max(*y_true, *y_pred) + 1)
