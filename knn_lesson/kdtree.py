"""A k-d tree: cut the rows into boxes, and skip each box that is too far from the query."""

import math
from bisect import bisect
from collections.abc import Sequence
from functools import cached_property
from itertools import repeat

from knn_lesson.distances import Distance
from knn_lesson.knn import Row
from knn_lesson.shortlist import Candidate, Reach

LEAF_SIZE = 48  # a box this small is quicker to measure than to cut


class Box:
    """Some of the rows. A box is cut in two only when a search first enters it."""

    def __init__(self, rows: Sequence[Row], positions: Sequence[int]):
        self.rows = rows
        self.positions = positions

    @cached_property
    def points(self) -> list[Row]:
        """The rows that are in this box."""
        return [self.rows[i] for i in self.positions]

    @cached_property
    def halves(self) -> "tuple[int, float, Box, Box] | None":
        """The widest column, its middle value, and the boxes below and above that value."""
        rows, positions = self.rows, self.positions
        if len(positions) <= LEAF_SIZE:
            return None
        sample = [rows[i] for i in positions[:: len(positions) // 15]]
        columns = [sorted(column) for column in zip(*sample)]
        widths = [column[-1] - column[0] for column in columns]
        axis = widths.index(max(widths))
        # Cutting just above the smallest value keeps a column of mostly zeros from stalling.
        cut = max(columns[axis][len(sample) // 2], math.nextafter(columns[axis][0], math.inf))

        below: list[int] = []
        above: list[int] = []
        for i in positions:
            if rows[i][axis] < cut:
                below.append(i)
            else:
                above.append(i)
        return (axis, cut, Box(rows, below), Box(rows, above)) if above else None


def search_tree(tree: Box, query: Row, k: int, rough: Distance, reach: Reach) -> list[Candidate]:
    """Return what `shortlist` would, without measuring every row."""
    found: list[Candidate] = []
    limit = math.inf
    waiting = [(tree, tuple(query))]  # boxes, each with its point that is nearest to the query
    while waiting:
        box, edge = waiting.pop()
        if rough(query, edge) > limit:
            continue
        while box.halves:
            axis, cut, below, above = box.halves
            box, other = (below, above) if query[axis] < cut else (above, below)
            waiting.append((other, (*edge[:axis], cut, *edge[axis + 1 :])))

        measured = zip(map(rough, repeat(query), box.points), box.positions)
        if near := [(distance, i) for distance, i in measured if distance <= limit]:
            found = sorted(found + near)
            if len(found) >= k:
                limit = reach(found[k - 1][0])
                del found[bisect(found, (limit, math.inf)) :]
    return found
