"""A query's rough distance to every row at once, by arithmetic on very long integers.

Each column is rounded to a common grid and packed into one integer, with a lane of 32 bits for
each row. Adding two such integers adds all their lanes, at the speed of C.
"""

import math
import sys
from array import array
from collections.abc import Container, Sequence
from copy import copy
from itertools import compress, repeat
from operator import mul

from knn_lesson.distances import Distance
from knn_lesson.fast.kdtree import Reach
from knn_lesson.knn import Row

TOP = 2**31  # a lane's top bit, which holds the result of a comparison
# A float this large has no room for fractions, so adding it rounds a number to a whole one, and
# leaves that in the float's lower 32 bits. It is twice as quick as round().
ROUNDER = 1.5 * 2**52
LOW_HALF = sys.byteorder == "big"
FEW_VALUES = 20  # a column with no more keeps each value's term for the next query that has it
MOST_KEPT_BYTES = 50_000_000
MOST_STRETCH = 20  # of one column against another, in `rescaled`


class Grid:
    """Rows on a grid. Lanes hold squared distances under math.dist, and else Manhattan ones."""

    def __init__(self, rows: Sequence[Row], among: Sequence[int], measure: Distance):
        self.rows, self.measure, self.squared = rows, measure, measure is math.dist
        # Centred on its median, a sparse column is mostly 0, which costs nothing.
        sample = [rows[i] for i in among[:: 1 + len(among) // 40]]
        self.centre = tuple(sorted(column)[len(column) // 2] for column in zip(*sample))
        sizes = {i: measure(rows[i], self.centre) for i in among}
        typical = sorted(filter(None, sizes.values())) or [1.0]
        # One outlier must not make the grid coarse, so it stays off it, and is always measured.
        self.radius = max(1e-280, min(typical[-1], 30 * typical[len(typical) // 2]))
        self.outliers = [i for i in among if sizes[i] > self.radius]

        # A row and a query at twice the radius, on opposite sides, must still fit in a lane.
        width = len(self.centre)
        room = 46_000 - MOST_STRETCH * math.sqrt(width) if self.squared else TOP / 2 - width
        self.step = 3 * self.radius / room

        # Every stride-th row comes first, so that the lowest lanes are a fair sample. The dearer a
        # row is to measure, the larger the sample.
        self.stride = 1 + math.isqrt(len(among) // (16 + width * width // 8000))
        starts = [among[first :: self.stride] for first in range(self.stride)]
        self.order = [i for start in starts for i in start if sizes[i] <= self.radius]
        self.sampled = 1 + len(self.order) // self.stride
        self.ones = packed(array("I", [1]) * len(self.order))
        self.tops = self.present = TOP * self.ones
        self._pack(list(zip(*[rows[i] for i in self.order])))
        self._weigh([1.0] * width)

    def _pack(self, columns: list[tuple[float, ...]]) -> None:
        self.columns, self.squares, self.few_valued = [], [], []
        per_step = 1 / self.step
        for column, centre in zip(columns, self.centre):
            if centre == 0 and 10 * sum(map(bool, column[:200])) < 200:  # sparse: skip its zeros
                lanes, squares = array("i", [0]) * len(column), array("q", [0]) * len(column)
                for i in compress(range(len(column)), column):
                    lanes[i] = round(column[i] * per_step)
                    squares[i] = lanes[i] ** 2 if self.squared else 0
            else:
                rounded = array("d", [(value - centre) * per_step + ROUNDER for value in column])
                lanes = array("i", rounded.tobytes())[LOW_HALF::2]
                squares = array("q", list(map(mul, lanes, lanes)) if self.squared else [])
            self.columns.append((packed(lanes) ^ self.tops) - self.tops)
            self.squares.append(packed(squares))
            self.few_valued.append(len(set(column[:200])) <= FEW_VALUES)

    def _weigh(self, shares: list[float]) -> None:
        """Let each column count for a share of itself, and fill the lanes for a query at 0."""
        self.terms: list[dict[int, int]] = [{} for _ in shares]
        self.room = MOST_KEPT_BYTES // (4 * len(self.order))
        self.per_step = [share / self.step for share in shares]
        self.inverses = [share and 1 / (share * share) for share in shares]
        if self.squared:
            wide = sum(round(x * x * 2**32) * squares for x, squares in zip(shares, self.squares))
            self.base = packed(unpacked(wide, 2 * len(self.order), "I")[1::2])
            blur = math.hypot(*[(share + 1 / share) / 2 for share in shares if share]) + 2
        else:
            self.excess = [self._above_zero(column) for column in self.columns]
            self.base = 2 * sum(self.excess) - sum(self.columns)
            blur = len(shares)
        self.slack = self.step * blur * 1.001  # the most that the grid can move a distance

    def rescaled(self, rows: Sequence[Row], factors: list[float], kept: Container[int]) -> "Grid":
        """Return the grid for some of the same rows, with each column multiplied by a factor."""
        grid, largest = copy(self), max(factors)
        grid.rows, grid.centre = rows, tuple(map(mul, self.centre, factors))
        grid.radius, grid.step = self.radius * largest, self.step * largest
        grid.outliers = [i for i in self.outliers if i in kept]
        grid.present = TOP * packed(array("I", [i in kept for i in self.order]))
        grid._weigh([factor / largest for factor in factors])
        return grid

    def near(self, query: Row, k: int, reach: Reach) -> dict[int, float] | None:
        """Return the distances of some rows, among them all within reach of the k-th nearest.

        A query that is far outside the grid gets None, as does one that needs most of the rows.
        """
        if self.measure(query, self.centre) > 2 * self.radius:
            return None
        lanes = self._lanes(query)
        lowest = lanes & ((1 << 32 * self.sampled) - 1)
        sample = sorted(unpacked(lowest, self.sampled, "I"))

        # The sample suggests how far away the k-th row is. Measuring shows if it was right.
        rank = 1 + k * 3 // (2 * self.stride)
        while rank < len(sample) * 0.7:
            guess = self.step * (sample[rank] ** 0.5 if self.squared else sample[rank]) + self.slack
            found = self._within(lanes, query, reach(guess))
            if len(found) >= k:
                kth = sorted(found.values())[k - 1]
                return found if kth <= guess else self._within(lanes, query, reach(kth))
            rank = 2 * rank
        return None

    def _lanes(self, query: Row) -> int:
        total, shared = self.base, 3.0  # which keeps rounding from making a lane negative
        for j, (value, centre) in enumerate(zip(query, self.centre)):
            if value != centre:
                q = round((value - centre) * self.per_step[j])
                shared += q * q * self.inverses[j] if self.squared else q
                total += self.terms[j].get(q) or self._term(j, q)
        return total + int(shared) * self.ones

    def _term(self, j: int, q: int) -> int:
        """Return what a query's value adds to each lane, apart from what it adds to all alike."""
        if self.squared:  # (x - q)^2 = x^2 - 2qx + q^2
            term = -2 * q * self.columns[j]
        else:  # |x - q| = 2 max(x - q, 0) - x + q
            term = 2 * (self._above_zero(self.columns[j] - q * self.ones) - self.excess[j])
        if self.few_valued[j] and self.room:
            self.terms[j][q] = term
            self.room -= 1
        return term

    def _above_zero(self, lanes: int) -> int:
        """Put 0 into the lanes that are negative."""
        lanes += self.tops
        signs = lanes & self.tops
        return lanes & (signs - (signs >> 31))

    def _within(self, lanes: int, query: Row, distance: float) -> dict[int, float]:
        steps = min((distance + self.slack) / self.step, TOP)
        limit = min(int(steps * steps if self.squared else steps) + 5, TOP - 1)
        near = ((TOP + limit) * self.ones - lanes) & self.present
        find = near.to_bytes(4 * len(self.order), "little").find
        positions, order, at = self.outliers.copy(), self.order, -1
        while (at := find(128, at + 1)) >= 0:
            positions.append(order[at >> 2])
        rows = map(self.rows.__getitem__, positions)
        return dict(zip(positions, map(self.measure, repeat(query), rows)))


def packed(lanes: "array[int]") -> int:
    """Return one integer that has the array's items as its lanes, the first one lowest."""
    return int.from_bytes(lanes if sys.byteorder == "little" else lanes[::-1], sys.byteorder)


def unpacked(number: int, count: int, kind: str) -> "array[int]":
    """Undo `packed`."""
    lanes = array(kind, number.to_bytes(count * array(kind).itemsize, sys.byteorder))
    return lanes if sys.byteorder == "little" else lanes[::-1]
