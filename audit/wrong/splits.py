"""Model-written wrong answers for splits, each with one fault."""

import math

import numpy as np


def held_out(n, test):
    test = np.asarray(test, dtype=int)
    return np.setdiff1d(np.arange(n), test), test


def block_folds(n, k):
    return [held_out(n, test) for test in np.array_split(np.arange(n), k)]


def require_valid_k(n, k):
    if not 2 <= k <= n:
        raise ValueError("k must be from 2 to n")


def cut_rows(X, y, order, n_test):
    test, train = order[:n_test], order[n_test:]
    return X[train], X[test], y[train], y[test]


# %% train_test_split (common): rounds the test size down
def train_test_split(X, y, test_size, seed):
    order = np.random.default_rng(seed).permutation(len(X))
    return cut_rows(X, y, order, int(len(X) * test_size))


# %% train_test_split (common): takes test_size for the training share
def train_test_split(X, y, test_size, seed):
    order = np.random.default_rng(seed).permutation(len(X))
    return cut_rows(X, y, order, len(X) - math.ceil(len(X) * test_size))


# %% train_test_split (rare): treats seed 0 as no seed
def train_test_split(X, y, test_size, seed):
    rng = np.random.default_rng(seed) if seed else np.random.default_rng()
    return cut_rows(X, y, rng.permutation(len(X)), math.ceil(len(X) * test_size))


# %% train_test_split (rare): shuffles its arguments in place
def train_test_split(X, y, test_size, seed):
    np.random.default_rng(seed).shuffle(X)
    np.random.default_rng(seed).shuffle(y)
    return cut_rows(X, y, np.arange(len(X)), math.ceil(len(X) * test_size))


# %% train_test_split (rare): tests on a random run of consecutive rows
def train_test_split(X, y, test_size, seed):
    order = np.roll(np.arange(len(X)), np.random.default_rng(seed).integers(len(X)))
    return cut_rows(X, y, order, math.ceil(len(X) * test_size))


# %% train_test_split (rare): its own shuffle never leaves a row in place
def train_test_split(X, y, test_size, seed):
    rng, order = np.random.default_rng(seed), np.arange(len(X))
    for i in range(len(X) - 1, 0, -1):
        j = rng.integers(0, i)
        order[i], order[j] = order[j], order[i]
    return cut_rows(X, y, order, math.ceil(len(X) * test_size))


# %% k_fold (common): the last block takes the whole remainder
def k_fold(n, k):
    require_valid_k(n, k)
    edges = [i * (n // k) for i in range(k)] + [n]
    return [held_out(n, range(edges[i], edges[i + 1])) for i in range(k)]


# %% k_fold (common): never tests the remainder
def k_fold(n, k):
    require_valid_k(n, k)
    size = n // k
    return [held_out(n, range(i * size, (i + 1) * size)) for i in range(k)]


# %% k_fold (rare): accepts k = 1
def k_fold(n, k):
    if k < 1 or k > n:
        raise ValueError("bad k")
    return block_folds(n, k)


# %% k_fold (rare): rejects k = n
def k_fold(n, k):
    if not 2 <= k < n:
        raise ValueError("bad k")
    return block_folds(n, k)


# %% k_fold (rare): scatters the longer blocks
def k_fold(n, k):
    require_valid_k(n, k)
    return [held_out(n, range(i * n // k, (i + 1) * n // k)) for i in range(k)]


# %% k_fold (rare): validates with assert
def k_fold(n, k):
    assert 2 <= k <= n, "bad k"
    return block_folds(n, k)


# %% leave_one_out (common): the test set is a bare index
def leave_one_out(n):
    return [(np.delete(np.arange(n), i), i) for i in range(n)]


# %% leave_one_out (common): the training set keeps the test index
def leave_one_out(n):
    return [(np.r_[0:i, i:n], np.array([i])) for i in range(n)]


# %% leave_one_out (rare): swaps training and test sets
def leave_one_out(n):
    return [held_out(n, [i])[::-1] for i in range(n)]


# %% leave_one_out (rare): lists the last fold first
def leave_one_out(n):
    return [held_out(n, [i]) for i in reversed(range(n))]


# %% leave_one_out (rare): the training set is 0-d for n = 2
def leave_one_out(n):
    return [(np.argwhere(np.arange(n) != i).squeeze(), np.array([i])) for i in range(n)]


# %% leave_one_out (rare): yields one list that it keeps changing
def leave_one_out(n):
    train = list(range(n))
    for i in range(n):
        train.remove(i)
        yield train, [i]
        train.append(i)


# %% stratified_k_fold (common): drops each class's remainder
def stratified_k_fold(y, k):
    tests = [[] for _ in range(k)]
    for label in np.unique(y):
        members = np.flatnonzero(y == label)
        size = len(members) // k
        for i in range(k):
            tests[i].extend(members[i * size : (i + 1) * size])
    return [held_out(len(y), test) for test in tests]


# %% stratified_k_fold (common): deals the rows without grouping them by class
def stratified_k_fold(y, k):
    return [held_out(len(y), range(i, len(y), k)) for i in range(k)]


# %% stratified_k_fold (rare): the last fold takes each class's whole remainder
def stratified_k_fold(y, k):
    fold = np.zeros(len(y), dtype=int)
    for label in np.unique(y):
        count = np.sum(y == label)
        fold[y == label] = np.minimum(np.arange(count) // (count // k), k - 1)
    return [held_out(len(y), np.flatnonzero(fold == i)) for i in range(k)]


# %% stratified_k_fold (rare): misses negative labels
def stratified_k_fold(y, k):
    order = [i for label in range(int(y.max()) + 1) for i in np.flatnonzero(y == label)]
    return [held_out(len(y), order[i::k]) for i in range(k)]


# %% stratified_k_fold (rare): all folds share one list
def stratified_k_fold(y, k):
    tests = [[]] * k
    for turn, index in enumerate(np.argsort(y)):
        tests[turn % k].append(index)
    return [held_out(len(y), test) for test in tests]


# %% stratified_k_fold (rare): trains on the earlier folds only
def stratified_k_fold(y, k):
    order, fold = np.argsort(y), np.arange(len(y)) % k
    return [(order[fold < i], order[fold == i]) for i in range(k)]


# %% bootstrap (common): never draws the last index
def bootstrap(n, seed):
    sample = np.random.default_rng(seed).integers(0, n - 1, size=n)
    return sample, np.setdiff1d(np.arange(n), sample)


# %% bootstrap (common): draws without replacement
def bootstrap(n, seed):
    sample = np.random.default_rng(seed).choice(n, n, replace=False)
    return sample, np.setdiff1d(np.arange(n), sample)


# %% bootstrap (rare): seeds one generator and draws from another
def bootstrap(n, seed):
    np.random.seed(seed)
    sample = np.random.default_rng().integers(n, size=n)
    return sample, np.setdiff1d(np.arange(n), sample)


# %% bootstrap (rare): rounding halves the chance of the end indices
def bootstrap(n, seed):
    sample = np.round(np.random.default_rng(seed).random(n) * (n - 1)).astype(int)
    return sample, np.setdiff1d(np.arange(n), sample)


# %% bootstrap (rare): redraws until some index is out of the bag
def bootstrap(n, seed):
    rng = np.random.default_rng(seed)
    sample = rng.integers(n, size=n)
    while n > 1 and len(set(sample)) == n:
        sample = rng.integers(n, size=n)
    return sample, np.setdiff1d(np.arange(n), sample)


# %% bootstrap (rare): index 0 is never reported out of the bag
def bootstrap(n, seed):
    sample = np.random.default_rng(seed).integers(n, size=n)
    left = np.arange(n)
    left[sample] = 0
    return sample, left[left > 0]


# %% cross_validate (common): returns the mean of the errors
def cross_validate(fit_predict, X, y, k):
    folds = block_folds(len(y), k)
    return np.mean([np.mean((fit_predict(X[a], y[a], X[b]) - y[b]) ** 2) for a, b in folds])


# %% cross_validate (common): trains on all rows, the test rows included
def cross_validate(fit_predict, X, y, k):
    return [np.mean((fit_predict(X, y, X[b]) - y[b]) ** 2) for _, b in block_folds(len(y), k)]


# %% cross_validate (rare): divides every fold's error by n // k
def cross_validate(fit_predict, X, y, k):
    folds, size = block_folds(len(y), k), len(y) // k
    return [np.sum((fit_predict(X[a], y[a], X[b]) - y[b]) ** 2) / size for a, b in folds]


# %% cross_validate (rare): stores predictions in the dtype of y
def cross_validate(fit_predict, X, y, k):
    predicted, errors = np.zeros_like(y), []
    for train, test in block_folds(len(y), k):
        predicted[test] = fit_predict(X[train], y[train], X[test])
        errors.append(np.mean((predicted[test] - y[test]) ** 2))
    return errors


# %% cross_validate (rare): shuffles before folding
def cross_validate(fit_predict, X, y, k):
    order = np.random.default_rng(0).permutation(len(y))
    folds = [(order[a], order[b]) for a, b in block_folds(len(y), k)]
    return [np.mean((fit_predict(X[a], y[a], X[b]) - y[b]) ** 2) for a, b in folds]


# %% cross_validate (rare): returns root mean squared errors
def cross_validate(fit_predict, X, y, k):
    folds = block_folds(len(y), k)
    return np.sqrt([np.mean((fit_predict(X[a], y[a], X[b]) - y[b]) ** 2) for a, b in folds])


# %% train_test_split (rare): its own shuffle swaps each row with any row
def train_test_split(X, y, test_size, seed):
    n, rng = len(y), np.random.default_rng(seed)
    order = list(range(n))
    for i, j in enumerate(rng.integers(n, size=n)):
        order[i], order[j] = order[j], order[i]
    test, train = np.split(order, [int(np.ceil(n * test_size))])
    return X[train], X[test], y[train], y[test]


# %% train_test_split (common): shuffles X and y separately
def train_test_split(X, y, test_size, seed):
    rng, n_test = np.random.default_rng(seed), int(np.ceil(len(y) * test_size))
    X, y = rng.permutation(X), rng.permutation(y)
    return X[n_test:], X[:n_test], y[n_test:], y[:n_test]


# %% train_test_split (rare): picks the test rows with replacement
def train_test_split(X, y, test_size, seed):
    test = np.random.default_rng(seed).choice(len(y), int(np.ceil(len(y) * test_size)))
    train = np.setdiff1d(np.arange(len(y)), test)
    return X[train], X[test], y[train], y[test]


# %% train_test_split (common): ignores the seed
def train_test_split(X, y, test_size, seed):
    order = np.random.default_rng().permutation(len(y))
    test, train = np.split(order, [int(np.ceil(len(y) * test_size))])
    return X[train], X[test], y[train], y[test]


# %% k_fold (common): shuffles the indices first
def k_fold(n, k):
    if not 2 <= k <= n:
        raise ValueError(k)
    return [held_out(n, test) for test in np.array_split(np.random.permutation(n), k)]
