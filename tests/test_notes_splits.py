"""The reference reproduces the notes' splits."""

from reference import splits as reference


def held_out(folds):
    return [test.tolist() for _, test in folds]


def test_hold_out_tests_on_the_given_share():
    example = reference.HOLD_OUT_EXAMPLE
    X_train, X_test, y_train, y_test = reference.train_test_split(*example.args)
    assert (len(X_train), len(X_test)) == (len(y_train), len(y_test)) == example.value == (2, 3)


def test_k_fold_tests_the_first_block_first():
    example = reference.K_FOLD_EXAMPLE
    assert held_out(reference.k_fold(*example.args)) == example.value


def test_leave_one_out():
    example = reference.LEAVE_ONE_OUT_EXAMPLE
    assert held_out(reference.leave_one_out(*example.args)) == example.value
