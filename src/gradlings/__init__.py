"""Gradlings: machine-learning exercises that grade themselves."""
