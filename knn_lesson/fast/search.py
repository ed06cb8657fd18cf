"""Find the few rows that can be a query's neighbours, by whichever means is quickest."""

import heapq
import math
from collections.abc import Callable, Hashable, Iterable, Sequence, Set, Sized
from copy import copy
from functools import cached_property, partial
from itertools import chain, repeat
from operator import sub
from typing import Any

from knn_lesson.distances import Distance, cosine, manhattan
from knn_lesson.fast.cores import helpers_for, spread
from knn_lesson.fast.grid import MOST_STRETCH, Grid
from knn_lesson.fast.kdtree import LEAF_SIZE, KDTree, Reach
from knn_lesson.knn import Row, knn_dist
from knn_lesson.voting import ROUNDING, Ring, nearest_rings

TOY_ROWS = 30


def pays(rows: Sized, distance: object) -> bool:
    """Tell whether shortcuts are welcome: the table is too long to step through.

    A student's own distance promises nothing that would let us skip a row.
    """
    return len(rows) > TOY_ROWS and distance in (knn_dist, manhattan, cosine)


def unchecked_manhattan(p: Row, q: Row) -> float:
    return sum(map(abs, map(sub, p, q)), 0.0)


QUICK: dict[Distance, Distance] = {knn_dist: math.dist, manhattan: unchecked_manhattan}


def tying(distance: float) -> float:
    """Return a distance a little above any that ties with this one."""
    return distance * (1 + 2 * ROUNDING)


class Search:
    """Checked training rows. Identical ones are measured once, under the first one's position."""

    def __init__(self, rows: Sequence[Row], distance: Distance, keys: Sequence[Hashable] = ()):
        """With `keys`, rows count as identical only if their keys are."""
        self.rows, self.distance, self.keys = rows, distance, keys or rows
        self.measure: Distance = QUICK.get(distance, distance)
        self.whole: tuple[Search, list[float]] | None = None  # of which this is a rescaled part
        self.asked = self.k = 0
        self.means = "every row"

    def pays(self, queries: Sized) -> bool:
        """Tell whether to answer these queries here, rather than with the plain code."""
        return pays(self.rows, self.distance) or pays(queries, self.distance)

    @cached_property
    def groups(self) -> tuple[Sequence[int], dict[int, list[int]]]:
        """A position for each distinct row and, for those that have copies, all their positions."""
        if len(set(self.keys)) == len(self.keys):
            return range(len(self.keys)), {}
        copies = copies_of(self.keys)
        return list(copies), {first: group for first, group in copies.items() if len(group) > 1}

    @cached_property
    def distinct(self) -> Sequence[Row]:
        firsts = self.groups[0]
        return self.rows if len(firsts) == len(self.rows) else [self.rows[i] for i in firsts]

    @cached_property
    def tree(self) -> KDTree:
        # The fewer the queries, the less it pays to cut small boxes.
        return KDTree(self.distinct, min(LEAF_SIZE, 16 + self.k + len(self.distinct) // self.asked))

    @cached_property
    def grid(self) -> Grid:
        if self.whole:
            return self.whole[0].grid.rescaled(self.rows, self.whole[1], set(self.groups[0]))
        return Grid(self.rows, self.groups[0], self.measure)

    def without(self, fold: Set[int], rows: Sequence[Row], factors: list[float]) -> "Search":
        """Return a search that passes over a fold, among the same rows as that fold prepares them.

        If that only multiplies each column by a factor, our packed columns serve for it too.
        """
        part = Search(rows, self.distance)
        part.groups = self.groups_without(fold)
        least = min(filter(None, factors), default=0)
        if self.measure is math.dist and least and max(factors) < MOST_STRETCH * least:
            part.whole = self, factors
        return part

    def groups_without(self, fold: Set[int]) -> tuple[list[int], dict[int, list[int]]]:
        firsts, copies = self.groups
        kept = {first: [i for i in group if i not in fold] for first, group in copies.items()}
        return [i for i in firsts if kept.get(i, i not in fold)], kept

    def for_each(
        self, queries: Sequence[Row], k: int, question: Callable[[list[Ring], int], Any]
    ) -> list[Any]:
        """Put a question to each query's neighbours. Identical queries get one answer."""
        distinct = sorted(set(queries), key=tuple)  # so that near ones find their rows in the cache
        helpers = self.plan(len(distinct), k)
        hand = -(-len(distinct) // helpers)  # dealt in this order, each process keeps to a region
        distinct = [query for first in range(hand) for query in distinct[first::hand]]
        answers = spread(partial(self._ask, k, question), distinct, "Predicting row", helpers)
        in_order = map(dict(zip(distinct, answers)).__getitem__, queries)
        return list(in_order if len(distinct) == len(queries) else map(copy, in_order))

    def _ask(self, k: int, question: Callable[[list[Ring], int], Any], query: Row) -> Any:
        return question(self._rings(query, k), k)

    def rings(self, query: Row, k: int) -> list[Ring]:
        """Return one query's nearest rings. The more are asked for, the better the means."""
        self.plan(1, k)
        return self._rings(query, k)

    def _rings(self, query: Row, k: int) -> list[Ring]:
        return self.with_copies(nearest_rings(self.near(query, k), k), k)

    def plan(self, queries: int, k: int) -> int:
        """Choose the means of searching, and return how many processes should share the work."""
        self.asked, self.k = self.asked + queries, k
        costs = self.costs(len(self.groups[0]), len(self.rows[0]), k, self.measure is math.dist)
        if self.whole and "grid" in costs:
            costs["grid"] = costs["grid"][0] / 8, costs["grid"][1]
        self.means = min(costs, key=lambda means: costs[means][0] + self.asked * costs[means][1])
        if self.means == "grid":
            _ = self.grid  # built once, now, and not by every process
        growing = costs["tree"][0] / 2 if self.means == "tree" and queries > 100 else 0
        seconds = growing + queries * (costs[self.means][1] + 2e-6 * k)
        return helpers_for(seconds, len(self.rows) * len(self.rows[0]))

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
        firsts = self.groups[0]
        if self.means == "tree":
            found = self.tree.near(query, k, self.measure, reach)
            return {firsts[i]: distance for i, distance in found.items()}
        if self.means == "grid" and (near := self.grid.near(query, k, reach)):
            return near
        distances = list(map(self.measure, repeat(query), self.distinct))
        return within_reach(firsts, distances, k, reach)

    def with_copies(self, rings: list[Ring], k: int) -> list[Ring]:
        """Bring the copies back into rings of distinct rows, and keep the rings that hold k."""
        if not (copies := self.groups[1]):
            return rings
        for number, ring in enumerate(rings, 1):
            if not copies.keys().isdisjoint(firsts := ring.positions):
                ring.positions = list(chain.from_iterable([copies.get(i, (i,)) for i in firsts]))
            if (k := k - len(ring.positions)) <= 0:
                return rings[:number]
        return rings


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
