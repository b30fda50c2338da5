"""The report on TREC runs."""

from collections.abc import Mapping

from course_lib.metrics.runs import ByQuery
from course_lib.report.core import report_on
from course_lib.report.inference.sample import Sample, Sampling
from course_lib.report.output.report import Report
from course_lib.report.request import MAX_MODELS
from course_lib.report.result import Progress, no_progress
from course_lib.report.tasks.retrieval import retrieval_task


def evaluate_runs(qrels: ByQuery, runs: Mapping[str, ByQuery], *, progress: Progress = no_progress) -> Report:
    """Report on runs by name, such as `{"bm25": read_run(path)}`. The queries are the sample behind each interval.

    >>> evaluate_runs({"q": {"a": 1}}, {"mine": {"q": {"a": 1.0, "b": 2.0}}}).models["mine"]["AP"].value
    0.5
    """
    if not 1 <= len(runs) <= MAX_MODELS:
        raise ValueError(f"There are {len(runs)} runs. Give from 1 to {MAX_MODELS}.")
    task = retrieval_task(qrels, runs, progress)
    return report_on(task, Sampling(Sample(task.rows, row_noun="queries")), progress)
