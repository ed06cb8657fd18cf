"""One search that serves every class, and that treats identical examples as one point."""

import random
from array import array
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice, repeat
from typing import TypeVar

from knn_lesson.fast import copies_of, helpers_for, spread
from knn_lesson.kernel.fast.nearest import rankings
from knn_lesson.kernel.fast.permutations import errors_of_each
from knn_lesson.kernel.kernels import Space
from knn_lesson.kernel.voters import Voters, predict, random_members
from knn_lesson.voting import Ring

Result = TypeVar("Result")


def for_each_class(
    job: Callable[[Voters], Result], space: Space, classes: list[list[int]], k: int, draws: int
) -> list[Result]:
    """Give the job each class's voters."""
    points = Points(space, classes, k, draws)
    seconds = len(classes) * len(space.rows) * (5e-6 + 1e-8 * draws)
    helpers = helpers_for(seconds, len(space.rows) * (len(space.rows[0]) + 100))
    return spread(partial(_for_one_class, job, points), classes, "Class", helpers)


def _for_one_class(job: Callable[[Voters], Result], points: "Points", signs: list[int]) -> Result:
    return job(PointVoters(points, signs))


class Points:
    """The distinct examples, each known by its first position, and the points nearest to each."""

    def __init__(self, space: Space, classes: list[list[int]], k: int, draws: int):
        self.space, self.k, self.draws = space, k, draws
        if space.kernel.power == 0 or space.kernel.coefficient == 0:  # it tells no examples apart
            self.copies = {0: list(range(len(space.rows)))}
        else:
            self.copies = copies_of(bytes(x) if isinstance(x, array) else x for x in space.given)
        self.point_of = {i: point for point, copies in self.copies.items() for i in copies}

        classified = list(map(any, zip(*classes))) or [False] * len(space.rows)
        among = [
            point for point, copies in self.copies.items() if any(classified[i] for i in copies)
        ]
        # A point is among its own nearest. Spare ones make up for those that a class must skip.
        all_alike = len({bytes(map(bool, signs)) for signs in classes}) == 1
        depth = k + 1 if all_alike else 2 * k + 16
        self.ranked = rankings(space, list(self.copies), among, depth) if among else {}
        self.latest: tuple[list[int], dict[int, list[int]], dict[int, list[Ring]]] = ([], {}, {})

    def among(self, classified: list[int]) -> tuple[dict[int, list[int]], dict[int, list[Ring]]]:
        """Return each point's classified examples, and its nearest rings of such points."""
        if classified != self.latest[0]:
            residents: dict[int, list[int]] = {}
            for i in classified:
                residents.setdefault(self.point_of[i], []).append(i)
            rings = {p: self._enough(p, self.ranked[p], residents) for p in self.copies}
            if short := [point for point in rings if not rings[point]]:
                again = rankings(self.space, short, list(residents), self.k + 1)
                rings.update({p: self._enough(p, again[p], residents) for p in short})
            self.latest = (classified, residents, rings)
        return self.latest[1:]

    def _enough(
        self, point: int, ranked: list[Ring], residents: dict[int, list[int]]
    ) -> list[Ring]:
        """Keep the rings that hold k voters for any example at the point, or none if too few."""
        rings, voters = [], 0
        itself = point if len(self.copies[point]) == 1 else None
        for ring in ranked:
            if points := [p for p in ring.positions if p in residents and p != itself]:
                rings.append(ring if points == ring.positions else Ring(ring.distance, points))
                voters += sum([len(residents[p]) - (p == point) for p in points])
                if voters >= self.k:
                    return rings
        return []


class PointVoters(Voters):
    """Voters whose rings hold points. Only one example at a time has them spelled out."""

    def __init__(self, points: Points, signs: list[int]):
        self.points, self.signs, self.k = points, signs, points.k
        self.classified = [i for i, sign in enumerate(signs) if sign != 0]
        self.residents, self.rings = points.among(self.classified) if self.classified else ({}, {})
        self.errors: Iterator[int] | None = None

    def of(self, i: int, most: int) -> list[int]:
        return list(islice(self._voters_on(i), most))

    def _voters_on(self, i: int) -> Iterator[int]:
        places = self.k
        for ring in self.rings.get(self.points.point_of[i], []):
            if places > 0:
                for j in chain.from_iterable(map(self.residents.__getitem__, ring.positions)):
                    if j != i:
                        places -= 1
                        yield j

    def predictions(self) -> list[int]:
        """Predict one example of each sign at each point. The others there get the same."""
        predictions = [0] * len(self.signs)
        for point in self.rings:
            by_sign: dict[int, int] = {}
            for i in self.points.copies[point]:
                if self.signs[i] not in by_sign:
                    by_sign[self.signs[i]] = predict(self._spelled_out(i), self.signs, self.k)
                predictions[i] = by_sign[self.signs[i]]
        return predictions

    def _spelled_out(self, i: int) -> list[Ring]:
        point = self.points.point_of[i]
        if len(self.points.copies) == len(self.signs):
            return self.rings[point]
        rings, places = [], self.k
        for ring in self.rings[point]:
            points = ring.positions
            examples = list(chain.from_iterable(map(self.residents.__getitem__, points)))
            if point in points and self.signs[i]:
                examples.remove(i)
            if examples and places > 0:
                rings.append(Ring(ring.distance, examples))
                places -= len(examples)
        return rings

    def errors_of_a_random_class(self, generator: random.Random) -> int:
        """Draw many classes ahead, in the same order, and count their errors together."""
        if self.errors is None:
            size = self.signs.count(1)
            classes = map(random_members, repeat(self.classified), repeat(size), repeat(generator))
            self.errors = errors_of_each(
                islice(classes, self.points.draws), size, self.residents, self.rings, self.k
            )
        return next(self.errors)
