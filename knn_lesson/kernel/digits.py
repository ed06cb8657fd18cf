"""Distances whose digits a float cannot hold. You can read past this: it changes no idea.

K(x,x) - 2 K(x,y) + K(y,y) subtracts nearly equal numbers when x and y are alike, and then leaves
mostly rounding errors. Such a distance is worked out again, with as many digits as it needs.
"""

import math
from collections.abc import Mapping, Sequence
from operator import add, mul
from typing import TYPE_CHECKING, Any

from knn_lesson.kernel.inputs import BadExample

if TYPE_CHECKING:
    from knn_lesson.kernel.kernels import Kernel, Space

UNDERFLOW = "its kernel values are too small for a float. Multiply the features by a large number"


def are_lost(squared: float, xx: float) -> bool:
    """Tell whether a squared distance cost more than four of its kernel values' 15 digits."""
    return abs(squared) <= abs(xx) / 10_000


def squared_distance(space: "Space", i: int, j: int) -> float:
    """Return the squared distance between two examples, to a float's last digits."""
    kernel, x, y = space.kernel, space.given[i], space.given[j]
    if kernel.is_linear:
        # Sliding both examples until x lies at 0 keeps their distance, and leaves only K(y,y).
        slid = [b - a for a, b in zip(x, y)]
        slid = _zero_mean(slid) if kernel.zeromean else slid
        return kernel.coefficient * (math.fsum(map(mul, slid, slid)) + 2 * kernel.adddiag)
    if kernel.power == 0 or kernel.coefficient == 0 or (x == y and not kernel.adddiag):
        return 0.0
    if kernel.matrix:
        x, y = (x[i], x[j]), (y[j], x[j])
    return _with_more_digits(kernel, i, x, y)


def noise(space: "Space", i: int, distances: Mapping[int, float] | None = None) -> float:
    """Return how far from example i a copy of it may lie, if its decimals were rounded."""
    kernel, x, xx = space.kernel, space.given[i], space.own_values[i]
    if kernel.is_linear:  # only subtracting the mean can make copies of different examples
        return abs(kernel.coefficient) * math.hypot(*_nudges(x)) ** 2 if kernel.zeromean else 0.0
    if distances and not any(are_lost(distances[j], xx) for j in distances if j != i):
        return 0.0  # it would be too little to matter
    kernel = kernel._replace(adddiag=0.0)
    if not any(space.rows[i]):
        return 0.0
    if not kernel.matrix:
        return abs(_with_more_digits(kernel, i, x, list(map(add, x, _nudges(x)))))
    if x[i] < 2**53 and not any(value % 1 for value in x):
        return 0.0

    blurred = x[i] * (1 - 2e-15)
    blur = abs(_with_more_digits(kernel, i, (x[i], blurred), (x[i], blurred)))
    for j, squared in (distances or {}).items():
        if abs(squared) <= blur and not _are_alike(space, i, j):
            raise BadExample(
                i,
                f"the matrix has too few digits to tell it from example {j + 1}, though their rows "
                "differ. Centre the features before making the matrix, or give kknn the features",
            )
    return blur


def _nudges(x: Sequence[float]) -> list[float]:
    """Return more than rounding moves each feature by, and not all alike. Timestamps are exact."""
    sizes = [0.0 if abs(value) > 1e6 and value % 1 == 0 else abs(value) for value in x]
    return [min(1e-13 * size, 1e-3) * n / len(x) for n, size in enumerate(sizes, 1)]


def _are_alike(space: "Space", i: int, j: int) -> bool:
    """Tell whether the kernel gives two examples the same value with every other."""
    if space.rows[i] == space.rows[j]:
        return True
    others = set(range(len(space.rows))) - {i, j}
    blur = 1e-13 * abs(space.own_values[i])
    pairs = ((space.value(i, z), space.value(j, z)) for z in others)
    return all(math.isclose(a, b, rel_tol=1e-13, abs_tol=blur) for a, b in pairs)


def _zero_mean(row: Sequence[Any]) -> list[Any]:
    mean = sum(value - row[0] for value in row) / len(row)
    return [value - row[0] - mean for value in row]


def _with_more_digits(kernel: "Kernel", i: int, x: Sequence[Any], y: Sequence[Any]) -> float:
    """Apply the kernel in decimal arithmetic. For a matrix, x is (xx, xy) and y is (yy, xy)."""
    from decimal import Decimal, localcontext

    sizes = [math.log10(abs(value)) for value in (*x, *y, kernel.constant) if value] or [0]
    with localcontext() as context:
        context.prec = 50 + 2 * round(max(*sizes, 0) - min(*sizes, 0))
        x, y = list(map(Decimal, x)), list(map(Decimal, y))
        if kernel.zeromean:
            x, y = _zero_mean(x), _zero_mean(y)
        xx, xy, yy = (sum(map(mul, p, q)) for p, q in [(x, x), (x, y), (y, y)])
        if kernel.matrix:
            xx, xy, yy = x[0], x[1], y[0]
        xx, yy = xx + Decimal(kernel.adddiag), yy + Decimal(kernel.adddiag)
        if kernel.normalize:
            xx, xy, yy = 1, xy / (xx * yy).sqrt() if xx and yy else int(xx == yy), 1
        a, b, power = map(Decimal, (kernel.coefficient, kernel.constant, kernel.power))
        xx, xy, yy = ((a * (value + b)) ** power for value in (xx, xy, yy))
        squared = xx - 2 * xy + yy
        if abs(squared) <= abs(xx).scaleb(10 - context.prec):
            return 0.0
    if abs(float(squared)) < 1e-300:
        raise BadExample(i, UNDERFLOW)
    return float(squared)
