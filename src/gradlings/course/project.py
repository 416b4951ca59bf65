"""The files that make a course a project of its own. The wheel's build runs this file alone."""

PROJECT_FILES = (
    ".gitattributes",
    ".github/workflows/grade.yml",
    ".gitignore",
    "bootstrap.py",
    "constraints.txt",
    "docs/learning.md",
    "hatch_build.py",
    "noxfile.py",
    "pyproject.toml",
)
