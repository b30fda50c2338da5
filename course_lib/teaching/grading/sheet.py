"""`grades.csv`: written from the gradebook, and read back for what the instructor typed into it.

`sheet.json` keeps the cells as they were last written. A cell that differs from it was entered by hand.
"""

import csv
import json
import math
import unicodedata
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from course_lib.teaching.errors import CourseError

if TYPE_CHECKING:
    from course_lib.teaching.grading.gradebook import CourseBook, Points

FORMAT = 1
_OWN_COLUMNS = ("student", "score", "max_score", "problem", "checks_passed", "awaiting_hand_grade", "score_by_hand")
_FORMULA_STARTS = tuple("=+-@\t\r\n'")

Cells = dict[str, str]


class Row(NamedTuple):
    student: str
    score: float
    max_score: float
    problem: str
    awaiting: int  # written answers that have no points yet
    points: dict[str, "Points"]
    score_by_hand: float | None
    comment: str


@dataclass
class _Memory:
    assignment: str
    format: int = FORMAT
    last_written: dict[str, Cells] = field(default_factory=dict)
    problems: dict[str, str] = field(default_factory=dict)
    scores_by_hand: dict[str, float | None] = field(default_factory=dict)
    computed_scores: dict[str, list[float]] = field(default_factory=dict)  # each student's totals of all runs so far
    notes: dict[str, Cells] = field(default_factory=dict)  # the comment, and any column that the instructor added


class GradeSheet:
    def __init__(self, folder: Path, memory: _Memory) -> None:
        self.path, self._memory_path = folder / "grades.csv", folder / "sheet.json"
        self._memory, self.problems = memory, memory.problems

    @classmethod
    def open(cls, folder: Path, assignment: str) -> Self:
        sheet = cls(folder, _Memory(assignment))
        if not sheet._memory_path.exists():
            if taken := [
                name for name in ("grades.csv", "gradebook.db", "feedback", "autograded") if (folder / name).exists()
            ]:
                raise CourseError(f"{folder / taken[0]} is not from an earlier grading. Choose another --output.")
            folder.mkdir(parents=True, exist_ok=True)
            sheet._remember()
            return sheet
        try:
            memory = _Memory(**json.loads(sheet._memory_path.read_text(encoding="utf-8")))
        except (ValueError, TypeError):
            raise CourseError(f"{sheet._memory_path} is damaged. Restore it, or choose another --output.") from None
        if memory.format > FORMAT:
            raise CourseError(f"{folder} was written by a later version of the course. Update the course.")
        if memory.assignment != assignment:
            raise CourseError(f"{folder} holds the grades of {memory.assignment}. Give each chapter its own --output.")
        return cls(folder, memory)

    def take_in_hand_edits(self, book: "CourseBook") -> None:
        """Nothing is stored unless the whole sheet can be read."""
        if not self.path.exists() or not self._memory.last_written:
            return
        hand_points, memory = [], self._memory
        for place, student, cells in self._rows_as_saved(book):
            before = memory.last_written[student]
            for column in ("score", "score_by_hand", *book.written):
                most = book.written.get(column, math.inf)
                value = _read_points(cells[column], most, f"{place}, column {column!r}")
                if value == _read_points(before[column], math.inf, place):
                    continue
                if column == "score" and value in memory.computed_scores.get(student, ()):
                    continue  # saved from a spreadsheet that stayed open during the last run
                if column in book.written:
                    hand_points.append((student, column, value))
                else:
                    memory.scores_by_hand[student] = value
            memory.notes[student] = {k: v for k, v in cells.items() if k not in (*_OWN_COLUMNS, *book.written)}
        for entry in hand_points:
            book.set_by_hand(*entry)

    def write(self, book: "CourseBook") -> list[Row]:
        rows, memory = [self._row(book, student) for student in book.students()], self._memory
        added = dict.fromkeys(["comment", *(column for notes in memory.notes.values() for column in notes)])
        memory.last_written = {row.student: _cells(row, book) for row in rows}
        for row in rows:
            scores = memory.computed_scores.setdefault(row.student, [])
            if row.score_by_hand is None and (score := float(_shown(row.score))) not in scores:
                scores.append(score)
        draft = self.path.with_suffix(".new")
        with draft.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, [*_OWN_COLUMNS, *book.written, *added], quoting=csv.QUOTE_ALL)
            writer.writeheader()
            writer.writerows(cells | memory.notes.get(student, {}) for student, cells in memory.last_written.items())
        draft.replace(self.path)
        self._remember()
        return rows

    def _row(self, book: "CourseBook", student: str) -> Row:
        points, by_hand = book.points_of(student), self._memory.scores_by_hand.get(student)
        earned = sum(entry.counted or 0 for entry in points.values())
        return Row(
            student,
            score=earned if by_hand is None else by_hand,
            max_score=sum(entry.most for entry in points.values()),
            problem=self.problems.get(student, ""),
            awaiting=sum(entry.counted is None for entry in points.values()) if by_hand is None else 0,
            points=points,
            score_by_hand=by_hand,
            comment=self._memory.notes.get(student, {}).get("comment", ""),
        )

    def _rows_as_saved(self, book: "CourseBook") -> list[tuple[str, str, Cells]]:
        from course_lib.data import FileFormatError
        from course_lib.data.headers import matches
        from course_lib.data.rows import Wanted, named_ones
        from course_lib.data.tables import read_cells

        # Points under a column's new name would be lost without a word, so each column of points must be there.
        needed = ["student", "score", "score_by_hand", *book.written]
        try:
            table = read_cells(self.path, Wanted(needed, others=named_ones)).fillna("")
        except FileFormatError as error:
            advice = "Save it as CSV UTF-8." if "name its encoding" in str(error) else ""
            raise CourseError(f"{self.path} is not UTF-8. {advice}" if advice else str(error)) from None
        for column in (*_OWN_COLUMNS, "comment"):
            for place_in_header in matches(list(table.columns), column)[:1]:
                table = table.rename(columns={table.columns[place_in_header]: column})
        rows: dict[str, tuple[str, str, Cells]] = {}
        spellings = _students_by_spelling(self._memory.last_written)
        for number, cells in zip(table.index, table.to_dict("records"), strict=True):
            place, student = f"{self.path}, row {number}", _student_named(cells["student"], spellings)
            if student is None or student in rows:
                fault = "has no submission here" if student is None else "comes twice"
                raise CourseError(f"{place}: the student {cells['student']!r} {fault}. Spell each folder's name, once.")
            rows[student] = place, student, cells
        return list(rows.values())

    def _remember(self) -> None:
        draft = self._memory_path.with_suffix(".new")
        draft.write_text(json.dumps(asdict(self._memory), indent=1), encoding="utf-8")
        draft.replace(self._memory_path)


def _students_by_spelling(students: Collection[str]) -> dict[str, list[str]]:
    """A spreadsheet may drop our apostrophe, and the zeros of an id such as 007. The closer spelling wins."""
    spellings: dict[str, list[str]] = {}
    for spelling in (_as_text, str, lambda name: name.lstrip("0") if name.isdecimal() else name):
        found: dict[str, list[str]] = {}
        for name in students:
            found.setdefault(_tidied(spelling(name)), []).append(name)
        spellings = found | spellings
    return spellings


def _student_named(cell: str, spellings: dict[str, list[str]]) -> str | None:
    """The one student whom a cell names."""
    found = spellings.get(_tidied(cell), [])
    if len(found) == 1:
        return found[0]
    return cell if cell in found else None


def _tidied(name: str) -> str:
    """Without outer spaces, and with accents stored in one way: macOS has another for the names of folders."""
    return unicodedata.normalize("NFC", name).strip()


def _cells(row: Row, book: "CourseBook") -> Cells:
    own = (
        _as_text(row.student),
        _shown(row.score),
        _shown(row.max_score),
        _as_text(row.problem),
        str(sum(bool(row.points[name].automatic) for name in book.checks)),
        str(row.awaiting),
        _shown(row.score_by_hand),
    )
    return dict(zip(_OWN_COLUMNS, own, strict=True)) | {name: _shown(row.points[name].by_hand) for name in book.written}


def _shown(points: float | None) -> str:
    return "" if points is None else f"{points:g}"


def _as_text(text: str) -> str:
    """After an apostrophe, a spreadsheet takes a cell for text and not for a formula."""
    return f"'{text}" if text.lstrip(" ").startswith(_FORMULA_STARTS) else text


def _read_points(text: str, most: float, place: str) -> float | None:
    if not text.strip():
        return None
    try:
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not (math.isfinite(value) and 0 <= value <= most):
        allowed = "0 or more" if most == math.inf else f"from 0 to {most:g}"
        raise CourseError(f"{place} holds {text!r}. Enter a number {allowed}, or nothing.")
    return value
