"""What every estimator is held to. Its cases begin with (settings, X, y, X_new)."""

import contextlib

from gradlings.checks import Edge, Mismatch

DEFAULTS = Edge("defaults", "the settings are left at their defaults", lambda s, *_: not s)
ONE_FEATURE = Edge("one_column", "X has one column (d = 1)", lambda _, X, *rest: X.shape[1] == 1)
ONE_NEW_ROW = Edge("one_row", "there is one row to predict", lambda *args: len(args[3]) == 1)
OTHER_LABELS = Edge(
    "other_labels",
    "the labels are not 0, 1, 2 and so on",
    lambda _, X, y, *rest: set(y) != set(range(len(set(y)))),
)
SECOND_FIT = Edge("second_fit", "the model has been fitted before", lambda *_: True)


def assert_returns_self(result):
    if result["fit returns self"] is not True:
        message = "fit should return self, so that calls chain: model.fit(X, y).predict(X_new)."
        raise Mismatch(message, "fit_does_not_return_self")


@contextlib.contextmanager
def blaming_the_first_fit():
    """For a problem that a fresh model is also given, so that only the first fit is new."""
    try:
        yield
    except Mismatch as mismatch:
        message = f"fit must start afresh, but after a second one {mismatch}"
        raise Mismatch(message, "keeps_state") from None
