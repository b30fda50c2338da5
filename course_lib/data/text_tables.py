"""A table in a text file: CSV, TSV, or as R and NumPy save one."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from course_lib.data.headers import HEADER_WITHIN, Row, best_header, likeness
from course_lib.data.rows import Numbered, Wanted, collect
from course_lib.data.user_files import FileFormatError, lines_of

_SEPARATORS = "\t;,|"


def read_text(file: Path, wanted: Wanted, encoding: str) -> pd.DataFrame:
    with lines_of(file, encoding) as stream:
        top = [line.removeprefix("\ufeff") for line in itertools.islice(stream, HEADER_WITHIN)]
        start, separator = _find_header(top, wanted.names)
        top, bare_na = top[start:], list[str]()
        if _has_row_names(top, separator):
            top[0] = f'""{separator}{top[0]}'
        lines: Iterable[str] = itertools.chain(top, stream)
        if top[0].startswith('"'):
            lines = _noting_bare_na(lines, separator, bare_na)
        cells = collect(_records(lines, separator, start), wanted)
    cells.attrs |= {"separator": separator, "bare_na": bool(bare_na)}
    return cells


def _find_header(top: list[str], names: list[str]) -> tuple[int, str]:
    """Spaces separate only where nothing else does, since a title may mention the columns too."""
    readings = [[_first_record(top[i:], separator) for separator in _SEPARATORS] for i in range(len(top))]
    start, choice = best_header(readings, names)
    if likeness(readings[start][choice], names)[0] < len(names):
        for i, (line, below) in enumerate(itertools.pairwise(top)):
            header = line.removeprefix("# ")  # NumPy writes it as a comment.
            if likeness(_first_record([header], " "), names)[0] == len(names) and not set(header + below) & set("\t;,"):
                top[i] = header
                return i, " "
    return start, _SEPARATORS[choice]


def _first_record(lines: list[str], separator: str) -> Row:
    try:
        return next(csv.reader(lines, delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _has_row_names(top: list[str], separator: str) -> bool:
    """R's write.table starts each row with its name in quotes, and gives that column no place in the header."""
    lines = [line for line in top if line.replace(separator, "").strip()]
    header, *rows = (_first_record([line], separator) for line in lines)
    is_quoted = all(line.startswith('"') for line in lines)
    has_one_more = all(len(row) == len(header) + 1 for row in rows) and any(row[-1].strip() for row in rows)
    return is_quoted and has_one_more and len({row[0] for row in rows}) == len(rows)


def _noting_bare_na(lines: Iterable[str], separator: str, found: list[str]) -> Iterator[str]:
    bare = re.compile(rf"(?:^|{re.escape(separator)}) *NA *(?:{re.escape(separator)}|\r|$)")
    for line in lines:
        if not found and "NA" in line and bare.search(line):
            found.append(line)
        yield line


def _records(lines: Iterable[str], separator: str, skipped: int) -> Numbered:
    """The header and the rows, each with the line on which it starts. Whatever could shift a cell is refused."""
    # A space after a closing quote is harmless, but the strict reader would refuse it.
    tidy = re.compile(rf'" +(?={re.escape(separator)}|\r|$)')
    lines = (tidy.sub('"', line) if '" ' in line else line for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number, width = skipped + 1, 0
    quotes = 'Put the whole cell in quotes, and double each quote inside it ("").'
    try:
        for row in reader:
            width = width or max(i + 1 for i, cell in enumerate(row) if cell.strip())
            if len(row) > width and "".join(row[width:]).strip():
                raise FileFormatError(
                    f"row {number} has cells beyond the header's {width} columns. Name every column, and put quotes "
                    f"around a cell that holds the separator {separator!r}, such as a decimal comma."
                )
            if separator == " " and any(row) and len(row) - (row[-1] == "") < width:
                raise FileFormatError(f"row {number} lacks a cell, and spaces do not show which. Fill it in.")
            if skipped + reader.line_num > number and _swallows_rows(row, separator, width):
                raise FileFormatError(f"row {number} opens a quote that takes in the rows below it. {quotes}")
            yield number, row
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        raise FileFormatError(f"row {number} has a stray quote or a huge cell ({error}). {quotes}") from None


def _swallows_rows(row: Row, separator: str, width: int) -> bool:
    """Whether a record of several lines reads just as well as one full row to a line."""
    lines = separator.join(row).splitlines()
    return len(lines) > 1 and all(line.count(separator) == width - 1 for line in lines)
