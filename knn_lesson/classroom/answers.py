"""The package's answers to the exercises that are not among the seven functions."""

from knn_lesson.encoding import frequency_column, shares_of
from knn_lesson.knn import Row, knn_classification
from knn_lesson.scaling import mean_and_sd, rescaled
from knn_lesson.scores import accuracy


def frequency_encode(train: list[str], values: list[str]) -> list[float]:
    return frequency_column(values, shares_of(train))


def standardize(train: list[float], values: list[float]) -> list[float]:
    return rescaled(values, mean_and_sd(train))


def leave_one_out(train: list[Row], labels: list[str], k: int) -> float:
    predicted = [
        knn_classification(train[:i] + train[i + 1 :], labels[:i] + labels[i + 1 :], row, k)
        for i, row in enumerate(train)
    ]
    return accuracy(labels, predicted)
