"""ROC curves as polylines: comparing them, and telling how one departs from another."""

import numpy as np

from gradlings.checks import Mismatch, as_array, as_parts

# Either rate may be off by the usual tolerance, and that also shifts a point along its curve.
_SLACK = 5e-6


def points(curve):
    """A returned (fpr, tpr), as one row per point."""
    fpr, tpr = as_parts(curve, "fpr", "tpr")
    fpr = as_array(fpr, (None,), "fpr")
    if not len(fpr):
        raise Mismatch("the curve has no points.", "wrong_shape")
    return np.column_stack([fpr, as_array(tpr, fpr.shape, "tpr")])


def departure(first, second):
    """Walk along two polylines at one pace. Where they first part, where is each walker?"""
    if first.shape == second.shape and np.abs(first - second).max() <= _SLACK:
        return None
    lines = first, second
    walked = [np.abs(np.diff(line, axis=0, prepend=line[:1])).sum(1).cumsum() for line in lines]
    stops = np.union1d(*walked)
    here, there = (
        np.column_stack([np.interp(stops, distances, rates) for rates in line.T])
        for distances, line in zip(walked, lines, strict=True)
    )
    apart = np.abs(here - there).max(axis=1) > _SLACK
    return (here[apart][0], there[apart][0]) if apart.any() else None


def assert_same_curve(result, expected):
    got, wanted = points(result), np.column_stack(expected)
    if (parting := departure(got, wanted)) is None:
        return
    for verb, end in ("starts", 0), ("ends", -1):
        if np.abs(got[end] - wanted[end]).max() > _SLACK:
            raise Mismatch(f"the curve {verb} at {_show(got[end])}, not {_show(wanted[end])}.")
    here, there = map(_show, parting)
    raise Mismatch(f"the curve goes to (fpr, tpr) = {here} where it should go to {there}.")


def same_curve(result, mistaken, case):
    return departure(points(result), points(mistaken)) is None


def runs_backwards(result, mistaken, case):
    got = points(result)
    return _all_among(got, points(case.expected)) and _rises(got[::-1])


def cuts_corners(result, mistaken, case):
    got = points(result)
    return _all_among(got, points(case.expected)) and _rises(got)


def is_staircase(result, mistaken, case):
    """Through all the right points, but never diagonally: tied samples may come in any order."""
    got = points(result)
    diagonal = (np.diff(got, axis=0) > _SLACK).all(axis=1)
    return _all_among(points(case.expected), got) and _rises(got) and not diagonal.any()


def _all_among(some, others):
    return (np.abs(some[:, np.newaxis] - others).max(axis=2) <= _SLACK).any(axis=1).all()


def _rises(line):
    return (np.diff(line, axis=0) >= -_SLACK).all()


def _show(point):
    return f"({point[0]:.6g}, {point[1]:.6g})"
