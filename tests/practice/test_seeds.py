"""What must hold under every seed: the numbers that were handed out, the model answers and the tasks' claims."""

import hashlib
import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from course_lib import practice
from course_lib.metrics import delta_e2000
from course_lib.practice.answers import read_numbers
from course_lib.practice.chapters import CHAPTERS, exercises_of, find_exercise
from course_lib.practice.feedback import Mistake
from course_lib.practice.kinds import Number
from course_lib.practice.seeds import model_answer, public_result_passes
from course_lib.teaching.material import material_root, notebooks_in
from course_lib.teaching.notebooks import read_notebook

EXERCISES = [exercise for chapter in CHAPTERS for exercise in exercises_of(chapter)]
SEEDS = (None, *range(25), 2026, 2718)


@cache
def drawn(id):
    return [find_exercise(id).given(seed) for seed in SEEDS]


def test_the_numbers_are_those_that_were_handed_out():
    released = json.loads(Path(__file__).with_name("released_numbers.json").read_text(encoding="utf-8"))
    digests = {id: hashlib.sha256(repr(list(map(dict, drawn(id)))).encode()).hexdigest()[:12] for id in released}
    assert digests == released


def test_a_seed_under_which_the_public_result_passes_is_known():
    # The usual strands are 3 edits apart, and the usual game takes 9 questions.
    assert [seed for seed in range(1, 10) if public_result_passes("08.edits_by_hand", seed)] == [1, 3, 8]
    for seed, game in zip(SEEDS[1:], drawn("00.halvings")[1:], strict=True):
        assert public_result_passes("00.halvings", seed) == (game.candidates == 512)
    assert not public_result_passes("01.misprinted_tn", 1)


def test_a_rounded_copy_of_the_public_result_counts():
    # The public solution shows 13,700, for 13,659. Under this seed the answer is 13,734.
    assert public_result_passes("18.labels_needed", 83)


def test_the_notebooks_hold_the_model_answers_for_the_usual_numbers():
    constant = []
    for path in notebooks_in(material_root() / "solutions"):
        for cell in read_notebook(path).cells:
            marks = cell.metadata.get("nbgrader", {})
            if cell.cell_type == "markdown" and marks.get("solution"):
                text = model_answer(marks["grade_id"], None)
                assert text in (None, cell.source)
                constant += [marks["grade_id"][:2]] * (text is None)
    assert constant == ["07", "09", "11", "15", "19"]
    assert model_answer("an_own_question", 1) is None


def factory(g):
    a, b, unchecked = (
        g.fn_cost * g.prevalence * (1 - tpr) + g.fp_cost * (1 - g.prevalence) * fpr
        for tpr, fpr in [(g.tpr_a, g.fpr_a), (g.tpr_b, g.fpr_b), (0, 0)]
    )
    assert g.tpr_a - g.fpr_a > g.tpr_b - g.fpr_b  # the seller's choice is the more accurate
    costs = {"A": a, "B": b, "no check": unchecked}
    return (
        rf"A costs (\S+) and B (\S+), against (\S+) .*(start|level) with {min(costs, key=costs.get)}\b",
        costs.values(),
    )


def waterworks(g):
    saved = 1000 * g.prevalence * (g.recall_a - g.recall_b)
    extra = 1000 * (1 - g.prevalence) * (g.specificity_b - g.specificity_a)
    assert 0 < extra / saved < 100
    return r"prevents (\S+) more .*? of (?:about )?(\S+) more .*? or (\S+) for each", [saved, extra, extra / saved]


def forest(g):
    found, false = np.array([[g.found_a, g.found_b], [g.false_alarms_a, g.false_alarms_b]])
    f1, balanced = 2 * found / (found + false + 100), (found / 100 + 1 - false / 1900) / 2
    price = (false[0] - false[1]) / (found[0] - found[1])
    assert f1[1] > f1[0] and balanced[0] > balanced[1] and price < 20
    return r"B, (\S+) to (\S+)\. .* A, (\S+) to (\S+)\. .* more than (\S+) visits", [*f1[::-1], *balanced, price]


def help_desk(g):
    tables = np.array([g.a, g.b])
    wrong = 1000 - np.trace(tables, axis1=1, axis2=2)
    macro = [np.mean(2 * np.diag(table) / (table.sum(axis=0) + table.sum(axis=1))) for table in tables]
    ordinary = (tables[0] - tables[1])[[0, 1], [0, 1]].sum()
    assert wrong[0] < wrong[1] and macro[0] < macro[1]
    return r"misroutes (\S+) .* misroutes (\S+), .* saves (\S+) .* of (\S+) more", [
        *wrong,
        g.b[2][2] - g.a[2][2],
        ordinary,
    ]


def apartments(g):
    gaps = np.subtract([g.a, g.b], g.yours)
    raw, scaled = np.hypot(*gaps.T), np.hypot(*(gaps / g.std).T)
    assert raw[0] < raw[1] and scaled[1] < scaled[0]
    return r"about (\S+) against (\S+), .* nearer, (\S+) against (\S+),", [*raw, *scaled[::-1]]


def thermometers(g):
    a, b = (sum(error**2 for error in errors) / 5 for errors in (g.a, g.b))
    assert np.var(g.a) < np.var(g.b)
    lead = "the two are level" if a == b else "A is better" if a < b else "B is better"
    return rf"{lead}, with an MSE of (\S+) against (\S+)\. .*? leave (\S+),", [min(a, b), max(a, b), np.var(g.a)]


def essay(g):
    scores = g.shared / g.source, g.shared / (g.source + g.essay - g.shared), g.shared / (g.source * g.essay) ** 0.5
    return r"is (\S+) here .* \((\S+)\) and the cosine \((\S+)\)", scores


def customers(g):
    total = sum(g.monthly + g.yearly)
    left = (g.monthly[1] + g.yearly[1]) / total
    assert 0.005 < 1 / (2 * total * np.log(2)) < 0.015  # what shuffling leaves
    return r"all (\S+) bits.* for (\S+) customers", [-left * np.log2(left) - (1 - left) * np.log2(1 - left), total]


def perplexities(g):
    assert g.character_perplexity**5 > g.word_perplexity
    return r"(\d+)\$ against (\S+),", [g.character_perplexity**5, g.word_perplexity]


def reading(g):
    finds = g.wanted * (g.wide_recall - g.narrow_recall)
    readings = g.wanted * (g.wide_recall / g.wide_precision - g.narrow_recall / g.narrow_precision)
    return r"So (\S+) more finds cost (\S+) more readings, or (?:about )?(\S+) each", [
        finds,
        readings,
        readings / finds,
    ]


def engines(g):
    assert all(new > old for new, old in zip(g.new, g.old, strict=False))
    return r"MAP of (\S+) and the old one (\S+)\. ", [sum(g.new) / 5, sum(g.old) / 5]


def mailbox(g):
    odds = 99 * g.prevalence / (1 - g.prevalence)
    return r"become odds of (?:about )?(\S+), or about (\S+)\. ", [odds, odds / (1 + odds)]


def catalogs(g):
    ceiling = (3 + np.array(g.cluster_entropy)) / 2
    nmi, ami = g.information / ceiling, np.subtract(g.information, g.by_chance) / (ceiling - g.by_chance)
    return r"clustering, (\S+) to (\S+), .* one, (\S+) to (\S+)\. ", [*nmi[::-1], *ami]


def ideas(g):
    a, b, c, d = g.p_values
    assert c < d < a < 0.05 < b and 4 * c < 0.05 < 3 * d and 2 * a <= 3 * d
    return r"at (\S+), while A and D both get (\S+)\. .* B's (\S+) ", [4 * c, 3 * d, b]


# Each function checks the verdicts that are the same for all seeds, and gives the numbers that the text must quote.
WRITTEN = {
    "01.two_alarms": waterworks,
    "02.two_detectors": forest,
    "03.sellers_threshold": factory,
    "04.help_desk": help_desk,
    "05.similar_apartments": apartments,
    "06.two_thermometers": thermometers,
    "08.copied_paragraph": essay,
    "10.customer_number": customers,
    "12.two_perplexities": perplexities,
    "13.reading_load": reading,
    "14.missing_query": engines,
    "16.new_mailbox": mailbox,
    "17.two_catalogs": catalogs,
    "18.four_ideas": ideas,
}


@pytest.mark.parametrize("id", WRITTEN)
def test_a_model_answer_is_true_for_its_seed(id):
    for seed, given in zip(SEEDS, drawn(id), strict=True):
        pattern, values = WRITTEN[id](given)
        quoted = re.search(pattern, model_answer(f"{id.replace('.', '_')}_written", seed)).groups()
        for text, value in zip(quoted, values, strict=False):
            assert abs(float(text.replace(",", "")) - value) <= 0.5001 / 10 ** len(text.partition(".")[2])


def test_the_thermometer_that_is_better_as_it_is_may_be_a():
    given = find_exercise("06.two_thermometers").given(None)
    given.update(a=[2, 2, 2, 2, 3], b=[-3, -2, 1, 2, 3])
    assert "A is better, with an MSE of 5 against 5.4" in find_exercise("06.two_thermometers").model_answer(given)


def test_the_model_answers_without_numbers_hold_for_every_seed():
    for g in drawn("07.two_batches"):
        (a1, b1), (a2, b2) = (delta_e2000([g.standard] * 2, [g.batch_a, g.batch_b], k_L=k) for k in (1, 2))
        assert b1 < a1 and a2 < b2
    for g in drawn("09.two_averages"):
        a_per_image, a_pooled, b_per_image, b_pooled = find_exercise("09.two_averages").right(g)
        assert a_per_image < b_per_image and a_pooled > b_pooled and g.large > g.small * g.small_scans
    assert {(g.last_month[3], g.this_week[3]) for g in drawn("11.drift_alarm")} == {(0, 1)}


@pytest.mark.parametrize("exercise", [e for e in EXERCISES if isinstance(e, Number)], ids=lambda e: e.id)
def test_a_rounded_answer_is_accepted_or_called_rounded_and_never_blamed_on_a_mistake(exercise):
    for given in drawn(exercise.id)[:16]:
        right = read_numbers(exercise.right(given))
        # Each value is computed once, since the test judges many answers.
        wrong = {message: lambda _, value=value: value for message, value in exercise.wrong_answers(given).items()}
        fixed = replace(exercise, right=lambda _, right=right: right, mistakes=wrong)
        for decimals in range(min(exercise.decimals, 0), 6):
            try:
                fixed.judge(np.round(right, decimals), given)
            except Mistake as mistake:
                assert decimals < exercise.decimals
                assert str(mistake).startswith("If you rounded")
                assert not any(message in str(mistake) for message in wrong)


def test_an_exercise_needs_no_praise(monkeypatch):
    exercise = Number(id="01.own", right=lambda _: 2, mistakes={}, hints=())
    monkeypatch.setattr(practice, "find_exercise", lambda _: exercise)
    assert str(practice.judge("01.own", 2)) == "✓ 01.own: Right."
