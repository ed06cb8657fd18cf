"""k-nearest neighbours in seven small functions, in the order of the R lesson.

To predict something about a new case, measure how far it is from every known case, keep the k
nearest, and let them vote (classification) or take their average (regression).

You can read past two things. A line that calls `checks` only makes sure that the input makes
sense. And hints such as `x: Sequence[float]` ("x is a list of numbers") do not change what runs.
"""

import math
from collections.abc import Sequence

from knn_lesson import checks
from knn_lesson.checks import Label  # any kind of class name: "fruit", 3, True

Row = Sequence[float]  # the features of one case, such as [10, 9, 0]


def knn_mode(x: Sequence[Label]) -> Label:
    """Return the most common value. In R: kNNMODE.

    >>> knn_mode(["fruit", "protein", "protein"])
    'protein'
    """
    x = checks.labels(x, "x")

    counts: dict[Label, int] = {}
    for value in x:
        counts[value] = counts.get(value, 0) + 1

    # It takes more votes to replace the winner, so a tie goes to the value seen first.
    winner = x[0]
    for value in counts:  # a dict keeps the order in which its keys arrived
        if counts[value] > counts[winner]:
            winner = value
    return winner


def knn_avg(x: Sequence[float]) -> float:
    """Return the average. In R: kNNAVG.

    >>> knn_avg([1, 2, 6])
    3.0
    """
    x = checks.numbers(x, "x")

    total = math.fsum(x)  # like sum, but rounding errors do not pile up
    return total / len(x)


def knn_dist(p: Row, q: Row) -> float:
    """Return the straight-line (Euclidean) distance between two points. In R: kNNDIST.

    >>> knn_dist([0, 0], [3, 4])
    5.0
    """
    p, q = checks.two_points(p, q)

    # Pythagoras, one feature at a time. Adding in this order gives R's result to the last digit.
    total = 0.0
    for i in range(len(p)):
        diff = p[i] - q[i]
        total += diff * diff
    return math.sqrt(total)


def knn_neighbors(train: Sequence[Row], u: Row) -> list[float]:
    """Return the distance from the new case u to each training row. In R: kNNNeighbors.

    >>> knn_neighbors([[3, 4], [0, 1], [6, 8]], [0, 0])
    [5.0, 1.0, 10.0]
    """
    train, u = checks.table_and_query(train, u)

    distances = []
    for row in train:
        distances.append(knn_dist(row, u))
    return distances


def k_closest(neighbors: Sequence[float], k: int) -> list[int]:
    """Return the positions of the k smallest distances, counting from 0. In R: k.closest.

    >>> k_closest([5.0, 1.0, 10.0], k=2)
    [1, 0]
    """
    neighbors, k = checks.distances_and_k(neighbors, k)

    # Pairs sort by distance and then by position, so equal distances stay in row order.
    pairs = []
    for position, distance in enumerate(neighbors):
        pairs.append((distance, position))
    pairs.sort()

    closest = []
    for _distance, position in pairs[:k]:
        closest.append(position)
    return closest


def knn_classification(train: Sequence[Row], labels: Sequence[Label], u: Row, k: int) -> Label:
    """Return the most common label among the k rows nearest to u. In R: KNN.CLASSIFICATION.

    >>> knn_classification([[1], [2], [9]], ["low", "low", "high"], u=[3], k=3)
    'low'
    """
    distances = knn_neighbors(train, u)
    closest = k_closest(distances, k)
    labels = checks.labels(labels, "labels", rows=len(distances))

    # The nearest row votes first, so a tied vote goes to the class with the nearest member.
    votes = []
    for position in closest:
        votes.append(labels[position])
    return knn_mode(votes)


def knn_regression(train: Sequence[Row], target: Sequence[float], u: Row, k: int) -> float:
    """Return the average target of the k rows nearest to u. In R: KNN.REGRESSION.

    >>> knn_regression([[1], [2], [9]], [10, 20, 90], u=[3], k=2)
    15.0
    """
    distances = knn_neighbors(train, u)
    closest = k_closest(distances, k)
    target = checks.numbers(target, "target", rows=len(distances))

    values = []
    for position in closest:
        values.append(target[position])
    return knn_avg(values)
