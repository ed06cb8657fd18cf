"""How often would a random class of the same size do as well? Draw some, and count."""

import random

from knn_lesson.kernel.voters import Voters
from knn_lesson.support.console import progress


def p_value(voters: Voters, observed_errors: int, permutations: int, seed: int) -> float:
    """Return the chance that a random class makes as few errors as the real one."""
    generator = random.Random(seed)

    # Besag and Clifford's rule: stop as soon as p is sure to end above 0.05.
    enough = max(20, permutations // 20 + 1)
    as_good = 0
    for drawn in progress(range(1, permutations + 1), "Permutation"):
        if voters.errors_of_a_random_class(generator) <= observed_errors:
            as_good += 1
            if as_good == enough:
                return as_good / drawn
    return (as_good + 1) / (permutations + 1)  # the real class counts as one draw, so p is never 0
