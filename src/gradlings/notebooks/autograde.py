"""`nbgrader autograde` for our notebooks: in the sandbox, under the secret seed, with no kernel.

It is the converter's exporter, and not only a preprocessor, because a notebook that is broken or
renamed never reaches one, and because the instructor's own lists of them then stay in force.
"""

import fnmatch
import functools
import glob
import itertools
import re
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

from gradlings.base.errors import UsageError
from gradlings.classroom.secret import SEED_FILE, class_seed
from gradlings.course.assignment import Assignment
from gradlings.course.catalogue import load_course
from gradlings.grading.confinement import confinement
from gradlings.notebooks.ahead import Ahead
from gradlings.notebooks.handed_in import tidy_copy
from gradlings.notebooks.released import Released, released_cells
from gradlings.notebooks.sanitize import sanitized
from gradlings.notebooks.terms import apply_dates, enter, linked, private_folder
from gradlings.notebooks.turns import Paper, Turn
from gradlings.reports.cell import feedback
from gradlings.reports.text import printable
from gradlings.result import Result
from gradlings.submission.notebook import role_of

_NO_SANDBOX = "`c.Gradlings.sandbox = False` in nbgrader_config.py"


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
        self._papers: dict[tuple[str, str], Paper] = {}
        self._terms: dict[str, Assignment] = {}
        if self._ours:
            try:
                self._set_up(parent.assignments, force=parent.force)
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
            turn = self._turn(ids["student"], ids["assignment"], ids["notebook"])
            handed_in, self._results, self._doubt = self._ahead.marked(turn)
            copy = self._folder("autograded", ids["student"], ids["assignment"])
            tidy_copy(folder, copy, ids["notebook"], handed_in)
            notebook = sanitized(handed_in.notebook, released)
            # nbgrader clears these, and then no kernel runs to make them again.
            self._outputs = {c.id: list(c.outputs) for c in notebook.cells if c.get("outputs")}
            return self.from_notebook_node(notebook, resources, **keywords)
        self._replace_kernel(functools.partial(_fill_in, released, self._results, self._outputs))
        exported = super().from_filename(filename, resources, **keywords)
        self._flag(self._results, self._doubt, ids)
        if terms := self._terms.get(ids["assignment"]):
            with self._gradebook() as gradebook:
                if late := apply_dates(gradebook, ids, terms):
                    self.log.warning("%s: %s", ids["student"], late)
        return exported

    def _set_up(self, queues: dict[str, list[str]], *, force: bool) -> None:
        root = Path(self._folders.root)
        self._course = load_course(root / self.course if self.course else None)
        self._course.require_full("autograde")
        allowed = confinement(self._course, [root], _NO_SANDBOX) if self.sandbox else None
        for assignment in self._ours:
            if not self._queue_renamed_notebooks(assignment, queues):
                continue
            secrets, notebooks = private_folder(root), self._released[assignment]
            for name in filter(notebooks.get, notebooks):
                self._papers[assignment, name] = Paper(
                    name,
                    notebooks[name],
                    siblings=notebooks.keys() - {name},
                    source=self._folder("source", ".", assignment),
                    course=self._course.root,
                    seed=self._seed(secrets, assignment),
                    bank_folder=secrets / "bank",
                    confinement=allowed,
                )
            self._read_terms(root, assignment)
        self._ahead = Ahead(self._turns(queues, force=force), self.log.info)

    def _turn(self, student: str, assignment: str, notebook: str) -> Turn:
        folder = self._folder("submitted", student, assignment)
        others = glob.glob(str(self._folder("submitted", glob.escape(student), "*")))
        return Turn(self._papers[assignment, notebook], folder, sorted(map(Path, others)))

    def _turns(self, queues: dict[str, list[str]], *, force: bool) -> Iterator[Turn]:
        """Our notebooks in nbgrader's order, less those that it has graded before."""
        pattern = self._folders.format_path(
            self._folders.submitted_directory, "(?P<student>.*)", "(?P<assignment>.*)", escape=True
        )
        for folder, files in sorted(queues.items()):
            if not (ids := re.match(pattern, folder)):
                continue
            student, assignment = ids["student"], ids["assignment"]
            if force or not self._folder("autograded", student, assignment).exists():
                names = [Path(file).stem for file in sorted(files)]
                ours = [name for name in names if (assignment, name) in self._papers]
                yield from (self._turn(student, assignment, name) for name in ours)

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

    def _replace_kernel(self, fill_in: Any) -> None:
        """nbgrader sets the list up afresh for each notebook, so no other one sees this."""
        steps = [step for step in self._preprocessors if not isinstance(step, ExecutePreprocessor)]
        saving = [index for index, step in enumerate(steps) if isinstance(step, SaveAutoGrades)]
        steps.insert(saving[0] if saving else 0, fill_in)
        self._preprocessors = [*steps, _hide_scores]

    def _flag(self, results: dict[str, Result], doubt: str, ids: dict[str, str]) -> None:
        """What could not be graded has no score, rather than 0, and waits for a manual grade."""
        verdicts = {name: result.exercises[0] for name, result in results.items()}
        flagged = {
            name: verdict
            for name, verdict in verdicts.items()
            if verdict.score is None or (doubt and verdict.status != "passed")
        }
        if not flagged:
            return
        with self._gradebook() as gradebook:
            for name, verdict in flagged.items():
                grade = gradebook.find_grade(
                    name, ids["notebook"], ids["assignment"], ids["student"]
                )
                grade.needs_manual_grade = True
                if verdict.score is None:
                    grade.auto_score = None
            gradebook.db.commit()
        for reason in sorted({v.message if v.score is None else doubt for v in flagged.values()}):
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
