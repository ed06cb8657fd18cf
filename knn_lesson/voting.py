"""From the neighbours to an answer, when nearer neighbours may count for more."""

import math
from collections.abc import Sequence
from typing import Any

from knn_lesson.checks import Label
from knn_lesson.knn import knn_avg, knn_mode

WEIGHTS = ("uniform", "distance")
TOUCHING = 1e-150  # a distance this small counts as zero: dividing by it could overflow


def inverse_weights(distances: Sequence[float]) -> list[float]:
    """Weigh each neighbour by 1 / distance.

    Nothing can be divided by 0, so neighbours at distance 0 share the whole say.

    >>> inverse_weights([0.5, 2.0]), inverse_weights([0.0, 2.0])
    ([2.0, 0.5], [1.0, 0.0])
    """
    if min(distances) < TOUCHING:
        return [1.0 if distance < TOUCHING else 0.0 for distance in distances]
    return [1 / distance for distance in distances]


def tally(labels: Sequence[Label], weights: Sequence[float] | None) -> dict[Label, float]:
    """Add up each label's weight, in the order that the labels appear. No weights: 1 each.

    >>> tally(["a", "b", "a"], [2.0, 1.0, 0.5])
    {'a': 2.5, 'b': 1.0}
    """
    totals: dict[Label, float] = {}
    for label, weight in zip(labels, weights or [1.0] * len(labels)):
        totals[label] = totals.get(label, 0.0) + weight
    return totals


def weighted_vote(labels: Sequence[Label], distances: Sequence[float]) -> Label:
    """Return the label with the most weight. As in knn_mode, a tie goes to the one seen first.

    >>> weighted_vote(["a", "b", "b"], [1.0, 4.0, 4.0])
    'a'
    """
    totals = tally(labels, inverse_weights(distances))
    return max(totals, key=lambda label: totals[label])


def weighted_average(values: Sequence[float], distances: Sequence[float]) -> float:
    """Return an average that leans towards the nearer neighbours.

    >>> weighted_average([10.0, 60.0], [1.0, 4.0])
    20.0
    """
    weights = inverse_weights(distances)
    total = math.fsum([value * weight for value, weight in zip(values, weights)])
    return total / math.fsum(weights)


def decide(outcomes: Sequence[Any], distances: Sequence[float] | None, regression: bool) -> Any:
    """Turn the neighbours' labels or targets into one answer. No distances: all count alike."""
    if distances is None:
        return knn_avg(outcomes) if regression else knn_mode(outcomes)
    if regression:
        return weighted_average(outcomes, distances)
    return weighted_vote(outcomes, distances)
