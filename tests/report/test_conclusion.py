"""Which model is called better, and by how much."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from course_lib import metrics, report


def decisions(**cells):
    """Each model's (TP, FP), among 50 positives and 1,950 negatives."""
    columns = {name: np.r_[np.arange(50) < tp, np.arange(1950) < fp].astype(int) for name, (tp, fp) in cells.items()}
    return pd.DataFrame({"y": np.repeat([1, 0], [50, 1950]), **columns})


def test_a_detector_beats_one_that_never_fires_and_accuracy_is_explained():
    result = report.evaluate(decisions(detector=(47, 117), never=(0, 0)), truth="y", prediction=["never", "detector"])
    assert result.conclusion[:2] == ("detector", "balanced_accuracy")
    assert "0.940 against 0.500, higher by 0.440 (95% interval" in result.conclusion.text
    assert "'never' is ahead of 'detector' in accuracy" in result.conclusion.text
    assert [c.better for c in result.comparisons] == ["detector", "detector", None]


def test_the_same_holds_for_classes_with_names():
    table = decisions(detector=(47, 117), never=(0, 0)).map(["fair", "fraud"].__getitem__)
    assert report.evaluate(table, truth="y", prediction=["never", "detector"]).conclusion.best == "detector"


def test_beating_a_harmful_model_is_not_enough():
    result = report.evaluate(decisions(never=(0, 0), harmful=(0, 900)), truth="y", prediction=["never", "harmful"])
    assert result.conclusion.best is None
    assert "does not beat the trivial baseline" in result.conclusion.text
    assert {(c.ahead, c.better) for c in result.comparisons} == {("never", None), (None, None)}


@pytest.mark.parametrize(("cost", "best", "bills"), [((50, 1), "eager", (400, 1002)), ("1,1", "wary", (302, 22))])
def test_prices_decide(cost, best, bills):
    result = report.evaluate(
        decisions(eager=(48, 300), wary=(30, 2)), truth="y", prediction=["eager", "wary"], cost=cost
    )
    assert result.conclusion[:2] == (best, "expected_cost")
    assert [2000 * found["expected_cost"].value for found in result.models.values()] == pytest.approx(bills)
    assert 2000 * result.baseline["expected_cost"] == pytest.approx(1950 if best == "eager" else 50)


def test_a_verdict_on_costs_names_its_cut_and_says_if_the_break_even_cut_reverses_it():
    made = decisions(bold=(40, 100), shy=(48, 20))
    table = made.assign(bold=0.9 * made.bold, shy=0.3 * made.shy, margin=4 * made.shy - 2)
    text = report.evaluate(table, truth="y", score=["bold", "shy"], cost=(20, 1)).conclusion.text
    assert text.startswith("'bold' is better than 'shy', with scores cut at 0.5")
    assert "'shy' is ahead of 'bold' in cost at the break-even cut" in text
    assert "cuts probabilities at 0.0476" in text
    result = report.evaluate(table, truth="y", score=["bold", "margin"], cost=(20, 1), threshold=[0.5, 0])
    assert (result.conclusion.best, result.models["margin"]["expected_cost"].value) == ("margin", pytest.approx(0.03))


def test_a_small_lead_is_no_conclusion_though_a_third_model_is_beaten():
    table = decisions(a=(45, 100), b=(44, 100), c=(20, 100))
    conclusion = report.evaluate(table, truth="y", prediction=["b", "c", "a"]).conclusion
    assert conclusion.best is None
    assert conclusion.text.startswith("The data cannot tell whether 'a' or 'b' is better")
    assert "'a' does beat 'c'" in conclusion.text


def test_scores_without_a_threshold_cannot_be_held_against_decisions():
    table = decisions(said=(45, 100)).assign(margin=lambda table: 5.0 * table.y - 2)
    options = {"truth": "y", "score": "margin", "prediction": "said"}
    assert "threshold=" in report.evaluate(table, **options).conclusion.text
    assert report.evaluate(table, **options, threshold=0).conclusion[:2] == ("margin", "balanced_accuracy")


def test_with_many_rows_the_tests_are_the_textbooks():
    rng = np.random.default_rng(0)
    y = rng.integers(2, size=6000)
    table = pd.DataFrame({"y": y, "a": y + rng.normal(size=6000), "b": 1.05 * y + rng.normal(size=6000)})
    found = report.evaluate(table, truth="y", score=["a", "b"]).comparisons[0]
    delong = metrics.delong_test(y, table.a, table.b)
    assert (found.difference.value, found.p_value) == pytest.approx(delong[:2], rel=0.02)
    found, t_test = report.evaluate(table, value=["a", "b"]).comparisons[0], stats.ttest_rel(table.a, table.b)
    assert found.p_value == pytest.approx(t_test.pvalue, rel=0.02)
    assert found.difference[1:3] == pytest.approx(t_test.confidence_interval(), abs=1e-4)


@pytest.mark.parametrize("seed", range(30))
def test_an_interval_leaves_out_0_just_where_p_is_small_in_either_order(seed):
    rng = np.random.default_rng(seed)
    y = np.arange(40) % 3 == 0
    table = pd.DataFrame({"y": y, **{x: (y * rng.random() + rng.random(40)) / 2 for x in "ab"}})
    forth, back = (report.evaluate(table, truth="y", score=list(order)).comparisons for order in ("ab", "ba"))
    for one, other in zip(forth, back, strict=True):
        assert (one.p_value <= 0.05) == (not one.difference.low <= 0 <= one.difference.high)
        assert (one.p_value, one.difference.low) == pytest.approx((other.p_value, -other.difference.high))


def test_a_perfect_recall_of_40_leaves_room_in_balanced_accuracy():
    table = pd.DataFrame({"y": np.repeat([1, 0, 0], [40, 40, 1960]), "a": np.repeat([1, 1, 0], [40, 40, 1960])})
    found = report.evaluate(table, truth="y", prediction="a").models["a"]
    assert found["balanced_accuracy"].low == pytest.approx((0.912 + 0.98) / 2, abs=0.003)


@pytest.mark.parametrize(("first", "better"), [((45, 20), "first"), ((5, 195), None)])
def test_mcc_is_held_against_chance_where_the_baseline_has_none(first, better):
    """Flagging a tenth of each class is chance: TP·TN − FP·FN = 5·1755 − 195·45 = 0."""
    result = report.evaluate(decisions(first=first, harmful=(1, 1800)), truth="y", prediction=["first", "harmful"])
    (in_mcc,) = (c for c in result.comparisons if c.measure == "mcc")
    assert np.isnan(result.baseline["mcc"])
    assert (in_mcc.ahead, in_mcc.better) == ("first", better)
