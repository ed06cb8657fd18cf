"""How good are the predictions? Each score takes the actual values, then the predicted ones."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from knn_lesson import checks
from knn_lesson.knn import knn_avg
from knn_lesson.support.confusion import ConfusionMatrix


def accuracy(actual: Sequence[Any], predicted: Sequence[Any]) -> float:
    """Return the share of predictions that are right.

    >>> accuracy(["a", "a", "b", "b"], ["a", "b", "b", "b"])
    0.75
    """
    return _share([truth == guess for truth, guess in _pairs(actual, predicted)])


def confusion_matrix(actual: Sequence[Any], predicted: Sequence[Any]) -> ConfusionMatrix:
    """Count the outcomes: matrix[x][y] is how often an actual x was predicted to be y.

    >>> confusion_matrix(["a", "a", "b"], ["a", "b", "b"])
    actual \\ predicted       a      b  recall
    a                        1      1   50.0%
    b                        0      1  100.0%
    precision           100.0%  50.0%
    """
    return ConfusionMatrix(Counter(_pairs(actual, predicted)))


def precision(actual: Sequence[Any], predicted: Sequence[Any], label: Any) -> float:
    """Of the rows predicted to have this label, return the share that do. None predicted: 0.

    >>> precision(["a", "a", "b"], ["a", "b", "b"], "b")
    0.5
    """
    pairs = _pairs(actual, predicted, label)
    return _share([truth == label for truth, guess in pairs if guess == label])


def recall(actual: Sequence[Any], predicted: Sequence[Any], label: Any) -> float:
    """Of the rows that have this label, return the share that were found.

    >>> recall(["a", "a", "b"], ["a", "b", "b"], "b")
    1.0
    """
    pairs = _pairs(actual, predicted, label)
    return _share([guess == label for truth, guess in pairs if truth == label])


def specificity(actual: Sequence[Any], predicted: Sequence[Any], label: Any) -> float:
    """Of the rows that lack this label, return the share that were not given it.

    >>> specificity(["a", "a", "b"], ["a", "b", "b"], "b")
    0.5
    """
    pairs = _pairs(actual, predicted, label)
    return _share([guess != label for truth, guess in pairs if truth != label])


def f1_score(actual: Sequence[Any], predicted: Sequence[Any], label: Any) -> float:
    """Return one number that is high only if precision and recall both are.

    >>> f1_score(["a", "a", "b", "b"], ["a", "b", "a", "b"], "b")
    0.5
    """
    precise, found = precision(actual, predicted, label), recall(actual, predicted, label)
    return 2 * precise * found / (precise + found) if found else 0.0


def balanced_accuracy(actual: Sequence[Any], predicted: Sequence[Any]) -> float:
    """Return the average recall of the classes, so that a rare one counts as much as any other.

    >>> balanced_accuracy(["a", "a", "a", "b"], ["a", "a", "a", "a"])
    0.5
    """
    hits: dict[Any, list[bool]] = {}
    for truth, guess in _pairs(actual, predicted):
        hits.setdefault(truth, []).append(guess == truth)
    return knn_avg([_share(hits[label]) for label in hits])


def rmse(actual: Sequence[float], predicted: Sequence[float]) -> float:
    """Return the root of the mean squared error, which large errors dominate.

    >>> rmse([0, 0], [1, 7])
    5.0
    """
    squares = [error * error for error in _errors(actual, predicted)]
    return math.sqrt(math.fsum(squares) / len(squares))


def mae(actual: Sequence[float], predicted: Sequence[float]) -> float:
    """Return the mean size of the errors.

    >>> mae([0, 0], [1, 7])
    4.0
    """
    sizes = [abs(error) for error in _errors(actual, predicted)]
    return math.fsum(sizes) / len(sizes)


def r_squared(actual: Sequence[float], predicted: Sequence[float]) -> float:
    """Return 1 for perfect predictions, 0 for ones as good as the mean, and less for worse.

    >>> r_squared([0, 4], [1, 3])
    0.75
    """
    actual = checks.numbers(actual, "actual")
    error = rmse(actual, predicted)
    error_of_the_mean = rmse(actual, [knn_avg(actual)] * len(actual))
    if error_of_the_mean == 0 or min(actual) == max(actual):
        return 1.0 if error == 0 else 0.0
    ratio = error / error_of_the_mean
    return 1 - ratio * ratio


def _pairs(actual: Sequence[Any], predicted: Sequence[Any], label: Any = None) -> list[Any]:
    actual = checks.labels(actual, "actual")
    predicted = checks.labels(predicted, "predicted", len(actual))
    if isinstance(actual[0], str) != isinstance(predicted[0], str) and not set(actual) & set(
        predicted
    ):
        raise TypeError(f"Text never equals a number: compare {actual[0]!r} with {predicted[0]!r}.")
    if label is not None and label not in actual and label not in predicted:
        raise ValueError(f"No row has the label {label!r}. Check its spelling.")
    return list(zip(actual, predicted))


def _errors(actual: Sequence[float], predicted: Sequence[float]) -> list[float]:
    actual = checks.numbers(actual, "actual")
    predicted = checks.numbers(predicted, "predicted", len(actual))
    return [guess - truth for truth, guess in zip(actual, predicted)]


def _share(hits: list[bool]) -> float:
    return sum(hits) / len(hits) if hits else 0.0
