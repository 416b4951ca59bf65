"""Splits with plain loops: right answers, model-written from the stubs alone."""

import math
import random

import numpy as np


def others(n, taken):
    return [i for i in range(n) if i not in taken]


def pick(rows, indices):
    return [rows[i].copy() for i in indices]


def train_test_split(X, y, test_size, seed):
    random.seed(seed)
    order = list(range(len(y)))
    random.shuffle(order)
    n_test = math.ceil(len(y) * test_size)
    test, train = order[:n_test], order[n_test:]
    return pick(X, train), pick(X, test), pick(y, train), pick(y, test)


def k_fold(n, k):
    if k < 2 or k > n:
        raise ValueError("k must be from 2 to n")
    folds = []
    start = 0
    for i in range(k):
        size = n // k
        if i < n % k:
            size += 1
        test = list(range(start, start + size))
        folds.append((others(n, test), test))
        start += size
    return folds


def leave_one_out(n):
    return [(others(n, [i]), [i]) for i in range(n)]


def stratified_k_fold(y, k):
    tests = [[] for _ in range(k)]
    dealt = {}
    for i in range(len(y)):
        count = dealt.get(y[i], 0)
        tests[count % k].append(i)
        dealt[y[i]] = count + 1
    return [(others(len(y), test), test) for test in tests]


def bootstrap(n, seed):
    random.seed(seed)
    sample = [random.randint(0, n - 1) for _ in range(n)]
    return sample, others(n, set(sample))


def cross_validate(fit_predict, X, y, k):
    errors = []
    for train, test in k_fold(len(y), k):
        predictions = fit_predict(
            np.array(pick(X, train)), np.array(pick(y, train)), np.array(pick(X, test))
        )
        total = 0.0
        for position, i in enumerate(test):
            total += (y[i] - predictions[position]) ** 2
        errors.append(total / len(test))
    return errors
