"""The cases of descent and Newton's methods that every seed has.

Besides the plainest, there are long, steep and shallow ones, since caps, clipping and tolerances
show on nothing else. A guard as small as 1e-12 does no harm on any of them.
"""

import numpy as np

from graders.gradient_descent_inputs import function
from graders.inputs import waves, with_integers


def numbered_rows(n):
    """X, y and w0, with rows so different that it shows which of them share a batch."""
    rows = np.arange(n, dtype=float)
    return np.c_[rows % 5 - 1, rows % 3 + 1], rows, np.zeros(2)


def linear(A, b):
    """A @ x - b and its derivative, on which a single Newton step arrives."""
    return function("A @ x - b", A=A, b=b), function("A", A=A)


TALL = np.array([[1.0, 0], [1, 2], [1, -1]]), np.array([1.0, 3, 2]), np.array([0.5, 1])
LONG = waves(300, 12) + 0.5, np.cos(np.arange(300)), np.linspace(-1, 1, 12)
FRACTIONS = TALL[0] + 0.25, TALL[1] + 0.4, TALL[2] + 0.2
ONE_FEATURE = np.array([[1.5], [-2]]), np.array([1.0, 3]), np.array([0.5])
START, FAR = np.array([4.0, -8]), np.array([90.0, -75])
COUPLED = np.array([[3.0, 1, 0], [1, 2, 1], [0, 1, 4]])
GROWTH = (
    function("x[0] * np.exp(x[1] * t) - y", t=np.array([-1, 0, 1]), y=np.array([1, 2, 3])),
    function("np.exp(x[1] * t)[:, None] * np.c_[t**0, x[0] * t]", t=np.array([-1, 0, 1])),
)
FLAT = function("np.append(x**3, 0)"), function("3 * x**2 * np.eye(3, 2)")
# Every step on this slope is -1, however many there are.
ENDLESS = function("np.exp(x)"), function("np.diag(np.exp(x))"), np.array([60.0, 59.5]), 60

MSE_GRADIENT = [
    TALL,
    LONG,
    ONE_FEATURE,
    *with_integers(*FRACTIONS),
    (TALL[0][1:], TALL[1][1:], TALL[2]),  # Square.
    (TALL[0][2:], TALL[1][2:], TALL[2]),  # One row.
    (TALL[0] * 45, TALL[1], FAR),
    (TALL[0] / 300, TALL[1] / 300, TALL[2]),
    (TALL[0], TALL[0] @ TALL[2], TALL[2]),  # A perfect fit.
]

GRADIENT_DESCENT = [
    *((function("2 * x"), START, 0.25, steps) for steps in (0, 2)),
    (function("2 * x"), START[:1], 0.25, 2),
    *with_integers(function("2 * x"), START, 0.1, 2),
    (function("2 * x"), START, 0.5, 3),  # It goes on at the minimum.
    (function("2 * x"), np.zeros(2), 0.5, 2),  # It starts there.
    (function("2 * x"), START, 1.5, 20),  # It diverges.
    (function("x"), START, 0.25, 2),  # The gradient is the very array that went in.
    (function("4 * x**3"), FAR, 1e-6, 2),
    (function("(x - 1) / 1e7"), np.array([0, 0.5]), 100.0, 4),
    (function("x - 1"), LONG[2], 0.01, 260),
]

MAX_LEARNING_RATE = [
    *((X,) for X in (TALL[0], TALL[0].T, TALL[0] * 45, TALL[0] / 100, ONE_FEATURE[0], LONG[0])),
    *with_integers(TALL[0]),
    (np.array([[1.0, 0], [0, 4]]),),
    (np.array([[1.0, 2], [2, 4]]),),  # Singular.
    (np.array([[2.0, -2], [1, 1]]),),  # The top eigenvector is at right angles to (1, 1).
    (np.array([[0.089, 0], [0, 0.1]]),),  # The eigenvalues are close.
]

SGD = [
    *((*TALL, 0.1, size, epochs) for size in (1, 2, 3, 5) for epochs in (0, 1, 2)),
    *((*numbered_rows(n), 0.01, size, 3) for n, size in ((4, 3), (11, 4), (40, 16))),
    (*ONE_FEATURE, 0.1, 1, 2),
    *with_integers(*FRACTIONS, 0.1, 2, 2),
    (*LONG, 0.05, 128, 2),
    (*TALL, 1.5, 2, 4),  # It diverges.
    (*TALL, 1e-6, 2, 120),  # An epoch barely moves w, but they add up.
    (TALL[0] * 45, TALL[1], FAR, 1e-4, 2, 2),
    (TALL[0], np.array([0.5, 2.5, 2]), TALL[2], 0.1, 1, 2),  # The first two rows fit already.
]

NEWTON_ROOT = [
    *((function("x**2 - 2"), function("2 * x"), 1.0, steps) for steps in (0, 2)),
    (function("x**2 - 2"), function("2 * x"), 0.02, 1),  # A long step, which makes things worse.
    (function("x**3 + x - 1"), function("3 * x**2 + 1"), 0.0, 2),
    (function("x**2 - 4"), function("2 * x"), 2.0, 2),  # It starts at the root.
    (function("x**3"), function("3 * x**2"), 1.0, 22),  # f is tiny long before x is.
    (function("(x**2 - 2) / 1e6"), function("2 * x / 1e6"), 1.0, 1),
    (function("np.exp(x)"), function("np.exp(x)"), 100.0, 105),
]

_QUARTIC = function("4 * x**3"), function("np.diag(12 * x**2)")
NEWTON = [
    # After 18 steps the gradient is tiny, though x is not.
    *((*_QUARTIC, np.array([9.0, -18]), steps) for steps in (0, 2, 18)),
    (*_QUARTIC, np.array([9.0]), 2),
    (*_QUARTIC, FAR, 1),
    *with_integers(*_QUARTIC, START, 2),
    (*linear(COUPLED, np.zeros(3)), np.zeros(3), 2),  # It starts at the minimum.
    (*linear(COUPLED / 1e4, np.zeros(3)), np.array([1.0, -0.5, 0.25]), 1),
    (*linear(np.diag([-2.0, 1]), np.ones(2)), START, 1),  # A saddle.
    (*linear(np.array([[0.0, 1], [1, 0]]), np.ones(2)), START, 1),  # Elimination has to pivot.
    (*linear(np.diag([100, 0.01]), np.zeros(2)), START, 1),
    (*linear(np.eye(7) + 1, np.ones(7)), np.arange(7.0), 1),
    ENDLESS,
]

GAUSS_NEWTON = [
    *((*GROWTH, np.array([1.0, 0.5]), steps) for steps in (0, 2)),
    (*GROWTH, np.array([0.3, 0.0]), 1),  # A full step makes the fit worse.
    (*GROWTH, np.array([0.3, 0.0]), 2),
    (*FLAT, np.array([1.0, 2.0]), 18),  # The residuals are tiny long before x is.
    (*linear(*ONE_FEATURE[:2]), ONE_FEATURE[2], 1),
    (*linear(TALL[0], np.zeros(3)), np.zeros(2), 2),  # It starts at a perfect fit.
    (*linear(TALL[0] / 100, np.zeros(3)), TALL[2], 1),
    (*linear(*TALL[:2]), FAR, 1),
    (*linear(TALL[0][:2], TALL[1][:2]), START, 1),  # Square, and not symmetric.
    *with_integers(*linear(*FRACTIONS[:2]), START, 1),
    (*linear(TALL[0] * [50, 0.1], TALL[1]), START, 1),
    (*linear(waves(40, 6).round(2), LONG[1][:40].round(2)), np.ones(6), 1),
    ENDLESS,
]

_S, _Y = np.array([1.0, 0]), np.array([2.0, 1])
BFGS_UPDATE = [
    *((np.eye(2), scale * _S, scale * _Y) for scale in (1, 45, 3e-3)),
    (np.eye(2) / 1000, 2e-6 * _S, 2e-3 * _Y),  # As near a minimum.
    (np.eye(2), 90 * _S, _Y / 100),
    (np.eye(2), _S / 100, 45 * _Y),
    (np.eye(2), _S, np.array([0.02, 1])),  # Nearly at right angles.
    *with_integers(np.diag([1.25, 0.75]), _S + 0.25, _Y + 0.4),
    (np.array([[2.0]]), _S[:1], np.array([3.0])),
    (np.eye(12) + 1, LONG[2], LONG[2] + LONG[1][:12] / 2),
]
