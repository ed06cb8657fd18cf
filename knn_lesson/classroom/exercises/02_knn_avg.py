"""The average

Return the average of the numbers in the list x. There is at least one. Do not round.

For example:

    >>> knn_avg([1, 2, 6])
    3.0
"""

from knn_lesson import knn_avg  # noqa: F401 (the answer)
from knn_lesson.classroom import usual

CASES = [[2, 1], [-1.5], [1, 0, 0], [2, 2, 5], *(usual.decimals(count) for count in range(1, 31))]

FORBIDDEN = ["knn_avg", "mean_and_sd", "KNNRegressor"]
HINT = "Print your total and what you divide it by, and compare both with a sum on paper."
MISTAKES = [
    *usual.WRONG_AVERAGES,
    (usual.FROM_ONE, lambda x: sum(x[1:]) / len(x)),
    ("Only the first number counts. Is return inside the loop?", lambda x: x[0] / len(x)),
]
