"""The distance to every row

Return a list with the distance from the query u to each row of train, in row order. It
is the distance of exercise 3, for any number of features. Do not round.

For example:

    >>> knn_neighbors([[3, 4], [0, 1], [6, 8]], [0, 0])
    [5.0, 1.0, 10.0]

You may build on earlier work. Paste in your own, or use ours:

    from knn_lesson import knn_dist
"""

from knn_lesson import knn_dist, knn_neighbors
from knn_lesson.classroom import usual
from knn_lesson.distances import manhattan

CASES = [
    ([[1, 2, 3]], [0, 1, 1]),
    ([[1], [-1], [1]], [1]),
    ([[1] * 12], [0] * 12),
    *((usual.table(rows, 1 + rows % 5), usual.decimals(1 + rows % 5)) for rows in range(2, 21)),
]

FORBIDDEN = ["knn_neighbors", "distances_to", "KDTree"]
HINT = "Go through this case row by row. Which is the first whose distance to u is not there?"
MISTAKES = [
    (usual.NO_ROOT, lambda train, u: [d * d for d in knn_neighbors(train, u)]),
    (usual.STREETS, lambda train, u: [manhattan(row, u) for row in train]),
    ("Keep the distances in row order.", lambda train, u: sorted(knn_neighbors(train, u))),
    ("The first row is skipped. Python counts from 0.", lambda t, u: knn_neighbors(t, u)[1:]),
    ("Only one row is measured. Is return inside the loop?", lambda t, u: [knn_dist(t[0], u)]),
]
