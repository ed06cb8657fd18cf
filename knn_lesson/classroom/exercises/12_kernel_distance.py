"""A kernel distance

matrix[x][y] is the kernel value K(x,y) between examples x and y, counting from 0.
Return the distance between examples i and j. For plain numbers, the squared distance
(x - y)^2 expands to xx - 2xy + yy. A kernel stands in for each of those products. Do
not round.

For example:

    >>> kernel_distance([[1, 2], [2, 12]], 0, 1)
    3.0
"""

import math
import random

from knn_lesson import knn_dist
from knn_lesson.classroom import usual
from knn_lesson.kernel import kernel_distance


def dot_products(count: int) -> list[list[float]]:
    points = usual.table(count, 2)
    return [[round(x[0] * y[0] + x[1] * y[1], 6) for y in points] for x in points]


CASES = [
    ([[5]], 0, 0),
    ([[1, -1], [-1, 2]], 1, 0),
    ([[4, 2, 0], [2, 2, 3], [0, 3, 9]], 2, 1),
    ([[4, 2, 0], [2, 2, 3], [0, 3, 9]], 1, 1),
    *((dot_products(n), n - 1, random.randrange(n - 1)) for n in range(2, 14)),
]

FORBIDDEN = ["kernel_distance", "squared_distance"]
HINT = "Expand (x - y)^2 on paper, and match each of its products with a cell of this matrix."
MISTAKES = [
    (usual.NO_ROOT, lambda m, i, j: m[i][i] - 2 * m[i][j] + m[j][j]),
    (
        "K(x,x) already is a square. Do not square it again.",
        lambda m, i, j: math.sqrt(m[i][i] ** 2 - 2 * m[i][j] + m[j][j] ** 2),
    ),
    (usual.FROM_ONE, lambda m, i, j: kernel_distance(m, i - 1, j - 1)),
    ("The matrix holds kernel values, not features.", lambda m, i, j: knn_dist(m[i], m[j])),
]
