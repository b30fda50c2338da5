import json
import re

import numpy as np
import pandas as pd
import pytest
import sklearn.metrics as peer
from matplotlib.figure import Figure
from statsmodels.stats.proportion import proportion_confint

from course_lib import data, report

SAMPLE = pd.read_csv(data.sample_path("predictions.csv"))


def values(result, model):
    return {measure: estimate.value for measure, estimate in result.models[model].items()}


def chapters(result, words):
    return [warning.chapter for warning in result.warnings if words in warning.text]


def test_scores_agree_with_scikit_learn_overall_and_by_group():
    models = ["full_model", "small_model"]
    result = report.evaluate(SAMPLE, truth="Diagnosis", positive="MALIGNANT", score=models, group="nucleus size")
    y, p = SAMPLE.diagnosis == "malignant", SAMPLE.small_model
    expected = {
        "roc_auc": peer.roc_auc_score(y, p),
        "average_precision": peer.average_precision_score(y, p),
        "log_loss": peer.log_loss(y, p),
        "brier_score": peer.brier_score_loss(y, p),
        "precision": peer.precision_score(y, p > 0.5),
        "specificity": peer.recall_score(~y, p <= 0.5),
        "f1": peer.f1_score(y, p > 0.5),
        "mcc": peer.matthews_corrcoef(y, p > 0.5),
    }
    assert {name: values(result, "small_model")[name] for name in expected} == pytest.approx(expected)
    assert result.baseline["accuracy"] == pytest.approx(357 / 569)
    for part, method in zip(result.groups["nucleus size"], ("wilson", "beta"), strict=True):  # 170 of 180; 2 of 32
        found = p[y & (SAMPLE.nucleus_size == part.name)] > 0.5
        expected = found.mean(), *proportion_confint(found.sum(), len(found), method=method)
        assert part.models["small_model"]["recall"][:3] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("truth", "positive", "names"),
    [
        (["ham", "spam"], "spam", ["spam", "ham"]),
        (["$a$", "$b^$"], "$a$", ["$a$", "$b^$"]),
        ([1, 1], 1, ["1", "not 1"]),
        (["是", "否"], "是", ["positive", "negative"]),
    ],
)
def test_a_binary_confusion_plot_names_the_classes_positive_first(truth, positive, names):
    result = report.evaluate(pd.DataFrame({"y": truth, "a": truth}), truth="y", prediction="a", positive=positive)
    figure = Figure()
    result.plots[-1].draw(figure)
    for labels in (figure.axes[0].get_xticklabels(), figure.axes[0].get_yticklabels()):
        assert [label.get_text() for label in labels] == names
    assert result._repr_html_().count("<img") == len(result.plots)  # Typesetting $b^$ would raise.


def test_warnings_come_in_the_order_of_the_columns():
    scores = {name: [-3, 4] for name in "edcba"}
    table = pd.DataFrame({"y": [0, 1], "said": [0, 1], **scores})
    result = report.evaluate(table, truth="y", score=list(scores), prediction="said")
    assert [warning.text[1] for warning in result.warnings if "ranking measures only" in warning.text] == list(scores)


@pytest.mark.parametrize("classes", [2, 5, 100])
def test_class_labels_agree_with_scikit_learn(classes):
    rng = np.random.default_rng(0)
    y = rng.integers(classes, size=2000) + 1
    guess = np.where(rng.random(2000) < 0.6, y, rng.integers(classes, size=2000) + 1)
    result = report.evaluate(pd.DataFrame({"y": y, "a": guess * 1.0}), truth="y", prediction="a")
    assert values(result, "a") == pytest.approx(
        {
            "accuracy": peer.accuracy_score(y, guess),
            "balanced_accuracy": peer.balanced_accuracy_score(y, guess),
            "macro_f1": peer.f1_score(y, guess, average="macro"),
            "kappa": peer.cohen_kappa_score(y, guess),
            "mcc": peer.matthews_corrcoef(y, guess),
        }
    )
    assert all(found.low < found.value < found.high for found in result.models["a"].values())
    assert result.classes[1].models["a"]["recall"].value == peer.recall_score(y == 2, guess == 2)
    assert result._repr_html_().count("<img") == 2


def test_regression_agrees_with_scikit_learn_and_warns():
    rng = np.random.default_rng(0)
    y = rng.normal(50, 10, 300)
    table = pd.DataFrame({"y": y, "high": y + rng.normal(3, 1, 300), "wild": np.append(y[:-1], 900)})
    result = report.evaluate(table, truth="y", prediction=["high", "wild"], task="regression")
    peers = peer.mean_absolute_error, peer.mean_squared_error, peer.root_mean_squared_error, peer.r2_score
    assert list(values(result, "high").values()) == pytest.approx([measure(y, table.high) for measure in peers])
    assert chapters(result, "'high' is biased") == chapters(result, "'wild' has outliers") == [6]
    assert chapters(result, "no better than the trivial baseline") == [19]
    assert result._repr_html_().count("<img") == 5


def test_warnings_follow_from_the_data():
    rng = np.random.default_rng(0)
    y = np.arange(400) < 20
    margin = y + rng.normal(size=400)
    table = pd.DataFrame({"y": y, "margin": margin, "loud": 1 / (1 + np.exp(-margin)), "backward": -margin})
    result = report.evaluate(table, truth="y", score=["margin", "loud", "backward"])
    assert list(result.models["margin"]) == ["roc_auc", "average_precision"]
    assert [chapters(result, words) for words in ("imbalanced", "too few positives", "poor calibration")] == [
        [2],
        [18],
        [12],
    ]
    assert chapters(result, "worse than chance") == [3]
    assert report.evaluate(SAMPLE, truth="diagnosis", positive="malignant", score="full_model").warnings == []


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        ({"y": [1], "a": [0.0]}, {"score": "a"}),
        ({"y": [0, 0], "a": [0.2, 0.2], "b": [0.1, 0.9]}, {"score": ["a", "b"]}),
        ({"y": [0, 1, 1], "a": [-5, 7, 7], "b": [0, 0, 0]}, {"score": "a", "prediction": "b"}),
        ({"y": ["x", "x"], "a": ["x", "x"], "b": ["x", "z"]}, {"prediction": ["a", "b"]}),
        ({"y": [3, 3], "a": [3, 3], "b": [3, 4]}, {"prediction": ["a", "b"], "task": "regression"}),
    ],
)
def test_a_degenerate_table_gives_nulls_and_says_why(columns, options):
    result = report.evaluate(pd.DataFrame(columns), truth="y", group="y", **options)
    found = json.loads(result.to_json())["models"]
    assert None in [estimate["value"] for model in found.values() for estimate in model.values()]
    assert chapters(result, "undefined")
    assert not re.search(r"\bnan\b", repr(result) + re.sub("<img.*?>", "", result._repr_html_()))


def test_runs_are_reported_query_by_query():
    qrels = {"1": {"a": 1, "b": 0}, "2": {"a": 1}, "3": {"a": 0}}
    runs = {"good": {"1": {"a": 2, "b": 1}, "2": {"a": 1}, "9": {"a": 1}}, "bad": {"1": {"a": 1, "c": 1}}}
    result = report.evaluate_runs(qrels, runs)
    assert (values(result, "good")["AP"], values(result, "bad")["AP"]) == pytest.approx((2 / 3, 1 / 6))
    assert result.comparisons[0].difference.value == pytest.approx(1 / 2)
    assert "no interval, since it rests on fewer than 5 queries" in result.conclusion.text
    for words in ("no relevant document", "'bad' lacks", "without judgments", "are unjudged", "tied scores"):
        assert chapters(result, words) == [14]
    with pytest.raises(ValueError, match="answers no judged query"):
        report.evaluate_runs(qrels, {"other": {"q1": {"a": 1}}})


@pytest.mark.parametrize(("threshold", "accuracy"), [(0.2, 0.75), (1.2, 1), (-3, 0.5)])
def test_a_threshold_cuts_scores_on_any_scale(threshold, accuracy):
    table = pd.DataFrame({"y": [0, 0, 1, 1], "s": [0.1, 0.4, 1.5, 2.1]})
    found = values(report.evaluate(table, truth="y", score="s", threshold=threshold), "s")
    assert (found["accuracy"], "log_loss" in found) == (accuracy, False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"score": "full_model"}, "Say with positive= which"),
        ({"prediction": "full_model"}, "use task='regression'"),
        ({"score": "full_model", "positive": "malignant", "cost": 9}, "cost is 9"),
        ({"score": "full_model", "positive": "malignant", "cost": (-1, 2)}, "prices of a miss"),
        ({"value": "full_model"}, "value= has no truth"),
        ({"prediction": "nucleus_size", "threshold": 0.2}, "threshold= cuts scores"),
        ({"prediction": "nucleus_size", "lower_is_better": True}, "lower_is_better=True is for"),
        ({"score": "full_model", "positive": "malignant", "na": "drop"}, "na='missing' or na='class'"),
        ({"score": "full_model", "positive": "malignant", "time": SAMPLE.index}, "time= takes the name of a column"),
        ({"score": "full_model", "positive": "malignant", "unit": SAMPLE.nucleus_size}, "unit= takes the name"),
        ({"score": "full_model", "positive": "malignant", "unit": "ward"}, "no column 'ward'"),
        ({"score": "full_model", "positive": "malignant", "measures": {"f1": min}}, "the name 'f1'"),
        ({"score": "full_model", "positive": "malignant", "measures": [min]}, "a dict of names"),
    ],
)
def test_in_python_a_message_names_arguments_and_no_flags(options, message):
    with pytest.raises(ValueError, match=message) as error:
        report.evaluate(SAMPLE, truth="diagnosis", **options)
    assert "--" not in str(error.value)


def test_a_run_of_distances_is_pointed_out_and_one_with_other_ids_refused():
    qrels = {str(query): {"d0": 1} for query in range(40)}
    distances = {query: {f"d{k}": float(k) for k in range(20)} for query in qrels}
    assert chapters(report.evaluate_runs(qrels, {"mine": distances}), "better backward") == [14]
    with pytest.raises(ValueError, match="no judged document"):
        report.evaluate_runs(qrels, {"mine": {query: {"doc0": 1.0} for query in qrels}})
