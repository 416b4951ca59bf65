"""Model-written wrong answers for metrics, each with one fault."""

import numpy as np


def share_of(part, whole):
    return part / whole if whole else 0.0


def tp_fp_fn(y_true, y_pred, positive):
    real, said = y_true == positive, y_pred == positive
    return np.sum(real & said), np.sum(~real & said), np.sum(real & ~said)


def class_precision(y_true, y_pred, label):
    tp, fp, _ = tp_fp_fn(y_true, y_pred, label)
    return share_of(tp, tp + fp)


def rates_at(y_true, scores, thresholds):
    return tuple([np.mean(scores[y_true == c] >= t) for t in thresholds] for c in (0, 1))


# %% mse (common): forgets the square
def mse(y_true, y_pred):
    return np.mean(y_true - y_pred)


# %% mse (common): sums instead of averaging
def mse(y_true, y_pred):
    return np.sum((y_true - y_pred) ** 2)


# %% mse (rare): halves the error, as in the training cost
def mse(y_true, y_pred):
    return np.sum((y_true - y_pred) ** 2) / (2 * len(y_true))


# %% mse (rare): takes the variance of the errors
def mse(y_true, y_pred):
    return np.var(y_true - y_pred)


# %% mse (rare): subtracts in place, changing y_pred
def mse(y_true, y_pred):
    errors = np.asarray(y_pred, dtype=float)
    errors -= y_true
    return np.mean(errors**2)


# %% rmse (common): divides by n outside the root
def rmse(y_true, y_pred):
    return np.sqrt(np.sum((y_true - y_pred) ** 2)) / len(y_true)


# %% rmse (common): takes the root before the mean
def rmse(y_true, y_pred):
    return np.mean(np.sqrt((y_true - y_pred) ** 2))


# %% rmse (rare): takes the standard deviation of the errors
def rmse(y_true, y_pred):
    return np.std(y_true - y_pred)


# %% rmse (rare): divides by n - 1
def rmse(y_true, y_pred):
    return np.sqrt(np.sum((y_true - y_pred) ** 2) / (len(y_true) - 1))


# %% rmse (rare): pads the root, so perfect predictions miss zero
def rmse(y_true, y_pred):
    return np.sqrt(np.mean((y_true - y_pred) ** 2) + 1e-8)


# %% mae (common): takes the absolute value after the mean
def mae(y_true, y_pred):
    return abs(np.mean(y_true - y_pred))


# %% mae (common): sums instead of averaging
def mae(y_true, y_pred):
    return np.abs(y_true - y_pred).sum()


# %% mae (rare): takes the median
def mae(y_true, y_pred):
    return np.median(np.abs(y_true - y_pred))


# %% mae (rare): compares magnitudes, wrong across zero
def mae(y_true, y_pred):
    return np.mean(np.abs(np.abs(y_true) - np.abs(y_pred)))


# %% mae (rare): stores the errors in the dtype of y_true
def mae(y_true, y_pred):
    errors = np.empty_like(y_true)
    errors[:] = np.abs(y_true - y_pred)
    return errors.mean()


# %% r2 (common): centres on the mean of the predictions
def r2(y_true, y_pred):
    return 1 - np.sum((y_true - y_pred) ** 2) / np.sum((y_true - y_pred.mean()) ** 2)


# %% r2 (common): divides the explained sum of squares by the total
def r2(y_true, y_pred):
    return np.sum((y_pred - y_true.mean()) ** 2) / np.sum((y_true - y_true.mean()) ** 2)


# %% r2 (rare): clips at zero
def r2(y_true, y_pred):
    return max(0.0, 1 - np.mean((y_true - y_pred) ** 2) / y_true.var())


# %% r2 (rare): squares the correlation
def r2(y_true, y_pred):
    return np.corrcoef(y_true, y_pred)[0, 1] ** 2


# %% r2 (rare): divides by the sample variance
def r2(y_true, y_pred):
    return 1 - np.mean((y_true - y_pred) ** 2) / y_true.var(ddof=1)


# %% r2 (rare): ignores a constant offset in the errors
def r2(y_true, y_pred):
    return 1 - np.var(y_true - y_pred) / np.var(y_true)


# %% accuracy (common): counts only labels 0 and 1
def accuracy(y_true, y_pred):
    tp, tn = np.sum((y_true == 1) & (y_pred == 1)), np.sum((y_true == 0) & (y_pred == 0))
    return (tp + tn) / len(y_true)


# %% accuracy (common): returns a percentage
def accuracy(y_true, y_pred):
    return 100 * np.mean(y_true == y_pred)


# %% accuracy (rare): takes the size of a label's miss for the error
def accuracy(y_true, y_pred):
    return 1 - np.mean(np.abs(y_true - y_pred))


# %% accuracy (rare): averages over classes, not samples
def accuracy(y_true, y_pred):
    return np.mean([np.mean(y_pred[y_true == c] == c) for c in np.unique(y_true)])


# %% accuracy (rare): counts non-zero matching labels, missing class 0
def accuracy(y_true, y_pred):
    return np.count_nonzero(y_true[y_true == y_pred]) / len(y_true)


# %% confusion_matrix (common): swaps rows and columns
def confusion_matrix(y_true, y_pred, labels):
    return [[np.sum((y_pred == a) & (y_true == b)) for b in labels] for a in labels]


# %% confusion_matrix (common): uses the labels as indices
def confusion_matrix(y_true, y_pred, labels):
    counts = np.zeros((len(labels), len(labels)))
    for a, b in zip(y_true, y_pred, strict=True):
        counts[int(a), int(b)] += 1
    return counts


# %% confusion_matrix (rare): sorts the labels
def confusion_matrix(y_true, y_pred, labels):
    labels = sorted(labels)
    return [[np.sum((y_true == a) & (y_pred == b)) for b in labels] for a in labels]


# %% confusion_matrix (rare): fancy-indexed += counts each pair once
def confusion_matrix(y_true, y_pred, labels):
    index = {label: i for i, label in enumerate(labels)}
    counts = np.zeros((len(labels), len(labels)))
    counts[[index[a] for a in y_true], [index[b] for b in y_pred]] += 1
    return counts


# %% confusion_matrix (rare): drops labels that never occur
def confusion_matrix(y_true, y_pred, labels):
    labels = [c for c in labels if c in y_true or c in y_pred]
    return [[np.sum((y_true == a) & (y_pred == b)) for b in labels] for a in labels]


# %% confusion_matrix (rare): bincount lacks minlength, failing if the last cell is empty
def confusion_matrix(y_true, y_pred, labels):
    index, m = {label: i for i, label in enumerate(labels)}, len(labels)
    return np.bincount(
        [index[a] * m + index[b] for a, b in zip(y_true, y_pred, strict=True)]
    ).reshape(m, m)


# %% precision (common): no guard for a class never predicted
def precision(y_true, y_pred, positive):
    tp, fp, _ = tp_fp_fn(y_true, y_pred, positive)
    return tp / (tp + fp)


# %% precision (common): computes recall
def precision(y_true, y_pred, positive):
    tp, _, fn = tp_fp_fn(y_true, y_pred, positive)
    return share_of(tp, tp + fn)


# %% precision (rare): always takes 1 for the positive class
def precision(y_true, y_pred, positive):
    return class_precision(y_true, y_pred, 1)


# %% precision (rare): counts every miss on another class as a false positive
def precision(y_true, y_pred, positive):
    tp = np.sum((y_true == positive) & (y_pred == positive))
    return share_of(tp, tp + np.sum((y_true != positive) & (y_pred != y_true)))


# %% precision (rare): guards the wrong array
def precision(y_true, y_pred, positive):
    if positive not in y_true:
        return 0.0
    return np.mean(y_true[y_pred == positive] == positive)


# %% recall (common): no guard for an absent class
def recall(y_true, y_pred, positive):
    tp, _, fn = tp_fp_fn(y_true, y_pred, positive)
    return tp / (tp + fn)


# %% recall (common): computes precision
def recall(y_true, y_pred, positive):
    return class_precision(y_true, y_pred, positive)


# %% recall (rare): takes the only other label to be 1 - positive
def recall(y_true, y_pred, positive):
    said = y_pred[y_true == positive]
    tp = np.sum(said == positive)
    return share_of(tp, tp + np.sum(said == 1 - positive))


# %% recall (rare): an absent class scores 1
def recall(y_true, y_pred, positive):
    tp, _, fn = tp_fp_fn(y_true, y_pred, positive)
    return 1 - share_of(fn, tp + fn)


# %% recall (rare): counts correct predictions of every class as true positives
def recall(y_true, y_pred, positive):
    tp = np.sum(y_true == y_pred)
    return share_of(tp, tp + np.sum((y_true == positive) & (y_pred != positive)))


# %% f1 (common): no guard when precision and recall are both 0
def f1(y_true, y_pred, positive):
    p, r = class_precision(y_true, y_pred, positive), class_precision(y_pred, y_true, positive)
    return 2 * p * r / (p + r)


# %% f1 (common): forgets the factor 2
def f1(y_true, y_pred, positive):
    p, r = class_precision(y_true, y_pred, positive), class_precision(y_pred, y_true, positive)
    return share_of(p * r, p + r)


# %% f1 (rare): takes the arithmetic mean
def f1(y_true, y_pred, positive):
    p, r = class_precision(y_true, y_pred, positive), class_precision(y_pred, y_true, positive)
    return (p + r) / 2


# %% f1 (rare): no guard for a class absent from both arrays
def f1(y_true, y_pred, positive):
    tp, fp, fn = tp_fp_fn(y_true, y_pred, positive)
    return 2 * tp / (2 * tp + fp + fn)


# %% f1 (rare): counts mistakes between other classes too
def f1(y_true, y_pred, positive):
    tp = np.sum((y_true == positive) & (y_pred == positive))
    return share_of(2 * tp, 2 * tp + np.sum(y_true != y_pred))


# %% f1 (rare): floors the denominator at 1, wrong for small scores
def f1(y_true, y_pred, positive):
    p, r = class_precision(y_true, y_pred, positive), class_precision(y_pred, y_true, positive)
    return 2 * p * r / max(p + r, 1)


# %% macro_precision (common): takes the classes from y_true alone
def macro_precision(y_true, y_pred):
    return np.mean([class_precision(y_true, y_pred, c) for c in np.unique(y_true)])


# %% macro_precision (common): skips classes that are never predicted
def macro_precision(y_true, y_pred):
    return np.mean([class_precision(y_true, y_pred, c) for c in np.unique(y_pred)])


# %% macro_precision (rare): weights the classes by their size
def macro_precision(y_true, y_pred):
    labels = np.union1d(y_true, y_pred)
    return sum(class_precision(y_true, y_pred, c) * np.mean(y_true == c) for c in labels)


# %% macro_precision (rare): assumes the labels have no gaps
def macro_precision(y_true, y_pred):
    seen = np.union1d(y_true, y_pred)
    return np.mean([class_precision(y_true, y_pred, c) for c in np.arange(seen[0], seen[-1] + 1)])


# %% macro_precision (rare): adds the arrays as if they were lists
def macro_precision(y_true, y_pred):
    return np.mean([class_precision(y_true, y_pred, c) for c in set(y_true + y_pred)])


# %% roc_curve (common): steps once per sample, splitting ties
def roc_curve(y_true, scores):
    y = y_true[np.argsort(-scores)]
    return np.r_[0, np.cumsum(1 - y)] / np.sum(1 - y), np.r_[0, np.cumsum(y)] / np.sum(y)


# %% roc_curve (common): leaves out the origin
def roc_curve(y_true, scores):
    return rates_at(y_true, scores, np.unique(scores)[::-1])


# %% roc_curve (rare): starts from threshold 1, as if scores were probabilities
def roc_curve(y_true, scores):
    return rates_at(y_true, scores, [1.0, *np.unique(scores)[::-1]])


# %% roc_curve (rare): merges scores that are merely close
def roc_curve(y_true, scores):
    scores = np.round(scores, 6)
    return rates_at(y_true, scores, [np.inf, *np.unique(scores)[::-1]])


# %% roc_curve (rare): uses an even grid of thresholds
def roc_curve(y_true, scores):
    return rates_at(y_true, scores, [np.inf, *np.linspace(scores.max(), scores.min(), 200)])


# %% roc_curve (rare): runs from (1, 1) down to (0, 0)
def roc_curve(y_true, scores):
    return rates_at(y_true, scores, [*np.unique(scores), np.inf])


# %% auc (common): sums rectangles at their left height
def auc(x, y):
    return np.sum(np.diff(x) * y[:-1])


# %% auc (common): misses the last trapezoid
def auc(x, y):
    return sum((x[i] - x[i - 1]) * (y[i] + y[i - 1]) / 2 for i in range(1, len(x) - 1))


# %% auc (rare): keeps only the first point at a repeated x
def auc(x, y):
    x, first = np.unique(x, return_index=True)
    return np.sum(np.diff(x) * (y[first][1:] + y[first][:-1]) / 2)


# %% auc (rare): starts from the origin
def auc(x, y):
    x, y = np.r_[0, x], np.r_[0, y]
    return np.sum(np.diff(x) * (y[1:] + y[:-1]) / 2)


# %% auc (rare): sorts the points, reordering a downward step
def auc(x, y):
    x, y = np.array(sorted(zip(x, y, strict=True))).T
    return np.sum(np.diff(x) * (y[1:] + y[:-1]) / 2)


# %% auc (rare): always adds the triangle, even where y falls
def auc(x, y):
    return np.sum(np.diff(x) * (y[:-1] + np.abs(np.diff(y)) / 2))
