"""Classification

Return the most common label among the k rows of train that are nearest to u. Among
equally distant rows, the earlier one counts as nearer. A tied vote goes to the tied
class that has the nearest member. Use the distance of exercise 3, and do not round it.
k is from 1 to the number of rows.

For example:

    >>> knn_classification([[1], [2], [9]], ["low", "low", "high"], [3], 3)
    'low'

You may build on earlier work. Paste in your own, or use ours:

    from knn_lesson import k_closest, knn_mode, knn_neighbors
"""

from knn_lesson import (
    k_closest,
    knn_classification,  # noqa: F401 (the answer)
    knn_mode,
    knn_neighbors,
)
from knn_lesson.classroom import usual

LINE = [[1], [2], [9], [4]]
CASES = [
    (LINE, ["a", "a", "b", "c"], [4], 3),
    (LINE, ["a", "b", "c", "d"], [3.5], 2),
    (LINE, ["d", "c", "b", "a"], [3.5], 2),
    (LINE, ["a", "b", "a", "b"], [0], 4),
    (LINE, [0, 0, 1, 1], [0], 3),
    (LINE, [2, 1, 3, 3], [0], 3),
    ([[1], [2], [3], [4], [5]], ["a", "c", "b", "b", "c"], [0], 5),  # the nearest is outvoted
    ([[0, 0, 0, 0, 3], [1, 0, 0, 0, 0]], ["a", "b"], [0] * 5, 1),
    ([[1.00002], [1.00001]], ["a", "b"], [0], 1),
    ([[1], [-1], [1]], ["b", "c", "a"], [0], 1),
    ([[3, 3], [0, 5], [-4, 4]], ["a", "b", "b"], [0, 0], 1),
    ([[9], [9], [1], *[[9]] * 7, [1]], [*"ccaccccccc", "b"], [0], 1),  # a tie with position 10
    *usual.predictions(usual.words),
]

FORBIDDEN = ["knn_classification", "explain", "KNNClassifier"]
HINT = "Print the distances, the chosen rows and their votes. Which of them first goes wrong?"
MISTAKES = [
    *usual.wrong_predictors(knn_mode, usual.WRONG_VOTES),
    (
        "This is a position. Look up the labels at the positions, and let those vote.",
        lambda train, y, u, k: k_closest(knn_neighbors(train, u), k)[0],
    ),
]
PITFALLS = [
    (usual.SET_ORDER, usual.predictor(k_closest, usual.is_tied)),
    *usual.PREDICTION_PITFALLS,
]
