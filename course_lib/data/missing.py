"""NA may be a class, such as North America, or the mark of a missing value."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_lib.data.cells import empty_cells, refuse
from course_lib.data.options import option, require_choice
from course_lib.data.user_files import FileFormatError

_MARKS = {"na", "n/a", "#n/a", "#nv", "<na>", "nan", "null"}


def is_missing_mark(cell: Any) -> bool:
    return isinstance(cell, str) and cell.strip().lower() in _MARKS


def without_missing(
    table: pd.DataFrame, names: Sequence[str], na: str | None, may_be_empty: Sequence[Any] = ()
) -> tuple[pd.DataFrame, list[str]]:
    """The table, less the rows with an empty cell or a mark such as NA if `na` is "missing", and a notice of them."""
    require_choice("na", na, ("missing", "class"))
    if na != "missing":
        return table, []
    lacking = np.any([(_marked if x in may_be_empty else missing_cells)(table[x]) for x in names], axis=0)
    if lacking.all():
        raise FileFormatError("every row has a missing value, so none is left.")
    notice = (
        f"{lacking.sum():,} of {len(table):,} rows were left out for a missing value. "
        "If those were the hard cases, the results flatter the models."
    )
    return table[~lacking], [notice] if lacking.any() else []


def missing_cells(column: pd.Series) -> Any:
    return _marked(column) | empty_cells(column)


def refuse_bare_na(table: pd.DataFrame, names: Sequence[str]) -> None:
    """R puts text in quotes, and writes a missing value without them."""
    for name in names if table.attrs.get("bare_na") else ():
        refuse_as_ambiguous(table[name], (table[name] == "NA").to_numpy(bool), "R writes for a missing value")


def refuse_as_ambiguous(column: pd.Series, rows: Any, because: str) -> None:
    advice = f"Give {option('na', 'missing')} to leave such rows out, or {option('na', 'class')} if it is a class."
    refuse(column, rows, f"{because}, so it is ambiguous", advice)


def _marked(column: pd.Series) -> Any:
    if pd.api.types.is_numeric_dtype(column):
        return np.zeros(len(column), bool)
    return np.fromiter(map(is_missing_mark, column), bool, len(column))
