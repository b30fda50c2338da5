"""The rows of each group."""

import numpy as np
import pandas as pd

from course_lib.data.classes import as_classes
from course_lib.report.inference.reading import Rows

MAX_GROUPS = 50


def read_groups(column: pd.Series, case: str | None, na: str | None) -> tuple[dict[str, Rows], list[str]]:
    """The groups in their natural order, or in that of an ordered category, and notices of merged spellings."""
    name, count = str(column.name), column.nunique()
    if count <= 20 * MAX_GROUPS:
        classes = as_classes({name: column}, case, [name], na)
        if (count := len(classes.labels)) <= MAX_GROUPS:
            groups = {label: np.flatnonzero(classes.places[name] == k) for k, label in enumerate(classes.labels)}
            if isinstance(column.dtype, pd.CategoricalDtype) and column.cat.ordered:
                groups = dict(sorted(groups.items(), key=lambda group: column.cat.codes.iloc[group[1][0]]))
            return groups, classes.notices
    raise ValueError(f"column {name!r} has {count:,} groups, and the limit is {MAX_GROUPS}. Merge them into ranges.")
