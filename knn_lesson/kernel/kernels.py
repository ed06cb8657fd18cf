"""A kernel K(x, y) says how alike two examples are, and that is enough to give a distance."""

import math
from collections.abc import Sequence
from itertools import repeat
from operator import mul
from typing import NamedTuple

from knn_lesson import checks
from knn_lesson.kernel.inputs import BadExample, checked_matrix
from knn_lesson.knn import Row, knn_avg


class Kernel(NamedTuple):
    """kknn's options, in the order that they apply."""

    matrix: bool = False  # the examples are kernel values already, in place of dot products
    zeromean: bool = False
    adddiag: float = 0.0
    normalize: bool = False
    constant: float = 1.0
    coefficient: float = 1.0
    power: float = 1.0
    radial: bool = False
    widthfactor: float = 1.0


def check_options(kernel: Kernel) -> None:
    """Refuse options that make no sense, whatever the examples are."""
    for name in ("adddiag", "constant", "coefficient", "power", "widthfactor"):
        if not math.isfinite(value := getattr(kernel, name)):
            raise ValueError(f"{name} must be a finite number, but it is {value}.")
    if kernel.widthfactor <= 0:
        raise ValueError(f"widthfactor must be above 0, but it is {kernel.widthfactor:g}.")
    if kernel.zeromean and kernel.matrix:
        raise ValueError("-zeromean works on features, which -matrix lacks. Use one or the other.")


def zero_mean(row: Row) -> checks.Point:
    """Subtract the row's mean from each of its values.

    >>> zero_mean([1.0, 2.0, 6.0])
    (-2.0, -1.0, 3.0)
    """
    # Rounding would leave a constant row just short of zero, and normalizing would magnify that.
    mean = row[0] if min(row) == max(row) else knn_avg(row)
    return checks.Point([value - mean for value in row])


def dot(x: Row, y: Row) -> float:
    """Return the dot product, which every kernel here starts from.

    >>> dot([1, 2], [3, 4])
    11.0
    """
    return math.fsum(map(mul, x, y))


def normalized(xy: float, xx: float, yy: float) -> float:
    """Return K(x,y) / sqrt(K(x,x) K(y,y)). Zero vectors are like each other, and nothing else.

    >>> normalized(6, 4, 36), normalized(0, 0, 36), normalized(0, 0, 0)
    (0.5, 0.0, 1.0)
    """
    if 1e-300 < xx * yy < 1e300:
        return xy / math.sqrt(xx * yy)
    if xx == 0 or yy == 0:
        return 1.0 if xx == yy else 0.0
    return xy / (math.sqrt(xx) * math.sqrt(yy))  # rounds once more, but cannot overflow


def squared_distance(xy: float, xx: float, yy: float) -> float:
    """Return K(x,x) - 2 K(x,y) + K(y,y): the rule (x - y)^2 = xx - 2xy + yy, for any kernel."""
    return (xx - xy) + (yy - xy)


def kernel_distance(matrix: Sequence[Row], i: int, j: int) -> float:
    """Return the distance between two examples of a kernel matrix.

    >>> kernel_distance([[1, 2], [2, 12]], 0, 1)
    3.0
    """
    return math.sqrt(squared_distance(matrix[i][j], matrix[i][i], matrix[j][j]))


class Space:
    """Examples as a kernel sees them, up to the radial step. Values are computed on demand."""

    def __init__(self, examples: Sequence[Row], kernel: Kernel):
        check_options(kernel)
        self.kernel = kernel
        # Without these three, the kernel's distance is the ordinary one, shifted and stretched.
        self.is_euclidean = not (kernel.matrix or kernel.normalize or kernel.power != 1)

        self.rows: Sequence[Row]
        if kernel.matrix:
            self.rows = checked_matrix(examples)
        else:
            self.rows = checks.table(examples, "examples")
        if kernel.zeromean:
            self.rows = [zero_mean(row) for row in self.rows]

        self.squared_lengths = [self.products(i, [i])[0] for i in range(len(self.rows))]
        self.diagonal = [length + kernel.adddiag for length in self.squared_lengths]
        if kernel.normalize and min(self.diagonal) < 0:
            i = self.diagonal.index(min(self.diagonal))
            raise BadExample(
                i, f"K(x,x) is {self.diagonal[i]:g}, which has no root to normalize by"
            )
        self.own_values = [self.transform(i, [i], [xx])[0] for i, xx in enumerate(self.diagonal)]

    def products(self, i: int, others: Sequence[int]) -> list[float]:
        """Return the base kernel between example i and each of the others."""
        row = self.rows[i]
        if self.kernel.matrix:
            return [row[j] for j in others]
        return [dot(row, self.rows[j]) for j in others]

    def transform(self, i: int, others: Sequence[int], products: list[float]) -> list[float]:
        """Normalize the products, then apply (coefficient * (K + constant)) ** power."""
        kernel, diagonal = self.kernel, self.diagonal
        if kernel.normalize:
            products = [normalized(xy, diagonal[i], diagonal[j]) for xy, j in zip(products, others)]
        coefficient, constant = kernel.coefficient, kernel.constant
        values = [coefficient * (xy + constant) for xy in products]
        try:
            if kernel.power != 1:
                values = list(map(math.pow, values, repeat(kernel.power)))
            if not math.hypot(*values) < 1e300:
                raise OverflowError
        except OverflowError:
            raise BadExample(
                i, "its kernel values overflow. Normalize, or lower the power or coefficient"
            ) from None
        except ValueError:
            base = min(values) if kernel.power % 1 else 0.0
            raise BadExample(
                i,
                f"one of its kernel values is {base:g}, which cannot be raised to the power "
                f"{kernel.power:g}. Use a larger constant, or a whole positive power",
            ) from None
        return values

    def values(self, i: int, others: Sequence[int]) -> list[float]:
        """Return K(x,y) between example i and each of the others, which do not include i."""
        return self.transform(i, others, self.products(i, others))

    def squared_distances(self, i: int, others: Sequence[int]) -> list[float]:
        """Return the squared distance from example i to each of the others."""
        if self.is_euclidean:
            # Subtracting features keeps the digits that subtracting huge dot products would lose.
            stretch, shift = self.kernel.coefficient, 2 * self.kernel.adddiag
            return [stretch * (math.dist(self.rows[i], self.rows[j]) ** 2 + shift) for j in others]
        return self.distances_from(i, others, self.values(i, others))

    def distances_from(self, i: int, others: Sequence[int], values: list[float]) -> list[float]:
        """Turn kernel values into squared distances."""
        own = self.own_values
        return [squared_distance(xy, own[i], own[j]) for xy, j in zip(values, others)]

    def noise(self, i: int, j: int, precision: float) -> float:
        """Return how far from 0 a true distance of 0 may land, with values of this precision."""
        if self.is_euclidean:
            return 0.0
        return precision * (abs(self.own_values[i]) + abs(self.own_values[j]))


def space_for_distances(examples: Sequence[Row], kernel: Kernel) -> Space:
    """Return a Space with the kernel's distances, though not always its values."""
    check_options(kernel)
    # At power 1 the constant cancels out of every distance, and adding it could only lose digits.
    return Space(examples, kernel._replace(constant=0.0) if kernel.power == 1 else kernel)
