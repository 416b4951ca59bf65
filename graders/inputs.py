"""Ways to draw inputs, and edges, that several topics share.

Numbers lie on a grid. That keeps a counterexample readable, and keeps out the subnormal and
nearly equal floats on which two right answers could differ.
"""

import numpy as np

from gradlings.checks import Draw, Edge, lazy

st = lazy("hypothesis.strategies")


def integer(draw: Draw, low: int, high: int) -> int:
    """A whole number from `low` to `high`, both included."""
    return draw(st.integers(low, high))


def choice(draw: Draw, *options):
    """One of the options. Put the simplest first: shrinking moves towards it."""
    return options[integer(draw, 0, len(options) - 1)]


def sometimes(draw: Draw, one_in: int) -> bool:
    return integer(draw, 1, one_in) == one_in


def number(draw: Draw, low: float, high: float, digits: int = 2) -> float:
    """A float from `low` to `high`, with so many decimals."""
    return integer(draw, round(low * 10**digits), round(high * 10**digits)) / 10**digits


def generator(draw: Draw) -> np.random.Generator:
    """For bulk data that must be varied: Hypothesis itself favours zeros and repeats."""
    return np.random.default_rng(integer(draw, 0, 2**16))


def floats(draw: Draw, *shape: int, bound: int = 100) -> np.ndarray:
    """Floats within the bound: small and often tied, or fine, or wide, or far off-centre."""
    near = min(bound, 5)
    centre, spread, digits = choice(
        draw, (0, near, 0), (0, near, 1), (0, 1, 3), (0, bound, 2), (bound - near, near, 2)
    )
    centre *= choice(draw, 1, -1)
    count = int(np.prod(shape))
    if count <= 4:  # Drawn one by one, these shrink to the simplest values.
        offsets = np.array([number(draw, -spread, spread, digits) for _ in range(count)])
    else:
        offsets = generator(draw).uniform(-spread, spread, count)
    return np.round(centre + offsets, digits).reshape(shape) + 0.0  # Adding zero clears -0.0.


def values(draw: Draw, *shape: int, bound: int = 100) -> np.ndarray:
    """Like `floats`, but now and then of integer dtype, as in the notes."""
    return sometimes_integer(draw, floats(draw, *shape, bound=bound))


def sometimes_integer(draw: Draw, array: np.ndarray) -> np.ndarray:
    return array.round().astype(np.int64) if sometimes(draw, 6) else array


def length(draw: Draw, low: int = 1, high: int = 8, long: int = 40) -> int:
    """Mostly short, so that failures are small; sometimes long, where other faults show."""
    return integer(draw, high, long) if sometimes(draw, 8) else integer(draw, low, high)


def arrays(*rows):
    """Examples, written with lists for brevity."""
    return [[np.array(arg) if isinstance(arg, list) else arg for arg in row] for row in rows]


def with_integers(*args):
    """The example with each array in turn rounded to integers, and then with all of them."""
    places = [i for i, arg in enumerate(args) if isinstance(arg, np.ndarray)]
    return [
        [arg.round().astype(np.int64) if i in rounded else arg for i, arg in enumerate(args)]
        for rounded in (*([i] for i in places), places)
    ]


def uniform(*shape, bound, digits):
    """Fixed data for examples that are too long or too fine to write out."""
    return np.random.default_rng(shape).uniform(-bound, bound, shape).round(digits) + 0.0


def waves(n, d):
    """A well-conditioned table of numbers with many decimals."""
    return np.sin(np.outer(np.arange(1, n + 1), np.arange(1, d + 1)))


def _has_integer_array(*args) -> bool:
    return any(isinstance(arg, np.ndarray) and arg.dtype.kind == "i" for arg in args)


INTEGER = Edge("integer", "an array holds integers rather than floats", _has_integer_array)
ONE_COLUMN = Edge("one_column", "X has one column (d = 1)", lambda X, *_: X.shape[1] == 1)
LONG = Edge(
    "long",
    "an array has more than 100 entries along an axis",
    lambda *args: any(size > 100 for arg in args for size in np.shape(arg)),
)
