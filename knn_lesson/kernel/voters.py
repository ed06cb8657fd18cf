"""Who votes on each example of one class, and what they decide."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from knn_lesson.kernel.kernels import Space
from knn_lesson.voting import ROUNDING, Ring, nearest_rings, poll


def shrinking_vote(votes: Sequence[float]) -> int:
    """Return the majority of votes of 1 and -1, nearest first. A tie drops the farthest vote.

    >>> shrinking_vote([1, -1, -1, 1])
    -1
    """
    for k in range(len(votes), 0, -1):
        lead = sum(votes[:k])
        if abs(lead) > ROUNDING:
            return 1 if lead > 0 else -1
    # Rows that share the first place may split evenly, which is no evidence of membership.
    return -1 if votes else 0


def predict(rings: list[Ring], signs: Sequence[int], k: int) -> int:
    """Return 1 for "member" or -1 for "not a member". Tied rows vote their average sign."""
    votes, _ = poll(rings, signs, k, "uniform", regression=True)  # signs are numbers to average
    return shrinking_vote(votes)


class Voters:
    """Each example's k nearest classified examples, leaving out itself."""

    def __init__(self, space: Space, signs: list[int], k: int):
        self.signs, self.k = signs, k
        self.classified = [i for i, sign in enumerate(signs) if sign != 0]
        self.rings: dict[int, list[Ring]] = {}
        for i in range(len(signs)):
            distances = {j: space.squared_distance(i, j) for j in self.classified if j != i}
            self.rings[i] = nearest_rings(distances, k, space.noise(i))

    def of(self, i: int) -> Iterator[int]:
        """Return the examples that vote on example i, nearest first."""
        return (j for ring in self.rings[i] for j in ring.positions)

    def predictions(self) -> list[int]:
        """Predict every example, the unclassified too."""
        return [predict(self.rings[i], self.signs, self.k) for i in range(len(self.signs))]

    def errors(self, classes: Iterable[set[int]]) -> Iterator[int]:
        """For each made-up set of members, count the examples that would be predicted wrongly."""

        @cache  # a small table has few classes to draw, so they recur
        def count(members: frozenset[int]) -> int:
            signs = [1 if i in members else -1 for i in range(len(self.signs))]
            wrong = [
                i for i in self.classified if predict(self.rings[i], signs, self.k) != signs[i]
            ]
            return len(wrong)

        return map(count, map(frozenset, classes))
