"""How alike two answers are, whatever their names, comments and layout."""

import ast
import functools
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from gradlings.base.syntax import parse
from gradlings.course.catalogue import Topic
from gradlings.submission.chunks import Chunk, is_blank, split
from gradlings.submission.dependencies import DOCSTRING, reads_and_writes
from gradlings.submission.reading import Submission

RUN = 20
"""The length, in characters of filtered code, of the shortest stretch that counts as shared."""
ALIKE = 0.75
"""The share of the longer of two answers that both must have."""
_BUILT_IN = {"range", "len", "zip", "enumerate", "abs", "float", "int", "sorted"}
_NUMPY = {*dir(np), *dir(np.ndarray), *dir(np.linalg)}
_MAX_CHARACTERS = 30_000


@dataclass(frozen=True)
class Answer:
    """One exercise's code with its helpers, and the fingerprints that the stub doesn't have."""

    code: str
    prints: np.ndarray
    """Sorted, and in an array, so that a large class's fit in memory."""


def answers_in(submission: Submission, topic: Topic, names: Iterable[str]) -> dict[str, Answer]:
    named, answers = _by_name(submission, topic), {}
    for name in names:
        chunks = list(_definitions(named, topic, name))
        prints = _fingerprints(chunks) - _given(topic, name)
        code = "\n\n".join(DOCSTRING.sub("", chunk.text).strip("\n") for chunk in chunks)
        answers[name] = Answer(code, np.array(sorted(prints), dtype=np.int64))
    return answers


def in_common(answers: list[Answer]) -> np.ndarray:
    """For each pair, how many fingerprints both have. The diagonal has each one's own count."""
    from scipy.sparse import csr_array

    _, columns = np.unique(np.concatenate([each.prints for each in answers]), return_inverse=True)
    starts = np.cumsum([0, *(len(each.prints) for each in answers)])
    shape = len(answers), len(columns) + 1
    has = csr_array((np.ones(len(columns), np.int32), columns, starts), shape)
    return (has @ has.T).toarray()


def shared(common: np.ndarray) -> np.ndarray:
    """For each pair, the share of the longer answer that the other has too."""
    return common / np.maximum.outer(common.diagonal(), common.diagonal()).clip(1)


@functools.cache
def _given(topic: Topic, name: str) -> set[int]:
    """The stub's own fingerprints, which are the same for every student."""
    named = _by_name(Submission.of(topic.name, topic.stub.source), topic)
    return _fingerprints(list(_definitions(named, topic, name)))


def _by_name(submission: Submission, topic: Topic) -> dict[str, Chunk]:
    """The topic's own module wins over a helper, and an attempt over a stub."""
    sources = sorted(submission.sources.items(), key=lambda pair: pair[0] == topic.name)
    chunks = [chunk for _, source in sources for cell in source.cells for chunk in split(cell)]
    return {c.name: c for c in sorted(chunks, key=lambda c: not is_blank(c.node)) if c.name}


def _definitions(named: dict[str, Chunk], topic: Topic, name: str) -> Iterator[Chunk]:
    """The answer, and the functions that it uses which are not exercises themselves."""
    wanted = [name]
    for each in wanted:  # The list grows as it is read.
        if (chunk := named.get(each)) and chunk.node and len(chunk.text) < _MAX_CHARACTERS:
            yield chunk
            used = reads_and_writes(chunk.node)[0] & named.keys()
            wanted += sorted(used.difference(wanted, topic.stub.tasks))


def _fingerprints(chunks: list[Chunk]) -> set[int]:
    return set().union(*map(_of_definition, chunks))


@functools.lru_cache(maxsize=64)  # Several answers may use one helper.
def _of_definition(chunk: Chunk) -> set[int]:
    from copydetect.utils import filter_code  # It imports matplotlib.

    try:
        text = ast.unparse(_Bare().visit(parse(chunk.text)))
    except (SyntaxError, RecursionError):
        return set()
    filtered = filter_code(text, "answer.py", "python")[0].encode(errors="replace")
    # copydetect's own fingerprints use hash(), which differs from process to process.
    return {zlib.crc32(filtered[at : at + RUN]) for at in range(len(filtered) - RUN + 1)}


class _Bare(ast.NodeTransformer):
    """Drops what a copier would change for free, and keeps the names of library calls."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg("v")

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return node if node.id in _BUILT_IN and isinstance(node.ctx, ast.Load) else ast.Name("v")

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and self.visit(ast.Assign([node.target], node.value, lineno=0))

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """copydetect would turn `np.sum` and `np.max` into the same, but it leaves numbers."""
        if node.attr not in _NUMPY:
            return self.generic_visit(node)
        number = zlib.crc32(node.attr.encode()) % 100
        return ast.Subscript(self.visit(node.value), ast.Constant(number))
