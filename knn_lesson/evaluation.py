"""Cross-validation: score every k on rows that the model has not seen."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from knn_lesson import checks, fast
from knn_lesson.distances import Distance, distance_function
from knn_lesson.encoding import categories_of
from knn_lesson.folds import k_fold, leave_one_out, pick, stratified_k_fold
from knn_lesson.knn import knn_avg
from knn_lesson.models import KNNClassifier, KNNModel, KNNRegressor
from knn_lesson.preparation import Preparer, prepare, preparer_for
from knn_lesson.scores import accuracy, rmse
from knn_lesson.support.columns import Column, columns_of
from knn_lesson.support.estimator import no_other_settings
from knn_lesson.support.text import aligned, html_table, short
from knn_lesson.voting import ROUNDING, WEIGHTS

SETTINGS = ("labels", "target", "ks", "folds", "seed", "scale", "encode", "weights", "distance")
USUAL_FOLDS = 10
USUAL_LARGEST_K = 25


def evaluate(
    rows: Sequence[Sequence[Any]],
    *unnamed: object,
    labels: Sequence[Any] | None = None,
    target: Sequence[float] | None = None,
    ks: Iterable[int] | int | None = None,
    folds: int | str | None = None,
    seed: int = 0,
    scale: str = "zscore",
    encode: str = "onehot",
    weights: str = "uniform",
    distance: str | Distance = "euclidean",
    **unknown: object,
) -> "Evaluation":
    """Cross-validate a classifier (give `labels`) or a regressor (give `target`).

    `folds` is a number or "loo". By default there are 10, and k runs from 1 to 25, as far as
    the table allows.

    >>> evaluate([[1], [2], [8], [9]], labels=["a", "a", "b", "b"], folds="loo").scores
    {1: 1.0, 2: 1.0, 3: 0.0}
    """
    if unnamed:
        raise TypeError("Say what y is: evaluate(X, labels=y) or evaluate(X, target=y).")
    no_other_settings(unknown, SETTINGS)
    checks.choice(weights, "weights", WEIGHTS)
    preparer = preparer_for(distance, scale, encode)
    columns = columns_of(rows, "rows")
    actual = checks.labels_or_target(labels, target, len(columns[0]))
    if target is None:
        actual = checks.classes(actual, len(actual))
    held_out = _choose_folds(actual, target is None, folds, seed)
    ks = _choose_ks(ks, len(actual) - max(map(len, held_out)))

    kind = KNNClassifier if target is None else KNNRegressor
    trial = Trial(columns, actual, preparer, kind(max(ks), weights, distance), ks)
    return Evaluation(trial, held_out, trial.cross_validate(held_out))


class Trial:
    """A table, and the way of predicting that is being tried on it."""

    def __init__(
        self,
        columns: list[Column],
        actual: list[Any],
        preparer: Preparer,
        model: KNNModel,
        ks: list[int],
    ):
        self.columns = columns
        self.actual = actual
        self.preparer = preparer
        self.model = model
        self.ks = ks

    def cross_validate(self, folds: list[list[int]]) -> dict[int, list[Any]]:
        """Hold out each fold in turn, and return every row's prediction, by k."""
        if fast.pays(self.actual, distance_function(self.model.distance)):
            return self.by_k(fast.cross_validate(self, folds))  # the same answers, sooner

        answers = {}
        for fold in folds:
            train = sorted(set(range(len(self.actual))) - set(fold))
            for position, answer in zip(fold, self.predict(train, fold)):
                answers[position] = answer
        return self.by_k([answers[position] for position in sorted(answers)])

    def predict(self, train: Sequence[int], test: Sequence[int]) -> list[list[Any]]:
        """Learn from the training rows alone, and return each test row's answer for each k."""
        recipes = []
        for column in self.columns:
            recipes.append(self.preparer.learn(pick(column, train)))
        rows = prepare(self.columns, recipes)
        self.model.fit(pick(rows, train), pick(self.actual, train))
        return self.model.predict_each_k(pick(rows, test), self.ks)

    def by_k(self, answers: list[list[Any]]) -> dict[int, list[Any]]:
        """Turn a list per row into a list per k."""
        return {k: list(column) for k, column in zip(self.ks, zip(*answers))}


class Evaluation:
    """The result of `evaluate`. A score is an accuracy, or for a regression an RMSE."""

    def __init__(self, trial: Trial, folds: list[list[int]], predictions: dict[int, list[Any]]):
        self.trial, self.folds, self.actual = trial, folds, trial.actual
        self.predictions = predictions  # by k, one for each row
        self.regression = isinstance(trial.model, KNNRegressor)
        self.scores = {k: self.score(self.actual, predictions[k]) for k in predictions}

        best = min(self.scores.values()) if self.regression else max(self.scores.values())
        as_good = [k for k in trial.ks if math.isclose(self.scores[k], best, rel_tol=ROUNDING)]
        self.best_k = min(as_good)

        # The baseline ignores the features: it answers the mean, or the commonest label.
        if self.regression:
            self.baseline_answer: Any = knn_avg(self.actual)
        else:
            counts = Counter(self.actual)
            self.baseline_answer = max(categories_of(counts), key=lambda label: counts[label])
        self.baseline = self.score(self.actual, [self.baseline_answer] * len(self.actual))

    def score(self, actual: Sequence[Any], predicted: Sequence[Any]) -> float:
        """Return the accuracy, or for a regression the RMSE."""
        return rmse(actual, predicted) if self.regression else accuracy(actual, predicted)

    def training_scores(self) -> dict[int, float]:
        """Score the model on the very rows that it learned from, which flatters it."""
        everyone = range(len(self.actual))
        predictions = self.trial.by_k(self.trial.predict(everyone, everyone))
        return {k: self.score(self.actual, predictions[k]) for k in self.scores}

    def shown(self, score: float) -> str:
        """Return a score as text."""
        return short(score) if self.regression else f"{score:.1%}"

    def table(self) -> list[list[object]]:
        """Return each k's score, and the baseline's."""
        table: list[list[object]] = [["k", "RMSE" if self.regression else "accuracy", ""]]
        for k, score in self.scores.items():
            table.append([k, self.shown(score), "<- best" if k == self.best_k else ""])
        return [*table, ["baseline", self.shown(self.baseline), ""]]

    def __repr__(self) -> str:
        return aligned(self.table())

    def _repr_html_(self) -> str:
        return html_table(self.table())


def _choose_folds(
    actual: list[Any], by_class: bool, folds: int | str | None, seed: int
) -> list[list[int]]:
    if len(actual) < 2:
        raise ValueError("An evaluation needs at least 2 rows: one to hold out, one to learn from.")
    if isinstance(folds, str):
        checks.choice(folds, "folds, if it is not a number,", ["loo"])
        return leave_one_out(len(actual))
    if folds is None:
        folds = min(USUAL_FOLDS, len(actual))
    return stratified_k_fold(actual, folds, seed) if by_class else k_fold(len(actual), folds, seed)


def _choose_ks(ks: Iterable[int] | int | None, training_rows: int) -> list[int]:
    if ks is None:
        return list(range(1, min(USUAL_LARGEST_K, training_rows) + 1))
    wanted = checks.as_list(ks, "ks") if isinstance(ks, Iterable) else [ks]
    why = " (the rows left when a fold is held out)"
    # Backwards, so that a range that is too long is blamed on the end that the user typed.
    return sorted({checks.whole_number(k, "k", 1, training_rows, why) for k in reversed(wanted)})
