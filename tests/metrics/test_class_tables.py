"""Measures of a table with a column for each class or label."""

import math

import numpy as np
import pytest
import sklearn.metrics as peer

from course_lib import metrics


@pytest.mark.parametrize("seed", range(4))
def test_macro_auc_and_top_k_agree_with_scikit_learn_in_any_order_of_columns(seed):
    rng = np.random.default_rng(seed)
    y, table, order = rng.choice(list("abcd"), 80), rng.dirichlet(np.ones(4), 80), rng.permutation(4)
    labels, expected = np.array(list("abcd"))[order].tolist(), peer.roc_auc_score(y, table, multi_class="ovr")
    assert metrics.roc_auc(y, table) == pytest.approx(expected)
    assert metrics.roc_auc(y, table[:, order], labels=labels) == pytest.approx(expected)
    assert metrics.bootstrap_interval(metrics.roc_auc, y, table, resamples=5).value == pytest.approx(expected)
    for k in (1, 2, 3):
        expected = peer.top_k_accuracy_score(y, table, k=k)
        assert metrics.top_k_accuracy(y, table[:, order], k, labels=labels) == pytest.approx(expected)


def test_a_tie_is_not_decided_by_a_name():
    for truth in "abcd":
        assert metrics.top_k_accuracy([truth], [[0.25] * 4], 3, labels=list("abcd")) == 0.75


@pytest.mark.parametrize("average", ["micro", "macro", "weighted"])
def test_multilabel_f1_agrees_with_scikit_learn(average):
    y, predicted = np.random.default_rng(0).random((2, 40, 5)) < [0.5, 0.3, 0.1, 0.1, 0]
    expected = peer.f1_score(y, predicted, average=average, zero_division=0)
    assert metrics.multilabel_f1(y, predicted, average, undefined=0) == pytest.approx(expected)


def test_a_class_or_label_that_never_occurs_leaves_the_mean_undefined():
    with pytest.warns(metrics.UndefinedMetricWarning, match="has no sample"):
        assert math.isnan(metrics.roc_auc([0, 1], np.eye(3)[:2], labels=[0, 1, 2]))
    with pytest.warns(metrics.UndefinedMetricWarning, match="never true and never predicted"):
        assert math.isnan(metrics.multilabel_f1([[1, 0]], [[1, 0]], "macro"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: metrics.top_k_accuracy([0, 1], np.eye(2), 3), "k is 3"),
        (lambda: metrics.top_k_accuracy([0, 1], np.eye(3)[:2], 1), "name every column"),
        (lambda: metrics.roc_auc([0, 1], np.eye(2), positive=1), "positive is for a flat list"),
        (lambda: metrics.roc_auc([0, 1], [0.2, 0.4], labels=[0, 1]), "score is flat"),
        (lambda: metrics.multilabel_f1([[1]], [[1]], "mean"), "average is 'mean'"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
