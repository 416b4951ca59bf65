"""Expressions for Value, and what their failures have in common.

What a wrong backward pass returns depends on how the graph was built and walked. So most of
Value's mistakes are recognised by which expressions go wrong, rather than by the numbers.
"""

import ast
import math

from graders.inputs import choice, integer, number
from gradlings.checks import Code, Edge, Mismatch, alike, assert_close, assume

BINARY = {"Add": "a + b", "Sub": "a - b", "Mult": "a * b", "Div": "a / b"}
UNARY = {"USub": "-a", "Pow": "a**3", "exp": "a.exp()", "log": "a.log()", "tanh": "a.tanh()"}
OPERATIONS = BINARY | UNARY
WITH_A_NUMBER = [f"a {sign} {n}" for sign in "+-*/" for n in (2, 0.5)] + ["a**0.5", "a**-2", "a**1"]
WITH_A_NUMBER_FIRST = [f"{n} {sign} a" for sign in "+-*/" for n in (2, 0.5)]


def example(body, *point):
    """The arguments of a case: the expression as a function of its leaves, and their data."""
    names = sorted({node.id for node in _nodes(body, ast.Name)} & {"a", "b", "c"})
    return Code(f"lambda {', '.join(names)}: {body}"), list(point or (1.5, 4.0, -2.0))[: len(names)]


def chained(body):
    """Inside a product, an operation also has to apply the chain rule."""
    return f"({body}) * 3"


def single_operations():
    bodies = [*OPERATIONS.values(), *WITH_A_NUMBER, *WITH_A_NUMBER_FIRST]
    return [
        *(example(body) for body in bodies),
        *(example(chained(body)) for body in bodies),
        *(example(body, -1.5, -0.5) for body in [*BINARY.values(), "a**3", "a**-1", "a.tanh()"]),
        example("a**0", -1.5),
        *(example(body, 2.0, 2.0) for body in BINARY.values()),  # Equal, but not the same node.
        *(example(body, 0.0, 4.0) for body in [*BINARY.values(), "a.exp()", "a * 0"]),
        *(example(f"a**{exponent}", 0.0) for exponent in (1, 2, 3)),
        *(example(body, 3, 2) for body in OPERATIONS.values()),
        # Clipping shows on large numbers, and a number added to be safe on small ones.
        *(example(body, -50.0) for body in ("a.tanh()", "a**3")),
        *(example(body, 60.0) for body in ("a.exp()", "a.exp().log()")),  # Tiny times huge.
        *(example(body, 0.002) for body in ("a.log()", "a**0.5", "a**-2")),
        *(example(body, 87.654321, 0.002) for body in BINARY.values()),
        example("a.tanh()", 4.0),
    ]


def reused_leaves():
    twice = [f"({body}) + ({body})" for body in OPERATIONS.values()]
    return [example(body) for body in ["a + a", "a * a", "a - a", "a / a", *twice]]


def reused_results():
    return [
        example(body, 1.5, 0.5)
        for body in (
            "(u := a + a) + u",
            "(u := a * b) + u.tanh()",
            "(u := a * b).tanh() + u",
            "(u := a + b).tanh().exp() * u.log()",  # The two ways back to u differ in length.
            "(u := a + b).log() * u.tanh().exp()",
            "(v := (u := a * b) + 1) * u + v * v",
        )
    ]


def deep_graphs():
    """Few enough paths that a backward pass may follow each one separately."""
    return [
        example("[a := a * 0.99 + b for _ in range(50)][-1]"),
        example("[a := a * 0.25 + a * 0.75 for _ in range(10)][-1]"),
    ]


def expression(draw):
    """A tree of operations, whose result may go on to be used twice."""
    names = "abc"[: integer(draw, 1, 3)]
    point = [number(draw, 0.5, 2.5, digits=1) * choice(draw, 1, -1) for _ in names]
    (body, value), *others = [_wrapped(draw, *leaf) for leaf in zip(names, point, strict=True)]
    for other, other_value in others:
        sign = choice(draw, *"+*-/")
        body, value = _wrapped(
            draw, f"({body} {sign} {other})", eval(f"{value}{sign}{other_value}")
        )
    again = choice(draw, "", "* u", "+ u.tanh()", "* (u + a)")
    return example(f"(u := {body}) {again}" if again else body, *point)


def _wrapped(draw, body, value):
    """Maybe one more operation. Values stay well away from 0, where slopes are not defined."""
    assume(0.05 < abs(value) < 100)
    options = [
        (body, value),
        (f"{body}.tanh()", math.tanh(value)),
        (f"(-{body})", -value),
        (f"({body}**2)", value**2),
        (f"({body} / 2)", value / 2),
        (f"({body} - 3)", value - 3),
    ]
    if value < 3:
        options.append((f"{body}.exp()", math.exp(value)))
    if value > 0:
        options += [(f"{body}.log()", math.log(value)), (f"({body}**-0.5)", value**-0.5)]
    body, value = choice(draw, *options)
    assume(0.05 < abs(value) < 100)
    return body, value


def _nodes(code, kind):
    return [node for node in ast.walk(ast.parse(code)) if isinstance(node, kind)]


def _is_number(node):
    return not any(isinstance(part, ast.Name) for part in ast.walk(node))


def operations(code):
    """The names, as in `OPERATIONS`, of what an expression does to its Values."""
    signs = [node.op for node in _nodes(code, ast.BinOp | ast.UnaryOp) if not _is_number(node)]
    return {type(op).__name__ for op in signs} | {node.attr for node in _nodes(code, ast.Attribute)}


NUMBER_FIRST = Edge(
    "number_first",
    "a plain number is on the left of an operator",
    lambda code, point: any(_is_number(node.left) for node in _nodes(code, ast.BinOp)),
)
ZERO = Edge("zero", "a Value is 0", lambda code, point: 0 in point or code.endswith("* 0"))
INTEGER_DATA = Edge("integer", "data is an int", lambda code, point: isinstance(point[0], int))


def untouched(answer, data):
    leaf = answer(data)
    return {"data": leaf.data, "grad": leaf.grad}


def differentiate(answer, expression, point):
    leaves = [answer(number) for number in point]
    result = expression(*leaves)
    result.backward()
    return {"data": result.data, "grads": [leaf.grad for leaf in leaves]}


def assert_differentiated(result, case):
    assert_close(result["data"], case.expected["data"], "the result's data")
    names = case.args[0].removeprefix("lambda ").partition(":")[0].split(", ")
    for name, grad, expected in zip(names, result["grads"], case.expected["grads"], strict=True):
        try:
            assert_close(grad, expected, f"{name}.grad")
        except Mismatch as mismatch:
            message = f"the result's data is right. However, {mismatch}"
            raise Mismatch(message, mismatch.kind or "wrong_derivative") from None


def only_gradients_where(suspect, witness=None):
    """Like a mistake that spoils gradients only in `suspect` cases, and always in the `witness`."""

    def like(result, mistaken, case):
        if alike(result, case.expected, 1e-6):
            return not (witness and tuple(case.args) == example(witness))
        return suspect(case) and alike(result["data"], case.expected["data"])

    return like


def reuses_a_result(case):
    return bool(_nodes(case.args[0], ast.NamedExpr))


def reuses_a_node(case):
    names = [node.id for node in _nodes(case.args[0], ast.Name)]
    return len(set(names)) < len(names)


def only_through(operation, *built_on_it):
    """Like a wrong derivative of this operation, which spoils those that are built on it too."""
    return only_gradients_where(
        lambda case: bool(operations(case.args[0]) & {operation, *built_on_it}),
        witness=chained(OPERATIONS[operation]),
    )


def same_on_plain_trees(result, mistaken, case):
    """Subtraction and division may be one node or several, and a faulty pass can tell."""
    if reuses_a_node(case) or operations(case.args[0]) & {"Sub", "USub", "Div"}:
        return alike(result["data"], mistaken["data"])
    return alike(result, mistaken)
