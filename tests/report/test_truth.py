"""A quick run of benchmarks/report_truth.py, whose goals are loosened by the luck of so few runs."""

import importlib
import math
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def truth():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
        return importlib.import_module("report_truth")


def luck(share, runs):
    return 2 * math.sqrt(share * (1 - share) / runs)


@pytest.mark.parametrize(
    "name",
    [
        "Scores, 30 rows",
        "AUC 0.99, about 30 positives in 1,000",
        "Probabilities of 4 classes, 150 rows",
        "5 tags, 40 rows",
        "Errors from t(3), 100 rows",
        "Scores, 60 patients of 20 rows",
        "Forecasts, 720 steps, correlation 0.87",
    ],
)
def test_intervals_cover(truth, name):
    case = truth.COVERAGE[name]
    held, withheld = truth.coverage(case, runs=150, population=150_000)
    assert min(held.values()) >= case.goal - luck(case.goal, 150), held
    assert withheld <= truth.WITHHELD


@pytest.mark.parametrize(
    "name",
    [
        "6 equal benchmark results, 200 items",
        "2 equal groups of 500",
        "A unit among 5 unrelated columns",
        "A unit, where errors follow age",
    ],
)
def test_nothing_is_found_where_there_is_nothing(truth, name):
    claim, case = truth.FALSE_CLAIMS[name]
    assert truth.share_of_runs(claim, case, 150) <= case.goal + luck(case.goal, 150)


@pytest.mark.parametrize(
    "name",
    [
        "AUC 0.85 against 0.80, 500 rows",
        "RMSE 1 against 1.25, 100 rows",
        "Ratings, 30 patients",
        "2 groups of 500, 69% against 79%",
    ],
)
def test_caution_costs_little_power(truth, name):
    claim, case, textbook = truth.POWER[name]
    assert truth.share_of_runs(claim, case, 80) >= sum(map(textbook, truth.tables_of(case, 80))) / 80 - 0.1
