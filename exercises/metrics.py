"""Metrics: how good are the predictions?

A metric turns many predictions into one number, and each hides something different. Here you
build the standard ones for regression, for classification and for ranking by score.

Rules for every exercise:

- Arrays are 1-D NumPy arrays, float64 or int64, and two arguments may differ in dtype. Values lie
  within ±100 and may be negative, zero, tied or far from the origin.
- Class labels are any integers, of two or more classes. A ratio whose denominator is 0 is 0.0.
- Do not change the arguments or keep state between calls. Printing is fine.
- Equivalent return types are fine: a `float` or a NumPy scalar for a number, a list or a tuple for
  an array. The shape must be right; the dtype is not checked. NaN is never right.
- Results must agree within 1e-6 * (1 + |expected|).
- Work from scratch: NumPy and the standard library, less what an exercise lists as not allowed.
  Any sound algorithm passes, loops included, and you may call your other answers.
"""

import numpy as np


def mse(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    r"""Mean squared error (均方误差)

    Return the mean of the squared differences between `y_true` and `y_pred`, both of shape (n,).
    Squaring stops errors from cancelling, and makes large ones count the most.

    $$ \text{MSE} = \frac{1}{n} \sum_i (y_i - \hat y_i)^2 $$

    Library call: `sklearn.metrics.mean_squared_error(y_true, y_pred)`

    >>> round(float(mse(np.array([1, 2, 3, 4, 5, 6]), np.array([0, 2, 2, 4, 5, 7]))), 4)
    0.5
    """
    raise NotImplementedError


def rmse(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    r"""Root mean squared error (均方根误差)

    Return the square root of the mean squared error between `y_true` and `y_pred`, both of shape
    (n,). The root brings the error back to the units of the target.

    $$ \text{RMSE} = \sqrt{\frac{1}{n} \sum_i (y_i - \hat y_i)^2} $$

    Library call: `sklearn.metrics.root_mean_squared_error(y_true, y_pred)`

    >>> round(float(rmse(np.array([1, 2, 3, 4, 5, 6]), np.array([0, 2, 2, 4, 5, 7]))), 4)
    0.7071
    """
    raise NotImplementedError


def mae(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    r"""Mean absolute error (平均绝对误差)

    Return the mean size of the differences between `y_true` and `y_pred`, both of shape (n,). An
    outlier sways it less than it sways the squared error.

    $$ \text{MAE} = \frac{1}{n} \sum_i |y_i - \hat y_i| $$

    Library call: `sklearn.metrics.mean_absolute_error(y_true, y_pred)`

    >>> round(float(mae(np.array([1, 2, 3, 4, 5, 6]), np.array([0, 2, 2, 4, 5, 7]))), 4)
    0.5
    """
    raise NotImplementedError


def r2(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    r"""Coefficient of determination, R²

    Compare the predictions with always guessing $\bar y$, the mean of `y_true`. The result is 1
    for perfect predictions, 0 for ones as good as that guess, and negative for worse ones. Both
    arrays have shape (n,), and `y_true` is never constant.

    $$ R^2 = 1 - \frac{\sum_i (y_i - \hat y_i)^2}{\sum_i (y_i - \bar y)^2} $$

    Library call: `sklearn.metrics.r2_score(y_true, y_pred)`

    >>> round(float(r2(np.array([1, 2, 3, 4, 5, 6]), np.array([0, 2, 2, 4, 5, 7]))), 4)
    0.8286
    """
    raise NotImplementedError


def accuracy(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    r"""Accuracy (准确率)

    Return the share of positions, from 0 to 1, at which `y_true` and `y_pred` hold the same label.
    Both have shape (n,). Labels are any integers, of two or more classes.

    $$ \text{accuracy} = \frac{1}{n} \sum_i [y_i = \hat y_i] $$

    Library call: `sklearn.metrics.accuracy_score(y_true, y_pred)`

    >>> round(float(accuracy(np.array([1, 0, 1, 1]), np.array([0, 1, 0, 1]))), 4)
    0.25
    """
    raise NotImplementedError


def confusion_matrix(y_true: np.ndarray, y_pred: np.ndarray, labels: np.ndarray) -> np.ndarray:
    r"""Confusion matrix (混淆矩阵)

    Count which class is taken for which. Given `y_true` and `y_pred` of shape (n,) and `labels` of
    shape (m,), return (m, m) counts: rows are true classes and columns are predicted ones, both in
    the order of `labels`.

    $$ C_{ab} = \sum_i [y_i = \text{labels}_a] \, [\hat y_i = \text{labels}_b] $$

    Labels are any integers, of two or more classes. `labels` may be unsorted; it holds every label
    that occurs, and maybe some that do not.

    Library call: `sklearn.metrics.confusion_matrix(y_true, y_pred, labels=labels)`

    >>> counts = confusion_matrix(np.array([1, 0, 1, 1]), np.array([0, 1, 0, 1]), np.array([0, 1]))
    >>> np.asarray(counts, dtype=int).tolist()
    [[0, 1], [2, 1]]
    """
    raise NotImplementedError


def precision(y_true: np.ndarray, y_pred: np.ndarray, positive: int) -> float:
    r"""Precision (查准率)

    Of the samples predicted as the class `positive`, what share really belong to it? Those that do
    are true positives (TP), and the others are false positives (FP).

    $$ P = \frac{TP}{TP + FP} $$

    Both arrays have shape (n,). Labels are any integers, of two or more classes, and `positive`
    may be absent from either array. If the denominator is 0, return 0.0.

    Library call: `sklearn.metrics.precision_score(y_true, y_pred, labels=[positive],
    average="macro", zero_division=0)`

    >>> y_true, y_pred = np.array([1, 0, 1, 1]), np.array([0, 1, 0, 1])
    >>> [round(float(precision(y_true, y_pred, positive)), 4) for positive in (0, 1)]
    [0.0, 0.5]
    """
    raise NotImplementedError


def recall(y_true: np.ndarray, y_pred: np.ndarray, positive: int) -> float:
    r"""Recall (查全率)

    Of the samples that really belong to the class `positive`, what share are predicted as it?
    Those that are found are true positives (TP), and those missed are false negatives (FN).

    $$ R = \frac{TP}{TP + FN} $$

    Both arrays have shape (n,). Labels are any integers, of two or more classes, and `positive`
    may be absent from either array. If the denominator is 0, return 0.0.

    Library call: `sklearn.metrics.recall_score(y_true, y_pred, labels=[positive],
    average="macro", zero_division=0)`

    >>> y_true, y_pred = np.array([1, 0, 1, 1]), np.array([0, 1, 0, 1])
    >>> [round(float(recall(y_true, y_pred, positive)), 4) for positive in (0, 1)]
    [0.0, 0.3333]
    """
    raise NotImplementedError


def f1(y_true: np.ndarray, y_pred: np.ndarray, positive: int) -> float:
    r"""F1 score

    Return the harmonic mean of the precision $P$ and the recall $R$ for the class `positive`. It
    is high only when both are.

    $$ F_1 = \frac{2 P R}{P + R}, \quad P = \frac{TP}{TP + FP}, \quad R = \frac{TP}{TP + FN} $$

    Both arrays have shape (n,). Labels are any integers, of two or more classes, and `positive`
    may be absent from either array. A ratio whose denominator is 0 counts as 0.0.

    Library call: `sklearn.metrics.f1_score(y_true, y_pred, labels=[positive],
    average="macro", zero_division=0)`

    >>> round(float(f1(np.array([1, 0, 1, 1]), np.array([0, 1, 0, 1]), 1)), 4)
    0.4
    """
    raise NotImplementedError


def macro_precision(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    r"""Macro-averaged precision

    Take each class as the positive one in turn, and return the unweighted mean of the precisions,
    so that a rare class counts as much as a common one. The classes $L$ are the labels that occur
    in either array.

    $$ \frac{1}{|L|} \sum_{c \in L} \frac{TP_c}{TP_c + FP_c} $$

    Both arrays have shape (n,). Labels are any integers, of two or more classes. A class that is
    never predicted has precision 0.0, and still counts in the mean.

    Library call: `sklearn.metrics.precision_score(y_true, y_pred, average="macro",
    zero_division=0)`

    >>> round(float(macro_precision(np.array([1, 0, 1, 1]), np.array([0, 1, 0, 1]))), 4)
    0.25
    """
    raise NotImplementedError


def roc_curve(y_true: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    r"""ROC curve

    Flag every sample whose score is at least a threshold $t$, then lower $t$ and watch the false
    and true positive rates rise. Return `(fpr, tpr)`, two 1-D arrays of equal length: start at
    (0, 0), take one step per distinct score, highest first, and so end at (1, 1).

    $$ \text{fpr}(t) = P(s \ge t \mid y = 0), \quad \text{tpr}(t) = P(s \ge t \mid y = 1) $$

    Both arguments have shape (n,). Labels are 0 and 1, and both occur. Scores are any real
    numbers: equal ones make a single step, and unequal ones are distinct however close they lie.
    Curves are compared as polylines, so you may add or drop a point that lies on a segment.

    Library call: `sklearn.metrics.roc_curve(y_true, scores, drop_intermediate=False)[:2]`

    >>> fpr, tpr = roc_curve(np.array([1, 1, 0, 0]), np.array([0.9, 0.5, 0.5, 0.2]))
    >>> np.round(fpr, 4).tolist(), np.round(tpr, 4).tolist()
    ([0.0, 0.0, 0.5, 1.0], [0.0, 0.5, 1.0, 1.0])
    """
    raise NotImplementedError


def auc(x: np.ndarray, y: np.ndarray) -> float:
    r"""Area under a curve

    Join the points $(x_i, y_i)$ with straight lines and return the area beneath, as a sum of
    trapezoids. Under an ROC curve, it is the chance that a random positive outscores a random
    negative, with a tie counting half.

    $$ \sum_i (x_{i+1} - x_i) \, \frac{y_i + y_{i+1}}{2} $$

    Both arrays have shape (n,) with $n \ge 2$, and $y \ge 0$. `x` never decreases, but it may
    repeat and need not span 0 to 1.

    Library call: `sklearn.metrics.auc(x, y)`

    Not allowed: `numpy.trapezoid`.

    >>> fpr = np.array([0, 0, 0, 0, 1 / 3, 2 / 3, 1])
    >>> round(float(auc(fpr, np.array([0, 0.2, 0.4, 0.8, 0.8, 0.8, 1]))), 4)
    0.8333
    """
    raise NotImplementedError
