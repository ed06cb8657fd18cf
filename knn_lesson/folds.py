"""Which rows to hold out. A fold is a list of row positions; the same seed gives the same folds."""

import random
from collections.abc import Sequence
from typing import Any

from knn_lesson import checks


def train_test_split(
    rows: Sequence[Any], outcomes: Sequence[Any], test_share: float = 0.25, seed: int = 0
) -> tuple[list[Any], list[Any], list[Any], list[Any]]:
    """Return training rows, test rows, training outcomes and test outcomes, split at random.

    >>> train, test, _, _ = train_test_split([[1], [2], [3], [4]], ["a", "a", "b", "b"])
    >>> len(train), len(test)
    (3, 1)
    """
    rows = checks.rows_of(rows, "rows")
    outcomes = checks.labels(outcomes, "outcomes", len(rows))
    size = round(len(rows) * checks.number(test_share, "test_share"))
    if not 0 < size < len(rows):
        raise ValueError(
            f"test_share={test_share} would hold out {size} of {len(rows)} rows. "
            "Use a share between 0 and 1 that leaves rows on both sides."
        )
    order = _shuffled(len(rows), seed)
    test, train = sorted(order[:size]), sorted(order[size:])
    return pick(rows, train), pick(rows, test), pick(outcomes, train), pick(outcomes, test)


def k_fold(rows: int, folds: int = 10, seed: int = 0) -> list[list[int]]:
    """Shuffle this many rows, and deal them into folds like cards.

    >>> [len(fold) for fold in k_fold(7, folds=3)]
    [3, 2, 2]
    """
    return _dealt(_shuffled(checks.whole_number(rows, "rows", 2), seed), folds)


def stratified_k_fold(labels: Sequence[Any], folds: int = 10, seed: int = 0) -> list[list[int]]:
    """Deal one class after another, so that every fold gets its fair share of each."""
    labels = checks.labels(labels, "labels")
    piles: dict[Any, list[int]] = {}
    for position in _shuffled(len(labels), seed):
        piles.setdefault(labels[position], []).append(position)
    return _dealt([position for pile in piles.values() for position in pile], folds)


def leave_one_out(rows: int) -> list[list[int]]:
    """Give every row a fold of its own.

    >>> leave_one_out(3)
    [[0], [1], [2]]
    """
    return [[position] for position in range(checks.whole_number(rows, "rows", 2))]


def pick(values: Sequence[Any], positions: Sequence[int]) -> list[Any]:
    """Return the values at these positions."""
    return [values[position] for position in positions]


def _shuffled(rows: int, seed: int) -> list[int]:
    order = list(range(rows))
    random.Random(checks.whole_number(seed, "seed", 0)).shuffle(order)
    return order


def _dealt(order: list[int], folds: int) -> list[list[int]]:
    folds = checks.whole_number(folds, "folds", 2, len(order), " (the number of rows)")
    return [sorted(order[first::folds]) for first in range(folds)]
