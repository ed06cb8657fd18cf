"""The usual mistakes. Each is a wrong solution, so a student's is recognised by how it behaves."""

import math
import statistics
from collections.abc import Callable
from typing import Any

from knn_lesson.classroom.answers import frequency_encode, leave_one_out, standardize
from knn_lesson.distances import manhattan
from knn_lesson.knn import k_closest, knn_avg, knn_classification, knn_dist, knn_mode, knn_neighbors
from knn_lesson.scores import accuracy
from knn_lesson.voting import weighted_vote

Function = Callable[..., Any]
Mistakes = list[tuple[str, Function]]

NO_ROOT = "These are squared distances. The square root is missing."
FARTHEST = "You are choosing the farthest k. The nearest have the smallest distances."
FROM_ONE = "You are counting positions from 1, as R does. Python counts from 0."
VOTE_TIE = "Look at your tie rule: a tied vote goes to the tied value that comes first (nearest)."
DISTANCE_TIE = "Look at your tie rule: among equal distances, the earlier row comes first."
STREETS = "You are adding the differences. The straight-line distance squares them first."


def _last_on_ties(distances: list[float], k: int) -> list[int]:
    return sorted(range(len(distances)), key=lambda i: (distances[i], -i))[:k]


def _farthest(distances: list[float], k: int) -> list[int]:
    return k_closest([-distance for distance in distances], k)


def _farthest_of_a_sort(distances: list[float], k: int) -> list[int]:
    return k_closest(distances, len(distances))[-k:]


def _farthest_of_a_reversed_sort(distances: list[float], k: int) -> list[int]:
    return _farthest_of_a_sort(distances, k)[::-1]


def _first_to_lead(votes: list[Any]) -> Any:
    most = votes.count(knn_mode(votes))
    return next(vote for i, vote in enumerate(votes) if votes[: i + 1].count(vote) == most)


WRONG_CHOICES: Mistakes = [
    (FARTHEST, _farthest),
    (FARTHEST, _farthest_of_a_sort),
    (FARTHEST, _farthest_of_a_reversed_sort),
    (DISTANCE_TIE, _last_on_ties),
    (FROM_ONE, lambda distances, k: [i + 1 for i in k_closest(distances, k)]),
    (FROM_ONE, lambda distances, k: k_closest(distances, len(distances))[1 : k + 1]),
]
WRONG_VOTES: Mistakes = [
    (VOTE_TIE, lambda x: knn_mode(sorted(x))),
    (VOTE_TIE, lambda x: knn_mode(sorted(x, reverse=True))),
    (VOTE_TIE, lambda x: knn_mode(x[::-1])),
    (VOTE_TIE, lambda x: knn_mode(sorted(x, key=x.index, reverse=True))),
    (VOTE_TIE, _first_to_lead),
]
WRONG_AVERAGES: Mistakes = [
    ("This is the total. An average divides it by the count.", sum),
    ("The fraction is lost: // rounds down, and / does not.", lambda x: sum(x) // len(x)),
    ("This is the middle value, not the average.", statistics.median),
]


def _predictor(choose: Function, combine: Function) -> Function:
    def predict(train: list[Any], outcomes: list[Any], u: list[float], k: int) -> Any:
        return combine([outcomes[i] for i in choose(knn_neighbors(train, u), k)])

    return predict


def _wrong_predictors(combine: Function, wrong_combinations: Mistakes) -> Mistakes:
    return [
        *((hint, _predictor(choose, combine)) for hint, choose in WRONG_CHOICES),
        *((hint, _predictor(k_closest, wrong)) for hint, wrong in wrong_combinations),
        ("Every row takes part. Only the k nearest should.", lambda t, y, u, k: combine(y)),
        ("Only the nearest row takes part. All k should.", _predictor(k_closest, lambda y: y[0])),
    ]


def picks_a_tied_class(function: str, arguments: tuple[Any, ...], answer: Any) -> bool:
    """Tell whether an answer has the most votes, so that only its tie rule can be wrong."""
    if function == "knn_mode":
        votes = arguments[0]
    elif function == "knn_classification":
        votes = _predictor(k_closest, list)(*arguments)
    else:
        return False
    return bool(votes.count(answer) == votes.count(knn_mode(votes)))


def _keeps_itself(train: list[Any], labels: list[Any], k: int) -> float:
    return accuracy(labels, [knn_classification(train, labels, row, k) for row in train])


def _drops_its_twins(train: list[Any], labels: list[Any], k: int) -> float:
    predicted = []
    for row in train:
        rows, classes = zip(*[pair for pair in zip(train, labels) if pair[0] != row])
        predicted.append(knn_classification(rows, classes, row, min(k, len(rows))))
    return accuracy(labels, predicted)


MISTAKES: dict[str, Mistakes] = {
    "knn_mode": [
        *WRONG_VOTES,
        ("This is the winner's count. Return the value itself.", lambda x: x.count(knn_mode(x))),
    ],
    "knn_avg": [
        *WRONG_AVERAGES,
        (FROM_ONE, lambda x: sum(x[1:]) / len(x)),
        ("Only the first number counts. Is return inside the loop?", lambda x: x[0] / len(x)),
    ],
    "knn_dist": [
        (NO_ROOT, lambda p, q: knn_dist(p, q) ** 2),
        (STREETS, manhattan),
        (
            "** 1/2 raises to the power 1, then halves. Use ** 0.5.",
            lambda p, q: knn_dist(p, q) ** 2 / 2,
        ),
        (
            "The first feature is skipped. Python counts from 0.",
            lambda p, q: math.dist(p[1:], q[1:]),
        ),
        (
            "Only the first feature counts. Is return inside the loop?",
            lambda p, q: abs(p[0] - q[0]),
        ),
        ("Only the last feature counts. Keep a running total.", lambda p, q: abs(p[-1] - q[-1])),
    ],
    "knn_neighbors": [
        (NO_ROOT, lambda train, u: [d * d for d in knn_neighbors(train, u)]),
        (STREETS, lambda train, u: [manhattan(row, u) for row in train]),
        ("Keep the distances in row order.", lambda train, u: sorted(knn_neighbors(train, u))),
        ("The first row is skipped. Python counts from 0.", lambda t, u: knn_neighbors(t, u)[1:]),
        ("Only one row is measured. Is return inside the loop?", lambda t, u: [knn_dist(t[0], u)]),
    ],
    "k_closest": [
        *WRONG_CHOICES,
        ("These are the distances. Return their positions instead.", lambda d, k: sorted(d)[:k]),
        (
            "On a tie you give one position twice: .index always finds the first match.",
            lambda d, k: [d.index(distance) for distance in sorted(d)[:k]],
        ),
        ("The right rows, but the nearest must come first.", lambda d, k: sorted(k_closest(d, k))),
        ("Keep only the first k positions.", lambda d, k: k_closest(d, len(d))),
    ],
    "knn_classification": [
        *_wrong_predictors(knn_mode, WRONG_VOTES),
        (
            "This is a position. Look up the labels at the positions, and let those vote.",
            lambda t, y, u, k: k_closest(knn_neighbors(t, u), k)[0],
        ),
        (
            f"{DISTANCE_TIE} Sorting (distance, label) pairs lets the label decide.",
            lambda t, y, u, k: knn_mode([v for _, v in sorted(zip(knn_neighbors(t, u), y))[:k]]),
        ),
    ],
    "knn_regression": [
        *_wrong_predictors(knn_avg, WRONG_AVERAGES),
        (
            "You are averaging the distances. Average the neighbours' targets.",
            lambda t, y, u, k: knn_avg(sorted(knn_neighbors(t, u))[:k]),
        ),
        (
            f"{DISTANCE_TIE} Sorting (distance, target) pairs lets the target decide.",
            lambda t, y, u, k: knn_avg([v for _, v in sorted(zip(knn_neighbors(t, u), y))[:k]]),
        ),
    ],
    "frequency_encode": [
        ("These are counts. Turn them into shares.", lambda t, v: [t.count(x) for x in v]),
        ("Learn the shares from train, not from values.", lambda t, v: frequency_encode(v, v)),
        ("Divide by the length of train.", lambda t, v: [t.count(x) / len(v) for x in v]),
    ],
    "standardize": [
        (
            "Your standard deviation divides by n. R's, and ours, divides by n - 1.",
            lambda t, v: [z * math.sqrt(len(t) / (len(t) - 1)) for z in standardize(t, v)],
        ),
        ("Learn the mean and spread from train, not from values.", lambda t, v: standardize(v, v)),
        (
            "You are dividing by the variance. The square root is missing.",
            lambda t, v: [z and z / statistics.stdev(t) for z in standardize(t, v)],
        ),
    ],
    "weighted_vote": [
        ("Every vote weighs the same. Use the distances.", lambda y, d: knn_mode(y)),
        (
            "Farther neighbours weigh more. The weight is 1 / distance.",
            lambda y, d: weighted_vote(y, [1 / x if x else 1e9 for x in d]),
        ),
        (VOTE_TIE, lambda y, d: weighted_vote(*zip(*sorted(zip(y, d))))),
        (VOTE_TIE, lambda y, d: weighted_vote(y[::-1], d[::-1])),
        (
            "Several neighbours can be at distance 0, and each of them has a vote.",
            lambda y, d: weighted_vote(y, d) if d[0] else y[0],
        ),
    ],
    "leave_one_out": [
        ("Each row is voting on itself. Take it out first.", _keeps_itself),
        ("Take the row out by its position: rows equal to it must stay.", _drops_its_twins),
        ("This is a percentage. Return a share.", lambda t, y, k: 100 * leave_one_out(t, y, k)),
        ("This is a count. Return a share.", lambda t, y, k: len(t) * leave_one_out(t, y, k)),
    ],
    "kernel_distance": [
        (NO_ROOT, lambda m, i, j: m[i][i] - 2 * m[i][j] + m[j][j]),
        (
            "K(x,x) already is a square. Do not square it again.",
            lambda m, i, j: math.sqrt(m[i][i] ** 2 - 2 * m[i][j] + m[j][j] ** 2),
        ),
        (
            FROM_ONE,
            lambda m, i, j: (m[i - 1][i - 1] - 2 * m[i - 1][j - 1] + m[j - 1][j - 1]) ** 0.5,
        ),
        ("The matrix holds kernel values, not features.", lambda m, i, j: knn_dist(m[i], m[j])),
    ],
    "shrinking_vote": [
        (
            "Look at your tie rule: the farthest vote goes. The nearest does not simply win.",
            knn_mode,
        ),
        ("Look at your tie rule: a tie is not settled for 1.", lambda v: 1 if sum(v) >= 0 else -1),
        ("Look at your tie rule: a tie is not settled for -1.", lambda v: 1 if sum(v) > 0 else -1),
        (
            "Look at your tie rule: you drop the nearest vote. The farthest is the last one.",
            lambda v: math.copysign(1, sum(v) or sum(v[1:])),
        ),
    ],
}
