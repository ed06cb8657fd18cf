"""From distances to an answer, fairly: rows that are equally far away have an equal say.

Picture rings around the query, each through the rows at one distance. There are k places to
fill, from the nearest ring outwards. The rows of a ring fill their places together, so if there
are three of them and two places left, each row has two thirds of a vote.
"""

import math
from collections.abc import Mapping, Sequence

from knn_lesson import checks
from knn_lesson.checks import Label
from knn_lesson.encoding import categories_of

WEIGHTS = ("uniform", "distance")
ROUNDING = 1e-9  # numbers that agree to nine digits are equal: 0.3 - 0.2 must tie with 0.2 - 0.1
TOUCHING = 1e-150  # a distance this small counts as zero: dividing by it could overflow

Votes = dict[int, float]  # each neighbour's say, by its position among the training rows


class Ring:
    """The rows that lie at one distance from the query."""

    def __init__(self, distance: float, positions: list[int]):
        self.distance = distance
        self.positions = positions

    def __repr__(self) -> str:
        return f"Ring({self.distance}, {self.positions})"


def nearest_rings(distances: Mapping[int, float], k: int, noise: float = 0.0) -> list[Ring]:
    """Return the k nearest rows and all that tie with them.

    Only kknn, whose squared distances are rougher and may be negative, needs `noise` and `abs`.

    >>> nearest_rings({0: 2.0, 1: 1.0, 2: 9.0, 3: 2.0}, k=2)
    [Ring(1.0, [1]), Ring(2.0, [0, 3])]
    """
    rings: list[Ring] = []
    edge = -math.inf  # the largest distance that still ties with the latest ring's
    nearest_first = sorted(distances, key=lambda position: distances[position])
    for rank, position in enumerate(nearest_first):
        distance = distances[position]
        if distance <= edge:
            rings[-1].positions.append(position)
        elif rank < k:
            rings.append(Ring(distance, [position]))
            edge = distance + abs(distance) * ROUNDING + noise
        else:
            break
    return rings


def share_votes(rings: list[Ring], k: int, weights: str = "uniform") -> Votes:
    """Return each neighbour's say. Rows that tie share the places that are left.

    >>> share_votes([Ring(1.0, [1]), Ring(2.0, [0, 3])], k=2)
    {1: 1.0, 0: 0.5, 3: 0.5}
    """
    closeness = [1.0] * len(rings)
    if weights == "distance":
        closeness = inverse_weights([ring.distance for ring in rings])

    votes: Votes = {}
    for ring, weight in zip(rings, closeness):
        places_left = k - len(votes)  # each nearer row has taken one
        places = min(places_left, len(ring.positions))
        if places <= 0:
            break
        share = places / len(ring.positions)
        for position in ring.positions:
            votes[position] = share * weight
    return votes


def inverse_weights(distances: Sequence[float]) -> list[float]:
    """Weigh each neighbour by 1 / distance.

    Nothing can be divided by 0, so neighbours at distance 0 share the whole say.

    >>> inverse_weights([0.5, 2.0]), inverse_weights([0.0, 2.0])
    ([2.0, 0.5], [1.0, 0.0])
    """
    if min(distances) < TOUCHING:
        return [1.0 if distance < TOUCHING else 0.0 for distance in distances]
    return [1 / distance for distance in distances]


def average(votes: Votes, target: Sequence[float]) -> float:
    """Return the neighbours' average target. Each counts for as much as its vote.

    >>> average({0: 1.0, 1: 0.25}, [10, 60, 99])
    20.0
    """
    parts = []
    for position, vote in votes.items():
        parts.append(vote * target[position])
    return math.fsum(parts) / math.fsum(votes.values())


def tally(rings: list[Ring], votes: Votes, labels: Sequence[Label]) -> dict[Label, float]:
    """Add up each label's votes. Labels come nearest first, and within a ring in sorted order.

    >>> tally([Ring(1.0, [1]), Ring(2.0, [0, 2])], {1: 1.0, 0: 0.5, 2: 0.5}, ["a", "b", "b"])
    {'b': 1.5, 'a': 0.5}
    """
    totals: dict[Label, float] = {}
    for ring in rings:
        voters = [position for position in ring.positions if position in votes]
        for label in categories_of([labels[position] for position in voters]):
            totals.setdefault(label, 0.0)  # a new label joins the end of the queue
        for position in voters:
            totals[labels[position]] += votes[position]
    return totals


def leaders(totals: Mapping[Label, float]) -> list[Label]:
    """Return the labels that have the most votes."""
    enough = max(totals.values()) * (1 - ROUNDING)
    return [label for label in totals if totals[label] >= enough]


def winner(totals: Mapping[Label, float]) -> Label:
    """Return the label with the most votes. As in knn_mode, a tie goes to the one seen first."""
    return leaders(totals)[0]


def weighted_vote(labels: Sequence[Label], distances: Sequence[float]) -> Label:
    """Return the winner when each neighbour, nearest first, has a vote of 1 / distance.

    >>> weighted_vote(["a", "b", "b"], [1.0, 4.0, 4.0])
    'a'
    """
    labels, distances = checks.labels_and_distances(labels, distances)

    totals: dict[Label, float] = {}
    for label, weight in zip(labels, inverse_weights(distances)):
        totals[label] = totals.get(label, 0.0) + weight
    return winner(totals)
