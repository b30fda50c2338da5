"""Two classes, judged from scores or from decisions."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from course_lib import metrics
from course_lib.data.options import option
from course_lib.metrics._inputs import Flags, Floats
from course_lib.report.inference import influences
from course_lib.report.inference.reading import Measure
from course_lib.report.output import figures
from course_lib.report.result import Caution, Estimates, Plot
from course_lib.report.tasks import probabilities
from course_lib.report.tasks.task import FEW, IMBALANCE, Measures, Task

_COMPARED = {
    "roc_auc": "judges the ranking at all thresholds",
    "balanced_accuracy": "weighs both classes alike",
    "accuracy": "counts each row alike, so the larger class weighs more",
}


@dataclass
class TwoClasses:
    actual: Flags
    scores: dict[str, Floats]
    predicted: dict[str, Flags]
    names: tuple[str, str]  # of the positive and the negative class
    threshold: float | None
    cost: tuple[float, float] | None

    def __post_init__(self) -> None:
        self.cut = 0.5 if self.threshold is None else self.threshold
        self.probabilities = {model: p for model, p in self.scores.items() if p.min() >= 0 and p.max() <= 1}
        self.cut_scores = self.probabilities if self.threshold is None else self.scores
        self.decisions = {model: score > self.cut for model, score in self.cut_scores.items()} | self.predicted
        self.rows, self.positives = len(self.actual), int(self.actual.sum())
        for model in (model for model in self.scores if self.cost and model not in self.decisions):
            advice = f"Say with {option('threshold')} above which score a row is positive."
            raise ValueError(f"{option('cost')} prices decisions, and {model!r} has scores outside [0, 1]. {advice}")

    def task(self, truth: Any, outputs: dict[str, Any]) -> Task:
        """`truth` and `outputs` are the columns as the user knows them."""
        rule = f" A score above {self.cut:g} counts as a positive decision." if self.cut_scores else ""
        prices = " A miss costs {:g}, and a false alarm {:g}.".format(*self.cost) if self.cost else ""
        share = f"{self.positives:,} ({self.positives / self.rows:.1%})"
        miss, false_alarm = self.cost or (1, 1)
        flags_all = miss * self.positives > false_alarm * (self.rows - self.positives)
        constant, kind = np.full(self.rows, self.positives / self.rows), "positive" if flags_all else "negative"
        scoring = "give every row the prevalence as its score, and " if self.scores else ""
        return Task(
            name="binary",
            rows=self.rows,
            summary=f"{self.rows:,} rows, of which {share} are of the positive class {self.names[0]!r}.{rule}{prices}",
            models={
                model: self._measures(self.scores.get(model), self.decisions.get(model), self.probabilities.get(model))
                for model in outputs
            },
            arguments=lambda model: (truth, outputs[model]),
            compared=({"expected_cost": "weighs each mistake by your price"} if self.cost else {}) | _COMPARED,
            lower_is_better=probabilities.LOSSES | {"expected_cost"},
            by_group=(
                *("prevalence", "selection_rate", "expected_cost", "roc_auc"),
                *("accuracy", "precision", "recall", "specificity"),
            ),
            baseline_name=f"{scoring}always decide for the {kind} class",
            baseline=self._measures(constant, np.full(self.rows, flags_all), constant),
            errors=lambda: [self.actual, *(p - self.actual for p in self.probabilities.values())],
            warnings=self._warnings,
            plots=list(self._plots()),
        )

    def _measures(self, score: Floats | None, decided: Flags | None, p: Floats | None) -> Measures:
        y = self.actual
        found = {"prevalence": Measure(influences.of_rate, (y,))}
        if decided is not None and self.cost:
            price = partial(metrics.expected_cost, fn_cost=self.cost[0], fp_cost=self.cost[1])
            found["expected_cost"] = Measure(partial(influences.of_counts, price, (0, max(self.cost))), (y, decided))
        if score is not None:
            found["roc_auc"] = Measure(influences.of_auc, (y, score))
            found["average_precision"] = Measure(influences.of_average_precision, (y, score))
        if decided is not None:
            rates = {"selection_rate": (decided,), "accuracy": (y == decided,), "precision": (y, decided)}
            rates |= {"recall": (decided, y), "specificity": (~decided, ~y)}
            found |= {name: Measure(influences.of_rate, columns) for name, columns in rates.items()}
            for name, low in (("f1", 0), ("balanced_accuracy", 0), ("mcc", -1)):
                found[name] = Measure(partial(influences.of_counts, operator.attrgetter(name), (low, 1)), (y, decided))
        if p is not None:
            found |= probabilities.of_two_classes(y, p)
        return found

    def _warnings(self, models: dict[str, Estimates]) -> Iterator[Caution]:
        fewer, kind = min((self.positives, "positives"), (self.rows - self.positives, "negatives"))
        if self.rows - fewer >= IMBALANCE * fewer and self.decisions:
            share = f"always naming the larger class already has the accuracy {1 - fewer / self.rows:.3f}"
            yield Caution(f"The classes are imbalanced: {share}. Look at MCC, balanced accuracy or precision.", 2)
        if fewer < FEW:
            yield Caution(f"There are too few {kind} ({fewer}) for a firm result.", 18)
        if self.cost and self.probabilities and self.threshold is None and self.cost[0] != self.cost[1]:
            cheapest = option("threshold") + f" {self.cost[1] / sum(self.cost):.3g}"
            text = f"Scores were cut at 0.5. At your prices, calibrated ones are cheapest with {cheapest}."
            yield Caution(text.replace("= ", "="), 3)
        for model in self.scores:
            yield from self._about_scores(model, models[model])

    def _about_scores(self, model: str, found: Estimates) -> Iterator[Caution]:
        if found["roc_auc"].value < 0.5 and not found["roc_auc"].high >= 0.5:
            yield Caution(f"{model!r} ranks worse than chance. Is its score that of the other class?", 3)
        if model not in self.decisions:
            advice = f"Give {option('threshold')} to judge its decisions too."
            yield Caution(f"{model!r} has scores outside [0, 1], so it gets the ranking measures only. {advice}", 3)
        elif self.decisions[model].all() or not self.decisions[model].any():
            yield Caution(f"All the scores of {model!r} lie on one side of the threshold {self.cut:g}.", 3)
        yield from probabilities.warnings(model, found)

    def _plots(self) -> Iterator[Plot]:
        if self.scores and 0 < self.positives < self.rows:
            for name, draw in (("ROC", figures.roc_curves), ("Precision-recall", figures.pr_curves)):
                caption = f"{name} curves. The dotted line is the trivial baseline."
                yield Plot(caption, partial(draw, self.actual, self.scores), figures.size_with_legend(self.scores))
        for model, score in self.scores.items():
            cut = self.cut if model in self.decisions else None
            caption = f"{model}: the scores of positives (up) and negatives (down)."
            yield Plot(caption, partial(figures.scores, self.actual, score, cut))
        for model, p in self.probabilities.items():
            yield Plot(f"{model}: the reliability diagram.", partial(figures.reliability, self.actual, p))
        for model, decided in self.decisions.items():
            counts = np.reshape(metrics.confusion(self.actual, decided).cells, (2, 2))
            cells = "TP {:,}, FN {:,}, FP {:,}, TN {:,}".format(*counts.ravel())
            yield Plot(f"{model}: {cells}.", partial(figures.binary_matrix, counts, self.names), (3.6, 2.8))
