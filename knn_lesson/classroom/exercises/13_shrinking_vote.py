"""The vote of kknn

votes holds the neighbours' classes, 1 or -1, nearest first. There is at least one.
Return the class that has the majority. While the vote is tied, kknn shrinks K: the
farthest neighbour loses its vote.

For example:

    >>> shrinking_vote([1, -1, -1, 1])
    -1
"""

import random

from knn_lesson import knn_mode
from knn_lesson.kernel import shrinking_vote

CASES = [
    [-1],
    [1, -1],
    [-1, 1],
    [-1, 1, 1, -1],
    [1, 1, -1, -1, -1],
    *(random.choices([1, -1], k=count) for count in range(1, 31)),
]

HINT = "Print the votes that are left each time that you count. When should the counting stop?"
TIE = "Look at your tie rule:"
MISTAKES = [
    (f"{TIE} the farthest vote goes. The nearest does not simply win.", knn_mode),
    (f"{TIE} a tie is not settled for 1.", lambda votes: 1 if sum(votes) >= 0 else -1),
    (f"{TIE} a tie is not settled for -1.", lambda votes: 1 if sum(votes) > 0 else -1),
    (
        f"{TIE} you drop the nearest vote. The farthest is the last one.",
        lambda votes: shrinking_vote(votes[::-1]),
    ),
]
