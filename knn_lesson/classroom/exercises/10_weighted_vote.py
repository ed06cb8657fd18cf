"""A weighted vote

labels and distances describe the neighbours, nearest first. Each neighbour's vote
weighs 1 / distance. Return the label with the most weight, and on a tie the one that
comes first. If any distance is 0, only the neighbours at distance 0 vote, and they have
one vote each. Do not round the weights.

For example:

    >>> weighted_vote(["a", "b", "b"], [1.0, 4.0, 4.0])
    'a'
"""

from knn_lesson import knn_mode
from knn_lesson.classroom import usual
from knn_lesson.voting import weighted_vote

CASES = [
    (["b", "a"], [2.0, 2.0]),
    (["a", "b"], [2.0, 2.0]),
    (["a", "b", "b"], [1.0, 1.5, 1.5]),
    (["a", "b", "b"], [1.0, 1.9999, 1.9999]),
    (["a", "b", "b"], [0.0, 0.5, 0.5]),
    (["a", "b", "b"], [0.0, 0.0, 0.0]),
    (["a", "b", "b"], [0.0, 0.0, 0.5]),
    (["b", "a"], [0.0, 0.0]),
    (["a", "b"], [0.0, 0.0]),
    (["b", "a", "a", "b"], [0.0, 0.0, 0.0, 0.0]),
    (["a", "b", "b"], [1e-12, 1.5e-12, 1.5e-12]),
    (["a", "b", "b"], [1e-12, 4e-12, 4e-12]),
    (["a", "b", "b"], [0.0, 1e-12, 1e-12]),
    (["b", "a", "a"], [1.0, 2.0, 2.0]),
    (["b", "a", "a", "b"], [1.0, 1.0, 2.0, 2.0]),
    *((usual.words(n), sorted(1 + abs(x) for x in usual.decimals(n))) for n in range(1, 41)),
]

FORBIDDEN = ["weighted_vote", "inverse_weights", "KNNClassifier"]
HINT = "Print each label's total weight for this case, and compare it with a sum on paper."
MISTAKES = [
    ("Every vote weighs the same. Use the distances.", lambda y, d: knn_mode(y)),
    (
        "Farther neighbours weigh more. The weight is 1 / distance.",
        lambda y, d: weighted_vote(y, [1 / x if x else 1e9 for x in d]),
    ),
    (usual.LARGEST, lambda y, d: max(y)),
    (usual.VOTE_TIE, lambda y, d: weighted_vote(*zip(*sorted(zip(y, d))))),
    (usual.VOTE_TIE, lambda y, d: weighted_vote(y[::-1], d[::-1])),
    (
        "Several neighbours can be at distance 0, and each of them has a vote.",
        lambda y, d: weighted_vote(y, d) if d[0] else y[0],
    ),
]
PITFALLS = [
    (usual.VOTE_TIE, lambda y, d: usual.is_tied(y[: d.count(0)])),
    ("Neighbours at distance 0 have one vote each, and silence the others.", lambda y, d: 0 in d),
    ("A tiny distance is not 0. Is anything added to it, or rounded?", lambda y, d: d[0] < 1e-6),
]
