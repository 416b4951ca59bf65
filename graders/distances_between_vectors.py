"""Graders for the distances between two vectors."""

import numpy as np

from graders import distances_inputs as inputs
from graders import distances_likeness as like
from graders.inputs import INTEGER, LONG
from gradlings.checks import alike, assert_close, cases, exercise, mistake
from reference import distances as reference
from reference.distances import distance

VECTOR_EDGES = [INTEGER, inputs.ONE_DIMENSION, inputs.SAME_POINT, LONG]
TWO_COORDINATES = (
    "Only the first two coordinates are used. The notes' example lies in the plane, but a vector "
    "may have any number of entries."
)
SIGNED_GAPS = (
    "The gaps keep their signs, so a wide negative one is overlooked. Compare their absolute "
    "values."
)


def vector_cases(oracle, published):
    examples = [published.args, *inputs.POINTS]
    return cases(inputs.two_vectors, oracle, examples=examples, edges=VECTOR_EDGES)


@exercise(
    "euclidean",
    points=2,
    hints=[
        "This is Pythagoras' theorem: the gaps along the axes are the sides of the triangle.",
        "NumPy subtracts and squares whole vectors at once, whatever their length.",
        "The order matters: square each gap, then add them up, and take the root last.",
    ],
)
class TestEuclidean:
    @vector_cases(reference.euclidean, reference.EUCLIDEAN_EXAMPLE)
    def test_agrees_with_scipy(self, result, case):
        assert_close(result, case.expected)

    @mistake("This is the squared distance. The square root of the sum is missing.")
    def no_root(x, y):
        return distance.sqeuclidean(x, y)

    @mistake(
        "This is the Manhattan distance. A root taken of each square only undoes it: add the "
        "squares first, and take one root of the total."
    )
    def root_before_sum(x, y):
        return reference.manhattan(x, y)

    @mistake(
        "The gaps are added before they are squared, so those of opposite sign cancel. Square "
        "each gap on its own."
    )
    def sum_before_square(x, y):
        return abs(x.sum() - y.sum())

    @mistake("The squares are averaged. A distance adds them up, and does not divide by d.")
    def mean_for_sum(x, y):
        return reference.euclidean(x, y) / np.sqrt(len(x))

    @mistake("You subtract the squares of the coordinates. Subtract first, then square the gap.")
    def difference_of_squares(x, y):
        return np.sqrt(x @ x - y @ y)

    @mistake(TWO_COORDINATES)
    def two_coordinates(x, y):
        return reference.euclidean(x[:2], y[:2])


@exercise(
    "manhattan",
    points=2,
    hints=[
        "Walk along one axis at a time. The distance is the length of the whole walk.",
        "Each leg is the gap between x and y in one coordinate.",
        "A leg walked backwards counts too: drop each gap's sign before you add.",
    ],
)
class TestManhattan:
    @vector_cases(reference.manhattan, reference.MANHATTAN_EXAMPLE)
    def test_agrees_with_scipy(self, result, case):
        assert_close(result, case.expected)

    @mistake(
        "The absolute value is taken of the total, when gaps of opposite sign have already "
        "cancelled. Take it of each gap."
    )
    def absolute_value_last(x, y):
        return abs(x.sum() - y.sum())

    @mistake(
        "The gaps keep their signs, so they cancel and the total can be negative. Add up their "
        "absolute values.",
        like=lambda result, mistaken, case: alike(result, mistaken) or alike(-result, mistaken),
    )
    def no_absolute_value(x, y):
        return x.sum() - y.sum()

    @mistake("The gaps are averaged. A distance adds them up, and does not divide by d.")
    def mean_for_sum(x, y):
        return reference.manhattan(x, y) / len(x)

    @mistake("This is the Euclidean distance, the straight line. Manhattan follows the axes.")
    def euclidean_distance(x, y):
        return reference.euclidean(x, y)

    @mistake(TWO_COORDINATES)
    def two_coordinates(x, y):
        return reference.manhattan(x[:2], y[:2])

    @mistake("The signs are dropped before you subtract, so -2 and 2 coincide. Subtract first.")
    def absolute_value_first(x, y):
        return reference.manhattan(abs(x), abs(y))


@exercise(
    "chebyshev",
    points=2,
    hints=[
        "A king moves along every axis at once, so only the widest gap costs time.",
        "Find the gap in each coordinate, then pick one of them.",
        "A gap of -7 is wider than a gap of 3: drop the signs before you compare.",
    ],
)
class TestChebyshev:
    @vector_cases(reference.chebyshev, reference.CHEBYSHEV_EXAMPLE)
    def test_agrees_with_scipy(self, result, case):
        assert_close(result, case.expected)

    @mistake(SIGNED_GAPS, like=like.or_floored_at_zero)
    def no_absolute_value(x, y):
        return (x - y).max()

    @mistake(SIGNED_GAPS, like=like.or_floored_at_zero)
    def no_absolute_value_reversed(x, y):
        return (y - x).max()

    @mistake(
        "The absolute value is taken after the maximum, when a wide negative gap has already "
        "lost. Take it of each gap first."
    )
    def absolute_value_last(x, y):
        return abs((x - y).max())

    @mistake(
        "You find the widest gap, but return it with its sign. A distance is never negative.",
        like=lambda result, mistaken, case: alike(abs(result), case.expected),
    )
    def keeps_sign(x, y):
        return -reference.chebyshev(x, y)

    @mistake(
        "This is the Minkowski distance for a large p. That only nears the widest gap, and "
        "overshoots when another is about as wide. Pick the widest directly.",
        like=like.with_a_large_p,
    )
    def large_p(x, y):
        return reference.minkowski(x, y, 50)

    @mistake("This is the narrowest gap. The Chebyshev distance is the widest.")
    def narrowest_gap(x, y):
        return np.linalg.norm(x - y, -np.inf)

    @mistake("This is the position of the widest gap. Return the gap itself.")
    def position_for_value(x, y):
        return np.square(x - y).argmax()

    @mistake(
        "You compare the largest entry of x with the largest of y, which may lie on different "
        "axes. Subtract coordinate by coordinate first."
    )
    def gap_between_maxima(x, y):
        return abs(x.max() - y.max())

    @mistake("The gaps are added up, which is the Manhattan distance. Only the widest counts.")
    def manhattan_distance(x, y):
        return reference.manhattan(x, y)

    @mistake(TWO_COORDINATES)
    def two_coordinates(x, y):
        return reference.chebyshev(x[:2], y[:2])


@exercise(
    "minkowski",
    points=2,
    hints=[
        "Start from the Euclidean distance, and see where the number 2 appears in it.",
        "It appears twice: in the power of each gap, and in the root, which is the power 1/p.",
        "An odd or fractional power does not remove a minus sign. And ** binds tighter than /.",
    ],
)
class TestMinkowski:
    @cases(
        inputs.two_vectors_and_p,
        reference.minkowski,
        examples=inputs.POINTS_AND_P,
        edges=VECTOR_EDGES,
    )
    def test_agrees_with_scipy(self, result, case):
        assert_close(result, case.expected)

    @mistake(
        "The gaps keep their signs. That is harmless for an even p, but an odd power lets them "
        "cancel, and a fractional power of a negative number is not real.",
        like=like.with_signed_gaps,
    )
    def no_absolute_value(x, y, p):
        return np.sum((x - y) ** p) ** (1 / p)

    @mistake("This is the sum of the powers. Its p-th root is missing.")
    def no_root(x, y, p):
        return reference.minkowski(x, y, p) ** p

    @mistake(
        "The sum is divided by p where it should be raised to 1/p. Python reads s ** 1 / p as "
        "(s ** 1) / p."
    )
    def divides_by_p(x, y, p):
        return reference.minkowski(x, y, p) ** p / p

    @mistake("You take the square root whatever p is. Only the p-th root undoes the power p.")
    def square_root(x, y, p):
        return reference.minkowski(x, y, p) ** (p / 2)

    @mistake("p is cut down to a whole number, but it may be a fraction such as 2.5.")
    def whole_p(x, y, p):
        return reference.minkowski(x, y, int(p))

    @mistake(
        "This is the Manhattan distance for every p. A root taken of each power only undoes it: "
        "add the powers first."
    )
    def root_before_sum(x, y, p):
        return reference.manhattan(x, y)

    @mistake("This is the Euclidean distance for every p. Use p in the power and in the root.")
    def ignores_p(x, y, p):
        return reference.euclidean(x, y)


@exercise(
    "cosine_similarity",
    points=2,
    hints=[
        "The dot product is the two lengths times the cosine of the angle between the vectors.",
        "A vector's length is the root of its dot product with itself.",
        "Check both lengths before you divide: either of them may be 0.",
    ],
)
class TestCosineSimilarity:
    @cases(
        inputs.two_directions,
        reference.cosine_similarity,
        examples=[reference.COSINE_EXAMPLE.args, *inputs.DIRECTIONS],
        edges=[*VECTOR_EDGES, inputs.ZERO_VECTOR, inputs.SHORT_VECTOR],
    )
    def test_agrees_with_scipy(self, result, case):
        assert_close(result, case.expected)

    @mistake(
        "This is 1 minus the cosine, the cosine distance. The Basics notes call the cosine a "
        "distance, but it is a similarity: 1 for the same direction."
    )
    def cosine_distance(x, y):
        return distance.cosine(x, y)

    @mistake(
        "Above the line you multiply entries of the same vector, as the formula in the Basics "
        "notes does. It is misprinted: pair each entry of x with the matching entry of y.",
        like=like.alike_in_the_plane,
    )
    def misprinted_numerator(x, y):
        return (x.prod() + y.prod()) / np.linalg.norm(x) / np.linalg.norm(y)

    @mistake(
        "Below the line you mix entries of both vectors under each root, as the formula in the "
        "Basics notes does. It is misprinted: each root is the length of one vector.",
        like=like.alike_in_the_plane,
    )
    def misprinted_denominator(x, y):
        return x @ y / np.hypot(x, y).prod()

    @mistake(
        "A vector of zeros has length 0, and you divide by it. Return 0.0 if either vector is "
        "all zeros.",
        like=lambda result, mistaken, case: alike(result, mistaken) or result == case.expected,
    )
    def no_zero_guard(x, y):
        return 1 - distance.cosine(x, y)

    @mistake(
        "The result is slightly too near 0, as when a small number is added to the denominator. "
        "That distorts short vectors: test for a length of 0 instead.",
        like=like.nearly_the_cosine,
    )
    def added_epsilon(x, y):
        lengths = np.linalg.norm(x) * np.linalg.norm(y)
        return reference.cosine_similarity(x, y) * lengths / (lengths + 1e-8)

    @mistake("You divide by the squared lengths. Each length is the root of its sum of squares.")
    def squared_lengths(x, y):
        return x @ y / (x @ x) / (y @ y)

    @mistake(
        "You divide by the length of x but multiply by that of y. Python reads a / b * c as "
        "(a / b) * c, so the denominator needs brackets."
    )
    def no_brackets(x, y):
        return reference.cosine_similarity(x, y) * (y @ y)

    @mistake("You divide by the sum of the two lengths. It should be their product.")
    def lengths_added(x, y):
        return x @ y / np.linalg.norm([x, y], axis=1).sum()

    @mistake("This is the bare dot product. Divide the lengths out, so that only the angle counts.")
    def dot_product(x, y):
        return x @ y

    @mistake("The sign is dropped. Vectors that point in opposite directions have a cosine of -1.")
    def absolute_value(x, y):
        return abs(reference.cosine_similarity(x, y))

    @mistake(
        "You return 0 for a vector that is not all zeros. Neither one zero entry nor a zero sum "
        "makes its length 0.",
        like=like.zero_only_with_a_zero,
    )
    def zero_test_too_wide(x, y):
        return reference.cosine_similarity(x, y) * all([*x, *y, x.sum(), y.sum()])
