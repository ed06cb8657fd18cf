"""The most common value

Return the value that occurs most often in the list x. If several are equally common,
return the one of them that comes first in x. The list is never empty, and holds words
or numbers.

For example:

    >>> knn_mode(["fruit", "protein", "protein"])
    'protein'
"""

from knn_lesson import knn_mode
from knn_lesson.classroom import usual

CASES = [
    ["b", "a"],
    ["a", "b"],
    ["b", "a", "a", "b"],
    ["a", "c", "b", "c", "b", "c", "d"],
    [3, 1, 2],
    [1, 3, 2],
    [5, 0, 0],
    [0, 0, 1],
    *(usual.words(count) for count in range(1, 41)),
]

FORBIDDEN = ["knn_mode", "weighted_vote", "KNNClassifier"]
HINT = "Print the count of each value in this case. Which value should win, and which does?"
MISTAKES = [
    *usual.WRONG_VOTES,
    ("This is the winner's count. Return the value itself.", lambda x: x.count(knn_mode(x))),
]
PITFALLS = [(usual.SET_ORDER, usual.is_tied)]
