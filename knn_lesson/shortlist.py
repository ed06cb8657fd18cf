"""Exact neighbours from rough distances.

math.dist is many times quicker than knn_dist, but rounds its last digit differently. So rough
distances draw up a shortlist, and exact ones settle the places that are too close to call.
"""

import heapq
import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import compress, pairwise
from operator import le

from knn_lesson.console import progress

Candidate = tuple[float, int]  # a distance and a position, which is also the order of ranking
Reach = Callable[[float], float]  # a rough distance -> the largest one that might tie with it


def within_rounding(distance: float) -> float:
    """Allow generously for rounding, and for squares so small that they become 0."""
    return distance * (1 + 1e-9) + 1e-150


def shortlist(
    rough: list[float], positions: Sequence[int], k: int, reach: Reach
) -> list[Candidate]:
    """Return the k nearest candidates and any that might tie with them, nearest first.

    >>> shortlist([3.0, 1.0, 9.0, 3.0], range(4), 2, within_rounding)
    [(1.0, 1), (3.0, 0), (3.0, 3)]
    """
    limit = math.inf
    if len(rough) > k:
        heap = rough.copy()
        heapq.heapify(heap)
        for _ in range(k - 1):
            heapq.heappop(heap)
        limit = reach(heap[0])
    return sorted([(distance, i) for distance, i in zip(rough, positions) if distance <= limit])


def settle(
    candidates: list[Candidate], k: int, exact: Callable[[int], float], reach: Reach
) -> list[Candidate]:
    """Return the first k of a shortlist, after measuring its near ties exactly."""
    unsure: set[int] = set()
    for (distance, position), (next_distance, next_position) in pairwise(candidates):
        if next_distance <= reach(distance):
            unsure.update((position, next_position))
    if unsure:
        candidates = sorted([(exact(i) if i in unsure else rough, i) for rough, i in candidates])
    return candidates[:k]


def nearest_to_each(
    positions: list[int],
    k: int,
    rough: Callable[[int, list[int]], list[float]],
    exact: Callable[[int, int], float],
    reach: Reach,
) -> list[list[int]]:
    """Return each row's k nearest other rows, measuring every pair once and storing few.

    Each row is measured against the rows before it. That starts its own shortlist, and puts it
    on the shortlist of any earlier row that it comes near enough to.
    """
    shortlists: list[list[Candidate]] = []
    limits: list[float] = []

    def trim(i: int) -> None:
        shortlists[i] = settle(sorted(shortlists[i]), k, partial(exact, positions[i]), reach)
        if len(shortlists[i]) == k:
            limits[i] = reach(shortlists[i][-1][0])

    for i, position in enumerate(progress(positions, "Finding the neighbours of row")):
        distances = rough(position, positions[:i])
        for earlier in compress(range(i), map(le, distances, limits)):
            shortlists[earlier].append((distances[earlier], position))
            if len(shortlists[earlier]) > 2 * k:
                trim(earlier)
        shortlists.append(shortlist(distances, positions, k, reach))
        limits.append(math.inf)
        trim(i)

    for i in range(len(positions)):
        trim(i)
    return [[position for _, position in candidates] for candidates in shortlists]
