"""Standardizing

train and values are lists of numbers, and train has at least two. Return a list with
the z-score of each item of values: how many of train's standard deviations it lies
above train's mean. The standard deviation divides by n - 1, as in R. If train never
varies, every z-score is 0. Do not round.

For example:

    >>> standardize([2, 4, 6], [4, 8])
    [0.0, 2.0]
"""

import math
import statistics

from knn_lesson.classroom import usual
from knn_lesson.scaling import mean_and_sd, rescaled


def standardize(train: list[float], values: list[float]) -> list[float]:
    return rescaled(values, mean_and_sd(train))


CASES = [
    ([1, 0], [3, -1, 0]),
    ([2, 2, 5, 2], [3]),
    ([0.001, 0.002], [0.004]),
    # Floats hold these exactly. With 0.1, a right formula can give a deviation of 1e-17.
    ([5, 5], [7, 5]),
    ([-0.5, -0.5, -0.5, -0.5], [2]),
    *((usual.decimals(count), usual.decimals(1 + count % 5)) for count in range(2, 31)),
]

FORBIDDEN = ["mean_and_sd", "rescaled", "ZScoreScaler", "Preparer"]
HINT = "Print your mean and standard deviation, and compare them with train's on paper."
MISTAKES = [
    (
        "Your standard deviation divides by n. R's, and ours, divides by n - 1.",
        lambda t, v: [z * math.sqrt(len(t) / (len(t) - 1)) for z in standardize(t, v)],
    ),
    ("Learn the mean and spread from train, not from values.", lambda t, v: standardize(v, v)),
    (
        "You are dividing by the variance. The square root is missing.",
        lambda t, v: [z and z / statistics.stdev(t) for z in standardize(t, v)],
    ),
]
PITFALLS = [
    (
        "Here train never varies, so its standard deviation is 0. The answer is then a "
        "list with a 0 for each value.",
        lambda train, values: min(train) == max(train),
    ),
]
