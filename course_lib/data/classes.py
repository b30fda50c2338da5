"""Read a table's cells as classes, each of which may be spelled in several ways."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib.data.cells import empty_cells, refuse, require_filled
from course_lib.data.headers import folded, tidied
from course_lib.data.options import option, require_choice
from course_lib.data.user_files import FileFormatError

TRUTH_VALUES = {"false": "0", "true": "1", "faux": "0", "vrai": "1", "falsch": "0", "wahr": "1"}
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|[A-ZÉ/0]+[!?])")
_WHOLE = re.compile("-?[0-9]+")
_MOST_NOTICES = 10


class Classes(NamedTuple):
    """The classes in their natural order, each column's cells as places among them, and notices of merged spellings."""

    labels: list[str]
    places: dict[str, Any]
    notices: list[str]

    def find(self, label: Any) -> int | None:
        """The place of a class, however it is spelled. True finds 1, and 1 finds True."""
        for key in (lambda text: class_key(text, keep_case=True), class_key, truth_or_key):
            keys = [key(known) for known in self.labels]
            if keys.count(key(label)) == 1:
                return keys.index(key(label))
        return None


def as_classes(
    columns: Mapping[str, pd.Series], case: str | None = None, defining: Collection[str] = (), na: str | None = None
) -> Classes:
    """Columns that share their classes. In those that are `defining`, a and A side by side are ambiguous."""
    require_choice("case", case, ("keep", "merge"))
    codes, spellings = {}, {}
    for name, column in columns.items():
        if na == "class":
            column = column.astype(object).mask(empty_cells(column), "(empty)")
        require_filled(column, f" {option('na', 'class')} makes it a class of its own, such as a wrong answer.")
        codes[name], distinct = pd.factorize(column)
        spellings[name] = [_spelling(cell) for cell in distinct]
        failed = [code for code, text in enumerate(spellings[name]) if _SPREADSHEET_ERROR.fullmatch(text.strip())]
        refuse(column, np.isin(codes[name], failed), "is a spreadsheet's error, not a class")
    key = _keys({text for texts in spellings.values() for text in texts}, keep_case=case == "keep")
    uses = dict[str, Counter[str]]()
    for name, texts in spellings.items():
        counts = Counter[str]()
        for text, count in zip(texts, np.bincount(codes[name]).tolist(), strict=True):
            counts[tidied(text)] += count
            uses.setdefault(key[text], Counter())[text] += count
        if case is None and name in defining:
            _refuse_both_cases(name, counts)
    usual = {each: each if _WHOLE.fullmatch(each) else tidied(used.most_common(1)[0][0]) for each, used in uses.items()}
    labels = sorted(usual.values(), key=natural_order)
    position = {label: index for index, label in enumerate(labels)}
    places = {
        name: np.array([position[usual[key[x]]] for x in spellings[name]], np.intp)[codes[name]] for name in codes
    }
    merged = [each for each, used in uses.items() if len(used) > 1 and not _WHOLE.fullmatch(each)]
    notices = [f"{', '.join(map(repr, uses[x]))} were read as one class, {usual[x]!r}." for x in merged[:_MOST_NOTICES]]
    if len(merged) > _MOST_NOTICES:
        notices.append(f"{len(merged) - _MOST_NOTICES} more classes were spelled in several ways, and merged.")
    return Classes(labels, places, notices)


def class_key(label: Any, *, keep_case: bool = False) -> str:
    """What the spellings of one class share. "1", "1.0" and "1,0" are one class, and "01" is another."""
    text = (tidied if keep_case else folded)(_spelling(label)).replace("−", "-")
    if re.fullmatch(r"-?[0-9]\.[0-9]+[eE]\+(0[0-9]|1[0-4])", text):  # as NumPy saves whole numbers
        text = _spelling(float(text))
    whole = re.fullmatch(r"\+?(-?(?:0|[1-9][0-9]*))(?:[.,]0*)?", text)
    return whole[1] if whole else text


def natural_order(label: str) -> tuple[Any, ...]:
    """Numbers within a name count by their size.

    >>> sorted(["(18, 65]", "65+", "(5, 18]", "<5", "(-inf, 0.5]"], key=natural_order)
    ['(-inf, 0.5]', '<5', '(5, 18]', '(18, 65]', '65+']
    """
    text = label.casefold().lstrip("([<>≤≥= ")
    parts = re.split(r"((?:^-)?(?:[0-9]+(?:\.[0-9]+)?|\binf\b))", text)
    side = -1 if label.startswith(("<", "≤")) else int(label.startswith((">", "≥")))
    return [(float(part), side) if index % 2 else part for index, part in enumerate(parts)], label


def _keys(spellings: set[str], *, keep_case: bool) -> dict[str, str]:
    """Beside 0 and 1, False and True are those numbers: `p > 0.5` gives them."""
    key = {text: class_key(text, keep_case=keep_case) for text in spellings}
    as_bits = {text: truth_or_key(text) for text in spellings}
    return as_bits if {"0", "1"} & set(key.values()) and set(as_bits.values()) <= {"0", "1"} else key


def truth_or_key(label: Any) -> str:
    return TRUTH_VALUES.get(class_key(label), class_key(label))


def _refuse_both_cases(name: str, counts: Counter[str]) -> None:
    """A spelling is a stray one if it has under three rows, or under a quarter as many as the usual one."""
    usual = dict[str, str]()
    for text, count in counts.most_common():
        first = usual.setdefault(folded(text), text)
        if first != text and count >= max(3, counts[first] / 4) and folded(text) not in TRUTH_VALUES:
            raise FileFormatError(
                f"column {name!r} holds both {first!r} ({counts[first]:,} times) and {text!r} ({count:,} times), so "
                f"letter case is ambiguous. Give {option('case', 'keep')} if they are two classes, or "
                f"{option('case', 'merge')} if they are one."
            )


def _spelling(cell: Any) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
