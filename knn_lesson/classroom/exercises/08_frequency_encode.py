"""Frequency encoding

train and values are lists of categories. Return a list that gives, for each item of
values, its share of train: a number from 0 to 1. A category that is not in train gets
0. Do not round.

For example:

    >>> frequency_encode(["fruit", "fruit", "fruit", "nut"], ["nut", "fruit"])
    [0.25, 0.75]
"""

from knn_lesson.classroom import usual
from knn_lesson.encoding import frequency_column, shares_of


def frequency_encode(train: list[str], values: list[str]) -> list[float]:
    return frequency_column(values, shares_of(train))


CASES = [
    (["a", "b", "b"], ["c", "b", "b", "a"]),
    (["pea", "pear"], ["pea"]),
    *((usual.words(count), usual.words(1 + count % 6)) for count in range(1, 31)),
]

FORBIDDEN = ["shares_of", "frequency_column", "FrequencyEncoder", "Preparer"]
HINT = "Work out the share of the first value that differs, and compare its count and its divisor."
MISTAKES = [
    ("These are counts. Turn them into shares.", lambda t, v: [t.count(x) for x in v]),
    ("Learn the shares from train, not from values.", lambda t, v: frequency_encode(v, v)),
    ("Divide by the length of train.", lambda t, v: [t.count(x) / len(v) for x in v]),
]
PITFALLS = [("A category that is not in train gets 0.", lambda t, v: not set(v) <= set(t))]
