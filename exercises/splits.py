"""Splits: how do we test on data the model has not seen?

A model's score on its own training data flatters it. Here you build the usual ways of holding
samples back, and use one of them to estimate a model's error.

Rules for every exercise:

- Arrays are NumPy arrays, float64 or int64, and two arguments may differ in dtype. `X` has shape
  (n, d), where d may be 1, and `y` has shape (n,). Counts and seeds are Python ints.
- A fold is a pair `(train_indices, test_indices)`, both 1-D, that together hold each index once.
  The order inside either is free.
- Random answers are judged on their properties over many fixed seeds, never against one library's
  draw. A fair generator has a chance below 1e-6 of failing.
- Do not change the arguments or keep state between calls. You may print, and may reseed a global
  generator.
- Equivalent return types are fine: lists, tuples or arrays. A generator may stand for the folds,
  the errors or a returned tuple. The shape must be right; the dtype is not checked. Numbers must
  agree within 1e-6 * (1 + |expected|).
- Work from scratch: NumPy and the standard library. Any sound algorithm passes, loops included,
  and you may call your other answers.
"""

from collections.abc import Callable

import numpy as np


def train_test_split(
    X: np.ndarray, y: np.ndarray, test_size: float, seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    r"""Hold-out split (留出法)

    Set aside a uniformly random subset of the rows of `X` (n, d) and `y` (n,) for testing, and
    train on the rest. Return `X_train, X_test, y_train, y_test`; every row keeps its label.
    `test_size` is the share that is tested on, rounded up to whole rows:

    $$ n_\text{test} = \lceil n \cdot \text{test size} \rceil $$

    The same `seed`, which may be 0, must give the same split. Any fair generator will do, such as
    `np.random.default_rng(seed)`: fairness is checked over many seeds. Neither part is ever empty,
    and floating-point error in `n * test_size` never changes the ceiling.

    Library call: `sklearn.model_selection.train_test_split(X, y, test_size=test_size,
    random_state=seed)`

    >>> X = np.array([[10], [21], [23], [53], [63]])
    >>> [len(part) for part in train_test_split(X, np.arange(5), 0.6, 0)]
    [2, 3, 2, 3]
    """
    raise NotImplementedError


def k_fold(n: int, k: int) -> list[tuple[np.ndarray, np.ndarray]]:
    r"""k-fold splits (交叉验证)

    Cut the indices 0 to n - 1 into `k` consecutive blocks, and let each block be the test set
    once. Return the `k` folds, first block first. The first `n % k` blocks are one longer than
    the others:

    $$ \text{size}_i = \lfloor n / k \rfloor + [i < n \bmod k], \quad i = 0, \dots, k - 1 $$

    A fold is a pair `(train_indices, test_indices)`, both 1-D, that together hold each index
    once, in any order. Unless $2 \le k \le n$, raise `ValueError`, on the call or on iteration.

    Library call: `list(sklearn.model_selection.KFold(k).split(numpy.arange(n)))`

    >>> [sorted(map(int, test)) for train, test in k_fold(6, 3)]
    [[0, 1], [2, 3], [4, 5]]
    """
    raise NotImplementedError


def leave_one_out(n: int) -> list[tuple[np.ndarray, np.ndarray]]:
    r"""Leave-one-out splits (留一法)

    Test on one sample at a time and train on all the others: the most training data, for the most
    fits. Return `n` folds, where $n \ge 2$ and fold $i$ tests index $i$.

    $$ \text{test}_i = \{i\}, \quad \text{train}_i = \{0, \dots, n - 1\} \setminus \{i\} $$

    A fold is a pair `(train_indices, test_indices)` that together hold each index once, in any
    order. Both are 1-D, even with a single index.

    Library call: `list(sklearn.model_selection.LeaveOneOut().split(numpy.arange(n)))`

    >>> [list(map(int, test)) for train, test in leave_one_out(4)]
    [[0], [1], [2], [3]]
    """
    raise NotImplementedError


def stratified_k_fold(y: np.ndarray, k: int) -> list[tuple[np.ndarray, np.ndarray]]:
    r"""Stratified k-fold splits

    Plain blocks can miss a rare class altogether. Return `k` folds whose test sets partition the
    indices of `y` (n,) and share out every class evenly. For each class $c$ and any two test sets:

    $$ |\text{count}(c, \text{test}_i) - \text{count}(c, \text{test}_j)| \le 1 $$

    A fold is a pair `(train_indices, test_indices)`, both 1-D, that together hold each index
    once, in any order. The test sets' total sizes and the order of the folds are free. `y` is
    unsorted, its labels are any whole numbers, $k \ge 2$, and every class has at least `k` members.
    Think of dealing cards.

    Library call: `list(sklearn.model_selection.StratifiedKFold(k).split(y, y))`

    >>> y = np.array([5, 2, 2, 5, 2, 2])
    >>> [sorted(int(y[int(i)]) for i in test) for train, test in stratified_k_fold(y, 2)]
    [[2, 2, 5], [2, 2, 5]]
    """
    raise NotImplementedError


def bootstrap(n: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    r"""Bootstrap sample

    Draw `n` ≥ 1 indices from 0 to n - 1, uniformly and with replacement. About a third are never
    drawn, and make a free test set:

    $$ P(\text{never drawn}) = (1 - 1/n)^n \approx 0.368 $$

    Return `(sample, out_of_bag)`: the `n` draws, and each index that was never drawn, once. Both
    are 1-D and in any order. The same `seed`, which may be 0, must give the same result. Any fair
    generator will do: fairness is checked over many seeds.

    >>> sample, out_of_bag = bootstrap(10, 0)
    >>> len(sample), len(set(sample)) + len(out_of_bag)
    (10, 10)
    """
    raise NotImplementedError


def cross_validate(
    fit_predict: Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray],
    X: np.ndarray,
    y: np.ndarray,
    k: int,
) -> np.ndarray:
    r"""Cross-validation (交叉验证)

    Estimate a model's error on unseen data. `fit_predict(X_train, y_train, X_test)` takes arrays,
    trains a model and returns one prediction for each row of `X_test`, in that order. You may pass
    the training rows and the test rows in any order. Run it on each fold of `k_fold(n, k)` over
    `X` (n, d) and `y` (n,), and return the `k` mean squared errors on the test sets, in fold order.

    $$ \text{MSE}_j = \frac{1}{|\text{test}_j|} \sum_{i \in \text{test}_j} (y_i - \hat y_i)^2 $$

    Test sets are consecutive blocks, of which the first `n % k` are one longer; $2 \le k \le n$.

    >>> def predict_mean(X_train, y_train, X_test):
    ...     return np.full(len(X_test), y_train.mean())
    >>> errors = cross_validate(predict_mean, np.zeros((4, 1)), np.array([1, 3, 4, 4]), 2)
    >>> [round(float(error), 4) for error in errors]
    [5.0, 4.0]
    """
    raise NotImplementedError
