"""Leave-one-out

Classify each row of train from all the other rows, by the rules of exercise 6 and
without scaling. Return the share of rows that get their own label: a number from 0 to
1. A row never votes on itself, but another row with the same values does. k is less
than the number of rows. Do not round.

For example:

    >>> leave_one_out([[1], [2], [4], [9]], ["a", "a", "b", "b"], 1)
    0.75

You may build on earlier work. Paste in your own, or use ours:

    from knn_lesson import knn_classification, knn_neighbors
"""

import random

from knn_lesson import knn_classification, knn_neighbors
from knn_lesson.classroom import usual
from knn_lesson.scores import accuracy


def leave_one_out(train: list[list[float]], labels: list[str], k: int) -> float:
    predicted = [
        knn_classification(train[:i] + train[i + 1 :], labels[:i] + labels[i + 1 :], row, k)
        for i, row in enumerate(train)
    ]
    return accuracy(labels, predicted)


CASES = [
    ([[1], [-1], [1]], ["a", "b", "a"], 1),
    ([[0], [1.00002], [-1.00001]], ["a", "b", "a"], 1),
    ([[0, 0, 0, 0], [0, 0, 0, 5], [2, 0, 0, 0]], ["a", "b", "a"], 1),
    ([[0], [0], [5], [6], [7]], ["a", "b", "b", "b", "a"], 3),
    *((usual.table(n, 1 + n % 3), usual.words(n), random.randint(1, n - 1)) for n in range(2, 13)),
    *((usual.tied_table(n), usual.words(n), 1 + n % 3) for n in [*range(4, 13), *range(18, 27)]),
]


def keeps_itself(train: list[list[float]], labels: list[str], k: int) -> float:
    return accuracy(labels, [knn_classification(train, labels, row, k) for row in train])


def drops_its_twins(train: list[list[float]], labels: list[str], k: int) -> float:
    predicted = []
    for row in train:
        rows, classes = zip(*[pair for pair in zip(train, labels) if pair[0] != row])
        predicted.append(knn_classification(rows, classes, row, min(k, len(rows))))
    return accuracy(labels, predicted)


def removes(train: list[list[float]], labels: list[str], k: int, rows_too: bool = False) -> float:
    predicted = []
    for i, row in enumerate(train):
        rows, classes = list(train), list(labels)
        del rows[train.index(row) if rows_too else i]
        classes.remove(labels[i])
        predicted.append(knn_classification(rows, classes, row, k))
    return accuracy(labels, predicted)


REMOVE = "remove takes out the first equal item, which may belong to another row."
FORBIDDEN = ["evaluate"]
HINT = "For each row of this case, print the rows and labels that are left, and the prediction."
MISTAKES = [
    ("Each row is voting on itself. Take it out first.", keeps_itself),
    ("Take the row out by its position: rows equal to it must stay.", drops_its_twins),
    (REMOVE, removes),
    (REMOVE, lambda t, y, k: removes(t, y, k, rows_too=True)),
    ("This is a percentage. Return a share.", lambda t, y, k: 100 * leave_one_out(t, y, k)),
    ("This is a count. Return a share.", lambda t, y, k: len(t) * leave_one_out(t, y, k)),
]
PITFALLS = [
    (
        f"Some rows here are equal: which of them is taken out? {usual.UNSTABLE}",
        lambda train, y, k: any(train.count(row) > 1 for row in train),
    ),
    (usual.ROUNDED, lambda t, y, k: any(usual.has_near_tie(knn_neighbors(t, row)) for row in t)),
]
