"""Grading a class: collecting submissions, one job for each, and the instructor's files."""
