"""The k smallest distances

neighbors is a list of distances. Return the positions of the k smallest, nearest first.
Positions count from 0. Among equal distances, the earlier position comes first, however
long the list is. Distances that differ only a little are not equal. k is from 1 to the
length of the list.

For example:

    >>> k_closest([5.0, 1.0, 10.0], 2)
    [1, 0]
"""

import random

from knn_lesson import k_closest
from knn_lesson.classroom import usual

CASES = [
    ([7.0], 1),
    ([0.34, 0.31], 1),
    ([1.0000002, 1.0000001], 1),
    ([2e-12, 1e-12], 1),
    ([3e12, 2.0, 0.5], 3),
    ([2.0, 0.0, 2.0, 0.0], 3),
    ([9.0, 9.0, 1.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0, 1.0], 2),  # a tie with position 10
    *(([abs(x) for x in usual.decimals(n)], random.randint(1, n)) for n in range(2, 21)),
    # Many ties in long lists: up to 16 rows, even an unstable sort may keep the order.
    *((random.choices([1.0, 2.0, 3.0], k=n), n // 2) for n in [*range(2, 41), 70, 90]),
]


def removes(distances: list[float], k: int) -> list[int]:
    closest = k_closest(distances, k)
    return [i - sum(j < i for j in closest[:rank]) for rank, i in enumerate(closest)]


FORBIDDEN = ["k_closest", "nearest_rings", "KDTree"]
HINT = "Write each position beside its distance. Where does your order leave that of the task?"
PAIRS = "These are the right pairs. Return only the position from each."
MISTAKES = [
    *usual.WRONG_CHOICES,
    ("These are the distances. Return their positions instead.", lambda d, k: sorted(d)[:k]),
    (PAIRS, lambda d, k: [(d[i], i) for i in k_closest(d, k)]),
    (PAIRS, lambda d, k: [(i, d[i]) for i in k_closest(d, k)]),
    ("Taking a distance out of the list changes the positions of the later ones.", removes),
    ("The right rows, but the nearest must come first.", lambda d, k: sorted(k_closest(d, k))),
    ("Keep only the first k positions.", lambda d, k: k_closest(d, len(d))),
]
PITFALLS = [
    (usual.UNSTABLE, lambda d, k: usual.has_tie(d)),
    (usual.ROUNDED, lambda d, k: usual.has_near_tie(d)),
]
