"""Each example's nearest examples under a kernel, without applying it to every pair."""

import math
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import repeat
from operator import mul

from knn_lesson.fast import Search, helpers_for, spread, within_reach
from knn_lesson.kernel import digits
from knn_lesson.kernel.inputs import BadExample
from knn_lesson.kernel.kernels import Space
from knn_lesson.knn import Row, knn_dist
from knn_lesson.voting import ROUNDING, Ring, nearest_rings

TOY_EXAMPLES = 15
MOST_SLOW_PAIRS = 500_000  # that need more digits than a float has


def is_large(space: Space) -> bool:
    """Tell whether there are too many examples to step through."""
    return len(space.rows) > TOY_EXAMPLES


def linear_distances(space: Space, i: int, others: Sequence[int]) -> list[float]:
    """Return the squared distances of a linear kernel, which are stretched ordinary ones."""
    rows = space.rows
    return _stretched(space, list(map(math.dist, repeat(rows[i]), [rows[j] for j in others])))


def _stretched(space: Space, distances: list[float]) -> list[float]:
    stretch, shift = space.kernel.coefficient, 2 * space.kernel.adddiag
    return [stretch * (distance * distance + shift) for distance in distances]


def rankings(
    space: Space, examples: list[int], among: list[int], depth: int
) -> dict[int, list[Ring]]:
    """Return each example's nearest rings among some examples. It may be one of them itself."""
    kernel, width = space.kernel, len(space.rows[0])
    if kernel.is_linear and kernel.coefficient > 0:
        search = Search([space.rows[j] for j in among], knn_dist, keys=among)
        helpers = search.plan(len(examples), depth)
        examples = sorted(examples, key=lambda i: space.rows[i][0])  # near ones share the cache
        job = partial(_linear_rings, space, search, among, depth)
    else:
        pair = 3e-7 + (0 if kernel.matrix else 6e-9 * width)
        helpers = helpers_for(len(examples) * len(among) * pair, len(among) * width // 4 + 1)
        job = partial(RoughKernel(space, among).rings, depth)
    return dict(zip(examples, spread(job, examples, "Finding the neighbours of row", helpers)))


def _linear_rings(space: Space, search: Search, among: list[int], depth: int, i: int) -> list[Ring]:
    noise, kernel = digits.noise(space, i), space.kernel
    margin = math.sqrt(noise / kernel.coefficient + 4 * ROUNDING * abs(kernel.adddiag))
    margin += 1e-14 * math.hypot(*space.rows[i]) if kernel.zeromean else 0.0
    near = search.near(space.rows[i], depth, lambda far: far * (1 + ROUNDING) + margin)
    if kernel.zeromean:  # which has rounded the rows that were searched
        return space.nearest(i, [among[j] for j in near], depth)
    distances = zip([among[j] for j in near], _stretched(space, list(near.values())))
    return nearest_rings(dict(distances), depth, noise)


class RoughKernel:
    """Kernel values that are good enough to rule most examples out.

    Python has a quick distance but no quick dot product, so we get the one from the other.
    """

    def __init__(self, space: Space, among: list[int]):
        self.space, self.among = space, among
        self.own = [space.own_values[j] for j in among]
        # What each example is multiplied by to normalize it.
        normalize = space.kernel.normalize
        self.factors = [(xx and 1 / math.sqrt(xx)) if normalize else 1.0 for xx in space.diagonal]

    def point(self, i: int) -> Row:
        row, factor = self.space.rows[i], self.factors[i]
        return row if factor == 1 else tuple([value * factor for value in row])

    @cached_property
    def points(self) -> tuple[list[Row], list[float]]:
        points = list(map(self.point, self.among))
        return points, [math.hypot(*point) ** 2 / 2 for point in points]

    def products(self, i: int) -> list[float]:
        if self.space.kernel.matrix:
            row = self.point(i)
            if self.space.kernel.normalize:
                row = list(map(mul, row, self.factors))
            return [row[j] for j in self.among]
        x, (points, halves) = self.point(i), self.points
        half, distances = math.hypot(*x) ** 2 / 2, map(math.dist, repeat(x), points)
        return [half + other - far * far / 2 for far, other in zip(distances, halves)]

    def rings(self, depth: int, i: int) -> list[Ring]:
        """Measure the examples that are roughly near enough with the kernel itself."""
        try:
            few = self.shortlist(depth, i)
        except BadExample:
            raise
        except (ValueError, OverflowError):  # the kernel will say if that was more than rounding
            few = self.among
        return self.space.nearest(i, few, depth)

    def shortlist(self, depth: int, i: int) -> list[int]:
        kernel, xx = self.space.kernel, self.space.own_values[i]
        coefficient, constant, power = kernel.coefficient, kernel.constant, kernel.power
        if power < 0 or self.factors[i] == 0:
            return self.among  # a small error could grow without bound, or it is a zero vector
        values = self.products(i)
        if (coefficient, constant, power) != (1, 0, 1):
            values = [math.pow(coefficient * (xy + constant), power) for xy in values]
        rough = [yy - 2 * xy for xy, yy in zip(values, self.own)]

        length = abs(self.space.product(i, i)) * self.factors[i] * self.factors[i]
        size = math.pow(abs(coefficient) * (length + abs(constant)), power) + abs(xx)
        error = 4 * math.pow(ROUNDING, min(power, 1))
        near = within_reach(self.among, rough, depth, lambda far: far + error * (size + abs(far)))
        if len(near) > 4 * depth and len(near) * len(self.among) > MOST_SLOW_PAIRS:
            lost = sum(digits.are_lost(xx + far, xx) for far in near.values())
            if lost > 4 * depth and lost * len(self.among) > MOST_SLOW_PAIRS:
                raise BadExample(
                    i,
                    f"this kernel puts {lost:,} examples so near it that floats cannot rank them. "
                    "Give the features similar sizes near 1, as z-scores do, or use no -normalize "
                    "and no -power",
                )
        return list(near)
