"""Splits by other routes: right answers, model-written from the stubs alone."""

import math

import numpy as np


def _fold(tested):
    order = np.random.default_rng(len(tested)).permutation(len(tested))
    return [order[~tested[order]].astype(float), order[tested[order]].astype(float)]


def train_test_split(X, y, test_size, seed):
    # Selection sampling: one pass, which leaves both parts in their first order.
    rng = np.random.Generator(np.random.Philox(seed))
    n = len(y)
    wanted = math.ceil(n * test_size)
    tested = np.zeros(n, dtype=bool)
    for i, draw in enumerate(rng.random(n)):
        if draw * (n - i) < wanted:
            tested[i] = True
            wanted -= 1
    return [data[rows].astype(float).tolist() for data in (X, y) for rows in (~tested, tested)]


def k_fold(n, k):
    if not 2 <= k <= n:
        raise ValueError(f"cannot cut {n} indices into {k} folds")
    blocks = np.sort(np.arange(n) % k)
    for block in range(k):
        yield _fold(blocks == block)


def leave_one_out(n):
    return (((j % n for j in range(i + 1, i + n)), (i,)) for i in range(n))


def stratified_k_fold(y, k):
    blocks = np.empty(len(y), dtype=int)
    for label in np.unique(y):
        members = np.flatnonzero(y == label)[::-1]
        blocks[members] = np.arange(len(members)) * k // len(members)
    return tuple(_fold(blocks == block) for block in reversed(range(k)))


def bootstrap(n, seed):
    # How often each index is drawn is multinomial, and the order of the draws is free.
    np.random.seed(seed % 2**32)
    counts = np.random.multinomial(n, np.full(n, 1 / n))
    return [np.repeat(np.arange(n, dtype=float), counts), tuple(np.flatnonzero(counts == 0)[::-1])]


def cross_validate(fit_predict, X, y, k):
    for train, test in k_fold(len(y), k):
        train, test = train.astype(int), np.sort(test).astype(int)
        errors = y[test] - fit_predict(X[train], y[train], X[test])
        yield np.array(errors @ errors / len(test))
