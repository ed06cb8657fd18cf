"""Rows of length 1 come in the same order by cosine as by straight line, so one search serves."""

from collections.abc import Hashable, Sequence, Set
from functools import cached_property

from knn_lesson.checks import Point
from knn_lesson.distances import Distance, cosine, from_chord, unit
from knn_lesson.fast.kdtree import Reach
from knn_lesson.fast.search import Search, tying
from knn_lesson.knn import Row, knn_dist


def search_for(rows: Sequence[Row], distance: Distance, keys: Sequence[Hashable] = ()) -> Search:
    """Return the kind of search that suits a distance."""
    return (CosineSearch if distance is cosine else Search)(rows, distance, keys)


class CosineSearch(Search):
    """A row of zeros has no direction, so it stays outside the search, at 1 from everything."""

    @cached_property
    def units(self) -> Search:
        firsts, copies = self.groups
        search = Search([Point(unit(row)) for row in self.rows], knn_dist)
        search.groups = [i for i in firsts if any(self.rows[i])], copies
        return search

    @cached_property
    def zeros(self) -> dict[int, float]:
        return dict.fromkeys(set(self.groups[0]).difference(self.units.groups[0]), 1.0)

    def without(self, fold: Set[int], rows: Sequence[Row], factors: list[float]) -> Search:
        part = CosineSearch(rows, cosine)
        part.groups = self.groups_without(fold)
        if rows is self.rows:
            part.units = self.units.without(fold, self.units.rows, factors)
        return part

    def plan(self, queries: int, k: int) -> int:
        return self.units.plan(queries, k) if self.units.groups[0] else 1

    def near(self, query: Row, k: int, reach: Reach = tying) -> dict[int, float]:
        if not any(query) or not self.units.groups[0]:
            return dict.fromkeys(self.groups[0], 1.0)
        chords = self.units.near(tuple(unit(query)), k, lambda chord: reach(chord) + 1e-13)
        return {i: from_chord(chord) for i, chord in chords.items()} | self.zeros
