import re
import warnings
from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
import sympy as sp

from course_lib import practice
from course_lib.practice.answers import read_numbers
from course_lib.practice.chapters import CHAPTERS, exercises_of, questions_of
from course_lib.practice.feedback import Status, feedback_in
from course_lib.practice.kinds import Number
from course_lib.symbolic import TNR, TPR, rho
from course_lib.teaching.exercises import blank_notebook
from course_lib.teaching.material import material_root, notebooks_in
from course_lib.teaching.notebooks import read_notebook

EXERCISES = [exercise for chapter in CHAPTERS for exercise in exercises_of(chapter)]
SEEDS = [None, 1, 2, 2026]
each_exercise = pytest.mark.parametrize("exercise", EXERCISES, ids=lambda exercise: exercise.id)
each_chapter = pytest.mark.parametrize("chapter", CHAPTERS)


@pytest.fixture(params=SEEDS)
def seed(request):
    practice.use_seed(request.param)
    yield request.param
    practice.use_seed(None)


def notebook(folder, chapter):
    (path,) = notebooks_in(material_root() / folder, [chapter])
    return read_notebook(path)


def verdicts(folder, chapter, capsys):
    scope = {}
    for cell in notebook(folder, chapter).cells:
        if cell.cell_type == "code":
            with warnings.catch_warnings(action="error", category=RuntimeWarning):
                exec(cell.source, scope)
    return [(found.exercise, found.status) for found in feedback_in(capsys.readouterr().out)]


@each_chapter
def test_every_solution_passes(chapter, seed, capsys):
    assert verdicts("solutions", chapter, capsys) == [(e.id, Status.SOLVED) for e in exercises_of(chapter)]


@each_chapter
def test_every_blank_fails_and_raises_nothing(chapter, capsys):
    assert verdicts("exercises", chapter, capsys) == [(e.id, Status.BLANK) for e in exercises_of(chapter)]


@each_chapter
def test_exercises_have_not_drifted_from_solutions(chapter):
    assert notebook("exercises", chapter) == blank_notebook(notebook("solutions", chapter)), "course build exercises"


@each_chapter
def test_a_chapter_has_enough_exercises_each_with_a_worked_solution(chapter):
    assert chapter == "00" or len(exercises_of(chapter)) >= 6
    sections = re.split(r"(?m)^## ", "\n".join(cell.source for cell in notebook("solutions", chapter).cells))[1:]
    assert all(re.search(r"\*\*(Solution|A model answer)", section) for section in sections)
    assert not re.search(r"\*\*(Solution|A model answer)|SOLUTION", str(notebook("exercises", chapter).cells))


@pytest.mark.parametrize(
    ("exercise", "seed"),
    [(exercise, seed) for exercise in EXERCISES for seed in (SEEDS if exercise.vary else [None])],
    ids=lambda value: getattr(value, "id", None),
    indirect=["seed"],
)
def test_each_anticipated_mistake_gets_its_own_message(exercise, seed):
    wrong_answers = exercise.wrong_answers(practice.given(exercise.id))
    assert len(wrong_answers) >= 2
    for message, answer in wrong_answers.items():
        feedback = practice.judge(exercise.id, answer)
        assert feedback.status is Status.WRONG
        if feedback.message != message:  # which is right only if the mistake comes to the rounded answer
            mine, right = read_numbers(answer), read_numbers(exercise.right(practice.given(exercise.id)))
            assert any(np.allclose(mine, np.round(right + 1e-12, decimals), atol=0, rtol=1e-9) for decimals in range(4))


@each_exercise
def test_nonsense_gets_a_message_and_no_traceback(exercise):
    for answer in ("no idea", -1234.5, float("nan"), [], [[1], [2, 3]], {"a": 1}, object(), sp.Symbol("zz"), 1j, len):
        assert practice.judge(exercise.id, answer).status is Status.WRONG


@each_exercise
def test_two_or_three_hints(exercise):
    assert len(exercise.hints) in (2, 3)


@pytest.mark.parametrize("exercise", [e for e in EXERCISES if isinstance(e, Number)], ids=lambda e: e.id)
def test_a_seed_changes_the_numbers_and_no_message_holds_the_answer(exercise):
    usual = exercise.given(None)
    assert exercise.is_fair(usual)
    assert exercise.given(5) == exercise.given(5)
    answers = {tuple(read_numbers(exercise.right(exercise.given(seed))).flat) for seed in range(10)}
    assert len(answers) >= 4
    for value in read_numbers(exercise.right(usual)).flat:
        assert not any(f"{value:.3f}" in text for text in (*exercise.mistakes, *exercise.hints))


@pytest.mark.parametrize("answer", [0.75, 42 / 56, Fraction(3, 4), sp.Rational(3, 4), "3/4", "75%", 0.7504, [0.75]])
def test_equivalent_numbers_are_accepted(answer):
    assert practice.judge("01.recall_by_hand", answer).status is Status.SOLVED


@pytest.mark.parametrize(("answer", "message"), [(75, "percentage"), (0.753, "close"), ((1, 2), "one number")])
def test_near_misses_are_explained(answer, message):
    assert message in practice.judge("01.recall_by_hand", answer).message


def test_equivalent_formulas_are_accepted():
    npv = 1 / (1 + rho / (1 - rho) * (1 - TPR) / TNR)
    for answer in (npv, sp.expand(npv), npv.subs(rho, sp.Symbol("rho")), 1.0 * npv):
        assert practice.judge("01.npv_from_rates", answer).status is Status.SOLVED


def test_a_function_is_tried_on_unseen_input_and_may_not_break_the_check():
    def spoils_its_input(y_true, score, threshold):
        counts = [sum((y_true == truth) & ((score > threshold) == alarm)) for truth in (1, 0) for alarm in (1, 0)]
        score[:] = 0
        return counts

    assert practice.judge("01.count_at_threshold", spoils_its_input).status is Status.SOLVED
    assert "Work that case by hand" in practice.judge("01.count_at_threshold", lambda *_: (1, 1, 1, 1)).message
    assert "ZeroDivisionError" in practice.judge("01.count_at_threshold", lambda *_: 1 / 0).message


def test_a_check_raises_only_under_grading(monkeypatch):
    practice.check("01.recall_by_hand", 0.1)
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    practice.check("01.recall_by_hand", 0.75)
    for answer in (0.1, ...):
        with pytest.raises(AssertionError):
            practice.check("01.recall_by_hand", answer)


def test_hints_and_unknown_ids(capsys):
    practice.hint("01.recall_by_hand", 2)
    practice.hint("01.recall_by_hand", 9)
    assert re.search(r"Hint 2 of 2.*\n.*hints 1 to 2", capsys.readouterr().out)
    with pytest.raises(ValueError, match=r"01\.recall_by_hand"):
        practice.given("01.recall")
    with pytest.raises(ValueError, match="no chapter 77"):
        practice.quiz(77)


@each_chapter
def test_a_quiz_explains_every_option_and_cannot_be_guessed(chapter):
    questions, shown = questions_of(chapter), practice.quiz(chapter)._repr_markdown_()
    assert len(questions) == (4 if chapter == "00" else 5)
    places, longest = Counter(), 0
    for question in questions:
        (right,) = (option for option in question.options if option.right)
        assert all(option.why and option.why in shown for option in question.options)
        places[question.options.index(right)] += 1
        longest += all(len(right.text) > len(option.text) for option in question.options if option is not right)
    assert max(places.values()) <= 2
    assert longest <= 2


def answer_key(chapter):
    return "".join(re.findall(r"<summary>([A-Z])\. .*\s+> ✓", practice.quiz(chapter)._repr_markdown_()))


def test_the_answer_keys_of_any_two_quizzes_differ_in_two_places():
    keys = {chapter: answer_key(chapter) for chapter in CHAPTERS}
    assert all(len(key) == len(questions_of(chapter)) for chapter, key in keys.items())
    too_alike = [
        {first: keys[first], second: keys[second]}
        for first, second in combinations(keys, 2)
        if sum(a != b for a, b in zip(keys[first], keys[second], strict=False)) < 2
    ]
    assert too_alike == []
