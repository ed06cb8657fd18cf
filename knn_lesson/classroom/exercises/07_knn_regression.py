"""Regression

Return the average target of the k rows of train that are nearest to u. Among equally
distant rows, the earlier one counts as nearer. Use the distance of exercise 3, and
round neither it nor the average. k is from 1 to the number of rows.

For example:

    >>> knn_regression([[1], [2], [9]], [10, 20, 90], [3], 2)
    15.0

You may build on earlier work. Paste in your own, or use ours:

    from knn_lesson import k_closest, knn_avg, knn_neighbors
"""

from knn_lesson import (
    knn_avg,
    knn_neighbors,
    knn_regression,  # noqa: F401 (the answer)
)
from knn_lesson.classroom import usual

CASES = [
    ([[1], [2], [9], [4]], [10, 20, 90, 45], [1], 2),
    ([[1], [2], [9], [4]], [10, 20, 90, 40], [3], 3),
    ([[1.00002], [1.00001]], [10, 20], [0], 1),
    ([[1], [-1], [1]], [2, 5, 1], [0], 2),
    ([[3, 3], [0, 5], [-4, 4]], [1, 2, 3], [0, 0], 1),
    *usual.predictions(usual.decimals),
]

FORBIDDEN = ["knn_regression", "explain", "KNNRegressor"]
HINT = "Print the distances, the chosen rows and their targets. Which of them first goes wrong?"
MISTAKES = [
    *usual.wrong_predictors(knn_avg, usual.WRONG_AVERAGES),
    (
        "You are averaging the distances. Average the neighbours' targets.",
        lambda train, y, u, k: knn_avg(sorted(knn_neighbors(train, u))[:k]),
    ),
]
PITFALLS = usual.PREDICTION_PITFALLS
