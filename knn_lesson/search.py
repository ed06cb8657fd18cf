"""The neighbours that knn.py finds, ties included, for many queries quickly."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import repeat
from operator import sub
from typing import Any

from knn_lesson.checks import Point
from knn_lesson.distances import Distance, distance_function, distances_to, manhattan
from knn_lesson.kdtree import Box, search_tree
from knn_lesson.knn import Row, k_closest, knn_dist
from knn_lesson.shortlist import Candidate, Reach, settle, shortlist, within_rounding


def rough_manhattan(p: Row, q: Row) -> float:
    """Return the Manhattan distance, without checks or care for the last digit."""
    return sum(map(abs, map(sub, p, q)), 0.0)


ROUGH: dict[Distance, Distance] = {knn_dist: math.dist, manhattan: rough_manhattan}


class Search:
    """Training rows, ready to give any query's k nearest. The rows are tuples of checked floats.

    >>> search = Search([(0.0,), (5.0,), (1.0,)], k=2)
    >>> search.nearest((4.0,))
    [1, 2]
    """

    def __init__(
        self,
        rows: Sequence[Row],
        k: int,
        distance: str | Distance = "euclidean",
        among: Sequence[int] | None = None,
    ):
        self.rows = rows
        self.k = k
        self.measure = distance_function(distance)
        self.rough = ROUGH.get(self.measure)
        self.everything = Box(rows, among or without_spare_copies(rows, k))
        self.use_tree = tree_pays(self.everything.points, k)

    def nearest(self, query: Row) -> list[int]:
        """Return the positions of the k nearest rows, nearest first."""
        if self.rough is None:
            # A student's own distance promises nothing that would let us skip a row.
            return k_closest(distances_to(self.rows, Point(query), self.measure), self.k)
        candidates = self.candidates(query, within_rounding)
        settled = settle(candidates, self.k, lambda i: self.distance(i, query), within_rounding)
        return [position for _, position in settled]

    def distance(self, position: int, query: Row) -> float:
        """Return the exact distance from one training row to the query."""
        return float(self.measure(Point(self.rows[position]), Point(query)))

    def neighbors(self, query: Row, weights: str) -> tuple[list[int], list[float] | None]:
        """Return the k nearest positions, and their distances if the weights need them."""
        closest = self.nearest(query)
        if weights == "uniform":
            return closest, None
        return closest, [self.distance(position, query) for position in closest]

    def candidates(self, query: Row, reach: Reach) -> list[Candidate]:
        """Return the rows whose rough distance is within reach of the k-th smallest."""
        assert self.rough is not None
        if self.use_tree:
            return search_tree(self.everything, query, self.k, self.rough, reach)
        rough = list(map(self.rough, repeat(query), self.everything.points))
        return shortlist(rough, self.everything.positions, self.k, reach)


def tree_pays(rows: Sequence[Row], k: int) -> bool:
    """Tell whether a tree is likely to beat measuring every row.

    Each column weakens a tree, though one of only two values, as from one-hot, does so far less.
    """
    smallest = 40 + 2 * k
    if len(rows) <= smallest:
        return False
    sample = rows[:: len(rows) // 30]
    columns = sum(1.0 if len(set(column)) > 2 else 0.3 for column in zip(*sample))
    return columns <= 12 and len(rows) > smallest * 1.6**columns


def without_spare_copies(rows: Sequence[Any], k: int) -> Sequence[int]:
    """Return the positions that can be among the k nearest: the first k copies of each row.

    >>> without_spare_copies(["a", "a", "b", "a"], k=2)
    [0, 1, 2]
    """
    if len(set(rows)) > len(rows) - k:
        return range(len(rows))
    seen: Counter[Any] = Counter()
    kept = []
    for position, row in enumerate(rows):
        seen[row] += 1
        if seen[row] <= k:
            kept.append(position)
    return kept
