"""The source that a verdict can depend on, found by reading names. In doubt, it includes more."""

import ast
import functools
import re
from dataclasses import dataclass, field

from gradlings.runner.chunks import Chunk, split
from gradlings.runner.protocol import Cell
from gradlings.runner.submission import Submission

# With any of these, code can reach a name that it does not spell.
_DYNAMIC = {
    *("eval", "exec", "globals", "locals", "vars", "getattr", "attrgetter", "inspect", "open"),
    *("__import__", "importlib", "modules", "__dict__", "__globals__", "__file__"),
}


@dataclass(frozen=True)
class Piece:
    """A top-level statement. One that has only moved is still equal."""

    file: str
    text: str
    line: int = field(default=0, compare=False)
    name: str | None = field(default=None, compare=False)
    mentions: frozenset[str] = field(default=frozenset(), compare=False)
    inert: bool = field(default=False, compare=False)
    """Whether it matters only to code that mentions its name."""


Modules = dict[str, list[Piece]]


def read_pieces(submission: Submission) -> Modules:
    """A module's first piece stands for the module itself, and bears its name as `file`."""
    modules = {name: [Piece(name, reason)] for name, reason in submission.unclear.items()}
    for name, source in submission.sources.items():
        pieces = [piece for cell in source.cells for piece in _pieces(cell.file, cell.text)]
        modules[name] = [Piece(name, source.problem), *pieces]
    return modules


def basis(modules: Modules, topic: str, name: str) -> list[Piece]:
    """All that runs when the topic is loaded and this answer is called."""
    words = {topic, name}
    while True:
        everything = not words.isdisjoint(_DYNAMIC)
        found = [
            piece
            for module, pieces in modules.items()
            if everything or module.rpartition(".")[2] in words
            for piece in pieces
            if everything or not piece.inert or piece.name in words
        ]
        more = words.union(*(piece.mentions for piece in found))
        if more == words:
            return found
        words = more


@functools.lru_cache(maxsize=1024)
def _pieces(file: str, text: str) -> list[Piece]:
    lines = text.split("\n")
    return [
        Piece(
            file, "\n".join(lines[c.line - 1 : c.end]), c.line, c.name, _mentions(c), _is_inert(c)
        )
        for c in split(Cell(file, text))
    ]


def _mentions(chunk: Chunk) -> frozenset[str]:
    """Every identifier in it, and none from its comments and strings."""
    return frozenset(
        word
        for node in (ast.walk(chunk.node) if chunk.node else ())
        for attribute in ("id", "attr", "name", "module")
        if isinstance(value := getattr(node, attribute, None), str)
        for word in re.findall(r"\w+", value)
    )


def _is_inert(chunk: Chunk) -> bool:
    return bool(chunk.name) and (not chunk.node or _only_defines(chunk.node))


def _only_defines(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef):
        calls = any(isinstance(part, ast.Call) for part in ast.walk(node.args))
        return not (node.decorator_list or calls)
    if isinstance(node, ast.ClassDef):
        plain = not (node.decorator_list or node.bases or node.keywords)
        return plain and all(map(_only_defines, node.body))
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
