"""Which rows to hold out. A fold is a list of row positions; the same seed gives the same folds."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from knn_lesson import checks
from knn_lesson.support.estimator import no_other_settings


def train_test_split(
    rows: Any,
    outcomes: Any,
    test_share: float = 0.25,
    seed: int = 0,
    stratify: Any = False,
    **unknown: object,
) -> tuple[Any, Any, Any, Any]:
    """Return training rows, test rows, training outcomes and test outcomes, split at random.

    With stratify=True, each class gives its fair share of the test rows.

    >>> train_test_split([[1], [2], [3], [4]], ["a", "a", "b", "b"], 0.5, stratify=True)[3]
    ['a', 'b']
    """
    no_other_settings(unknown, ["test_share", "seed", "stratify"])
    rows, outcomes = (list(x) if isinstance(x, Iterator) else x for x in (rows, outcomes))
    count = len(checks.rows_of(rows, "rows"))
    checks.labels(outcomes, "outcomes", count)
    size = round(count * checks.number(test_share, "test_share"))
    if not 0 < size < count:
        raise ValueError(
            f"test_share={test_share} would hold out {size} of {count} rows. "
            "Use a share between 0 and 1 that leaves rows on both sides."
        )
    if stratify is False or stratify is None:
        test = sorted(_shuffled(count, seed)[:size])
    else:
        classes = checks.labels(outcomes if stratify is True else stratify, "stratify", count)
        order = _class_by_class(classes, seed)
        test = sorted(order[int((i + 0.5) * count / size)] for i in range(size))  # evenly spaced
    train = sorted(set(range(count)) - set(test))
    return _part(rows, train), _part(rows, test), _part(outcomes, train), _part(outcomes, test)


def k_fold(rows: int, folds: int = 10, seed: int = 0) -> list[list[int]]:
    """Shuffle this many rows, and deal them into folds like cards.

    >>> [len(fold) for fold in k_fold(7, folds=3)]
    [3, 2, 2]
    """
    return _dealt(_shuffled(checks.whole_number(rows, "rows", 2), seed), folds)


def stratified_k_fold(labels: Sequence[Any], folds: int = 10, seed: int = 0) -> list[list[int]]:
    """Deal one class after another, so that every fold gets its fair share of each."""
    return _dealt(_class_by_class(checks.labels(labels, "labels"), seed), folds)


def leave_one_out(rows: int) -> list[list[int]]:
    """Give every row a fold of its own.

    >>> leave_one_out(3)
    [[0], [1], [2]]
    """
    return [[position] for position in range(checks.whole_number(rows, "rows", 2))]


def pick(values: Sequence[Any], positions: Sequence[int]) -> list[Any]:
    """Return the values at these positions."""
    picked = [values[position] for position in positions]
    return checks.Labels(picked) if type(values) is checks.Labels else picked


def _part(values: Any, positions: list[int]) -> Any:
    """Pick rows, and keep a frame a frame and an array an array."""
    if hasattr(values, "iloc"):
        return values.iloc[positions]
    return values[positions] if hasattr(values, "__array__") else pick(list(values), positions)


def _class_by_class(labels: Sequence[Any], seed: int) -> list[int]:
    piles: dict[Any, list[int]] = {}
    for position in _shuffled(len(labels), seed):
        piles.setdefault(labels[position], []).append(position)
    return [position for pile in piles.values() for position in pile]


def _shuffled(rows: int, seed: int) -> list[int]:
    order = list(range(rows))
    random.Random(checks.whole_number(seed, "seed", 0)).shuffle(order)
    return order


def _dealt(order: list[int], folds: int) -> list[list[int]]:
    folds = checks.whole_number(folds, "folds", 2, len(order), " (the number of rows)")
    return [sorted(order[first::folds]) for first in range(folds)]
