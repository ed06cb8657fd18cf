"""The answer for every k from one pass over the rings, by keeping running totals.

The places are filled one by one, and each holds what its ring's rows say on average.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from operator import mul, truediv
from typing import Any

from knn_lesson.encoding import categories_of
from knn_lesson.knn import Row
from knn_lesson.voting import Ring, inverse_weights, winner


def answers_for_each_k(model: Any, queries: Sequence[Row], ks: Sequence[int]) -> list[Any]:
    """Return what a fitted model's `answer` gives for each query and each k."""
    sweep = Sweep(model, model.outcomes_, ks)
    return list(model.search_.for_each(queries, max(ks), sweep.answers))


class Sweep:
    """A model's way of deciding, for some values of k."""

    def __init__(self, model: Any, outcomes: Sequence[Any], ks: Sequence[int]):
        self.outcomes, self.ks = outcomes, ks
        self.is_weighted, self.has_labels = model.weights == "distance", model.role == "classifier"

    def answers(self, rings: list[Ring], k: int) -> list[Any]:
        """Return the answer for each k up to this one."""
        return self._decided(*self._places(rings, k))

    def answers_without(self, own: list[int], rings: list[Ring], k: int) -> list[list[Any]]:
        """Leave each of some rows out of the nearest ring in turn, but count the rings once."""
        nearest = [self.outcomes[i] for i in rings[0].positions]
        size, whole = len(nearest) - 1, self._total(nearest)
        places = min(size, k)
        says, distances = self._places(rings[1:], k - places)
        answers = {}
        for outcome in {self.outcomes[i] for i in own}:
            rest = whole - Counter([outcome]) if self.has_labels else [*whole, -outcome]
            first = [self._say(rest, size)] * places if places else []
            answers[outcome] = self._decided(first + says, [rings[0].distance] * places + distances)
        return [answers[self.outcomes[i]] for i in own]

    def _places(self, rings: list[Ring], k: int) -> tuple[list[Any], list[float]]:
        says: list[Any] = []
        distances: list[float] = []
        for ring in rings:
            if len(tied := ring.positions) == 1:
                says.append(self.outcomes[tied[0]])
                distances.append(ring.distance)
            elif (places := min(len(tied), k - len(says))) > 0:
                total = self._total([self.outcomes[i] for i in tied])
                says += [self._say(total, len(tied))] * places
                distances += [ring.distance] * places
        return says, distances

    def _total(self, outcomes: list[Any]) -> Any:
        """Count labels, or add targets up in two parts, from which one can be taken exactly."""
        if self.has_labels:
            return Counter(outcomes)
        rounded = math.fsum(outcomes)
        return rounded, math.fsum([*outcomes, -rounded])

    def _say(self, total: Any, size: int) -> Any:
        """Return an average, or a label, or a dict with the shares of several labels."""
        if not self.has_labels:
            return math.fsum(total) / size
        if len(total) == 1:
            return next(iter(total))
        return {label: total[label] / size for label in categories_of(total)}

    def _decided(self, says: list[Any], distances: list[float]) -> list[Any]:
        weights = inverse_weights(distances) if self.is_weighted else [1.0] * len(says)
        if not self.has_labels:
            answers = list(map(truediv, accumulate(map(mul, says, weights)), accumulate(weights)))
        elif type(says[0]) is not dict and says.count(says[0]) == len(says):
            return [says[0]] * len(self.ks)
        else:
            answers = _winners(says, weights)
        return [answers[k - 1] for k in self.ks]


def _winners(says: list[Any], weights: list[float]) -> list[Any]:
    totals: dict[Any, float] = {}
    answers, leader = [], None
    for say, weight in zip(says, weights):
        if type(say) is dict:
            for label, share in say.items():
                totals[label] = totals.get(label, 0.0) + share * weight
            leader = winner(totals)
        else:
            total = totals[say] = totals.get(say, 0.0) + weight
            if say != leader and total > 0.999 * totals.get(leader, -1):  # or nothing changes
                leader = winner(totals)
        answers.append(leader)
    return answers
