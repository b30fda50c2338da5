"""A report on a student's own results: a conclusion, measures with intervals, a baseline, plots and warnings."""

from course_lib.report.output.report import Report
from course_lib.report.result import Estimate, Progress
from course_lib.report.runs import evaluate_runs
from course_lib.report.table import evaluate

__all__ = ["Estimate", "Progress", "Report", "evaluate", "evaluate_runs"]
