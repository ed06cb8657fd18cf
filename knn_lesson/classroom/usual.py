"""The cases and the usual mistakes that several exercises have in common."""

import random
import statistics
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from knn_lesson import k_closest, knn_mode, knn_neighbors, manhattan
from knn_lesson.classroom.setting import Function, Hints

NO_ROOT = "These are squared distances. The square root is missing."
STREETS = "You are adding the differences. The straight-line distance squares them first."
FARTHEST = "You are choosing the farthest k. The nearest have the smallest distances."
FROM_ONE = "You are counting positions from 1, as R does. Python counts from 0."
ROUNDED = "Distances that differ only a little still differ. Are they rounded anywhere?"
VOTE_TIE = "Look at your tie rule: a tied vote goes to the tied value that comes first (nearest)."
SET_ORDER = f"{VOTE_TIE} Is that order lost on the way, as it would be in a set?"
DISTANCE_TIE = "Look at your tie rule: among equal distances, the earlier row comes first."
UNSTABLE = (
    f"{DISTANCE_TIE} Does every step keep tied rows, and their order? "
    "NumPy and pandas do so only in a stable sort."
)
LARGEST = "This is the largest value, not the winner: max of a dictionary compares its keys."
BY_DISTANCE = "A dictionary keyed by distance keeps only one of the rows that are equally far."


def words(count: int) -> list[str]:
    """Return labels at random, from so few that votes often tie."""
    return random.choices(["nut", "fig", "pea", "egg"], k=count)


def decimals(count: int) -> list[float]:
    """Return numbers at random, with enough digits to show up any rounding."""
    return [round(random.uniform(-9, 9), 3) for _ in range(count)]


def table(rows: int, columns: int) -> list[list[float]]:
    """Return rows of decimals, whose distances do not tie."""
    return [decimals(columns) for _ in range(rows)]


def tied_table(rows: int) -> list[list[int]]:
    """Return one column of small whole numbers, whose distances tie exactly by any formula."""
    return [[random.randint(-3, 3)] for _ in range(rows)]


def predictions(outcomes: Function) -> list[tuple[Any, ...]]:
    """Return cases of (train, outcomes, u, k). Only past 16 rows does an unstable sort show."""
    cases: list[tuple[Any, ...]] = []
    for rows in range(1, 21):
        width, k = random.randint(1, 5), random.randint(1, rows)
        cases.append((table(rows, width), outcomes(rows), decimals(width), k))
    for rows in [*range(2, 41), 70, 90]:
        cases.append((tied_table(rows), outcomes(rows), [0], random.randint(1, rows // 2)))
    return cases


def has_tie(distances: Sequence[float]) -> bool:
    return len(set(distances)) < len(distances)


def has_near_tie(distances: Sequence[float]) -> bool:
    return any(0 < b - a < 1 for a, b in pairwise(sorted(distances)))


def is_tied(votes: list[Any]) -> bool:
    return len(statistics.multimode(votes)) > 1


def first_to_lead(votes: list[Any]) -> Any:
    most = votes.count(knn_mode(votes))
    return next(vote for i, vote in enumerate(votes) if votes[: i + 1].count(vote) == most)


def last_at(distances: list[float]) -> dict[float, int]:
    return {distance: position for position, distance in enumerate(distances)}


WRONG_CHOICES: Hints = [
    (FARTHEST, lambda d, k: k_closest([-distance for distance in d], k)),
    (FARTHEST, lambda d, k: k_closest(d, len(d))[-k:]),
    (FARTHEST, lambda d, k: k_closest(d, len(d))[::-1][:k]),
    (DISTANCE_TIE, lambda d, k: sorted(range(len(d)), key=lambda i: (d[i], -i))[:k]),
    (
        f"{DISTANCE_TIE} Compare positions as numbers: as text, '10' comes before '2'.",
        lambda d, k: sorted(range(len(d)), key=lambda i: (d[i], str(i)))[:k],
    ),
    (
        "On a tie you take one row twice: .index always finds the first match.",
        lambda d, k: [d.index(distance) for distance in sorted(d)[:k]],
    ),
    (BY_DISTANCE, lambda d, k: [last_at(d)[distance] for distance in sorted(d)[:k]]),
    (BY_DISTANCE, lambda d, k: [last_at(d)[distance] for distance in sorted(set(d))[:k]]),
    (FROM_ONE, lambda d, k: [i + 1 for i in k_closest(d, k)]),
    (FROM_ONE, lambda d, k: k_closest(d, len(d))[1 : k + 1]),
]
WRONG_VOTES: Hints = [
    (VOTE_TIE, lambda x: knn_mode(sorted(x))),
    (VOTE_TIE, lambda x: knn_mode(sorted(x, reverse=True))),
    (VOTE_TIE, lambda x: knn_mode(x[::-1])),
    (VOTE_TIE, lambda x: knn_mode(sorted(x, key=x.index, reverse=True))),
    (VOTE_TIE, first_to_lead),
    (LARGEST, max),
]
WRONG_AVERAGES: Hints = [
    ("This is the total. An average divides it by the count.", sum),
    ("The fraction is lost: // rounds down, and / does not.", lambda x: sum(x) // len(x)),
    ("This is the middle value, not the average.", statistics.median),
]
PREDICTION_PITFALLS: Hints = [
    (UNSTABLE, lambda train, y, u, k: has_tie(knn_neighbors(train, u))),
    (ROUNDED, lambda train, y, u, k: has_near_tie(knn_neighbors(train, u))),
]


def predictor(choose: Function, combine: Function) -> Function:
    """Return kNN with its own way to choose the neighbours and to combine their outcomes."""
    return lambda train, y, u, k: combine([y[i] for i in choose(knn_neighbors(train, u), k)])


def wrong_predictors(combine: Function, wrong_combinations: Hints) -> Hints:
    """Return the ways to get a prediction wrong in one of its steps."""
    return [
        *((hint, predictor(choose, combine)) for hint, choose in WRONG_CHOICES),
        *((hint, predictor(k_closest, wrong)) for hint, wrong in wrong_combinations),
        (
            STREETS,
            lambda t, y, u, k: combine([y[i] for i in k_closest([manhattan(p, u) for p in t], k)]),
        ),
        ("Every row takes part. Only the k nearest should.", lambda t, y, u, k: combine(y)),
        ("Only the nearest row takes part. All k should.", predictor(k_closest, lambda y: y[0])),
        (
            f"{DISTANCE_TIE} Sorting pairs of a distance and a label or target lets that decide.",
            lambda t, y, u, k: combine([v for _, v in sorted(zip(knn_neighbors(t, u), y))[:k]]),
        ),
    ]
