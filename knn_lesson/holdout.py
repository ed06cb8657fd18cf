"""Each held-out row's neighbours, with scaling and encoding learned without that row."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from knn_lesson.console import progress
from knn_lesson.distances import Distance
from knn_lesson.folds import pick
from knn_lesson.preparation import Column, learn, prepare
from knn_lesson.search import Search

# A row, its neighbours from nearest to farthest, and their distances if the weights need them.
Found = tuple[int, list[int], list[float] | None]


class Method(NamedTuple):
    """Every choice about a model, apart from k."""

    scale: str
    encode: str
    weights: str
    distance: str | Distance


def neighbors_by_fold(
    columns: Sequence[Column], folds: list[list[int]], k: int, method: Method
) -> Iterator[Found]:
    """Hold out each fold in turn, and search the other rows."""
    for fold in progress(folds, "Fold"):
        held_out = set(fold)
        train = [i for i in range(len(columns[0])) if i not in held_out]
        yield from neighbors_among(columns, train, fold, k, method)


def neighbors_among(
    columns: Sequence[Column], train: Sequence[int], test: Sequence[int], k: int, method: Method
) -> Iterator[Found]:
    """Learn from the training rows alone, and find each test row's neighbours among them."""
    recipes = [learn(pick(column, train), method.scale, method.encode) for column in columns]
    rows = prepare(columns, recipes)
    search = Search(pick(rows, train), k, method.distance)
    neighbors = cache(search.neighbors)  # equal rows have equal neighbours
    for i in progress(test, "Predicting row"):
        closest, distances = neighbors(rows[i], method.weights)
        yield i, pick(train, closest), distances
