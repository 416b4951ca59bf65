from gradlings.grading.plugin import pytest_addoption, pytest_pycollect_makeitem

__all__ = ["pytest_addoption", "pytest_pycollect_makeitem"]
