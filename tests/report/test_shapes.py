"""Values with no truth, a probability for each class, sets of labels, and a user's own measure."""

import numpy as np
import pandas as pd
import pytest
import sklearn.metrics as peer
from scipy import special, stats
from statsmodels.stats.proportion import proportion_confint

from course_lib import metrics, report


def values(result, model):
    return {measure: estimate.value for measure, estimate in result.models[model].items()}


def test_values_need_no_truth_and_may_be_better_when_lower():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"slow": rng.normal(30, 2, 80), "quick": rng.normal(28, 2, 80)})
    assert report.evaluate(table, value=["slow", "quick"]).conclusion[:2] == ("slow", "mean")
    result = report.evaluate(table, value=["slow", "quick"], lower_is_better=True)
    assert result.conclusion.text.startswith("'quick' is better than 'slow', if lower is better:")
    assert "lower_is_better=True" in report.evaluate(table.add_suffix("_ms"), value="slow_ms").warnings[0].text
    expected = table.slow.mean(), *stats.ttest_1samp(table.slow, 0).confidence_interval()
    assert result.models["slow"]["mean"][:3] == pytest.approx(expected, abs=0.05)


@pytest.mark.parametrize("marks", [(1, 0), (True, False), ("TRUE", "false")])
def test_a_benchmarks_marks_get_wilsons_interval(marks):
    found = report.evaluate(pd.DataFrame({"a": np.repeat(marks, [40, 10])}), value="a").models["a"]["mean"]
    assert found[:3] == pytest.approx((0.8, *proportion_confint(40, 50, method="wilson")))


def test_the_interval_of_a_rating_stays_on_its_scale():
    found = report.evaluate(pd.DataFrame({"a": [5] * 28 + [4, 1]}), value="a").models["a"]["mean"]
    assert 4 < found.low < found.value < found.high <= 5


def with_probabilities(classes=("cat", "red fox", "dog"), **skills):
    rng = np.random.default_rng(0)
    y = rng.integers(len(classes), size=300)
    table = pd.DataFrame({"y": np.array(classes)[y]})
    for prefix, skill in skills.items():
        shares = special.softmax(skill * np.eye(len(classes))[y] + rng.normal(size=(300, len(classes))), axis=1)
        table[[f"{prefix}{label}" for label in classes]] = shares
    return table


def test_probabilities_agree_with_scikit_learn_though_one_prefix_starts_another():
    table = with_probabilities(p_=1, p_new_=2.5).assign(p_value=0.3)
    result = report.evaluate(table, truth="y", probabilities=["p_", "p_new_"])
    own = report.evaluate(table[:60], truth="y", probabilities="p_", measures={"own": metrics.log_loss})
    assert values(own, "p_")["own"] == pytest.approx(values(own, "p_")["log_loss"])
    shares = table[["p_cat", "p_dog", "p_red fox"]].to_numpy()
    decided = np.array(["cat", "dog", "red fox"])[shares.argmax(axis=1)]
    gaps = pd.Series((decided == table.y) - shares.max(axis=1)).groupby(np.ceil(10 * shares.max(axis=1))).sum()
    expected = {
        "log_loss": peer.log_loss(table.y, shares),
        "brier_score": peer.brier_score_loss(table.y, shares),
        "roc_auc": peer.roc_auc_score(table.y, shares, multi_class="ovr"),
        "expected_calibration_error": gaps.abs().sum() / 300,
        "macro_f1": peer.f1_score(table.y, decided, average="macro"),
    }
    assert {name: values(result, "p_")[name] for name in expected} == pytest.approx(expected)
    assert result.conclusion[:2] == ("p_new_", "log_loss")
    assert result.baseline["log_loss"] == pytest.approx(stats.entropy(table.y.value_counts()))
    respelled = table.rename(columns=lambda name: name.upper().replace(" ", "_").replace("P_", "P "))
    assert report.evaluate(respelled, truth="y", probabilities=["p_", "p_new_"]).models == result.models


def test_probabilities_may_be_rounded_and_may_have_a_class_that_never_occurs():
    table = with_probabilities(classes=(-1, 1, 10, 2), p=2).round(2).query("y != 10")
    found = values(report.evaluate(table, truth="y", probabilities="p"), "p")
    assert found["accuracy"] == np.mean(table.iloc[:, 1:].idxmax(axis=1) == "p" + table.y.astype(str))


def test_an_infinite_log_loss_hands_the_decision_to_the_brier_score():
    table = with_probabilities(a_=3, b_=1)
    table.loc[0, ["y", "a_cat", "a_red fox", "a_dog"]] = "cat", 0.0, 0.0, 1.0
    assert report.evaluate(table, truth="y", probabilities=["a_", "b_"]).conclusion[:2] == ("a_", "brier_score")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda table: table.drop(columns="p_dog"), "there is no 'p_dog'"),
        (lambda table: table.assign(p_dog=table.p_dog / 2), "row 0: the columns .* add up to"),
        (lambda table: table.assign(p_dog=table.p_dog * 100), "is no probability"),
        (lambda table: table.assign(p_DOG=0.0), "for the same class"),
    ],
)
def test_a_table_that_is_no_distribution_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        report.evaluate(change(with_probabilities(p_=1)), truth="y", probabilities="p_")


@pytest.mark.parametrize(
    ("write", "separator"),
    [
        ("|".join, "|"),
        (" ; ".join, ";"),
        (" ".join, " "),
        (str, ","),
        (list, ","),
        (lambda tags: str(np.array(tags)), ","),
        (lambda tags: str(list(np.array(tags))), ","),
        (lambda tags: "|".join(tags * 2), "|"),
    ],
)
def test_tags_agree_with_scikit_learn_in_any_order_and_spelling(write, separator):
    rng, names = np.random.default_rng(0), np.array(["art", "law", "sport", "tech"])
    y = rng.random((120, 4)) < 0.4
    guess = y ^ (rng.random((120, 4)) < 0.15)
    columns = {"y": y, "tagger": guess, "perfect": y}
    table = pd.DataFrame({x: [write(rng.permutation(names[row]).tolist()) for row in t] for x, t in columns.items()})
    with pytest.raises(ValueError, match=f"tags='\\{separator}'"):
        report.evaluate(table, truth="y", prediction=["tagger", "perfect"])
    result = report.evaluate(table, truth="y", prediction=["tagger", "perfect"], tags=separator)
    assert values(result, "tagger") == pytest.approx(
        {
            "micro_f1": peer.f1_score(y, guess, average="micro"),
            "macro_f1": peer.f1_score(y, guess, average="macro"),
            "hamming_loss": peer.hamming_loss(y, guess),
            "subset_accuracy": peer.accuracy_score(y, guess),
            "sample_jaccard": peer.jaccard_score(y, guess, average="samples", zero_division=1),
        }
    )
    assert (result.conclusion.best, values(result, "perfect")["macro_f1"]) == ("perfect", 1)
    assert result.classes[1].models["tagger"]["recall"].value == peer.recall_score(y[:, 1], guess[:, 1])
    assert result.baseline["macro_f1"] == pytest.approx(peer.f1_score(y, np.ones_like(y), average="macro"))


@pytest.mark.parametrize("write", [list, str, lambda row: str(row.tolist()), lambda row: str(row * 1.0)])
def test_a_0_or_1_for_each_label_in_one_cell(write):
    y, guess = np.random.default_rng(0).integers(2, size=(2, 50, 4))
    table = pd.DataFrame({"y": list(map(write, y)), "a": list(map(write, guess))})
    found = values(report.evaluate(table, truth="y", prediction="a", tags=","), "a")
    assert found["macro_f1"] == pytest.approx(peer.f1_score(y, guess, average="macro"))
    with pytest.raises(ValueError, match="the same way in both"):
        report.evaluate(table.assign(y="art,law"), truth="y", prediction="a", tags=",")


def test_classes_with_spaces_or_commas_are_no_sets_and_a_wrong_separator_is_named():
    labels = ["good", "very good", "not good", "Paris, France", "Paris, Texas"] * 4
    assert report.evaluate(pd.DataFrame({"y": labels, "a": labels}), truth="y", prediction="a").task == "multiclass"
    table = pd.DataFrame({"y": ["a|b", "a", "b"], "a": ["b|a", "a", "b"]})
    assert values(report.evaluate(table, truth="y", prediction="a", task="classification"), "a")["accuracy"] == 2 / 3
    with pytest.raises(ValueError, match=r"tags='\|' instead"):
        report.evaluate(table, truth="y", prediction="a", tags=";")


def test_an_own_measure_gets_an_interval_by_units_and_no_direction():
    rng, patient = np.random.default_rng(0), np.arange(40).repeat(10)
    y = rng.normal(50, 5, 400)
    table = pd.DataFrame({"y": y, "a": y + rng.normal(size=40)[patient], "b": y + rng.normal(0, 3, 400), "id": patient})
    result = report.evaluate(table, truth="y", prediction=["a", "b"], task="regression", measures={"own": metrics.mae})
    assert result.unit == "id"
    assert result.models["a"]["own"][:3] == pytest.approx(result.models["a"]["mae"][:3], rel=0.04)
    assert (result.comparisons[-1].ahead, result.comparisons[-1].better) == ("b", None)
    assert "b is higher" in repr(result)


def test_an_own_measure_gets_the_users_labels_and_may_fail_on_a_resample():
    def recall_of_7(y, decided):
        return decided[y == 7].tolist().count(7) / y.tolist().count(7)

    table = pd.DataFrame({"y": [7] + [3, 5] * 10, "a": [7] + [3, 3] * 10})
    found = report.evaluate(table, truth="y", prediction="a", measures={"seven": recall_of_7}).models["a"]["seven"]
    assert (found.value, found.obstacle) == (1, "it is undefined on over a tenth of the resamples")
