"""Find a row that sums up the others, by its numbers. Read as a sample, one row of sums would decide the result."""

import math
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from course_lib.data.user_files import FileFormatError

_FEWEST = 3  # rows that are summed up
_AT_THE_END = 5  # rows in which sums or means are looked for
_COINCIDENCE = 1e-4


def refuse_summary_row(numbers: Mapping[str, Any], index: pd.Index) -> None:
    """`numbers` holds all the table's numeric columns that are in use."""
    columns = list(numbers.values())
    for row, others in _candidates(columns) if columns else ():
        if kind := _summarizes([column[row] for column in columns], [column[others] for column in columns]):
            raise FileFormatError(
                f"row {index[row]} holds the {kind} of the rows {'above' if row else 'below'} it, so it is no sample. "
                "Remove it, or if it is a sample after all, move it elsewhere in the table."
            )


def _candidates(columns: list[Any]) -> Iterator[tuple[int, slice]]:
    """The first subtotal, the last rows, and the first row."""
    n = len(columns[0])
    if n <= _FEWEST:
        return
    with np.errstate(over="ignore", invalid="ignore"):
        is_sum = np.all([np.isclose(x[1:], x.cumsum()[:-1], rtol=1e-3, atol=0) for x in columns], axis=0)
    is_sum &= np.any([np.abs(x[1:]) > 3 * np.maximum.accumulate(np.abs(x))[:-1] for x in columns], axis=0)
    for row in [*(np.flatnonzero(is_sum)[:1] + 1).tolist(), *range(max(n - _AT_THE_END, _FEWEST), n)]:
        yield row, slice(row)
    yield 0, slice(1, None)


def _summarizes(values: list[float], columns: list[Any]) -> str:
    """Each value must be its column's sum or mean, and that must be too much of a coincidence."""
    kinds, chance, earlier = set[str](), 1.0, list[Any]()
    for value, column in zip(values, columns, strict=True):
        with np.errstate(over="ignore", invalid="ignore"):
            total, step = float(column.sum()), _last_digit(value)
            is_sum = abs(value - total) <= step / 2 + 1e-3 * abs(total)
            if not is_sum and not abs(value - total / len(column)) <= step * 0.501:
                return ""
            spread = min(float(np.std(column - other)) for other in (0, *earlier))
        if spread > 0:
            kinds.add("sums" if is_sum else "means")
            if is_sum and abs(value) > 2 * np.abs(column).max() and abs(value) > 5 * step:
                chance = 0
            elif step < 1 and len(column) >= 10 and _are_multiples(column, of=10 * step):
                chance *= step / spread / 100  # No other row has as many decimals.
            else:
                chance *= min((step + 2e-3 * abs(total) * is_sum) / spread, 1)
        earlier.append(column)
    return " and ".join(sorted(kinds, reverse=True)) if chance < _COINCIDENCE else ""


def _are_multiples(values: Any, of: float) -> bool:
    return bool(np.all(np.abs(values / of - np.round(values / of)) < 1e-3))


def _last_digit(value: float) -> float:
    """The place of a number's last digit that counts, such as 0.01 for 3.25."""
    exponent = Decimal(f"{value:.12g}").normalize().as_tuple().exponent
    return max(math.pow(10, min(int(exponent), 0)), abs(value) * 1e-11)
