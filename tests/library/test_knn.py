import json
import math
from collections import Counter
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_lesson import (
    k_closest,
    knn_avg,
    knn_classification,
    knn_dist,
    knn_mode,
    knn_neighbors,
    knn_regression,
)

R_CASES = json.loads((Path(__file__).parents[1] / "reference/r-answers.json").read_text())
TRAIN, LABELS = [[0, 0], [1, 1], [5, 5]], ["a", "a", "b"]
reals = st.floats(-1e6, 1e6)


@pytest.mark.parametrize("case", R_CASES, ids=lambda case: case["family"])
def test_agrees_with_r(case):
    train, u, k = case["train"], case["u"], case["k"]
    distances = knn_neighbors(train, u)
    assert distances == case["distances"]
    assert [position + 1 for position in k_closest(distances, k)] == case["closest_from_1"]
    assert knn_classification(train, case["labels"], u, k) == case["classification"]
    assert math.isclose(
        knn_regression(train, case["target"], u, k), case["regression"], rel_tol=1e-12
    )


@given(st.lists(st.tuples(reals, reals, reals), min_size=1, max_size=6))
def test_distance_is_a_metric(columns):
    p, q, r = zip(*columns)
    assert knn_dist(p, p) == 0
    assert knn_dist(p, q) == knn_dist(q, p)
    assert knn_dist(p, r) <= knn_dist(p, q) + knn_dist(q, r) + 1e-6


@given(st.lists(st.sampled_from("abc"), min_size=1))
def test_mode_is_the_first_of_the_most_common(values):
    assert knn_mode(values) == Counter(values).most_common(1)[0][0]


@given(st.lists(reals, min_size=1))
def test_average_survives_cancellation(values):
    exact = sum(map(Fraction, values)) / len(values)
    assert math.isclose(knn_avg(values), exact, rel_tol=1e-12, abs_tol=1e-300)


@given(st.lists(st.integers(0, 4), min_size=1), st.data())
def test_closest_is_a_stable_sort(distances, data):
    k = data.draw(st.integers(1, len(distances)))
    assert k_closest(distances, k) == np.argsort(distances, kind="stable")[:k].tolist()


def test_small_integers_do_not_wrap_around():
    train = np.array([[0], [200]], dtype=np.uint8)
    assert knn_neighbors(train, np.array([255], dtype=np.uint8)) == [255, 55]
    assert knn_dist([np.uint8(0)], [np.uint8(255)]) == 255
    assert knn_avg(np.array([200, 200], dtype=np.uint8)) == 200


def test_a_shuffled_frame_goes_by_position():
    frame = pd.DataFrame({"x": [0, 5, 9], "y": [0.0, 5, 9], "c": list("abc")}).iloc[[2, 0, 1]]
    features = frame[["x", "y"]]
    assert knn_classification(features, frame["c"], features.iloc[0], np.int64(1)) == "c"
    assert knn_regression(features, frame["x"], (1, 1), 2.0) == 2.5


@pytest.mark.parametrize("k", [0, -1, 4, 1.5, "2", None, True, math.nan, math.inf])
def test_k_must_be_usable(k):
    with pytest.raises((TypeError, ValueError), match="k must be a whole number from 1 to 3"):
        knn_classification(TRAIN, LABELS, [0, 0], k)


@pytest.mark.parametrize(
    ("train", "labels", "u", "message"),
    [
        ([], [], [0], "train is empty"),
        ([[], []], "ab", [], "at least one feature"),
        ([1, 2, 3], LABELS, [0], "own brackets"),
        ("foods.csv", LABELS, [0], "must be a list"),
        (TRAIN, LABELS, [0], "u has length 1, but each row of train has length 2"),
        (TRAIN, LABELS, [0, 0, 0], "u has length 3"),
        (TRAIN, LABELS, [[0, 0]], "brackets fewer"),
        (TRAIN, LABELS, {0, 1}, "u must be a list"),
        (TRAIN, LABELS[:2], [0, 0], "labels has length 2, but there are 3 rows"),
        (TRAIN, ["a", None, "b"], [0, 0], r"labels\[1\] is missing"),
        (TRAIN, pd.Series(["a", pd.NA, "b"], dtype="string"), [0, 0], r"labels\[1\] is missing"),
        (TRAIN, pd.DataFrame({"c": LABELS}), [0, 0], "one word or number per row"),
        ([[0, 0], [1]], ["a", "b"], [0, 0], r"train\[1\] has length 1"),
        ([[0, 0], [1, "red"]], ["a", "b"], [0, 0], r"train\[1\]\[1\] is the text 'red'.*encode"),
        ([[0, 0], [1, "2"]], ["a", "b"], [0, 0], "is the text '2'"),
        ([[0, math.nan]], ["a"], [0, 0], r"train\[0\]\[1\] is missing \(nan\)"),
        ([[0, None]], ["a"], [0, 0], r"is missing \(None\)"),
        (TRAIN, LABELS, [0, math.inf], r"u\[1\] is inf"),
        (TRAIN, LABELS, [0, 10**400], "finite number"),
        (pd.DataFrame({"x": [1], "y": [2]}), ["a"], pd.Series({"y": 2, "x": 1}), "same order"),
    ],
)
def test_bad_input_is_explained(train, labels, u, message):
    with pytest.raises((TypeError, ValueError), match=message):
        knn_classification(train, labels, u, 1)


def test_a_bad_target_is_found_even_among_the_far_rows():
    with pytest.raises(TypeError, match=r"target\[2\] is the text 'b'"):
        knn_regression(TRAIN, [1, 2, "b"], [0, 0], 1)


def test_importing_loads_only_the_seven_functions(bare_python):
    script = "import sys, knn_lesson; print(*sorted(m for m in sys.modules if 'knn' in m))"
    assert bare_python("-c", script).stdout.split() == [
        "knn_lesson",
        "knn_lesson.checks",
        "knn_lesson.knn",
    ]
