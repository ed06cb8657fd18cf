"""Cross-validation: score every k on rows that the model has not seen."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from knn_lesson import checks
from knn_lesson.distances import Distance, distance_function
from knn_lesson.folds import k_fold, leave_one_out, pick, stratified_k_fold
from knn_lesson.holdout import Found, Method, neighbors_among, neighbors_by_fold
from knn_lesson.preparation import Column, check_settings, columns_of
from knn_lesson.quick_loo import neighbors_of_each
from knn_lesson.scores import accuracy, rmse
from knn_lesson.voting import WEIGHTS, decide

USUAL_FOLDS = 10
USUAL_LARGEST_K = 25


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
    columns: Sequence[Column]
    method: Method

    def __repr__(self) -> str:
        score = f"{'RMSE' if self.regression else 'accuracy'} {self.scores[self.best_k]:.4g}"
        return f"<Evaluation: best k {self.best_k}, {score}, baseline {self.baseline:.4g}>"

    def training_scores(self) -> dict[int, float]:
        """Score the model on the very rows that it learned from, which flatters it."""
        everyone, ks = range(len(self.actual)), list(self.scores)
        found = neighbors_among(self.columns, everyone, everyone, max(ks), self.method)
        score = rmse if self.regression else accuracy
        predictions = _predict_for_each_k(found, self.actual, ks, self.regression)
        return {k: score(self.actual, predictions[k]) for k in ks}


def evaluate(
    rows: Sequence[Sequence[Any]],
    *,
    labels: Sequence[Any] | None = None,
    target: Sequence[float] | None = None,
    ks: Iterable[int] | int | None = None,
    folds: int | str | None = None,
    seed: int = 0,
    scale: str = "zscore",
    encode: str = "onehot",
    weights: str = "uniform",
    distance: str | Distance = "euclidean",
) -> Evaluation:
    """Cross-validate a classifier (give `labels`) or a regressor (give `target`).

    `folds` is a number or "loo". By default there are 10, and k runs from 1 to 25, as far as
    the table allows.

    >>> evaluate([[1], [2], [8], [9]], labels=["a", "a", "b", "b"], folds="loo").scores
    {1: 1.0, 2: 1.0, 3: 0.0}
    """
    columns = columns_of(rows, "rows")
    actual = checks.labels_or_target(labels, target, len(columns[0]))
    check_settings(scale, encode)
    checks.choice(weights, "weights", WEIGHTS)
    distance_function(distance)
    method = Method(scale, encode, weights, distance)
    return cross_validate(columns, actual, target is not None, method, ks, folds, seed)


def cross_validate(
    columns: Sequence[Column],
    actual: list[Any],
    regression: bool,
    method: Method,
    ks: Iterable[int] | int | None,
    folds: int | str | None,
    seed: int,
) -> Evaluation:
    """Do the work of `evaluate`, on columns that have been checked."""
    held_out = _choose_folds(actual, regression, folds, seed)
    ks = _choose_ks(ks, len(actual) - max(map(len, held_out)))

    # One search for the largest k serves them all: its first few neighbours are a smaller k's.
    if len(held_out) == len(actual) and not callable(method.distance):
        found = neighbors_of_each(columns, max(ks), method)
    else:
        found = neighbors_by_fold(columns, held_out, max(ks), method)
    predictions = _predict_for_each_k(found, actual, ks, regression)

    score = rmse if regression else accuracy
    scores = {k: score(actual, predictions[k]) for k in ks}
    best = min(scores.values()) if regression else max(scores.values())
    usual_answer = decide(actual, None, regression)
    return Evaluation(
        scores=scores,
        best_k=min(k for k in ks if scores[k] == best),
        baseline=score(actual, [usual_answer] * len(actual)),
        baseline_answer=usual_answer,
        predictions=predictions,
        folds=held_out,
        actual=actual,
        regression=regression,
        columns=columns,
        method=method,
    )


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


def _predict_for_each_k(
    found: Iterable[Found], actual: list[Any], ks: list[int], regression: bool
) -> dict[int, list[Any]]:
    predictions: dict[int, list[Any]] = {k: [None] * len(actual) for k in ks}
    for row, closest, distances in found:
        votes = pick(actual, closest)
        answer, counted = votes[0], 0
        for k in ks:
            # More votes for the class that is already winning cannot change the answer.
            if regression or votes[counted:k].count(answer) < k - counted:
                answer = decide(votes[:k], distances[:k] if distances else None, regression)
            predictions[k][row], counted = answer, k
    return predictions
