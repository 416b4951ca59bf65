"""The verdicts that hold for the code as it is now, and what is left to grade."""

from dataclasses import replace

from gradlings.course.selection import Selection
from gradlings.learner.basis import Modules, Piece, basis, read_pieces
from gradlings.result import Note, Result, Verdict
from gradlings.runner.submission import Submission


class Board:
    """An exercise that is not in `verdicts` waits to be graded."""

    def __init__(self, selection: Selection, submission: Submission) -> None:
        self.ids = [f"{topic}.{name}" for topic, names in selection.items() for name in names]
        self.verdicts: dict[str, Verdict] = {}
        self._notes: dict[str, list[Note]] = {}
        self._modules: Modules = {}
        self._bases: dict[str, list[Piece]] = {}
        self.update(submission)

    def update(self, submission: Submission) -> list[str]:
        """Drop the verdicts that may have changed. Returns the answers that the edit touched."""
        before, self._modules = self._modules, read_pieces(submission)
        self.submission = submission
        changed = {m for m in before | self._modules if _text(before, m) != _text(self._modules, m)}
        edited, affected = [], []
        for id_ in self.ids:
            old, new = self._bases.get(id_, []), basis(self._modules, *id_.split("."))
            self._bases[id_], own = new, _definitions(self._modules, id_)
            verdict = self.verdicts.pop(id_, None)
            if any(piece.file in changed for piece in old + new):
                self._notes.pop(id_.partition(".")[0], None)
            if own != _definitions(before, id_):
                edited.append(id_)
            elif verdict and old != new and verdict.status != "todo":
                affected.append(id_)
            elif verdict and old == new and (moved := _moved(verdict, old, new)):
                self.verdicts[id_] = moved
        return edited or affected

    def batch(self, first: str | None) -> Selection:
        """What to grade next: the exercise on show by itself, then a topic at a time."""
        if first:
            topic, name = first.split(".")
            if first not in self.verdicts or topic not in self._notes:
                return {topic: [name]}
        waiting = [id_.split(".") for id_ in self.ids if id_ not in self.verdicts]
        return {t: [name for topic, name in waiting if topic == t] for t, _ in waiting[:1]}

    def record(self, result: Result) -> None:
        for verdict in result.exercises:
            self.verdicts[verdict.id] = verdict
            self._notes[verdict.topic] = result.notes

    def notes(self, topic: str) -> list[Note]:
        """Trouble outside the topic's answers. A broken answer says so in its own verdict."""
        answers = [p for id_ in self.ids for p in _definitions(self._modules, id_)]
        return [
            note
            for note in self._notes.get(topic, [])
            if not any(_holds(piece, note.file, note.line) for piece in answers)
        ]

    def first_unfinished(self) -> str | None:
        """Where to begin, once that is known. When everything passes, it is the last exercise."""
        for id_ in self.ids:
            if id_ not in self.verdicts:
                return None
            if self.verdicts[id_].status != "passed":
                return id_
        return self.ids[-1]

    def next_unfinished(self, after: str) -> Verdict | None:
        """The next exercise that is known not to pass, going round from the last to the first."""
        index = self.ids.index(after)
        others = [self.verdicts.get(id_) for id_ in self.ids[index + 1 :] + self.ids[:index]]
        return next((v for v in others if v and v.status != "passed"), None)

    @property
    def result(self) -> Result:
        return Result(None, [self.verdicts[id_] for id_ in self.ids if id_ in self.verdicts])

    @property
    def complete(self) -> bool:
        return len(self.verdicts) == len(self.ids)


def _definitions(modules: Modules, id_: str) -> list[Piece]:
    topic, name = id_.split(".")
    return [piece for piece in modules.get(topic, []) if piece.name == name]


def _text(modules: Modules, name: str) -> list[tuple[int, str]]:
    return [(piece.line, piece.text) for piece in modules.get(name, [])]


def _holds(piece: Piece, file: str, line: int) -> bool:
    return piece.file == file and 0 <= line - piece.line <= piece.text.count("\n")


def _moved(verdict: Verdict, old: list[Piece], new: list[Piece]) -> Verdict | None:
    """The verdict with the line numbers that its unchanged code now has, where that is simple."""
    pairs = list(zip(old, new, strict=True))
    if all(before.line == after.line for before, after in pairs):
        return verdict
    if verdict.status == "error":  # Python's own messages may name lines.
        return None

    def shifted(file: str, line: int) -> int:
        return line + sum(b.line - a.line for a, b in pairs if _holds(a, file, line))

    trace = [replace(frame, line=shifted(frame.file, frame.line)) for frame in verdict.trace]
    return replace(verdict, line=shifted(verdict.file, verdict.line), trace=trace)
