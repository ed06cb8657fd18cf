"""A kernel K(x, y) says how alike two examples are, and that is enough to give a distance."""

import math
from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from knn_lesson import checks
from knn_lesson.kernel import digits
from knn_lesson.kernel.inputs import BadExample, checked_matrix
from knn_lesson.knn import Row
from knn_lesson.voting import Ring, nearest_rings

PRINTED_DIGITS = 2e-7  # a matrix from another program may be rounded by this share of its values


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

    @property
    def is_linear(self) -> bool:
        """Whether the kernel's distance is the ordinary one, only shifted and stretched."""
        return self.power == 1 and not self.matrix and not self.normalize


def check_options(kernel: Kernel) -> None:
    """Refuse options that make no sense, whatever the examples are."""
    if not isinstance(kernel, Kernel):
        raise TypeError(f"kernel must be a Kernel, such as Kernel(radial=True), not {kernel!r}.")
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
    # Measured from its first value, a constant row comes out as exactly 0, not as rounding errors.
    row = [value - row[0] for value in row]
    mean = math.fsum(row) / len(row)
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


def squared_distance(xx: float, xy: float, yy: float) -> float:
    """Return K(x,x) - 2 K(x,y) + K(y,y): the rule (x - y)^2 = xx - 2xy + yy, for any kernel."""
    return xx - 2 * xy + yy


def kernel_distance(matrix: Sequence[Row], i: int, j: int) -> float:
    """Return the distance between two examples of a kernel matrix.

    >>> kernel_distance([[1, 2], [2, 12]], 0, 1)
    3.0
    """
    matrix = getattr(matrix, "values", matrix)  # a pandas frame is read by position too
    xx, xy, yy = matrix[i][i], matrix[i][j], matrix[j][j]
    squared = squared_distance(xx, xy, yy)
    if squared < -PRINTED_DIGITS * abs(xx):
        raise ValueError(
            f"Examples {i} and {j} have no distance, because its square would be {squared:g}. "
            "The matrix is not positive semi-definite, as a true kernel's is."
        )
    return math.sqrt(max(squared, 0.0))  # rounding may leave a distance of 0 just below 0


class Space:
    """Examples as a kernel sees them, up to the radial step. Values are computed on demand."""

    def __init__(self, examples: Sequence[Row], kernel: Kernel):
        check_options(kernel)
        self.kernel = kernel
        self.rows: Sequence[Row]
        if kernel.matrix:
            self.rows = checked_matrix(examples)
        else:
            self.rows = checks.table(examples, "examples")
        self.given = self.rows
        if kernel.zeromean:
            self.rows = [zero_mean(row) for row in self.rows]

        self.diagonal = [self.product(i, i) + kernel.adddiag for i in range(len(self.rows))]
        for i, xx in enumerate(self.diagonal):
            if abs(xx) < 1e-280 and not kernel.matrix and 0 < math.hypot(*self.rows[i]) < 1e-140:
                raise BadExample(i, digits.UNDERFLOW)
            if kernel.normalize and xx < 0:
                raise BadExample(i, f"K(x,x) is {xx:g}, which has no root to normalize by")
        self.own_values = [self.transform(i, i, xx) for i, xx in enumerate(self.diagonal)]

    def product(self, i: int, j: int) -> float:
        """Return the value that the options start from."""
        return self.rows[i][j] if self.kernel.matrix else dot(self.rows[i], self.rows[j])

    def transform(self, i: int, j: int, xy: float) -> float:
        """Normalize a product, then apply (coefficient * (K + constant)) ** power."""
        kernel = self.kernel
        if kernel.normalize:
            xy = normalized(xy, self.diagonal[i], self.diagonal[j])
        base = kernel.coefficient * (xy + kernel.constant)
        try:
            value = math.pow(base, kernel.power)
        except OverflowError:
            value = math.inf
        except ValueError:
            raise BadExample(
                i,
                f"one of its kernel values is {base:g}, which cannot be raised to the power "
                f"{kernel.power:g}. Use a larger constant, or a whole positive power",
            ) from None
        if not abs(value) < 1e300:
            raise BadExample(
                i, "its kernel values overflow. Normalize, or lower the power or coefficient"
            )
        return value

    def value(self, i: int, j: int) -> float:
        """Return K(x,y) for two examples."""
        return self.transform(i, j, self.product(i, j))

    def squared_distance(self, i: int, j: int) -> float:
        """Return the squared distance between two examples."""
        xx, xy, yy = self.own_values[i], self.value(i, j), self.own_values[j]
        squared = squared_distance(xx, xy, yy)
        if digits.are_lost(squared, xx):  # large numbers nearly cancelled
            squared = digits.squared_distance(self, i, j)
        return squared

    def nearest(self, i: int, others: Sequence[int], k: int) -> list[Ring]:
        """Return the k of these examples that are nearest to example i, and all that tie."""
        distances = {j: self.squared_distance(i, j) for j in others}
        return nearest_rings(distances, k, digits.noise(self, i, distances))

    def is_negative(self, i: int, squared: float) -> bool:
        """Tell whether a squared distance from example i is too far below 0 to blame rounding."""
        return squared < 0 and (
            self.kernel.is_linear or squared < -PRINTED_DIGITS * abs(self.own_values[i])
        )


def space_for_distances(examples: Sequence[Row], kernel: Kernel) -> Space:
    """Return a Space with the kernel's distances, though not always its values."""
    check_options(kernel)
    # At power 1 the constant cancels out of every distance, and adding it could only lose digits.
    return Space(examples, kernel._replace(constant=0.0) if kernel.power == 1 else kernel)


def space_for_ranking(examples: Sequence[Row], kernel: Kernel) -> Space:
    """Return a Space whose distances come in the kernel's order.

    The radial step keeps that order, so it is left out, and cannot underflow. So is an adddiag
    that only lengthens all distances alike, and could drown their differences. A negative one
    stays, so that we notice if it makes a squared distance negative.
    """
    check_options(kernel)
    if kernel.power == 1 and not kernel.normalize:
        kernel = kernel._replace(adddiag=min(kernel.adddiag, 0.0))
    return space_for_distances(examples, kernel)
