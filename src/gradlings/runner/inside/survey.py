"""What stands under an exercise's name, before anything is called."""

import inspect
from types import ModuleType
from typing import Any

from gradlings.runner.chunks import is_blank
from gradlings.runner.inside.loader import Loader, place
from gradlings.runner.protocol import Finding

Signature = tuple[str, list[str], str]


def survey(loader: Loader, module: ModuleType, signatures: list[Signature]) -> Finding:
    """`signatures` are the stub's: the function's or constructor's, then each method's."""
    (name, parameters, text), *methods = signatures
    answer = vars(module).get(name)
    chunk = loader.definitions.get((module.__name__, name))
    where = place(chunk.file, chunk.line) if chunk else None
    blank = bool(chunk and is_blank(chunk.node)) and _is_stub(loader, answer, methods)
    if (answer is None or blank) and (broken := loader.broken.get((module.__name__, name))):
        return Finding("broken", *broken)
    if blank:
        return Finding("blank", place=where)
    if not callable(answer):
        return Finding("missing", f"There is no {name} to call. Define it as {text}.", where)
    by_keyword = isinstance(answer, type) and _accepts(answer, **dict.fromkeys(parameters))
    if not (by_keyword or _accepts(answer, *parameters)):
        return Finding("signature", f"{name} has other parameters than the task: {text}.", where)
    for method, parameters, text in methods if isinstance(answer, type) else ():
        function = inspect.getattr_static(answer, method, None)
        if function is None:
            return Finding("missing", f"{name} needs the method {text}.", where)
        if inspect.isfunction(function) and not _accepts(function, "self", *parameters):
            message = f"{name}.{method} has other parameters than the task: {text}."
            return Finding("signature", message, where)
    return Finding("ready", place=where)


def _is_stub(loader: Loader, answer: Any, methods: list[Signature]) -> bool:
    """A later statement may have put an attempt in the stub's place."""
    functions = [getattr(answer, name, None) for name, *_ in methods] or [answer]
    codes = [getattr(function, "__code__", None) for function in functions]
    return all(code and (code.co_filename, code.co_firstlineno) in loader.blanks for code in codes)


def _accepts(function: Any, /, *args: Any, **keywords: Any) -> bool:
    try:
        inspect.signature(function).bind(*args, **keywords)
    except TypeError:
        return False
    except ValueError:  # Compiled functions have no signature to read.
        pass
    return True
