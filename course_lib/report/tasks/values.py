"""One score for each item and system, with no truth: a rating, or 0 and 1 on a benchmark."""

import math
from functools import partial

import numpy as np

from course_lib.metrics._inputs import Floats
from course_lib.report.inference import influences
from course_lib.report.inference.reading import Bounds, Measure
from course_lib.report.output import figures
from course_lib.report.result import Plot
from course_lib.report.tasks.task import Task

_MOST_GRADES = 11  # as on a scale from 0 to 10


def values_task(outputs: dict[str, Floats], *, lower_is_better: bool) -> Task:
    (first, of_first), *others = outputs.items()
    distinct = np.unique(np.concatenate(list(outputs.values())))
    if set(distinct[:3].tolist()) <= {0, 1}:
        means = {model: Measure(influences.of_rate, (values == 1,)) for model, values in outputs.items()}
    else:
        read = partial(
            influences.of_mean, bounds=_scale(distinct, len(of_first)), plausible=(distinct[0], distinct[-1])
        )
        means = {model: Measure(read, (values,)) for model, values in outputs.items()}
    direction = "lower" if lower_is_better else "higher"
    return Task(
        name="values",
        rows=len(of_first),
        summary=f"{len(of_first):,} rows with a value for each system, where {direction} is better.",
        models={model: {"mean": mean} for model, mean in means.items()},
        arguments=lambda model: (outputs[model],),
        compared={"mean": "counts each row alike"},
        lower_is_better=frozenset({"mean"} if lower_is_better else ()),
        by_group=("mean",),
        plots=[
            Plot(f"{first} less {model}, row by row.", partial(figures.around_zero, of_first, values, "difference"))
            for model, values in others
        ],
    )


def _scale(distinct: Floats, rows: int) -> Bounds:
    """Grades end where the sample's do, and shares at 1. Any other amount is only known to keep its sign."""
    if 1 < len(distinct) <= min(_MOST_GRADES, rows / 5):
        return float(distinct[0]), float(distinct[-1])
    return (0, 1 if distinct[-1] <= 1 else math.inf) if distinct[0] >= 0 else (-math.inf, math.inf)
