"""From distances to an answer, fairly: rows that are equally far away have an equal say.

Picture rings around the query, each through the rows at one distance. There are k places to
fill, from the nearest ring outwards. The rows of a ring fill their places together, so if there
are three of them and two places left, each row has two thirds of a vote.
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from knn_lesson.checks import Label
from knn_lesson.encoding import categories_of, shares_of

WEIGHTS = ("uniform", "distance")
ROUNDING = 1e-9  # numbers that agree to nine digits are equal: 0.3 - 0.2 must tie with 0.2 - 0.1
TOUCHING = 1e-150  # a distance this small counts as zero: dividing by it could overflow


class Ring(NamedTuple):
    """The rows that lie at one distance from the query."""

    distance: float
    positions: list[int]


def nearest_rings(distances: Mapping[int, float], k: int, noise: float = 0.0) -> list[Ring]:
    """Return the k nearest rows and all that tie with them. `noise` widens what counts as a tie.

    >>> nearest_rings({0: 2.0, 1: 1.0, 2: 9.0, 3: 2.0}, k=2)
    [Ring(distance=1.0, positions=[1]), Ring(distance=2.0, positions=[0, 3])]
    """
    rings: list[Ring] = []
    edge = -math.inf  # the largest distance that still ties with the latest ring's
    nearest_first = sorted(zip(distances.values(), distances))  # pairs, as in k_closest
    for rank, (distance, position) in enumerate(nearest_first):
        if distance <= edge:
            rings[-1].positions.append(position)
        elif rank < k:
            rings.append(Ring(distance, [position]))
            edge = distance + abs(distance) * ROUNDING + noise
        else:
            break
    return rings


def poll(
    rings: list[Ring], outcomes: Sequence[Any], k: int, weights: str, regression: bool
) -> tuple[list[Any], list[float]]:
    """Return a ballot and a weight for each of the k places. A ring's rows pool their ballots.

    >>> poll([Ring(1.0, [1]), Ring(2.0, [0, 2])], ["a", "b", "c"], 2, "distance", regression=False)
    ([{'b': 1.0}, {'a': 0.5, 'c': 0.5}], [1.0, 0.5])
    """
    ballots: list[Any] = []
    distances = []
    for distance, positions in rings:
        if len(positions) == 1:  # no tie, so nothing to pool
            outcome = outcomes[positions[0]]
            ballots.append(outcome if regression else {outcome: 1.0})
            distances.append(distance)
        else:
            places = min(len(positions), k - len(ballots))
            ballots += [pooled([outcomes[i] for i in positions], regression)] * places
            distances += [distance] * places
    if weights == "distance":
        return ballots, inverse_weights(distances)
    return ballots, [1.0] * len(ballots)


def pooled(outcomes: list[Any], regression: bool) -> Any:
    """Return what tied rows say together: their average, or each label's share in sorted order."""
    if regression:
        return math.fsum(outcomes) / len(outcomes)
    shares = shares_of(outcomes)
    return {label: shares[label] for label in categories_of(shares)}


def inverse_weights(distances: Sequence[float]) -> list[float]:
    """Weigh each neighbour by 1 / distance.

    Nothing can be divided by 0, so neighbours at distance 0 share the whole say.

    >>> inverse_weights([0.5, 2.0]), inverse_weights([0.0, 2.0])
    ([2.0, 0.5], [1.0, 0.0])
    """
    if min(distances) < TOUCHING:
        return [1.0 if distance < TOUCHING else 0.0 for distance in distances]
    return [1 / distance for distance in distances]


def decide(ballots: Sequence[Any], weights: Sequence[float], regression: bool) -> Any:
    """Turn the ballots into one answer: their weighted average, or the winner of their vote.

    >>> decide([10.0, 60.0], [1.0, 0.25], regression=True)
    20.0
    """
    if regression:
        total = math.fsum([ballot * weight for ballot, weight in zip(ballots, weights)])
        return total / math.fsum(weights)
    return winner(tally(ballots, weights))


def tally(ballots: Sequence[dict[Label, float]], weights: Sequence[float]) -> dict[Label, float]:
    """Add up each label's votes, in the order that the labels appear.

    >>> tally([{"b": 1.0}, {"a": 0.5, "b": 0.5}], [2.0, 1.0])
    {'b': 2.5, 'a': 0.5}
    """
    totals: dict[Label, float] = {}
    for ballot, weight in zip(ballots, weights):
        add_ballot(totals, ballot, weight)
    return totals


def add_ballot(totals: dict[Label, float], ballot: dict[Label, float], weight: float) -> None:
    """Count one ballot."""
    for label in ballot:
        totals[label] = totals.get(label, 0.0) + ballot[label] * weight


def leaders(totals: dict[Label, float]) -> list[Label]:
    """Return the labels that have the most votes."""
    enough = max(totals.values()) * (1 - ROUNDING)
    return [label for label in totals if totals[label] >= enough]


def winner(totals: dict[Label, float]) -> Label:
    """Return the label with the most votes.

    As in knn_mode, a tie goes to the label seen first. That is the one with the nearest member
    and, within a ring, the one that sorts first.
    """
    return leaders(totals)[0]


def weighted_vote(labels: Sequence[Label], distances: Sequence[float]) -> Label:
    """Return the winner when each neighbour, nearest first, has a vote of 1 / distance.

    >>> weighted_vote(["a", "b", "b"], [1.0, 4.0, 4.0])
    'a'
    """
    return winner(tally([{label: 1.0} for label in labels], inverse_weights(distances)))
