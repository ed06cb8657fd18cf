"""The score by which `evaluate` chooses k."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from knn_lesson import checks
from knn_lesson.encoding import categories_of
from knn_lesson.knn import knn_avg
from knn_lesson.scores import accuracy, balanced_accuracy, f1_score, rmse
from knn_lesson.support.text import listed, short
from knn_lesson.voting import ROUNDING

SCORES = ("accuracy", "balanced", "f1")  # for a classifier


class Metric:
    """One of the scores, and what follows from choosing it."""

    def __init__(self, name: str, positive: Any = None):
        self.name = name
        self.positive = positive
        titles = {"rmse": "RMSE", "balanced": "balanced accuracy", "f1": f"F1 for {positive}"}
        self.title = titles.get(name, name)

    def of(self, actual: Sequence[Any], predicted: Sequence[Any]) -> float:
        """Score some predictions."""
        if self.name == "rmse":
            return rmse(actual, predicted)
        if self.name == "balanced":
            return balanced_accuracy(actual, predicted)
        if self.name == "f1":
            return f1_score(actual, predicted, self.positive) if self.positive in actual else 0.0
        return accuracy(actual, predicted)

    def needs(self, actual: Sequence[Any]) -> set[Any]:
        """Return the classes that some rows must include, for their score to mean anything."""
        if self.name == "balanced":
            return set(actual)
        return {self.positive} if self.name == "f1" else set()

    def best(self, scores: dict[int, float]) -> int:
        """Return the smallest k that has the best score."""
        best = min(scores.values()) if self.name == "rmse" else max(scores.values())
        return min(k for k in scores if math.isclose(scores[k], best, rel_tol=ROUNDING))

    def safest_answer(self, actual: Sequence[Any]) -> Any:
        """Return the answer that scores best, if every row must get the same one."""
        if self.name == "rmse":
            return knn_avg(actual)
        if self.name == "f1":
            return self.positive  # any other would score 0
        counts = Counter(actual)
        return max(categories_of(counts), key=lambda label: counts[label])

    def shown(self, score: float | None) -> str:
        """Return a score as text."""
        if score is None:
            return "-"
        return short(score) if self.name == "rmse" else f"{score:.1%}"


def choose_metric(score: str | None, positive: Any, actual: list[Any], has_classes: bool) -> Metric:
    """Return the metric that `evaluate` was asked for, if it makes sense."""
    if not has_classes:
        if score is not None or positive is not None:
            raise ValueError("A regression is scored by its RMSE. Leave out score and positive.")
        return Metric("rmse")
    checks.choice("accuracy" if score is None else score, "score", SCORES)
    if score == "f1" and positive not in actual:
        classes = listed(map(repr, categories_of(actual)))
        raise ValueError(f"The f1 score needs positive, the label to find: one of {classes}.")
    if score != "f1" and positive is not None:
        raise ValueError("Only the f1 score has a positive label. Make f1 the score.")
    return Metric(score or "accuracy", positive)
