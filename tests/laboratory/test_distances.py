"""Which axioms each function breaks is known from the mathematics, and each violation is recomputed here."""

import sys
from fractions import Fraction

import numpy as np
import pytest
from scipy.spatial import distance

from course_lib import metrics
from course_lib.laboratory import examine_distance
from course_lib.laboratory.distance_report import AXIOMS, NONNEGATIVE, POSITIVE, SYMMETRY, TRIANGLE, ZERO

norm = np.linalg.norm

METRICS = {
    "euclidean": metrics.euclidean,
    "huge": lambda u, v: 1e150 * norm(u - v),
    "tiny": lambda u, v: 1e-150 * norm(u - v),
    "single precision": lambda u, v: np.float32(norm(u - v)),
    "cancelling": lambda u, v: np.sqrt(abs((u / 3) @ (u / 3) + v @ v / 9 - 2 * (u @ v) / 9)),
    "saturating": lambda u, v: norm(np.tanh(u) - np.tanh(v)),
    "underflowing": lambda u, v: np.sum(np.minimum(abs(u - v), 1) ** 400) ** (1 / 400),
    "rounded up": lambda u, v: np.ceil(norm(u - v)),
    "manhattan": distance.cityblock,
    "chebyshev": distance.chebyshev,
    "hamming": lambda u, v: np.sum(u != v),
    "discrete": lambda u, v: np.any(u != v),
    "l0 series": metrics.l0_series,
}
NOT_METRICS = {
    "squared": (distance.sqeuclidean, {TRIANGLE}),
    "order 0.99": (lambda u, v: np.sum(abs(u - v) ** 0.99) ** (1 / 0.99), {TRIANGLE}),
    "only far out": (lambda u, v: max(norm(u - v), norm(u - v) ** 2 / 1e4), {TRIANGLE}),
    "only close up": (lambda u, v: min(norm(u - v), 100 * norm(u - v) ** 2), {TRIANGLE}),
    "shifted": (lambda u, v: norm(u - v) + 1, {ZERO}),
    "one coordinate": (lambda u, v: abs(u[0] - v[0]), {POSITIVE}),
    "constant": (lambda u, v: 0, {POSITIVE}),
    "uphill": (lambda u, v: norm(u - v) + max(v[0] - u[0], 0), {SYMMETRY}),
    "signed": (lambda u, v: np.sum(u - v), {NONNEGATIVE, POSITIVE, SYMMETRY}),
}


@pytest.mark.parametrize("dimensions", [1, 2, 5])
@pytest.mark.parametrize("name", METRICS)
def test_rounding_never_convicts_a_metric(name, dimensions):
    report = examine_distance(METRICS[name], dimensions=dimensions, tries=400, seconds=600)
    assert (report.violations, report.problem) == ({}, None)
    assert repr(report).count("no violation found in 400 tries") == 5
    assert "not a proof" in repr(report)


@pytest.mark.parametrize("dimensions", [2, 4])
@pytest.mark.parametrize("name", NOT_METRICS)
def test_exactly_the_broken_axioms_are_reported_with_true_values(name, dimensions):
    function, broken = NOT_METRICS[name]
    report = examine_distance(function, dimensions=dimensions, seconds=600)
    assert set(report.violations) == broken
    for violation in report.violations.values():
        for start, end, value in violation.legs:
            assert function(np.array(violation.points[start]), np.array(violation.points[end])) == value


@pytest.mark.parametrize(
    ("squash", "broken"),
    [
        (lambda u: np.tanh(10 * u), set()),
        (lambda u: np.tanh(200 * u), set()),
        (lambda u: np.tanh(10 * (u - 3)), set()),
        (lambda u: 1 / (1 + np.exp(-30 * u)), set()),
        (lambda u: np.clip(u, -1, 1), {POSITIVE}),
        (lambda u: np.tanh(10 * u) ** 2, {POSITIVE}),
        (np.sign, {POSITIVE}),
    ],
)
def test_a_curve_that_levels_off_is_told_from_one_that_is_flat(squash, broken):
    report = examine_distance(lambda u, v: norm(squash(u) - squash(v)), tries=64, seconds=600)
    assert set(report.violations) == broken


@pytest.mark.parametrize("ignored", [2, 5, 9])
def test_one_ignored_coordinate_among_many_is_found(ignored):
    report = examine_distance(lambda u, v: norm(np.delete(u - v, ignored)), dimensions=10, where=np.any, tries=100)
    assert set(report.violations) == {POSITIVE}


def test_a_zero_that_may_be_rounding_is_mentioned():
    assert "d(u, v) = 0. Check that by hand" in repr(examine_distance(lambda u, v: abs(u[0] - v[0]), low=10, high=20))
    assert "by hand" not in repr(examine_distance(lambda u, v: abs(u[0] - v[0]), tries=60))
    assert "by hand" not in repr(examine_distance(distance.cityblock, low=10, high=20, tries=60))


def test_a_negative_leg_is_put_in_parentheses():
    assert "= 1 + (-1)." in repr(examine_distance(lambda u, v: 1 - u @ v, tries=5))


def test_angles_between_nonzero_vectors():
    def cosine(u, v):
        return u @ v / norm(u) / norm(v)

    report = examine_distance(lambda u, v: 1 - cosine(u, v), where=np.any, low=0)
    assert (set(report.violations), report.problem) == ({POSITIVE, TRIANGLE}, None)
    angle = examine_distance(lambda u, v: np.arccos(np.clip(cosine(u, v), -1, 1)), where=np.any, dimensions=3)
    assert set(angle.violations) == {POSITIVE}


@pytest.mark.parametrize(("low", "high"), [(0, np.inf), (-np.inf, -5), (0, 1), ([40, -128, -128], [100, 127, 127])])
def test_only_allowed_points_are_tried(low, high):
    seen = []

    def spy(u, v):
        seen.extend([u, v])
        return norm(u - v)

    report = examine_distance(spy, dimensions=3, low=low, high=high, where=np.any, tries=300)
    assert (report.tries, report.violations) == (300, {})
    assert np.all((np.array(seen) >= low) & (np.array(seen) <= high))
    assert np.any(seen, axis=1).all()


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda u, v: np.float64(0) / 0, "returns nan"),
        (lambda u, v: np.inf, "returns inf"),
        (lambda u, v: None, "returns None"),
        (lambda u, v: "1", "returns '1'"),
        (lambda u, v: np.complex128(1j), "returns 1j"),
        (lambda u, v: u - v, "returns [0.0, 0.0]"),
        (lambda u, v: u[7], "raises IndexError"),
        (lambda u: 0, "raises TypeError"),
    ],
)
def test_a_failure_is_reported_with_its_input(function, message):
    text = repr(examine_distance(function, tries=20))
    assert f"For u = (0, 0) and v = (0, 0), your function {message}" in text
    assert text.count("not tested") == 5


def test_the_function_gets_copies_and_may_return_a_fraction():
    def spoiler(u, v):
        u -= v
        return Fraction(abs(u).sum())

    report = examine_distance(spoiler, tries=100)
    assert (report.tries, report.violations) == (100, {})


def test_an_endless_loop_is_broken_off():
    def endless(u, v):
        while True:
            u = -u

    before = sys.gettrace()
    assert "ran out of time" in repr(examine_distance(endless, seconds=0.05))
    assert sys.gettrace() is before


def test_an_impossible_restriction_is_not_a_pass():
    assert "Too few points" in repr(examine_distance(distance.cityblock, where=lambda point: False, tries=10))


@pytest.mark.parametrize("dimensions", [1, 2, 6])
def test_every_kind_of_violation_is_drawn_and_described(dimensions):
    report = examine_distance(lambda u, v: np.sum((u - v) ** 3) - 0.5, dimensions=dimensions, tries=60)
    data, metadata = report._repr_mimebundle_()
    assert all(axiom in metadata["image/png"]["alt"] for axiom in AXIOMS)
    assert "<img alt=" in data["text/html"]
    assert "image/png" not in examine_distance(distance.cityblock, tries=5)._repr_mimebundle_()[0]


def test_a_seed_repeats_the_search():
    function, _ = NOT_METRICS["only far out"]
    assert (
        examine_distance(function, seed=3) == examine_distance(function, seed=3) != examine_distance(function, seed=4)
    )


@pytest.mark.parametrize(
    "setting",
    [
        {"function": 3},
        {"dimensions": 0},
        {"dimensions": 2.5},
        {"tries": 0},
        {"seconds": np.nan},
        {"where": "nonzero"},
        {"where": lambda point: point > 0},
        {"low": [0, 0, 0]},
        {"low": 2, "high": 1},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=f"^{next(iter(setting))} "):
        examine_distance(**{"function": distance.cityblock} | setting)
