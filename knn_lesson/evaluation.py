"""Cross-validation: score every k on rows that the model has not seen."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from knn_lesson import checks, fast
from knn_lesson.distances import Distance
from knn_lesson.folds import k_fold, leave_one_out, pick, stratified_k_fold
from knn_lesson.knn import knn_avg
from knn_lesson.models import KNNClassifier, KNNModel, KNNRegressor
from knn_lesson.preparation import check_settings, learn, prepare
from knn_lesson.scores import accuracy, rmse
from knn_lesson.support.columns import Column, columns_of
from knn_lesson.support.estimator import no_other_settings
from knn_lesson.support.text import aligned, html_table, short
from knn_lesson.voting import ROUNDING, pooled, winner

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
    check_settings(scale, encode)
    columns = columns_of(rows, "rows")
    actual = checks.labels_or_target(labels, target, len(columns[0]))
    regression = target is not None
    if not regression:
        checks.classes(actual, len(actual))
    held_out = _choose_folds(actual, regression, folds, seed)
    ks = _choose_ks(ks, len(actual) - max(map(len, held_out)))

    model = (KNNRegressor if regression else KNNClassifier)(max(ks), weights, distance)
    trial = Trial(columns, actual, scale, encode, model, ks)
    predictions = trial.cross_validate(held_out)

    scores = {k: trial.score(predictions[k]) for k in ks}
    best = min(scores.values()) if regression else max(scores.values())
    usual_answer = knn_avg(actual) if regression else winner(pooled(actual, regression))
    return Evaluation(
        scores=scores,
        best_k=min(k for k in ks if math.isclose(scores[k], best, rel_tol=ROUNDING)),
        baseline=trial.score([usual_answer] * len(actual)),
        baseline_answer=usual_answer,
        predictions=predictions,
        folds=held_out,
        actual=actual,
        regression=regression,
        trial=trial,
    )


class Trial(NamedTuple):
    """A table, and the way of predicting that is being tried on it."""

    columns: list[Column]
    actual: list[Any]
    scale: str
    encode: str
    model: KNNModel
    ks: list[int]

    def cross_validate(self, folds: list[list[int]]) -> dict[int, list[Any]]:
        """Hold out each fold in turn, and return every row's prediction, by k."""
        if fast.is_large(self.actual):  # the same answers as the loop below, sooner
            answers = fast.hold_out_each(self, folds)
        else:
            answers = {}
            for fold in folds:
                answers.update(self.hold_out(fold))
        return self.by_k(answers)

    def hold_out(self, fold: list[int]) -> dict[int, list[Any]]:
        """Predict the rows of one fold from all the others."""
        train = sorted(set(range(len(self.actual))) - set(fold))
        return self.predict(train, fold)

    def predict(self, train: Sequence[int], test: Sequence[int]) -> dict[int, list[Any]]:
        """Learn from the training rows alone, and return each test row's answer for each k."""
        recipes = [learn(pick(column, train), self.scale, self.encode) for column in self.columns]
        rows = prepare(self.columns, recipes)
        self.model.fit(pick(rows, train), pick(self.actual, train))
        return dict(zip(test, self.model.predict_each_k(pick(rows, test), self.ks)))

    def by_k(self, answers: dict[int, list[Any]]) -> dict[int, list[Any]]:
        """Turn a list per row into a list per k."""
        in_row_order = [answers[i] for i in range(len(self.actual))]
        return {k: list(column) for k, column in zip(self.ks, zip(*in_row_order))}

    def score(self, predicted: list[Any]) -> float:
        """Return the accuracy, or for a regression the RMSE."""
        return (rmse if self.model.regression else accuracy)(self.actual, predicted)


class Evaluation(NamedTuple):
    """The result of `evaluate`. A score is an accuracy, or for a regression an RMSE."""

    scores: dict[int, float]  # by k, over all the held-out predictions together
    best_k: int  # the smallest k that has the best score
    baseline: float  # the score for giving `baseline_answer` every time
    baseline_answer: Any  # the commonest label, or the mean target
    predictions: dict[int, list[Any]]  # by k, one for each row
    folds: list[list[int]]
    actual: list[Any]
    regression: bool
    trial: Trial

    def training_scores(self) -> dict[int, float]:
        """Score the model on the very rows that it learned from, which flatters it."""
        everyone = range(len(self.actual))
        predictions = self.trial.by_k(self.trial.predict(everyone, everyone))
        return {k: self.trial.score(predictions[k]) for k in self.scores}

    def __repr__(self) -> str:
        return aligned(self._table())

    def _repr_html_(self) -> str:
        return html_table(self._table())

    def _table(self) -> list[list[object]]:
        """Return the scores of the best k and, if there are very many, of the others nearby."""
        shown = short if self.regression else "{:.1%}".format
        nearby = sorted(self.scores, key=lambda k: abs(k - self.best_k))[:USUAL_LARGEST_K]
        table: list[list[object]] = [["k", "RMSE" if self.regression else "accuracy", ""]]
        for k in sorted(nearby):
            table.append([k, shown(self.scores[k]), "<- best" if k == self.best_k else ""])
        if len(nearby) < len(self.scores):
            table.append(["...", f"{len(self.scores) - len(nearby)} more", ""])
        return [*table, ["baseline", shown(self.baseline), ""]]


def _choose_folds(
    actual: list[Any], regression: bool, folds: int | str | None, seed: int
) -> list[list[int]]:
    if len(actual) < 2:
        raise ValueError("An evaluation needs at least 2 rows: one to hold out, one to learn from.")
    if isinstance(folds, str):
        checks.choice(folds, "folds, if it is not a number,", ["loo"])
        return leave_one_out(len(actual))
    if folds is None:
        folds = min(USUAL_FOLDS, len(actual))
    return (
        k_fold(len(actual), folds, seed) if regression else stratified_k_fold(actual, folds, seed)
    )


def _choose_ks(ks: Iterable[int] | int | None, training_rows: int) -> list[int]:
    if ks is None:
        return list(range(1, min(USUAL_LARGEST_K, training_rows) + 1))
    wanted = checks.as_list(ks, "ks") if isinstance(ks, Iterable) else [ks]
    why = " (the rows left when a fold is held out)"
    # Backwards, so that a range that is too long is blamed on the end that the user typed.
    return sorted({checks.whole_number(k, "k", 1, training_rows, why) for k in reversed(wanted)})
