"""The answer for every k from one pass over the ballots, by keeping running totals."""

from collections.abc import Sequence
from itertools import accumulate
from operator import mul, truediv
from typing import Any

from knn_lesson.voting import add_ballot, winner


def decide_each_k(
    ballots: list[Any], weights: list[float], regression: bool, ks: Sequence[int]
) -> list[Any]:
    """Return what voting.decide makes of the first k ballots, for each k."""
    if regression:
        answers = list(map(truediv, accumulate(map(mul, ballots, weights)), accumulate(weights)))
    elif len(ballots[0]) == 1 and ballots.count(ballots[0]) == len(ballots):
        return [*ballots[0]] * len(ks)
    else:
        totals: dict[Any, float] = {}
        answers = []
        leader = None
        for ballot, weight in zip(ballots, weights):
            add_ballot(totals, ballot, weight)
            if len(ballot) > 1 or leader not in ballot:  # a vote for the leader changes nothing
                leader = winner(totals)
            answers.append(leader)
    return [answers[k - 1] for k in ks]
