"""Gather, for each graded cell, what was asked, what the student wrote, and what came of it."""

import base64
import itertools
import keyword
import mimetypes
import re
from collections import Counter
from collections.abc import Mapping
from urllib.parse import unquote

from nbformat import NotebookNode

from course_lib.teaching.cells import exercises_checked, grade_id, is_answer, is_graded, is_task, is_written, points
from course_lib.teaching.grading.alignment import Placed
from course_lib.teaching.grading.assignment import INSTRUCTIONS, SEED
from course_lib.teaching.grading.kernel import Outcome, Raised
from course_lib.teaching.grading.results import Block, Question
from course_lib.teaching.grading.running import Run

_HEADING = re.compile(r"^#{1,6} +(.+)", re.MULTILINE)
_PICTURE_LINK = re.compile(r"""!\[[^\]\n]*\]\(<?([^)>"\n]+?)>?(?: "[^"\n]*")?\)|<img [^<>]*?src=["']([^"'<>]+)""")
_PROSE = re.compile(r"\b(?:\w{1,40}[,;.]? ){4,}\w+")
_KEYWORDS = set(keyword.kwlist)
_SENTENCE = 8  # words
NOT_ANSWERED = "Not answered."


def questions_of(
    handout: list[NotebookNode], placed: list[Placed], shown: Run, full: Run, files: Mapping[str, bytes]
) -> list[Question]:
    outcomes = {(step.kind, step.place): outcome for step, outcome in shown.outcomes.items()}
    graded = [place for place, cell in enumerate(handout) if is_graded(cell)]
    questions = {
        place: Question(grade_id(cell := handout[place]), title, points(cell), is_written(cell))
        for place, title in zip(graded, _titles(handout), strict=True)
    }
    by_owner: dict[int, list[Block]] = {}
    before, theirs = 0, dict[int, Block]()
    for position, each in enumerate(placed):
        before = before if each.origin is None else each.origin
        if each.is_theirs:
            is_prose = each.origin is not None and handout[each.origin].cell_type != "code"
            theirs[position] = block = block_of(each.cell, True, outcomes.get(("theirs", position)), files, is_prose)
            by_owner.setdefault(before if each.owner is None else each.owner, []).append(block)
    blocks: list[Block] = []
    for place, cell in enumerate(handout):
        if not is_answer(cell) and cell.id not in (INSTRUCTIONS, SEED):
            block = block_of(cell, False, outcomes.get(("given", place)), files)
            blocks += [block] if not block.is_code or block.printed or block.errors or block.pictures else []
        blocks += by_owner.get(place, [])
        if place in questions:
            questions[place].blocks, blocks = blocks, []
    questions[graded[-1]].blocks += [block for block in blocks if block.is_theirs]
    for place, question in questions.items():
        if not question.is_written:
            question.points = full.earned.get(place, 0)
            question.message = _verdict(question, place, shown, _is_attempted(place, placed, handout))
        elif _has_answer(place, placed, handout):
            question.points = None
        elif strays := stray_work(place, placed, handout):
            question.points, question.blocks = None, question.blocks + [theirs[position] for position in strays]
            question.message = "The cell for this answer is blank. Above is what was found elsewhere in the notebook."
        else:
            question.message = NOT_ANSWERED
    return list(questions.values())


def stray_work(place: int, placed: list[Placed], handout: list[NotebookNode]) -> list[int]:
    """For a hand-graded answer that is blank, the positions of the student's cells that may hold it."""
    if not is_written(ours := handout[place]) or _has_answer(place, placed, handout):
        return []

    def may_hold_it(each: Placed) -> bool:
        origin = None if each.origin is None else handout[each.origin]
        if each.cell.cell_type != "code":
            return origin is None or not is_written(origin)
        is_added_code = origin is None and ours.cell_type == "code" and not exercises_checked(each.cell)
        return is_added_code or _words_of_prose(each.cell.source, origin.source if origin else "") >= _SENTENCE

    return [position for position, each in enumerate(placed) if each.is_theirs and may_hold_it(each)]


def _words_of_prose(code: str, given: str) -> int:
    """In lines of comment, in strings or bare. A comment after code is about that code."""
    lines = set(code.splitlines()) - set(given.splitlines())
    added = "\n".join(line.strip().partition(" # ")[0] for line in lines)
    return sum(len(set(run.split()) - _KEYWORDS) for run in _PROSE.findall(added) if _is_prose(run.split()))


def _is_prose(words: list[str]) -> bool:
    """In code, two names never follow each other with only a space between them."""
    pairs = itertools.pairwise(words)
    return any(first[-1].isalnum() and _KEYWORDS.isdisjoint((first, second)) for first, second in pairs)


def absent_pictures(questions: list[Question]) -> list[str]:
    blocks = (block for question in questions for block in question.blocks if block.is_theirs and not block.is_code)
    links = ((name, block) for block in blocks for name in _linked_pictures(block.source))
    absent = (name for name, block in links if name.removeprefix("attachment:") not in block.pictures)
    return list(dict.fromkeys(name[:100] for name in absent if not name.startswith("data:")))


def _linked_pictures(markdown: str) -> list[str]:
    return [unquote("".join(link)).removeprefix("./") for link in _PICTURE_LINK.findall(markdown)]


def first_error(run: Run) -> str:
    errors = (error for step, outcome in run.outcomes.items() if step.kind != "check" for error in outcome.errors)
    return next((str(error) for error in errors if not _is_stub(error)), "")


def block_of(
    cell: NotebookNode, is_theirs: bool, outcome: Outcome | None, files: Mapping[str, bytes], is_prose: bool = False
) -> Block:
    if cell.cell_type == "code" and not is_prose:
        outcome = outcome or Outcome()
        pictures = {f"{number}.png": {"image/png": picture} for number, picture in enumerate(outcome.pictures, 1)}
        errors = [str(error) for error in outcome.errors if not _is_stub(error)]
        return Block(cell.source, True, is_theirs, outcome.printed.rstrip(), errors, pictures)
    pictures = {name: dict(bundle) for name, bundle in cell.get("attachments", {}).items()}
    for name in _linked_pictures(cell.source):
        if name in files and (kind := mimetypes.guess_type(name)[0]):
            pictures[name] = {kind: base64.b64encode(files[name]).decode()}
    return Block(cell.source, False, is_theirs, pictures=pictures)


def _titles(handout: list[NotebookNode]) -> list[str]:
    titles, heading, seen = [], "", Counter[str]()
    for cell in handout:
        if cell.cell_type == "markdown":
            heading = [heading, *_HEADING.findall(re.sub(r"(?s)```.*?```", "", cell.source))][-1].strip(" #")
        if is_graded(cell):
            title = (heading or grade_id(cell)) + is_written(cell) * ", written answer"
            seen[title] += 1
            titles.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return titles


def _has_answer(place: int, placed: list[Placed], handout: list[NotebookNode]) -> bool:
    """Work on a task can be anywhere. A second try at a check is no written answer."""
    if is_task(handout[place]) or not is_answer(handout[place]):
        return any(each.is_theirs for each in placed)
    return any(each.is_theirs and each.owner == place and not exercises_checked(each.cell) for each in placed)


def _is_attempted(place: int, placed: list[Placed], handout: list[NotebookNode]) -> bool:
    answer = max((before for before in range(place) if is_answer(handout[before])), default=None)
    return any(each.is_theirs and each.owner == answer for each in placed)


def _verdict(question: Question, place: int, shown: Run, is_attempted: bool) -> str:
    if question.points == question.most:
        return "Right."
    tries = [outcome for step, outcome in shown.outcomes.items() if (step.kind, step.place) == ("check", place)]
    error = next((outcome.errors[0] for outcome in reversed(tries) if outcome.errors), None)
    if error and error.name == "NotSolved":
        return error.message
    if not is_attempted and not question.points:
        return NOT_ANSWERED
    if place in shown.earned:
        return "Partly right." if question.points else "It fails a hidden test."
    if error and _is_stub(error):
        return "It still runs into the line `raise NotImplementedError()`, which your code was to replace."
    return f"The check failed with {error}" if error else "The check was not run to its end."


def _is_stub(error: Raised) -> bool:
    return (error.name, error.message) == ("NotImplementedError", "")
