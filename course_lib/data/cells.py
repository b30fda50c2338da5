"""What the readers of numbers, classes and dates share: a refusal that names its cell."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.data.headers import is_empty
from course_lib.data.options import option
from course_lib.data.user_files import FileFormatError


def empty_cells(column: pd.Series) -> Any:
    empty = column.isna().to_numpy()
    if pd.api.types.is_string_dtype(column.dtype) or isinstance(column.dtype, pd.CategoricalDtype):
        empty = empty | np.fromiter(map(is_empty, column.to_numpy(object)), bool, len(column))
    return empty


def require_filled(column: pd.Series, more_advice: str = "") -> None:
    if (empty := empty_cells(column)).any():
        others = f", as are {empty.sum() - 1:,} more" if empty.sum() > 1 else ""
        advice = f"Fill it in, or leave such rows out with {option('na', 'missing')}."
        raise FileFormatError(f"{place(column, empty)} is empty{others}. {advice}{more_advice}")


def refuse(column: pd.Series, bad: Any, problem: str, advice: str = "Mend it, or remove the row.") -> None:
    if bad.any():
        cell = str(column.iloc[int(np.argmax(bad))])[:40]
        raise FileFormatError(f"{place(column, bad)} holds {cell!r}, which {problem}. {advice}")


def place(column: pd.Series, bad: Any) -> str:
    return f"row {column.index[int(np.argmax(bad))]}, column {column.name!r}"
