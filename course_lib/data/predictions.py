"""A table of a model's predictions, from a file as people save it."""

import os
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from course_lib.data.user_files import FileFormatError

if TYPE_CHECKING:
    import pandas as pd


class MergedLabelsWarning(UserWarning):
    """Labels that differ only in letter case or spaces were read as one class."""


def read_predictions(
    path: str | os.PathLike[str],
    columns: Sequence[str],
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
    decimal: str | None = None,
    case: str | None = None,
    na: str | None = None,
) -> "pd.DataFrame":
    """The named columns of a CSV, TSV or xlsx file, under the names given. The header is the row that holds them.

    A column of numbers comes back as numbers, and any other as text. An empty cell, a word among scores or a row of
    totals raises a `FileFormatError` with its place. So does what reads in two ways, until an argument settles it:
    `decimal` ("point" or "comma") for 1.250, `case` ("keep" or "merge") for a beside A, and `na` ("missing" or
    "class") for R's NA. Rows with a missing value are then left out.

    >>> from course_lib.data import sample_path
    >>> read_predictions(sample_path("predictions.csv"), ["Diagnosis", "full model"]).shape
    (569, 2)
    """
    import pandas as pd  # It takes half a second, which most chapters need not spend.

    from course_lib.data.classes import as_classes
    from course_lib.data.missing import refuse_bare_na, without_missing
    from course_lib.data.numbers import as_numbers
    from course_lib.data.tables import read_cells
    from course_lib.data.totals import refuse_summary_among_gaps, refuse_summary_row

    cells = read_cells(path, columns, encoding=encoding, sheet=sheet)
    try:
        if na == "missing":
            refuse_summary_among_gaps(cells, decimal)
        cells, _ = without_missing(cells, list(cells), na)
        if na is None:
            refuse_bare_na(cells, list(cells))
        numbers = as_numbers(cells, [name for name in cells if _holds_numbers(cells[name])], decimal)
        refuse_summary_row(numbers, cells.index)
        classes = as_classes({name: cells[name] for name in cells if name not in numbers}, case, list(cells), na)
    except FileFormatError as error:
        raise FileFormatError(f"{path}: {error}") from None
    for notice in classes.notices:
        warnings.warn(notice, MergedLabelsWarning, stacklevel=2)
    whole = {name: x.astype(np.int64) for name, x in numbers.items() if np.all((x % 1 == 0) & (np.abs(x) < 2**53))}
    texts = {name: np.array(classes.labels, dtype=object)[places] for name, places in classes.places.items()}
    table = pd.DataFrame(numbers | whole | texts)[list(cells)]
    table.attrs = {"source": os.path.basename(path), "case": case, "na": na}  # for the report
    return table


def _holds_numbers(column: "pd.Series") -> bool:
    """All cells are numbers, or at least half are and some of those are no whole ones."""
    from course_lib.data.numbers import is_fraction, is_number

    distinct = column.unique()
    numbers = [cell for cell in distinct if is_number(cell)]
    return len(numbers) == len(distinct) or (column.isin(numbers).mean() >= 0.5 and any(map(is_fraction, numbers)))
