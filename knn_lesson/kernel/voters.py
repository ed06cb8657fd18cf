"""Who votes on each example of one class, and what they decide."""

import random
from collections.abc import Sequence

from knn_lesson.kernel.kernels import Space
from knn_lesson.voting import ROUNDING, Ring, share_votes


def predict(rings: list[Ring], signs: Sequence[float], k: int) -> int:
    """Return 1 for "member" or -1 for "not a member". While the vote is tied, k shrinks."""
    while k > 0:
        lead = 0.0
        for position, vote in share_votes(rings, k).items():
            lead += vote * signs[position]
        if abs(lead) > ROUNDING:
            return 1 if lead > 0 else -1
        k -= 1
    # Examples that share the first place may split evenly, which is no evidence of membership.
    return -1 if rings else 0  # with nobody to vote, there is no answer


def shrinking_vote(votes: Sequence[float]) -> int:
    """Return the majority of votes of 1 and -1, nearest first. A tie drops the farthest vote.

    >>> shrinking_vote([1, -1, -1, 1])
    -1
    """
    rings = [Ring(distance=i + 1, positions=[i]) for i in range(len(votes))]  # none tie
    return predict(rings, votes, len(votes))


def random_members(examples: list[int], size: int, generator: random.Random) -> set[int]:
    """Draw different examples: keep drawing until there are enough."""
    if 2 * size > len(examples):  # the last few would take many tries, so draw the others instead
        return set(examples) - random_members(examples, len(examples) - size, generator)
    members: set[int] = set()
    while len(members) < size:
        members.update(generator.choices(examples, k=size - len(members)))
    return members


class Voters:
    """Each example's k nearest classified examples, leaving out itself."""

    def __init__(self, space: Space, signs: list[int], k: int):
        self.signs, self.k = signs, k
        self.classified = [i for i, sign in enumerate(signs) if sign != 0]
        self.rings: dict[int, list[Ring]] = {}
        for i in range(len(signs)):
            others = [j for j in self.classified if j != i]
            self.rings[i] = space.nearest(i, others, k)

    def of(self, i: int, most: int) -> list[int]:
        """Return the first examples that vote on example i, nearest first."""
        return [j for ring in self.rings[i] for j in ring.positions][:most]

    def predictions(self) -> list[int]:
        """Predict every example, the unclassified too."""
        return [predict(self.rings[i], self.signs, self.k) for i in range(len(self.signs))]

    def errors_of_a_random_class(self, generator: random.Random) -> int:
        """Make up a class of the real one's size, and count the examples predicted wrongly."""
        members = random_members(self.classified, self.signs.count(1), generator)
        signs = [1 if i in members else -1 for i in range(len(self.signs))]
        errors = 0
        for i in self.classified:
            if predict(self.rings[i], signs, self.k) != signs[i]:
                errors += 1
        return errors
