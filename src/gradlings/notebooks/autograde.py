"""`nbgrader autograde` for our notebooks: in the sandbox, under the secret seed, with no kernel.

It is the converter's exporter, and not only a preprocessor, because a notebook that is broken or
renamed never reaches one, and because the instructor's own lists of them then stay in force.
"""

import fnmatch
import functools
import glob
import itertools
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbconvert.preprocessors import ExecutePreprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_output
from nbgrader.api import Gradebook
from nbgrader.converters import NbGraderException
from nbgrader.preprocessors import SaveAutoGrades
from traitlets import Bool, Unicode

from gradlings.bank.store import Bank
from gradlings.base.errors import UsageError
from gradlings.classroom.attention import doubts
from gradlings.classroom.secret import SEED_FILE, class_seed, for_student
from gradlings.course.assignment import Assignment
from gradlings.course.catalogue import load_course
from gradlings.course.selection import select
from gradlings.grading.confinement import confinement
from gradlings.grading.judge import Judge
from gradlings.notebooks.handed_in import HandedIn, find, tidy_copy
from gradlings.notebooks.released import Released, released_cells
from gradlings.notebooks.sanitize import sanitized
from gradlings.notebooks.terms import apply_dates, enter, linked, private_folder
from gradlings.reports.cell import feedback
from gradlings.reports.text import printable
from gradlings.result import Result
from gradlings.runner.launcher import COMMON
from gradlings.runner.limits import STUDENT_SECONDS
from gradlings.submission.notebook import role_of

_NO_SANDBOX = "`c.Gradlings.sandbox = False` in nbgrader_config.py"
_NOT_A_CHECK = "This test is not a Gradlings check, and no kernel runs for this notebook."


class Gradlings(NotebookExporter):
    """Takes over the notebooks that were released with check cells, and leaves the others alone."""

    sandbox = Bool(True, help="Whether answers run in the sandbox.").tag(config=True)
    course = Unicode("", help="The course's folder, if not the installed one.").tag(config=True)

    def __init__(self, parent: Any, **keywords: Any) -> None:
        super().__init__(parent=parent, **keywords)
        self._folders = parent.coursedir
        with self._gradebook() as gradebook:
            self._released = {
                assignment.name: {nb.name: released_cells(nb) for nb in assignment.notebooks}
                for assignment in gradebook.assignments
                if fnmatch.fnmatch(assignment.name, self._folders.assignment_id)
            }
            self._graded_before = {each.name for each in gradebook.assignments if each.submissions}
        self._ours = [name for name, notebooks in self._released.items() if any(notebooks.values())]
        self._judges: dict[str, Judge] = {}
        self._terms: dict[str, Assignment] = {}
        if self._ours:
            try:
                self._set_up(parent.assignments)
            except UsageError as error:
                self.log.error(message := str(error))
                raise NbGraderException(message) from None

    def from_filename(
        self, filename: str, resources: dict[str, Any] | None = None, **keywords: Any
    ) -> tuple[Any, dict[str, Any]]:
        """nbgrader calls this twice: to sanitize the submitted file, then to grade that copy."""
        ids = (resources or {})["nbgrader"]
        released = self._released.get(ids["assignment"], {}).get(ids["notebook"])
        if not released:
            return super().from_filename(filename, resources, **keywords)
        folder = self._folder("submitted", ids["student"], ids["assignment"])
        if Path(filename).parent == folder:
            self._handed_in = self._find(ids["student"], ids["assignment"], ids["notebook"])
            copy = self._folder("autograded", ids["student"], ids["assignment"])
            tidy_copy(folder, copy, ids["notebook"], self._handed_in)
            notebook = sanitized(self._handed_in.notebook, released)
            # nbgrader clears these, and then no kernel runs to make them again.
            self._outputs = {c.id: list(c.outputs) for c in notebook.cells if c.get("outputs")}
            return self.from_notebook_node(notebook, resources, **keywords)
        results, doubt = self._grade(released, self._judges[ids["assignment"]])
        self._replace_kernel(functools.partial(_fill_in, released, results, self._outputs))
        exported = super().from_filename(filename, resources, **keywords)
        self._flag(results, doubt, ids)
        if terms := self._terms.get(ids["assignment"]):
            with self._gradebook() as gradebook:
                if late := apply_dates(gradebook, ids, terms):
                    self.log.warning("%s: %s", ids["student"], late)
        return exported

    def _set_up(self, queues: dict[str, list[str]]) -> None:
        root = Path(self._folders.root)
        self._course = load_course(root / self.course if self.course else None)
        self._course.require_full("autograde")
        allowed = confinement(self._course, [root], _NO_SANDBOX) if self.sandbox else None
        for assignment in self._ours:
            if self._queue_renamed_notebooks(assignment, queues):
                secrets = private_folder(root)
                self._judges[assignment] = Judge(
                    Bank(self._course, self._seed(secrets, assignment), secrets / "bank"),
                    launcher=COMMON,  # The formgrader makes a new exporter for every click.
                    confinement=allowed,
                    long_lived=True,
                    budget=STUDENT_SECONDS,
                    progress=self.log.info,
                )
                self._read_terms(root, assignment)

    def _read_terms(self, root: Path, assignment: str) -> None:
        if not (terms := linked(root, assignment, self._course)):
            return
        self._terms[assignment] = terms
        with self._gradebook() as gradebook:
            enter(gradebook, assignment, terms)
            known = {student.id for student in gradebook.students}
        for name in terms.extensions.keys() - known:
            if not self._folder("submitted", name, assignment).exists():
                self.log.warning("The extension of %s fits no student.", printable(name))

    def _seed(self, secrets: Path, assignment: str) -> int:
        """Each has its own, as a student's other notebooks run in a kernel that could read it."""
        own = secrets / "seeds" / assignment
        # In format 1 one seed served the whole course. What was graded with it keeps it.
        keeps = assignment in self._graded_before and (secrets / SEED_FILE).exists()
        return class_seed(own, class_seed(secrets) if keeps and not own.exists() else None)

    def _queue_renamed_notebooks(self, assignment: str, queues: dict[str, list[str]]) -> bool:
        """nbgrader would skip `metrics (1).ipynb`. Returns whether anyone has handed this in."""
        notebooks, wanted = self._released[assignment], self._folders.notebook_id
        pattern = self._folder("submitted", self._folders.student_id, assignment)
        folders = [Path(each) for each in glob.glob(str(pattern)) if Path(each).is_dir()]
        for folder, name in itertools.product(folders, filter(notebooks.get, notebooks)):
            if fnmatch.fnmatch(name, wanted) and not (folder / f"{name}.ipynb").exists():
                queues[str(folder)] = [
                    *{*queues.get(str(folder), ()), str(folder / f"{name}.ipynb")}
                ]
        return bool(folders)

    def _find(self, student: str, assignment: str, name: str) -> HandedIn:
        notebooks, folder = (
            self._released[assignment],
            self._folder("submitted", student, assignment),
        )
        topics = {
            cell.exercise.partition(".")[0] for cell in notebooks[name].values() if cell.exercise
        }
        others = sorted(
            map(Path, glob.glob(str(self._folder("submitted", glob.escape(student), "*"))))
        )
        siblings = notebooks.keys() - {name}
        return find(
            name,
            topics,
            folder,
            self._folder("source", ".", assignment),
            [folder, *others],
            siblings,
            self._course,
        )

    def _grade(self, released: Released, judge: Judge) -> tuple[dict[str, Result], str]:
        """Each check cell's result by its grade_id, and why a person should look, if so."""
        checks = {name: cell.exercise for name, cell in released.items() if cell.exercise}
        results = {
            name: Result.ungraded(name, _NOT_A_CHECK) for name, c in released.items() if c.is_test
        }
        try:
            if not self._handed_in.submission:
                raise UsageError(self._handed_in.problem)
            selection = select(self._course, list(checks.values()))
            result = for_student(judge.grade(self._handed_in.submission, selection))
        except UsageError as error:
            return results | {
                name: Result.ungraded(id_, str(error)) for name, id_ in checks.items()
            }, ""
        verdicts = {verdict.id: verdict for verdict in result.exercises}
        results |= {
            name: Result(None, [verdicts[id_]], result.notes) for name, id_ in checks.items()
        }
        return results, " ".join(doubts(result))

    def _replace_kernel(self, fill_in: Any) -> None:
        """nbgrader sets the list up afresh for each notebook, so no other one sees this."""
        steps = [step for step in self._preprocessors if not isinstance(step, ExecutePreprocessor)]
        saving = [index for index, step in enumerate(steps) if isinstance(step, SaveAutoGrades)]
        steps.insert(saving[0] if saving else 0, fill_in)
        self._preprocessors = [*steps, _hide_scores]

    def _flag(self, results: dict[str, Result], doubt: str, ids: dict[str, str]) -> None:
        """What could not be graded has no score, rather than 0, and waits for a manual grade."""
        reasons = set()
        with self._gradebook() as gradebook:
            for name, result in results.items():
                [verdict] = result.exercises
                if verdict.score is None or (doubt and verdict.status != "passed"):
                    grade = gradebook.find_grade(
                        name, ids["notebook"], ids["assignment"], ids["student"]
                    )
                    grade.needs_manual_grade = True
                    if verdict.score is None:
                        grade.auto_score = None
                    reasons.add(verdict.message if verdict.score is None else doubt)
            gradebook.db.commit()
        for reason in sorted(reasons):
            self.log.warning("%s needs a manual grade: %s", ids["student"], printable(reason))

    def _folder(self, step: str, student: str, assignment: str) -> Path:
        directory = getattr(self._folders, f"{step}_directory")
        return Path(self._folders.format_path(directory, student, assignment))

    def _gradebook(self) -> Gradebook:
        return Gradebook(self._folders.db_url, self._folders.course_id)


def _fill_in(
    released: Released,
    results: dict[str, Result],
    saved: dict[str, list[Any]],
    nb: NotebookNode,
    resources: Any,
) -> tuple[NotebookNode, Any]:
    """Give each test cell the outputs that nbgrader reads its score from, and others their own."""
    for cell in nb.cells:
        if (name := role_of(cell).get("grade_id")) in results:
            cell.outputs = list(_outputs(results[name], released[name].role["points"]))
        elif cell.get("id") in saved and cell.cell_type == "code":
            cell.outputs = saved[cell.id]
    return nb, resources


def _hide_scores(nb: NotebookNode, resources: Any) -> tuple[NotebookNode, Any]:
    """nbgrader has read them by now, and shows them itself."""
    for cell in nb.cells:
        if cell.cell_type == "code":
            cell.outputs = [each for each in cell.outputs if each.output_type != "execute_result"]
    return nb, resources


def _outputs(result: Result, points: float) -> Iterator[NotebookNode]:
    [verdict] = result.exercises
    advice = "Your instructor will grade this." if verdict.score is None else ""
    text = feedback(
        replace(verdict, score=None), result.notes, advice
    )  # The points may differ here.
    if verdict.status == "passed":
        yield new_output("display_data", {"text/plain": text})
        return
    if verdict.score:
        share = points * verdict.score / verdict.max_score
        yield new_output("execute_result", {"text/plain": f"{share:g}"}, execution_count=None)
    yield new_output("error", ename="NotYet", evalue=verdict.status, traceback=text.split("\n"))
