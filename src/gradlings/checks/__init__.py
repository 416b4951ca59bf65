"""The words that graders are written in, and the bank that keeps their cases."""

from gradlings.base.plain import Code
from gradlings.checks.case import Case
from gradlings.checks.compare import Mismatch, alike, as_array, as_number, as_parts, assert_close
from gradlings.checks.lazy import assume, lazy
from gradlings.checks.words import Draw, Edge, cases, exercise, mistake, plot

__all__ = [
    "Case",
    "Code",
    "Draw",
    "Edge",
    "Mismatch",
    "alike",
    "as_array",
    "as_number",
    "as_parts",
    "assert_close",
    "assume",
    "cases",
    "exercise",
    "lazy",
    "mistake",
    "plot",
]
