"""Random inputs for each exercise, from hypothesis.

The numbers are small halves, which floats hold exactly. So a tie is a tie however the student
computes it, and no correct solution fails on rounding.
"""

import random
from collections.abc import Callable
from typing import Any

from hypothesis import Phase, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from knn_lesson.classroom.exercises import Arguments

Cases = st.SearchStrategy[Any]

SETTINGS = settings(
    database=None, deadline=None, phases=[Phase.generate, Phase.shrink], max_examples=100
)

NUMBER = st.integers(-8, 8).map(lambda halves: halves / 2 if halves % 2 else halves // 2)
WORD = st.sampled_from("abcd")
# No two different sets of these have weights that add up alike.
WEIGHING_DISTANCE = st.sampled_from([1.0, 0.0, 1.31, 2.17, 3.79, 0.53])


def _some(items: Cases, least: int = 1) -> Cases:
    return st.lists(items, min_size=least, max_size=12)


def _row(width: int) -> Cases:
    return st.lists(NUMBER, min_size=width, max_size=width)


@st.composite
def _problem(draw: st.DrawFn, outcome: Cases, held_out: int = 0) -> Arguments:
    """Draw training rows, their outcomes, a query and a k."""
    row = _row(draw(st.integers(1, 4)))
    train, outcomes = zip(*draw(_some(st.tuples(row, outcome), 1 + held_out)))
    return list(train), list(outcomes), draw(row), draw(st.integers(1, len(train) - held_out))


@st.composite
def _distances_and_k(draw: st.DrawFn) -> Arguments:
    distances = draw(_some(st.integers(0, 30).map(lambda halves: halves / 2)))
    return distances, draw(st.integers(1, len(distances)))


@st.composite
def _neighbors(draw: st.DrawFn) -> Arguments:
    labels, distances = zip(*draw(_some(st.tuples(WORD, WEIGHING_DISTANCE))))
    return list(labels), sorted(distances)


@st.composite
def _kernel_and_pair(draw: st.DrawFn) -> Arguments:
    points = draw(st.lists(_row(2), min_size=1, max_size=4))
    matrix = [[x[0] * y[0] + x[1] * y[1] for y in points] for x in points]
    position = st.integers(0, len(points) - 1)
    return matrix, draw(position), draw(position)


CASES: dict[str, Cases] = {
    "knn_mode": st.tuples(_some(WORD)),
    "knn_avg": st.tuples(_some(NUMBER)),
    "knn_dist": st.integers(1, 6).flatmap(lambda width: st.tuples(_row(width), _row(width))),
    "knn_neighbors": _problem(st.none()).map(lambda problem: (problem[0], problem[2])),
    "k_closest": _distances_and_k(),
    "knn_classification": _problem(WORD),
    "knn_regression": _problem(NUMBER),
    "frequency_encode": st.tuples(_some(WORD), _some(WORD)),
    "standardize": st.tuples(_some(NUMBER, least=2), _some(NUMBER)),
    "weighted_vote": _neighbors(),
    "leave_one_out": _problem(WORD, held_out=1).map(lambda problem: (*problem[:2], problem[3])),
    "kernel_distance": _kernel_and_pair(),
    "shrinking_vote": st.tuples(_some(st.sampled_from([1, -1]))),
}


def smallest_failure(function: str, fails: Callable[[Arguments], bool]) -> Arguments | None:
    """Search an exercise's cases, always the same ones, and shrink the first that fails."""
    try:
        return tuple(find(CASES[function], fails, settings=SETTINGS, random=random.Random(0)))
    except NoSuchExample:
        return None
