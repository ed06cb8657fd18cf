"""Cross-validation: score every k on rows that the model has not seen."""

import math
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from typing import Any

from knn_lesson import checks, fast
from knn_lesson.distances import Distance, distance_function
from knn_lesson.folds import k_fold, leave_one_out, pick, stratified_k_fold
from knn_lesson.metric import Metric, choose_metric
from knn_lesson.models import KNNClassifier, KNNModel, KNNRegressor
from knn_lesson.preparation import Preparer, prepare, preparer_for
from knn_lesson.scaling import mean_and_sd
from knn_lesson.support.columns import Column, columns_of
from knn_lesson.support.estimator import no_other_settings
from knn_lesson.support.text import aligned, html_table
from knn_lesson.voting import WEIGHTS

SETTINGS = "labels target ks folds seed scale encode weights distance score positive"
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
    scale: str | None = None,
    encode: str = "onehot",
    weights: str = "uniform",
    distance: str | Distance = "euclidean",
    score: str | None = None,
    positive: Any = None,
    **unknown: object,
) -> "Evaluation":
    """Cross-validate a classifier (give `labels`) or a regressor (give `target`).

    `folds` is a number or "loo". By default there are 10, and k runs from 1 to 25, as far as
    the table allows. Numbers become z-scores, except for cosine. A classifier's `score` is
    "accuracy", "balanced", or the "f1" of the `positive` label.

    >>> evaluate([[1], [2], [8], [9]], labels=["a", "a", "b", "b"], folds="loo").scores
    {1: 1.0, 2: 1.0, 3: 0.0}
    """
    if unnamed:
        raise TypeError("Say what y is: evaluate(X, labels=y) or evaluate(X, target=y).")
    no_other_settings(unknown, SETTINGS.split())
    checks.choice(weights, "weights", WEIGHTS)
    preparer = preparer_for(distance, scale, encode)
    columns = columns_of(rows, "rows")
    actual = checks.labels_or_target(labels, target, len(columns[0]))
    has_classes = target is None
    if has_classes:
        actual = checks.classes(actual, len(actual))
    metric = choose_metric(score, positive, actual, has_classes)
    held_out = _choose_folds(actual, has_classes, folds, seed)
    ks = _choose_ks(ks, len(actual) - max(map(len, held_out)))

    kind = KNNClassifier if has_classes else KNNRegressor
    model = kind(max(ks), weights, distance)  # the largest k's neighbours serve the others too
    trial = Trial(columns, actual, preparer, model, ks)
    trial.names = checks.column_names(rows)
    return Evaluation(trial, held_out, metric)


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
        self.names: list[str] = []  # of the columns, if they have any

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
        return {k: [row[place] for row in answers] for place, k in enumerate(self.ks)}


class Evaluation:
    """The result of `evaluate`: each k's score, the best k, and a baseline to compare them with."""

    def __init__(self, trial: Trial, folds: list[list[int]], metric: Metric):
        self.trial, self.folds, self.metric = trial, folds, metric
        self.actual = trial.actual
        self.predictions = trial.cross_validate(folds)  # by k, one for each row
        self.scores = {k: metric.of(self.actual, self.predictions[k]) for k in trial.ks}
        self.best_k = metric.best(self.scores)

        # The baseline ignores the features, and gives every row the same answer.
        self.baseline_answer = metric.safest_answer(self.actual)
        self.baseline = metric.of(self.actual, [self.baseline_answer] * len(self.actual))

    @cached_property
    def standard_errors(self) -> dict[int, float | None]:
        """By k, how much its score would vary by luck, judging by how the folds' scores differ."""
        folds = self.folds
        if len(folds) == len(self.actual):  # one row makes no score, so deal them into ten piles
            has_classes = isinstance(self.trial.model, KNNClassifier)
            folds = _choose_folds(self.actual, has_classes, folds=None, seed=0)
        needed = self.metric.needs(self.actual)
        folds = [fold for fold in folds if needed <= set(pick(self.actual, fold))]
        if len(folds) < 2:
            return dict.fromkeys(self.scores)

        errors: dict[int, float | None] = {}
        for k, predicted in self.predictions.items():
            scores = []
            for fold in folds:
                scores.append(self.metric.of(pick(self.actual, fold), pick(predicted, fold)))
            _mean, sd = mean_and_sd(scores)
            errors[k] = sd / math.sqrt(len(scores))
        return errors

    def training_scores(self) -> dict[int, float]:
        """Score the model on the very rows that it learned from, which flatters it."""
        everyone = range(len(self.actual))
        predictions = self.trial.by_k(self.trial.predict(everyone, everyone))
        return {k: self.metric.of(self.actual, predictions[k]) for k in self.scores}

    def predict(self, rows: Sequence[Sequence[Any]]) -> Any:
        """Answer new rows with the best k. Pass them unscaled, as the table's were."""
        model = self.final_model  # which also fits the preparer, on the whole table
        return model.predict(self.trial.preparer.transform(rows))

    @cached_property
    def final_model(self) -> KNNModel:
        """The best k, fitted on the whole table."""
        trial = self.trial
        recipes = trial.preparer.fit_columns(trial.columns, trial.names)
        model: KNNModel = copy(trial.model).set_params(k=self.best_k)
        model.fit(prepare(trial.columns, recipes), self.actual)
        return model

    def table(self) -> list[list[object]]:
        """Return each k's score with its standard error, and the baseline's score."""
        shown = self.metric.shown
        table: list[list[object]] = [["k", self.metric.title, "std. error", ""]]
        for k, score in self.scores.items():
            note = "<- best" if k == self.best_k else ""
            table.append([k, shown(score), shown(self.standard_errors[k]), note])
        return [*table, ["baseline", shown(self.baseline), "", ""]]

    def __repr__(self) -> str:
        return aligned(self.table())

    def _repr_html_(self) -> str:
        return html_table(self.table())


def _choose_folds(
    actual: list[Any], has_classes: bool, folds: int | str | None, seed: int
) -> list[list[int]]:
    if len(actual) < 2:
        raise ValueError("An evaluation needs at least 2 rows: one to hold out, one to learn from.")
    if isinstance(folds, str):
        checks.choice(folds, "folds, if it is not a number,", ["loo"])
        return leave_one_out(len(actual))
    if folds is None:
        folds = min(USUAL_FOLDS, len(actual))
    return (
        stratified_k_fold(actual, folds, seed) if has_classes else k_fold(len(actual), folds, seed)
    )


def _choose_ks(ks: Iterable[int] | int | None, training_rows: int) -> list[int]:
    if ks is None:
        return list(range(1, min(USUAL_LARGEST_K, training_rows) + 1))
    wanted = checks.as_list(ks, "ks") if isinstance(ks, Iterable) else [ks]
    why = " (the rows left when a fold is held out)"
    # Backwards, so that a range that is too long is blamed on the end that the user typed.
    return sorted({checks.whole_number(k, "k", 1, training_rows, why) for k in reversed(wanted)})
