"""`nbgrader export`, which would write 0 for a check that has no score."""

from pathlib import Path
from typing import Any

from nbgrader.plugins import CsvExportPlugin

from gradlings.notebooks.released import released_cells


class GradesCsv(CsvExportPlugin):
    """The stock file, but a submission with an ungraded check has empty scores."""

    def export(self, gradebook: Any) -> None:
        super().export(gradebook)
        waiting = _waiting(gradebook)
        path = Path(self.to or "grades.csv")
        if not waiting or not path.is_file():
            return
        header, *rows = [line.split(",") for line in path.read_text().split("\n")]
        for row in rows:
            if row[3:] and (row[0], row[3]) in waiting:
                self.log.warning("%s has no score for %s: it needs a manual grade", row[3], row[0])
                for column in ("raw_score", "score"):  # From the end, as a name may hold a comma.
                    row[header.index(column) - len(header)] = ""
        path.write_text("\n".join(",".join(row) for row in (header, *rows)))


def _waiting(gradebook: Any) -> set[tuple[str, str]]:
    return {
        (assignment.name, submission.student.id)
        for assignment in gradebook.assignments
        for notebook in assignment.notebooks
        if (released := released_cells(notebook))
        for submission in notebook.submissions
        for grade in submission.grades
        if grade.auto_score is None and grade.manual_score is None and released[grade.name].is_test
    }
