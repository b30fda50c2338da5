"""Which rows belong together: by the columns that the user named, or else by those that show it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_lib.data.cells import empty_cells, require_filled
from course_lib.data.classes import class_key
from course_lib.data.dates import is_date, time_order, time_orders
from course_lib.data.headers import folded, is_empty
from course_lib.data.numbers import is_fraction, readings
from course_lib.data.options import option
from course_lib.data.user_files import FileFormatError
from course_lib.metrics._inputs import Floats
from course_lib.metrics._units import Codes
from course_lib.report.inference import dependence
from course_lib.report.inference.sample import Sample, Sampling
from course_lib.report.request import Request
from course_lib.report.result import Caution

MOST_CANDIDATES = 30  # columns that are examined
_BY_MISTAKE = 0.035  # the chance of taking any column of a table of independent rows
_FEWEST_WITHOUT_A_NAME = 10  # values. A column with fewer is a category, unless it is named like an id.
_ID = re.compile(
    r"\b(id|ids|uid|uuid|pid|patient|subject|participant|person|user|customer|client|student|speaker|author|rater|"
    r"annotator|document|doc|article|session|video|scan|slide|recording|household|family|animal|device|cluster|unit|"
    r"query|question|prompt|item|sujet|utilisateur|locuteur|auteur|élève)\b|(patient|subject|user|doc)id"
)
_TIME = re.compile(r"\b(t|time|timestamp|step|date|datetime|day|week|month|year|hour|period|frame|temps|jour|année)\b")


def candidates(first_cells: Mapping[Any, Sequence[Any]]) -> list[Any]:
    """The columns that may hold ids or times, the likeliest first."""

    def rank(name: Any) -> int | None:
        cells = [cell for cell in first_cells[name][:100] if not is_empty(cell) and cell is not pd.NA]
        if not cells or not pd.api.types.is_scalar(cells[0]):
            return None
        if _is_named(_ID, name) or _is_named(_TIME, name) or any(map(is_date, cells[:5])):
            return 0
        return None if any(map(is_fraction, cells)) else 2 if readings(cells[0]) else 1

    ranks = {name: found for name in first_cells if (found := rank(name)) is not None}
    return sorted(ranks, key=ranks.__getitem__)[:MOST_CANDIDATES]


def sampling_of(
    cells: pd.DataFrame, others: list[Any], request: Request, labels: list[str], errors: Callable[[], list[Floats]]
) -> Sampling:
    """`others` are the candidates among the columns, and `labels` the classes, whose columns are no ids."""
    unit, time, notes = request.unit, request.time, list[Caution]()
    if request.may_find_units and others:
        unit, time, notes = _find(cells[others], request.dates, labels, errors)
    units = blocks = None
    if unit is not None:
        if not request.may_find_units:
            require_filled(cells[unit])
        units = _unit_codes(cells[unit])[0]
    if time is not None:
        blocks = dependence.time_blocks(errors(), _order(cells[time], request))
    noun = " or ".join(word for word, way in (("units", units), ("blocks of time", blocks)) if way is not None)
    is_each_alone = units is not None and units.max() + 1 == len(cells)
    return Sampling(Sample(len(cells), None if is_each_alone else units, blocks, noun or "rows"), unit, time, notes)


def _order(column: pd.Series, request: Request) -> Codes:
    try:
        return time_order(column, request.dates)
    except FileFormatError as error:
        if not request.may_find_units:
            raise
        named, off = option("time", str(column.name)), option("unit", "none")
        raise FileFormatError(
            f"{error} The errors are alike along this column: give {named} too, or {off} to ignore it."
        ) from None


def _find(
    cells: pd.DataFrame, dates: str | None, labels: list[str], errors: Callable[[], list[Floats]]
) -> tuple[Any, Any, list[Caution]]:
    times = {name: order for name in cells if (order := _as_times(cells[name], dates)) is not None}
    ids = dict(_ids(cells.drop(columns=list(times)), labels))
    by_unit = {
        name: dependence.likeness(errors() if ranks is None else dependence.without_trend(errors(), ranks), codes)
        for name, (codes, ranks) in ids.items()
    }
    by_time = {name: dependence.likeness_in_time(errors(), order) for name, order in times.items()}
    # A column that is named like an id, or holds times, is given more of the benefit of the doubt.
    weights = {name: 1 if name in times or _is_named(_ID, name) else 0.1 for name in (*ids, *times)}
    level = {name: _BY_MISTAKE * weight / sum(weights.values()) for name, weight in weights.items()}
    unit = max((name for name in ids if by_unit[name][0] < level[name]), key=lambda x: by_unit[x][1], default=None)
    time = min((name for name in times if by_time[name] < level[name]), key=by_time.__getitem__, default=None)
    if unit is not None and time is not None and _is_explained(times[time], ids[unit][0], errors(), level[time]):
        time = None
    return unit, time, list(_notes(unit, time, [name for name in ids if weights[name] == 1]))


def _is_explained(times: Codes, units: Codes, errors: list[Floats], level: float) -> bool:
    """Whether neighboring times are alike only because they share a unit, as when patients come one after another."""
    sizes = np.bincount(units)
    within = [each - (np.bincount(units, each) / sizes)[units] for each in errors]
    between = dependence.standardized([np.bincount(units, each) / np.sqrt(sizes) for each in errors])
    in_order = pd.factorize(np.bincount(units, times) / sizes, sort=True)[0]
    return min(dependence.likeness_in_time(within, times), dependence.likeness_in_time(between, in_order)) >= level


def _notes(unit: Any, time: Any, repeated: list[Any]) -> Iterator[Caution]:
    off = f"{option('unit', 'none')} turns that off."
    if unit is not None:
        yield Caution(f"Rows with the same {unit!r} have clearly similar errors, so it was taken as the unit. {off}")
    elif repeated:
        text = f"The values of {repeated[0]!r} repeat, but their errors are not clearly alike, so it is not the unit."
        yield Caution(f"{text} If such rows do belong together, give {option('unit', str(repeated[0]))}.")
    if time is not None:
        yield Caution(
            f"Rows that are close in {time!r} have clearly similar errors, so they were taken as a series. {off}"
        )


def _is_named(pattern: re.Pattern[str], name: Any) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[_0-9]", " ", str(name))
    return bool(pattern.search(folded(words)))


def _as_times(column: pd.Series, dates: str | None) -> Codes | None:
    """Dates, or numbers that are named like a time and are in order or never repeat."""
    top = column.iloc[:100][~empty_cells(column.iloc[:100])].tolist()
    are_dates = sum(map(is_date, top)) > len(top) / 2
    if not are_dates and not (_is_named(_TIME, column.name) and top and readings(top[0])):
        return None
    try:
        order = time_orders(column, dates)[0]
    except FileFormatError:  # One bad cell must not hide a series. It is refused later, if the column is needed.
        is_time = column.map(is_date if are_dates else lambda cell: bool(readings(cell))) & ~empty_cells(column)
        try:
            order = time_orders(column.where(is_time).ffill().bfill(), dates)[0]
        except FileFormatError:
            order = pd.factorize(column, use_na_sentinel=False)[0]
    steps = np.diff(order)
    runs_one_way = min(np.mean(steps < 0), np.mean(steps > 0)) < 0.02 if len(steps) else False
    is_count = order.max() + 1 == len(order) and not is_fraction(top[0])
    return order if order.max() >= 7 and (are_dates or runs_one_way or is_count) else None


def _ids(cells: pd.DataFrame, labels: list[str]) -> Iterator[tuple[Any, tuple[Codes, Codes | None]]]:
    """Each column of repeated values as codes, and as ranks too if it may be an amount."""
    classes = set(map(class_key, labels))
    for name in cells:
        if cells[name].nunique() > 0.9 * len(cells):
            continue
        codes, keys = _unit_codes(cells[name])
        is_named = _is_named(_ID, name)
        is_a_copy = len(classes.intersection(keys)) > len(keys) / 2 and (not is_named or len(keys) <= len(classes))
        is_named_for_class = bool(re.search("class|label|target|pred", str(name).lower()))
        if len(keys) < (2 if is_named and not is_named_for_class else _FEWEST_WITHOUT_A_NAME) or is_a_copy:
            continue
        comes_in_runs = np.count_nonzero(np.diff(codes)) < 2 * len(keys) and len(keys) >= 2 * _FEWEST_WITHOUT_A_NAME
        if is_named or comes_in_runs or not all(map(readings, keys)):
            yield name, (codes, None)
        else:
            numbers = np.array([readings(key)[0] for key in keys] + [-np.inf] * (codes.max() + 1 - len(keys)))
            yield name, (codes, pd.factorize(numbers[codes], sort=True)[0])


def _unit_codes(column: pd.Series) -> tuple[Codes, list[str]]:
    """Each row's unit, however its name is spelled, and the names. A row without one is a unit of its own."""
    empty = empty_cells(column)
    codes, distinct = pd.factorize(column[~empty])
    merged, keys = pd.factorize(np.array([class_key(cell) for cell in distinct], dtype=object))
    units = len(keys) + empty.cumsum() - 1
    units[~empty] = merged[codes]
    return units, list(keys)
