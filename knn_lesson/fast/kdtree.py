"""A k-d tree: cut the rows into boxes, and skip each box that is too far from the query."""

import math
from array import array
from bisect import bisect
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import repeat
from operator import itemgetter

from knn_lesson import checks
from knn_lesson.distances import Distance
from knn_lesson.knn import Row

Reach = Callable[[float], float]  # the k-th distance -> the largest one that may still matter

LEAF_SIZE = 48  # a box this small is quicker to measure than to cut


class KDTree:
    """Rows, arranged so that a query need not be measured against all of them.

    >>> tree = KDTree([[0, 0], [5, 5], [1, 1]])
    >>> tree.nearest([4, 4], k=2), tree.measured
    ([1, 2], 3)
    """

    def __init__(self, rows: Sequence[Row], leaf_size: int = LEAF_SIZE):
        self.rows = checks.table(rows, "rows")
        self.columns = [array("d", map(itemgetter(j), self.rows)) for j in range(len(self.rows[0]))]
        self.leaf_size = leaf_size
        self.everything = Box(self, range(len(self.rows)))
        self.measured = 0  # how many rows have been measured, over all the queries so far

    def nearest(self, query: Row, k: int) -> list[int]:
        """Return the positions of the k nearest rows, nearest first."""
        query, k = checks.numbers(query, "query"), checks.k_within(k, len(self.rows))
        checks.same_width(len(query), "query", len(self.rows[0]), "each row")
        return list(self.near(query, k, math.dist, lambda distance: distance))[:k]

    def near(self, query: Row, k: int, measure: Distance, reach: Reach) -> dict[int, float]:
        """Return the distances of the rows that are within reach of the k-th, by position."""
        found: list[tuple[float, int]] = []
        limit = math.inf
        # The boxes that are still to be searched, each behind a cut through a box's nearest point.
        waiting = [(self.everything, tuple(query), 0, query[0])]
        while waiting:
            box, edge, axis, cut = waiting.pop()
            if abs(query[axis] - cut) > limit:
                continue
            edge = (*edge[:axis], cut, *edge[axis + 1 :])
            if measure(query, edge) > limit:
                continue
            while box.halves:
                axis, cut, below, above = box.halves
                box, other = (below, above) if query[axis] < cut else (above, below)
                waiting.append((other, edge, axis, cut))

            self.measured += len(box.positions)
            distances = list(map(measure, repeat(query), box.points))
            if len(distances) >= k and not found:
                limit = reach(sorted(distances)[k - 1])
            if min(distances) <= limit:
                found += [(far, i) for far, i in zip(distances, box.positions) if far <= limit]
                found.sort()
                if len(found) >= k:
                    limit = reach(found[k - 1][0])
                    del found[bisect(found, (limit, math.inf)) :]
        return {i: distance for distance, i in found}


class Box:
    """Some of the rows. A box is cut in two only when a search first enters it."""

    def __init__(self, tree: KDTree, positions: Sequence[int]):
        self.tree, self.positions = tree, positions

    @cached_property
    def points(self) -> list[Row]:
        """The rows that are in this box."""
        return list(map(self.tree.rows.__getitem__, self.positions))

    @cached_property
    def halves(self) -> "tuple[int, float, Box, Box] | None":
        """The widest column, its middle value, and the boxes below and above that value."""
        rows, positions = self.tree.rows, self.positions
        if len(positions) <= self.tree.leaf_size:
            return None
        sample = [rows[i] for i in positions[:: len(positions) // 15]]
        columns = [sorted(column) for column in zip(*sample)]
        widths = [column[-1] - column[0] for column in columns]
        axis = widths.index(max(widths))
        # Cutting just above the smallest value keeps a column of mostly zeros from stalling.
        cut = max(columns[axis][len(sample) // 2], math.nextafter(columns[axis][0], math.inf))

        column = self.tree.columns[axis]
        below: list[int] = []
        above: list[int] = []
        for i in positions:
            if column[i] < cut:
                below.append(i)
            else:
                above.append(i)
        boxes = Box(self.tree, below), Box(self.tree, above)
        return (axis, cut, *boxes) if above else None
