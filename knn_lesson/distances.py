"""The ways to measure how far apart two rows are."""

import math
from collections.abc import Callable, Sequence

from knn_lesson import checks
from knn_lesson.knn import Row, knn_dist, knn_neighbors

Distance = Callable[[Row, Row], float]


def manhattan(p: Row, q: Row) -> float:
    """Return the distance along a street grid: the differences, added up without their signs.

    >>> manhattan([0, 0], [3, 4])
    7.0
    """
    p, q = checks.two_points(p, q)

    total = 0.0
    for i in range(len(p)):
        total += abs(p[i] - q[i])
    return total


DISTANCES: dict[str, Distance] = {"euclidean": knn_dist, "manhattan": manhattan}


def distance_function(distance: str | Distance) -> Distance:
    """Return the function that a name stands for. A function stands for itself."""
    if callable(distance):
        return distance
    checks.choice(distance, "distance", DISTANCES)
    return DISTANCES[distance]


def distances_to(train: Sequence[Row], u: Row, measure: Distance) -> list[float]:
    """Do what knn_neighbors does, with any distance function."""
    if measure is knn_dist:
        return knn_neighbors(train, u)

    distances = []
    for position, row in enumerate(train):
        distance = measure(row, u)
        if type(distance) is not float or not 0 <= distance < math.inf:
            place = f"The result of your distance function for training row {position}"
            if distance is None or checks.number(distance, place) < 0:
                raise ValueError(f"{place} is {distance}. It must return a number of 0 or more.")
        distances.append(float(distance))
    return distances
