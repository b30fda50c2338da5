"""Rows that belong together, series, and gaps between groups."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import signal, special

from course_lib import report


def width(result, model="risk", measure="roc_auc"):
    return result.models[model][measure].high - result.models[model][measure].low


@pytest.fixture
def patients():
    rng, patient = np.random.default_rng(0), np.arange(60).repeat(20)
    risk = special.expit(patient % 2 + rng.normal(size=60)[patient] + rng.normal(0, 0.5, 1200))
    return pd.DataFrame({"patient": [f"P{k}" for k in patient], "ill": patient % 2, "risk": risk})


def test_a_unit_is_found_and_named_and_can_be_turned_off(patients):
    found, named, off = (
        report.evaluate(patients, truth="ill", score="risk", unit=x) for x in (None, "Patient", "none")
    )
    assert (found.unit, off.unit, found.models) == ("patient", None, named.models)
    assert "the 60 units of 'patient'" in repr(found)
    assert "unit='none'" in found.warnings[0].text
    assert width(found) > 3 * width(off)


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.sample(frac=1, random_state=0).rename(columns={"patient": "x"}),
        lambda table: (
            table.assign(x=table.patient.str[1:].astype(int) * 7 % 61).drop(columns="patient").sort_values("risk")
        ),
        lambda table: table.set_index(table.patient.rename("x")).drop(columns="patient"),
        lambda table: table.assign(x=table.patient.where(table.index % 7 > 0, table.patient.str.lower() + " ")).iloc[
            :, 1:
        ],
        lambda table: table.assign(row=table.index, sex=table.index // 600).rename(columns={"patient": "x"}),
    ],
)
def test_a_unit_is_found_whatever_its_name_order_and_spelling(patients, change):
    result = report.evaluate(change(patients), truth="ill", score="risk")
    assert result.unit == "x"
    assert width(result) == pytest.approx(width(report.evaluate(patients, truth="ill", score="risk")))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", ["patient_id", "x"])
def test_a_trait_of_the_patients_is_not_taken_for_them(patients, seed, name):
    rng = np.random.default_rng(seed)
    traits = {"age": rng.integers(30, 80, 60).repeat(20), "town": rng.choice(list("abcdefghijkl"), 60).repeat(20)}
    traits["patient_sex"] = rng.choice(list("fm"), 60).repeat(20)
    table = patients.assign(**traits, pulse=traits["age"] + rng.integers(3, size=1200)).rename(
        columns={"patient": name}
    )
    assert report.evaluate(table, truth="ill", score="risk").units == [name]


def test_a_wider_unit_replaces_a_narrow_one_and_crossed_ones_both_count():
    rng, (item, rater) = np.random.default_rng(0), np.divmod(np.arange(3000), 30)
    of_item, of_rater = rng.normal(size=100)[item], rng.normal(size=30)[rater]
    table = pd.DataFrame({"item": item, "rater": rater, "a": of_item + of_rater + rng.normal(size=3000)})
    result = report.evaluate(table, value="a")
    assert result.units == ["item", "rater"]
    assert width(result, "a", "mean") / 2 == pytest.approx(
        2.05 * np.hypot(of_item.std() / 10, of_rater.std() / 29**0.5), rel=0.15
    )
    table = table.assign(author=item // 5, a=of_item + 2 * rng.normal(size=20)[item // 5] + rng.normal(size=3000))
    assert report.evaluate(table, value="a").units == ["author"]


def test_merged_cells_name_their_unit_once(patients):
    merged = patients.assign(patient=patients.patient.mask(patients.patient.duplicated()))
    for unit in (None, "patient"):
        assert (
            report.evaluate(merged, truth="ill", score="risk", unit=unit).models
            == report.evaluate(patients, truth="ill", score="risk").models
        )


def test_alike_neighbors_and_training_rows_are_pointed_out(patients):
    def warns(table, words):
        return any(words in caution.text for caution in report.evaluate(table, truth="ill", score="risk").warnings)

    bare = patients.drop(columns="patient")
    assert warns(bare, "Neighboring rows")
    assert not any(
        warns(x, "Neighboring rows") for x in (bare.sort_values("risk"), bare.sample(frac=1, random_state=0))
    )
    assert warns(patients.assign(split=np.repeat(["Train", "test"], [900, 300])), "marks 900 rows as training rows")


def test_the_order_of_the_rows_stands_in_for_a_missing_column_of_times(patients):
    bare = patients.drop(columns="patient")
    found, off = (report.evaluate(bare, truth="ill", score="risk", unit=unit) for unit in (None, "none"))
    named = report.evaluate(bare.assign(step=range(1200)), truth="ill", score="risk", time="step")
    assert (found.time, found.models, off.time) == ("(row order)", named.models, None)
    assert width(found) > 3 * width(off)


def test_patients_seen_one_after_another_are_no_series(patients):
    result = report.evaluate(patients.assign(date=pd.date_range("2020", periods=1200)), truth="ill", score="risk")
    assert (result.unit, result.time) == ("patient", None)


def test_another_models_classes_are_no_unit():
    rng = np.random.default_rng(0)
    y = rng.integers(20, size=2000)
    guess = np.where(rng.random(2000) < y / 20, y, 0)
    table = pd.DataFrame({"y": y, "a": guess, "other": guess, "class_id": y}).map("c{}".format)
    assert report.evaluate(table, truth="y", prediction="a").unit is None


def test_a_recoding_of_the_truth_is_no_unit_and_hides_no_noise_if_it_is_named():
    rng = np.random.default_rng(0)
    y = rng.integers(12, size=2000)
    table = pd.DataFrame({"y": y, **{x: np.where(rng.random(2000) < 0.4 + y / 20, y, (y + 1) % 12) for x in "ab"}})
    table = table.assign(animal=table.y.map("kind {}".format), synset_id=y + 100)
    assert report.evaluate(table, truth="y", prediction=["a", "b"]).unit is None
    named = report.evaluate(table, truth="y", prediction=["a", "b"], unit="animal")
    assert (named.conclusion.best, bool(named.comparisons[0].difference.obstacle)) == (None, True)
    marks = pd.DataFrame({"label": y, "net": table.a, "ok": table.a == y})
    assert report.evaluate(marks, value="ok").unit is None


@pytest.mark.parametrize(
    ("name", "count"), [("site_id", 3), ("rater", 3), ("question_type", 6), ("cage", 8), ("seed", 3)]
)
def test_a_few_categories_are_no_unit_but_are_pointed_out(name, count):
    rng, kind = np.random.default_rng(0), np.arange(600) % count
    table = pd.DataFrame({name: kind, "a": kind + rng.normal(size=600), "b": kind + rng.normal(0.5, size=600)})
    result = report.evaluate(table, value=["a", "b"])
    assert (result.unit, result.conclusion.best) == (None, "b")
    assert f"between the {count} values of {name!r}" in result.warnings[0].text


def test_too_few_units_give_no_interval_and_the_reason(patients):
    result = report.evaluate(patients[:80], truth="ill", score="risk")
    assert all(np.isnan(found.low) for found in result.models["risk"].values())
    assert "no interval, since it rests on fewer than 5 units" in result.conclusion.text


def test_with_many_units_the_interval_is_statsmodels():
    rng = np.random.default_rng(0)
    units = rng.integers(3000, size=12_000)
    table = pd.DataFrame({"unit": units, "a": rng.normal(size=3000)[units] + rng.normal(size=12_000)})
    expected = sm.OLS(table.a, np.ones(12_000)).fit(cov_type="cluster", cov_kwds={"groups": units}).conf_int().iloc[0]
    assert report.evaluate(table, value="a", unit="unit").models["a"]["mean"][1:3] == pytest.approx(
        list(expected), abs=1e-3
    )


@pytest.fixture
def forecast():
    rng = np.random.default_rng(0)
    y, errors = rng.normal(0, 9, 720), signal.lfilter([1], [1, -0.87], rng.normal(size=720))
    return pd.DataFrame({"when": pd.date_range("2024-01-01", periods=720, freq="h"), "y": y, "a": y + errors})


def regress(table, **options):
    return report.evaluate(table, truth="y", prediction="a", task="regression", **options)


@pytest.mark.parametrize(
    "layout",
    ["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M:%SZ", "%d.%m.%Y %H:%M", "%m/%d/%y %I:%M %p", "%d %b %Y %H:%M", "%Y/%m/%d %H:%M"],
)
def test_a_series_is_found_in_any_spelling_of_dates_and_order_of_rows(forecast, layout):
    result = regress(forecast.assign(when=forecast.when.dt.strftime(layout)).sample(frac=1, random_state=0))
    assert result.time == "when"
    assert width(result, "a", "mae") == pytest.approx(width(regress(forecast, time="when"), "a", "mae"))
    assert width(result, "a", "mae") > 2 * width(regress(forecast, unit="none"), "a", "mae")


def test_each_month_of_a_series_gets_blocks_of_its_own():
    rng, when = np.random.default_rng(0), pd.date_range("2024", periods=8784, freq="h")
    errors = signal.lfilter([1], [1, -0.8], rng.normal(size=8784)) * np.where(when.month == 7, 2, 1)
    table = pd.DataFrame({"when": when, "season": when.month, "y": rng.normal(0, 9, 8784)})
    result = regress(table.assign(a=table.y + errors), group="season")
    assert (result.time, result.gaps[0].shown, result.gaps[0].above.name) == ("when", True, "7")


def test_times_may_be_the_index_or_numbered_steps(forecast):
    assert regress(forecast.set_index("when").rename_axis(None)).time == "index"
    assert regress(forecast.drop(columns="when").assign(step=range(720))).time == "step"
    days, expected = pd.Series(pd.date_range("2020-01-06", periods=720)), regress(forecast).models
    parts = forecast.drop(columns="when").assign(year=days.dt.year, month=days.dt.month, day=days.dt.day)
    assert regress(parts).models == expected
    weeks = pd.Series(pd.period_range("2010-01-04", periods=720, freq="W"))
    for spelled in (weeks, weeks.astype(str), weeks.dt.start_time.dt.strftime("%G-W%V")):
        assert regress(forecast.assign(when=spelled)).models == expected


@pytest.mark.parametrize("bad", [None, "unknown", "2024-13-45"])
@pytest.mark.parametrize("row", [0, 300])
def test_one_bad_date_does_not_hide_a_series(forecast, bad, row):
    table = forecast.assign(when=forecast.when.astype(str).mask(forecast.index == row, bad))
    with pytest.raises(ValueError, match=f"row {row}, column 'when'.*unit='none' to ignore it"):
        regress(table)
    assert regress(table.assign(a=table.y + np.random.default_rng(0).normal(size=720))).time is None


def test_dates_that_read_in_two_orders_are_refused(forecast):
    days = [f"{day:02}/{month:02}/2024" for month in range(1, 13) for day in range(1, 13)]
    table = forecast[:144].assign(when=days)
    with pytest.raises(ValueError, match=r"row 1, column 'when' holds '02/01/2024'.*dates='dmy'.*dates='mdy'"):
        regress(table, time="when")
    assert regress(table, time="when", dates="dmy").models == regress(forecast[:144], time="when").models
    with pytest.raises(ValueError, match="row 5, column 'when' holds 'soon'"):
        regress(table.assign(when=[*days[:5], "soon", *days[6:]]), time="when")


def test_several_columns_of_groups_get_selection_rates_and_gaps():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {"y": rng.integers(2, size=1200), "site": np.arange(1200) % 12, "sex": rng.choice(list("fm"), 1200)}
    )
    table["a"] = table.y ^ (rng.random(1200) < np.where(table.site == 7, 0.45, 0.1))
    result = report.evaluate(table, truth="y", prediction="a", group=["site", "sex"])
    rates = table.groupby("sex").a.mean()
    assert [part.models["a"]["selection_rate"].value for part in result.groups["sex"]] == pytest.approx(list(rates))
    gaps = {(gap.column, gap.measure): gap for gap in result.gaps}
    assert gaps["sex", "selection_rate"].size.value == pytest.approx(np.ptp(rates))
    assert not any(gap.shown for gap in result.gaps if gap.column == "sex")
    accuracy = gaps["site", "accuracy"]
    assert (accuracy.shown, accuracy.below.name) == (True, "7")
    assert 0 < accuracy.size.low < 0.35 < accuracy.size.high


@pytest.mark.parametrize("as_text", [False, True])
def test_bands_come_in_the_order_of_their_numbers(as_text):
    bands = pd.cut(np.arange(100), [-np.inf, 5, 18, 65, 120])
    table = pd.DataFrame({"a": np.arange(100) % 2, "age": bands.astype(str) if as_text else bands})
    assert [part.rows for part in report.evaluate(table, value="a", group="age").groups["age"]] == [6, 13, 47, 34]


def test_a_unit_whose_name_starts_as_the_probabilities_do_is_found(patients):
    table = patients.assign(p_0=1 - patients.risk, p_1=patients.risk).drop(columns="risk")
    assert report.evaluate(table, truth="ill", probabilities="p_").unit == "patient"
