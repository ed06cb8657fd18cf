"""The distance between two points

Return the straight-line (Euclidean) distance between the points p and q. They are lists
of equal length, and may have any number of features. Pythagoras knew how. Do not round.

For example:

    >>> knn_dist([0, 0], [3, 4])
    5.0
"""

import math

from knn_lesson import knn_dist
from knn_lesson.classroom import usual
from knn_lesson.distances import manhattan

CASES = [
    ([1], [-2]),
    ([0, 0], [1, 1]),
    ([2, 2], [2, 2]),
    ([1, 2, 3], [2, 0, 4.5]),
    *((usual.decimals(width), usual.decimals(width)) for width in range(2, 21)),
]

FORBIDDEN = ["knn_dist", "KDTree"]
HINT = "Print what each feature adds in this case, and compare it with Pythagoras on paper."
MISTAKES = [
    (usual.NO_ROOT, lambda p, q: knn_dist(p, q) ** 2),
    (usual.STREETS, manhattan),
    (
        "** 1/2 raises to the power 1, then halves. Use ** 0.5.",
        lambda p, q: knn_dist(p, q) ** 2 / 2,
    ),
    ("The first feature is skipped. Python counts from 0.", lambda p, q: math.dist(p[1:], q[1:])),
    ("Only the first feature counts. Is return inside the loop?", lambda p, q: abs(p[0] - q[0])),
    ("Only the last feature counts. Keep a running total.", lambda p, q: abs(p[-1] - q[-1])),
]
