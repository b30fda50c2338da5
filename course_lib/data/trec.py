"""TREC's two file formats: judgments ("qrels") and a system's results (a "run")."""

import math
import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from course_lib.data.headers import squeezed
from course_lib.data.user_files import FileFormatError, lines_of
from course_lib.metrics import ranking_of

_NUMBER = re.compile(r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_QRELS = "4 fields (query, iteration, document, grade)"
_RUN = "6 fields (query, Q0, document, rank, score, name of the run)"


def read_qrels(path: str | os.PathLike[str], *, encoding: str = "utf-8") -> dict[str, dict[str, int]]:
    """`qrels[query][document]` from lines such as `301 0 FR940 1`. Ids stay text.

    Spaces or tabs separate the fields. Empty lines, and lines that start with #, are skipped. The file may be
    gzipped, or laid out as BEIR's: the header `query-id corpus-id score`, and then those three fields.
    """
    qrels: dict[str, dict[str, int]] = {}
    width = 4
    for number, fields in _lines(path, encoding):
        if not qrels and [squeezed(field) for field in fields] == ["queryid", "corpusid", "score"]:
            width = 3
            continue
        if len(fields) != width:
            expected = _QRELS if width == 4 else "3 fields (query, document, grade)"
            raise _fault(path, number, f"expected {expected}, separated by spaces or tabs, and found {len(fields)}")
        query, document, text = fields[0], *fields[-2:]
        if not _is_number(text) or not float(text).is_integer():
            raise _fault(path, number, f"expected a whole number as the grade, and found {text[:40]!r}")
        grade = int(float(text))
        if qrels.setdefault(query, {}).setdefault(document, grade) != grade:
            raise _fault(path, number, f"expected one grade for {document!r} in query {query!r}, and found a second")
    if not qrels:
        raise FileFormatError(f"{path} holds no line of data.")
    return qrels


def read_run(path: str | os.PathLike[str], *, encoding: str = "utf-8") -> dict[str, dict[str, float]]:
    """`run[query][document]` from lines such as `301 Q0 FR940 1 2.13 bm25`, laid out as for `read_qrels`.

    As in trec_eval, the score decides the order and the rank does not. Fields after the sixth are ignored.
    """
    run: dict[str, dict[str, float]] = {}
    for number, fields in _lines(path, encoding):
        if len(fields) < 6:
            raise _fault(path, number, f"expected {_RUN}, separated by spaces or tabs, and found {len(fields)}")
        query, _, document, rank, score = fields[:5]
        if not _is_number(rank):  # An id with a space in it would otherwise pass its rank off as the score.
            raise _fault(path, number, f"expected a number as the rank, and found {rank[:40]!r}")
        if not _is_number(score):
            raise _fault(path, number, f"expected a finite score with a decimal point, and found {score[:40]!r}")
        scores = run.setdefault(query, {})
        if document in scores:
            raise _fault(path, number, f"expected each document once, and found {document!r} again in query {query!r}")
        scores[document] = float(score)
    return run


def run_lines(run: Mapping[Any, Mapping[Any, float]], name: str) -> list[str]:
    """A run as the lines of a TREC file, with scores that read back unchanged.

    >>> run_lines({"q1": {"a": 0.5, "b": 2.0}}, "mine")
    ['q1 Q0 b 1 2.0 mine', 'q1 Q0 a 2 0.5 mine']
    """
    lines = [
        f"{query} Q0 {document} {rank} {float(scores[document])!r} {name}"
        for query, scores in run.items()
        for rank, document in enumerate(ranking_of(scores), start=1)
    ]
    for line in lines:
        if len(line.split()) != 6 or line.startswith("#"):
            raise ValueError(f"{line!r} is no line of a run. Use ids and a name without spaces or a leading #.")
    return lines


def _lines(path: str | os.PathLike[str], encoding: str) -> Iterator[tuple[int, list[str]]]:
    is_empty = True
    with lines_of(path, encoding) as file:
        for number, line in enumerate(file, start=1):
            fields = line.removeprefix("\ufeff").split()
            if fields and not fields[0].startswith("#"):
                is_empty = False
                yield number, fields
    if is_empty:
        raise FileFormatError(f"{path} holds no line of data.")


def _is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text)) and math.isfinite(float(text))


def _fault(path: str | os.PathLike[str], line: int, problem: str) -> FileFormatError:
    return FileFormatError(f"{Path(path)}, line {line}: {problem}.")
