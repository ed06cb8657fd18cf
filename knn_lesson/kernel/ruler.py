"""Rough and exact distances under a kernel, for the method of shortlist.py."""

import math
from collections.abc import Callable, Sequence
from itertools import repeat
from typing import NamedTuple

from knn_lesson.kernel.inputs import BadExample
from knn_lesson.kernel.kernels import Space
from knn_lesson.knn import knn_dist
from knn_lesson.shortlist import Reach, within_rounding


class Ruler(NamedTuple):
    """Numbers that rank examples as the kernel's squared distance does."""

    rough: Callable[[int, Sequence[int]], list[float]]
    exact: Callable[[int, int], float]
    reach: Reach


def ranks_like_knn_dist(space: Space) -> bool:
    """Tell whether the kernel's neighbours are simply those of knn.py."""
    return space.is_euclidean and space.kernel.coefficient > 0


def ruler_for(space: Space) -> Ruler:
    """Return the quickest ruler that still gives the exact ranking."""
    rows, lengths = space.rows, space.squared_lengths

    def straight_lines(i: int, others: Sequence[int]) -> list[float]:
        return list(map(math.dist, repeat(rows[i]), [rows[j] for j in others]))

    if ranks_like_knn_dist(space):
        return Ruler(straight_lines, lambda i, j: knn_dist(rows[i], rows[j]), within_rounding)

    def exact(i: int, j: int) -> float:
        return space.squared_distances(i, [j])[0]

    def rough(i: int, others: Sequence[int]) -> list[float]:
        # Python has a quick distance but no quick dot product, so get the one from the other.
        own, pairs = lengths[i], zip(straight_lines(i, others), others)
        products = [(own + lengths[j] - distance * distance) / 2 for distance, j in pairs]
        try:
            return space.distances_from(i, others, space.transform(i, others, products))
        except BadExample:  # perhaps only a 0 that was rounded to just below 0
            return space.squared_distances(i, others)

    slack = _slack(space)
    typical = sorted(map(abs, space.own_values))[len(rows) // 2]
    if slack > 1e-3 * typical:  # nearly everything would be too close to call
        return Ruler(space.squared_distances, exact, lambda distance: distance)
    return Ruler(rough, exact, lambda distance: distance + slack)


def _slack(space: Space) -> float:
    """Bound the error of a rough squared distance by following it through the kernel's steps."""
    kernel = space.kernel
    if kernel.matrix or space.is_euclidean or kernel.power <= 0:
        return math.inf
    size = max(space.squared_lengths) + abs(kernel.adddiag)
    error = 1e-14 * size + 1e-300
    if kernel.normalize:
        shortest = min((xx for xx in space.diagonal if xx > 0), default=1.0)
        size = max([1.0] + [a / xx for a, xx in zip(space.squared_lengths, space.diagonal) if xx])
        error /= shortest
    size = abs(kernel.coefficient) * (size + abs(kernel.constant))
    error = abs(kernel.coefficient) * error + 1e-15 * size
    try:
        if kernel.power < 1:
            return 8 * math.pow(error, kernel.power)
        return 8 * kernel.power * math.pow(size + error, kernel.power - 1) * error
    except OverflowError:
        return math.inf
