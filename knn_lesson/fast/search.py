"""Find the few rows that can be a query's neighbours, by whichever means is quickest."""

import heapq
import math
from collections.abc import Callable, Hashable, Iterable, Sequence, Sized
from functools import cached_property, partial
from itertools import chain, repeat
from operator import sub
from typing import Any

from knn_lesson.distances import Distance, manhattan
from knn_lesson.fast.cores import helpers_for, spread
from knn_lesson.fast.grid import Grid
from knn_lesson.fast.kdtree import KDTree, Reach
from knn_lesson.knn import Row, knn_dist
from knn_lesson.voting import ROUNDING, Ring, nearest_rings

TOY_ROWS = 30


def is_large(rows: Sized) -> bool:
    """Tell whether a table is too long to step through, so that shortcuts are welcome."""
    return len(rows) > TOY_ROWS


def unchecked_manhattan(p: Row, q: Row) -> float:
    return sum(map(abs, map(sub, p, q)), 0.0)


def tying(distance: float) -> float:
    """Return a distance a little above any that ties with this one."""
    return distance * (1 + 2 * ROUNDING)


class Search:
    """Checked training rows. Identical ones are measured once, under the first one's position."""

    def __init__(self, rows: Sequence[Row], measure: Distance, keys: Sequence[Hashable] = ()):
        """With `keys`, rows count as identical only if their keys are."""
        self.rows, self.keys = rows, keys or rows
        # A student's own distance promises nothing that would let us skip a row.
        self.can_skip = measure in (knn_dist, manhattan)
        self.measure: Distance = math.dist if measure is knn_dist else unchecked_manhattan
        self.asked = 0
        self.means = "every row"

    @cached_property
    def copies(self) -> dict[int, list[int]]:
        """The positions of each row's copies, itself included. Empty if no row has any."""
        return copies_of(self.keys) if len(set(self.keys)) < len(self.keys) else {}

    @cached_property
    def firsts(self) -> Sequence[int]:
        return list(self.copies) or range(len(self.rows))

    @cached_property
    def distinct(self) -> Sequence[Row]:
        return [self.rows[i] for i in self.copies] or self.rows

    @cached_property
    def tree(self) -> KDTree:
        return KDTree(self.distinct)

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.distinct, self.measure)

    def pays(self, queries: Sized) -> bool:
        """Tell whether to answer these queries here, rather than with the plain code."""
        return self.can_skip and (is_large(self.rows) or is_large(queries))

    def ask_neighbors(
        self, queries: Sequence[Row], k: int, question: Callable[[list[Ring]], Any]
    ) -> list[Any]:
        """Put a question to each query's neighbours. Identical queries get one answer."""
        distinct = list(dict.fromkeys(queries))
        helpers = self.plan(len(distinct), k)
        answers = spread(partial(self._ask, k, question), distinct, "Predicting row", helpers)
        if len(distinct) == len(queries):
            return answers
        return list(map(dict(zip(distinct, answers)).__getitem__, queries))

    def _ask(self, k: int, question: Callable[[list[Ring]], Any], query: Row) -> Any:
        return question(self.with_copies(nearest_rings(self.near(query, k), k), k))

    def plan(self, queries: int, k: int) -> int:
        """Choose the means of searching, and return how many processes should share the work."""
        self.asked += queries
        costs = self.costs(len(self.distinct), len(self.rows[0]), k, self.measure is math.dist)
        self.means = min(costs, key=lambda means: costs[means][0] + self.asked * costs[means][1])
        if self.means == "grid":
            _ = self.grid  # built once, now, and not by every process
        each = costs[self.means][1] + 2e-6 * k
        return helpers_for(queries * each, len(self.rows) * len(self.rows[0]))

    @staticmethod
    def costs(rows: int, columns: int, k: int, euclidean: bool) -> dict[str, tuple[float, float]]:
        """Estimate the seconds that each means takes to set up, and then for each query."""
        pair = 1.3e-7 + 6e-9 * columns if euclidean else 4e-7 + 5e-8 * columns
        lane = 1.3e-8 + (2e-9 if euclidean else 8e-9) * columns
        growth = rows**0.06 * (1 if euclidean else 1.12)  # of a tree's work, with each column
        visited = min(2 * rows, (30 + k) * growth ** min(columns, 50))
        return {
            "every row": (0, rows * pair),
            "grid": (rows * (1e-6 + 1.5e-7 * columns), 2e-5 + (2 * k + 20) * pair + rows * lane),
            "tree": (rows * 2e-6, 1e-5 + visited * (pair + 5e-8)),
        }

    def near(self, query: Row, k: int, reach: Reach = tying) -> dict[int, float]:
        """Return the distances of the k nearest distinct rows, and any within reach of them."""
        found = None
        if self.means == "tree":
            found = self.tree.near(query, k, self.measure, reach)
        elif self.means == "grid":
            found = self.grid.near(query, k, reach)
        if found is None:
            distances = list(map(self.measure, repeat(query), self.distinct))
            return within_reach(self.firsts, distances, k, reach)
        firsts = self.firsts
        return {firsts[i]: distance for i, distance in found.items()} if self.copies else found

    def with_copies(self, rings: list[Ring], k: int) -> list[Ring]:
        """Bring the copies back into rings of distinct rows, and keep the rings that hold k."""
        if not self.copies:
            return rings
        for number, (_, positions) in enumerate(rings, 1):
            positions[:] = (
                self.copies[positions[0]] if len(positions) == 1 else self._all(positions)
            )
            if (k := k - len(positions)) <= 0:
                return rings[:number]
        return rings

    def _all(self, firsts: list[int]) -> list[int]:
        return list(chain.from_iterable(map(self.copies.__getitem__, firsts)))


def within_reach(
    positions: Iterable[int], distances: list[float], k: int, reach: Reach
) -> dict[int, float]:
    """Return the k smallest distances and any within reach of them, by position.

    >>> within_reach(range(4), [3.0, 1.0, 9.0, 3.0], 2, tying)
    {0: 3.0, 1: 1.0, 3: 3.0}
    """
    smallest = heapq.nsmallest(k, distances) if len(distances) > 50 * k else sorted(distances)[:k]
    limit = reach(smallest[-1])
    return {i: distance for i, distance in zip(positions, distances) if distance <= limit}


def copies_of(keys: Iterable[Hashable]) -> dict[int, list[int]]:
    """Group the positions of equal keys, under the first of them.

    >>> copies_of("aba")
    {0: [0, 2], 1: [1]}
    """
    groups: dict[Hashable, list[int]] = {}
    for position, key in enumerate(keys):
        groups.setdefault(key, []).append(position)
    return {group[0]: group for group in groups.values()}
