"""Metrics with plain loops: right answers, model-written from the stubs alone."""

import math


def ratio(top, bottom):
    if bottom == 0:
        return 0.0
    return top / bottom


def mse(y_true, y_pred):
    total = 0
    for i in range(len(y_true)):
        total += (y_true[i] - y_pred[i]) ** 2
    return total / len(y_true)


def rmse(y_true, y_pred):
    return math.sqrt(mse(y_true, y_pred))


def mae(y_true, y_pred):
    total = 0
    for i in range(len(y_true)):
        total += abs(y_true[i] - y_pred[i])
    return total / len(y_true)


def r2(y_true, y_pred):
    guess = [sum(y_true) / len(y_true)] * len(y_true)
    return 1 - mse(y_true, y_pred) / mse(y_true, guess)


def accuracy(y_true, y_pred):
    correct = 0
    for i in range(len(y_true)):
        if y_true[i] == y_pred[i]:
            correct += 1
    return ratio(correct, len(y_true))


def confusion_matrix(y_true, y_pred, labels):
    order = list(labels)
    counts = [[0] * len(order) for _ in order]
    for i in range(len(y_true)):
        counts[order.index(y_true[i])][order.index(y_pred[i])] += 1
    return counts


def count_outcomes(y_true, y_pred, positive):
    tp = fp = fn = 0
    for i in range(len(y_true)):
        if y_true[i] == positive and y_pred[i] == positive:
            tp += 1
        elif y_pred[i] == positive:
            fp += 1
        elif y_true[i] == positive:
            fn += 1
    return tp, fp, fn


def precision(y_true, y_pred, positive):
    tp, fp, _ = count_outcomes(y_true, y_pred, positive)
    return ratio(tp, tp + fp)


def recall(y_true, y_pred, positive):
    tp, _, fn = count_outcomes(y_true, y_pred, positive)
    return ratio(tp, tp + fn)


def f1(y_true, y_pred, positive):
    p = precision(y_true, y_pred, positive)
    r = recall(y_true, y_pred, positive)
    return ratio(2 * p * r, p + r)


def macro_precision(y_true, y_pred):
    classes = set(y_true) | set(y_pred)
    total = 0.0
    for label in classes:
        total += precision(y_true, y_pred, label)
    return total / len(classes)


def roc_curve(y_true, scores):
    positives = list(y_true).count(1)
    negatives = len(y_true) - positives
    fpr, tpr = [0.0], [0.0]
    for threshold in sorted(set(scores), reverse=True):
        flagged = [1 if score >= threshold else 0 for score in scores]
        tp, fp, _ = count_outcomes(y_true, flagged, 1)
        fpr.append(fp / negatives)
        tpr.append(tp / positives)
    return fpr, tpr


def auc(x, y):
    area = 0
    for i in range(len(x) - 1):
        area += (x[i + 1] - x[i]) * (y[i] + y[i + 1]) / 2
    return area
