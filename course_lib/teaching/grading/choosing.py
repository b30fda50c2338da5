"""Settle which assignment a run grades, from the options, the output folder and what the class was given."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from course_lib.teaching.errors import CourseError
from course_lib.teaching.grading.alignment import align, holds_questions
from course_lib.teaching.grading.assignment import Assignment, seed_in_words
from course_lib.teaching.grading.folder import GradedFolder, Record
from course_lib.teaching.grading.grades import OWN_COLUMNS
from course_lib.teaching.grading.hand_ins import HandIn
from course_lib.teaching.grading.sources import chapter_assignment, only_asking, own_assignment
from course_lib.teaching.grading.submissions import find_submissions


@dataclass(frozen=True)
class Choice:
    """What is None is taken from the output folder."""

    chapter: str | None = None
    source: Path | None = None
    seed: int | None = None


def choose_assignment(
    choice: Choice, folder: GradedFolder, record: Record | None, hand_ins: Sequence[HandIn], tell: Callable[[str], None]
) -> Assignment:
    assignment = _named(choice, folder, record)
    if record and record.assignment != assignment.name:
        raise CourseError(f"{folder.path} holds the grades of {record.assignment}. Give each its own --output.")
    if taken := [name for name in assignment.most if name in OWN_COLUMNS]:
        raise CourseError(f"The grade_id {taken[0]!r} is the name of a column of grades.csv. Give that cell another.")
    if record and choice.chapter and (results := folder.results()):
        assignment = only_asking(assignment, {each.id for result in results.values() for each in result.questions})
    if record and record.seed == assignment.seed:
        return assignment
    seeds, asked, is_this_version = _survey(hand_ins, assignment)
    theirs, count = seeds.most_common(1)[0] if seeds else (assignment.seed, 0)
    is_majority = count > seeds.total() / 2
    if record and not (is_majority and theirs == assignment.seed):
        raise CourseError(f"{folder.path} was graded with {seed_in_words(record.seed)}. Leave out --seed.")
    if is_majority and theirs != assignment.seed and assignment.uses_practice and (choice.seed is None or count > 2):
        option = "Leave out --seed" if theirs is None else f"Give --seed {theirs}"
        raise CourseError(f"{count} of {seeds.total()} notebooks were made with {seed_in_words(theirs)}. {option}.")
    if choice.chapter and asked and not is_this_version and not record:
        shorter = only_asking(assignment, asked)
        if unasked := [id for id in assignment.exercises if id not in shorter.exercises]:
            tell(f"Left out, since no handout had them: {', '.join(unasked)}.")
        return shorter
    return assignment


def _named(choice: Choice, folder: GradedFolder, record: Record | None) -> Assignment:
    seed = record.seed if record and choice.seed is None else choice.seed
    if choice.chapter and choice.source:
        raise CourseError("Give --chapter or --source, and not both.")
    if choice.source:
        return own_assignment(choice.source, seed)
    if choice.chapter:
        return chapter_assignment(choice.chapter, seed)
    if record is None:
        raise CourseError("Name the assignment: --chapter NN, or --source with your own notebook.")
    return folder.assignment(record.assignment, seed)


def _survey(hand_ins: Sequence[HandIn], assignment: Assignment) -> tuple[Counter[int | None], set[str], bool]:
    """The notebooks' seeds, the questions that they hold, and whether any came from the course as it is now."""
    seeds, asked, is_this_version = Counter[int | None](), set[str](), False
    handout = assignment.handout.cells
    for hand_in in hand_ins:
        for submission in find_submissions(hand_in.read()[0], assignment)[0][:1]:
            seeds[submission.seed] += 1
            asked |= holds_questions(align(submission.notebook.cells, handout), handout)
            is_this_version |= submission.origin("blank") == assignment.handout.metadata.course.blank
    return seeds, asked, is_this_version
