"""The diagnoses that are written once for all exercises, and the scores that go with them."""

import numpy as np
import pytest

from gradlings.submission.reading import Submission
from tests.support import changed, model


def verdict_on(judge, id_, body):
    """`body` is an answer with the parameters `*args`, which may call the model's as `right`."""
    topic, name = id_.split(".")
    answer = f"right, calls = {name}, []\ndef {name}(*args):\n    {body}"
    submission = Submission.of(topic, changed(model(topic), answer))
    [verdict] = judge.grade(submission, {topic: [name]}).exercises
    return verdict


@pytest.mark.parametrize(
    ("id_", "body", "mistake"),
    [
        ("covariance.standardize", "return right(*args).T", "transposed"),
        ("metrics.mae", "return -right(*args)", "wrong_sign"),
        ("metrics.mae", "return 3 * right(*args)", "constant_factor"),
        ("metrics.mae", "return round(right(*args), 2)", "rounded"),
        ("metrics.mae", "return int(right(*args))", "truncated"),
        ("metrics.mae", "return right(*args) + 1", "constant_offset"),
        ("metrics.mae", "return (right(*args) ** 2 + 1e-8) ** 0.5 * 1.00001", "imprecise"),
        ("metrics.mae", "return np.nan", "nan"),
        ("distances.pairwise_euclidean", "return right(*args)[..., None]", "wrong_shape"),
        ("metrics.mae", "calls.append(right(*args)); return sum(calls)", "state_kept"),
        ("metrics.mae", "return right(*args) + np.sin(args[0][0] + 1)", None),
    ],
)
def test_a_fault_on_ordinary_input_scores_nothing(judge, id_, body, mistake):
    verdict = verdict_on(judge, id_, body)
    assert (verdict.status, verdict.mistake, verdict.score) == ("failed", mistake, 0)


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("return right(*args) + (args[0].dtype.kind == 'i')", "except_integer"),
        ("value = right(*args); args[0][:] = 0; return value", "changed_argument"),
    ],
)
def test_a_fault_on_an_edge_or_a_changed_argument_scores_half(judge, body, mistake):
    verdict = verdict_on(judge, "metrics.mae", body)
    assert (verdict.status, verdict.mistake) == ("failed", mistake)
    assert verdict.score == verdict.max_score / 2


def test_one_failure_that_happens_to_lie_on_an_edge_is_not_put_down_to_it(judge):
    body = "return right(*args) + (args[1].tolist() == [0, 2, 2, 4, 5, 7])"
    verdict = verdict_on(judge, "metrics.mae", body)
    assert (verdict.status, verdict.mistake) == ("failed", None)


def test_a_warning_is_not_taken_for_a_printed_result(judge):
    assert "Is a return missing?" in verdict_on(judge, "metrics.mae", "np.log(0.0)").message
    assert "It printed" in verdict_on(judge, "metrics.mae", "print(right(*args))").message


def test_a_missing_zero_guard_does_not_hide_another_mistake(judge):
    guarded = verdict_on(judge, "metrics.precision", "return right(*args[:2], 1)")
    body = "t, p, _ = args; return np.sum((t == 1) & (p == 1)) / np.sum(p == 1)"
    assert (
        guarded.mistake and verdict_on(judge, "metrics.precision", body).mistake == guarded.mistake
    )


def test_the_failing_call_is_small_and_can_be_pasted(judge):
    verdict = verdict_on(judge, "distances.manhattan", "return np.sum(args[0] - args[1])")
    x, y = eval(verdict.call, {"np": np, "manhattan": lambda x, y: (x, y)})
    assert len(x) <= 2
    assert float(verdict.got) == pytest.approx(np.sum(x - y))
    assert float(verdict.expected) == pytest.approx(np.abs(x - y).sum())


def test_a_converged_fit_with_one_free_weight_is_not_called_unconverged(judge):
    ridge = model("regressions").replace(
        "self.alpha * np.eye(X.shape[1])", "np.diag([1e-9] + [self.alpha] * (X.shape[1] - 1))"
    )
    submission = Submission.of("regressions", ridge)
    [verdict] = judge.grade(submission, {"regressions": ["Ridge"]}).exercises
    assert (verdict.status, verdict.mistake) == ("failed", "unpenalised_weight")


def test_a_slip_in_a_function_that_the_failure_never_ran_is_not_blamed(judge):
    answer = """
    def total(values):
        for value in values:
            return value

    def mae(y_true, y_pred):
        if len(y_true) > 10**6:
            return total(y_true)
        return np.mean(y_true - y_pred)
    """
    submission = Submission.of("metrics", changed(model("metrics"), answer))
    [verdict] = judge.grade(submission, {"metrics": ["mae"]}).exercises
    assert verdict.score == 0 and "inside the loop" not in verdict.message
