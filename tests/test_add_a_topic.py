"""The manual's page "Add a topic", followed to the letter."""

import re
import shutil

from tests.support import ROOT, grade, gradlings, write


def test_a_ninth_topic_needs_no_change_to_the_engine(tmp_path):
    course = tmp_path / "course"
    for folder in ("solutions", "graders", "reference"):
        shutil.copytree(ROOT / folder, course / folder)
    page = (ROOT / "docs" / "adding-a-topic.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"^`(\S+)`\n\n```python\n(.*?)```", page, flags=re.M | re.S))
    settings = (course / "graders" / "course.toml").read_text(encoding="utf-8")
    files["graders/course.toml"] = settings.replace('"svm"]', '"svm", "scaling"]')
    write(course, files)
    own = {"GRADLINGS_COURSE": str(course)}

    assert gradlings("stubs", env=own).returncode == 0
    assert grade(course, "scaling", env=own)["scaling.min_max"]["status"] == "todo"
    assert grade(course / "solutions", "scaling", env=own)["scaling.min_max"]["status"] == "passed"
    audit = gradlings("audit", "scaling", "--seeds", "2", "--jobs", "1", env=own)
    assert audit.returncode == 0, audit.stdout
    assert re.search(r"\d+  mutants killed", audit.stdout)

    # The audit must bite: without its comparison, the grader passes anything.
    grader = files["graders/test_scaling.py"].partition("    @mistake")[0]
    write(course, {"graders/test_scaling.py": grader.replace("assert_close(result", "print(0")})
    audit = gradlings("audit", "scaling", "--only", "cheats", "mutants", "--jobs", "1", env=own)
    assert audit.returncode == 1
    assert "a constant answer scores 2" in audit.stdout and "survivor" in audit.stdout
