"""How often would a random class of the same size do as well? Draw some, and count."""

import random
from collections import Counter
from itertools import chain

from knn_lesson.console import progress


def p_value(
    neighbors: dict[int, list[int]], positives: set[int], permutations: int, seed: int
) -> float:
    """Return the chance that a random class makes as few errors as this one.

    `neighbors` maps each classified example to its k nearest classified examples.
    """
    examples = list(neighbors)
    k = len(neighbors[examples[0]])
    # An even vote is a tie, which drops its last neighbour, or a lead of two, which survives
    # dropping it. So an even k always votes like k - 1.
    odd_k = k if k % 2 else k - 1
    votes_on: dict[int, list[int]] = {example: [] for example in examples}
    for example, nearest in neighbors.items():
        for neighbor in nearest[:odd_k]:
            votes_on[neighbor].append(example)

    def errors(members: set[int]) -> int:
        # Only an example that members vote on can be called a member, so we visit no others.
        votes = chain.from_iterable(map(votes_on.__getitem__, members))
        if odd_k == 1:
            called = set(votes)
        else:
            called = {example for example, count in Counter(votes).items() if 2 * count > odd_k}
        return len(called) + len(members) - 2 * len(called & members)

    observed = errors(positives)
    # Swapping members and non-members changes no error, so draw whichever are fewer.
    size = min(len(positives), len(examples) - len(positives))
    generator = random.Random(seed)

    # Besag and Clifford's rule: stop as soon as p is sure to end above 0.05.
    enough = max(20, permutations // 20 + 1)
    as_good = 0
    for drawn in progress(range(1, permutations + 1), "Permutation"):
        if errors(random_members(examples, size, generator)) <= observed:
            as_good += 1
            if as_good == enough:
                return as_good / drawn
    return (as_good + 1) / (permutations + 1)  # the real class counts as one draw, so p is never 0


def random_members(examples: list[int], size: int, generator: random.Random) -> set[int]:
    """Draw different examples. Redrawing the repeats is much quicker than random.sample."""
    members: set[int] = set()
    while len(members) < size:
        members.update(generator.choices(examples, k=size - len(members)))
    return members
