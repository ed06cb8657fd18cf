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


def cosine(p: Row, q: Row) -> float:
    """Compare directions alone: 0 for the same one, 1 for a right angle and 2 for the opposite.

    A row of zeros has no direction, and is at 1 from every row.

    >>> cosine([1, 2], [10, 20]), cosine([1, 0], [0, 5])
    (0.0, 1.0)
    """
    p, q = checks.two_points(p, q)
    p, q = unit(p), unit(q)

    similarity = 0.0  # the cosine of the angle between the two
    for i in range(len(p)):
        similarity += p[i] * q[i]
    if similarity > 0.9999:  # taking that from 1 would leave too few digits
        return from_chord(math.dist(p, q))
    return 1 - similarity


def unit(row: Row) -> list[float]:
    """Shrink or stretch a row to a length of 1.

    >>> unit([3, 4])
    [0.6, 0.8]
    """
    length = math.hypot(*row)
    return [value / length if value else 0.0 for value in row]


def from_chord(chord: float) -> float:
    """Return the cosine distance of two rows of length 1, from the straight line between them.

    By the law of cosines, that line's square is 1 + 1 - 2 * cosine.
    """
    return chord * chord / 2 if chord > 1e-14 else 0.0  # a shorter one is mere rounding


DISTANCES: dict[str, Distance] = {"euclidean": knn_dist, "manhattan": manhattan, "cosine": cosine}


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
            if distance is None or checks.number(distance, place) < -1e-9:
                raise ValueError(f"{place} is {distance}. It must return a number of 0 or more.")
        distances.append(max(float(distance), 0.0))  # rounding may leave a 0 just below 0
    return distances
