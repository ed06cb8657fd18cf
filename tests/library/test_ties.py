"""The models' tie rule: shared votes, and answers that ignore order and units."""

import json
import math
import sys
from itertools import permutations
from pathlib import Path
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_lesson import (
    Kernel,
    KNNClassifier,
    KNNRegressor,
    Preparer,
    evaluate,
    kknn,
    knn_classification,
    knn_regression,
)
from knn_lesson.metric import Metric
from knn_lesson.voting import weighted_vote

CASES = json.loads((Path(__file__).parents[1] / "reference/ties.json").read_text())

pytestmark = pytest.mark.filterwarnings("ignore:.*never seen in training")


@pytest.mark.parametrize("repeats", [1, 40], ids=["plain", "quick"])
@pytest.mark.parametrize("case", CASES)
def test_agrees_with_exact_fractions(case, repeats):
    preparer = Preparer(case["scale"])
    train = preparer.fit_transform(case["train"])
    queries = preparer.transform([case["query"]] * repeats)
    classifier = KNNClassifier(case["k"], case["weights"]).fit(train, case["labels"])
    shares = dict(zip(classifier.classes_, classifier.predict_proba(queries)[0]))
    assert shares == pytest.approx(case["shares"])
    assert classifier.predict(queries)[0] == case["classification"]
    assert classifier.explain(queries[0]).prediction == case["classification"]
    regressor = KNNRegressor(case["k"], case["weights"]).fit(train, case["target"])
    assert regressor.predict(queries)[0] == pytest.approx(case["regression"])


@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(0, 9)), min_size=3, max_size=5))
def test_an_average_is_the_lessons_over_every_order_of_the_rows(rows):
    def split(rows):
        return [[x] for x, _ in rows], [y for _, y in rows]

    expected = fmean(knn_regression(*split(order), [0], 2) for order in permutations(rows))
    assert KNNRegressor(2).fit(*split(rows)).predict([[0]]) == [pytest.approx(expected)]


@given(st.randoms(use_true_random=True), st.integers(1, 8), st.sampled_from([9, 80]))
def test_without_ties_the_models_are_the_seven_functions(generator, k, size):
    query, *train = ([generator.random(), generator.random()] for _ in range(size))
    labels, target = generator.choices("abc", k=len(train)), [generator.random() for _ in train]
    assert KNNClassifier(k).fit(train, labels).predict([query]) == [
        knn_classification(train, labels, query, k)
    ]
    assert KNNRegressor(k).fit(train, target).predict([query]) == [
        knn_regression(train, target, query, k)
    ]


SETTINGS = st.fixed_dictionaries(
    {
        "scale": st.sampled_from(["zscore", "minmax"]),
        "encode": st.sampled_from(["onehot", "frequency"]),
        "weights": st.sampled_from(["uniform", "distance"]),
        "distance": st.sampled_from(["euclidean", "manhattan"]),
    }
)


@given(
    st.randoms(use_true_random=True),
    SETTINGS,
    st.sampled_from([8, 45]),
    st.sampled_from([(10, 0), (0.1, 0), (2.54, 0), (1.8, 32), (1, 1e9)]),
    st.sampled_from(["labels", "target"]),
)
def test_no_prediction_depends_on_order_or_units(generator, settings, size, units, kind):
    choice = generator.choice
    rows = [[choice([1, 2, 3, None]), choice(range(4)), choice("xyz")] for _ in range(size)]
    outcomes = [choice(range(3)) for _ in rows]
    order = generator.sample(range(size), size)

    def converted(value):
        return value if value is None else value * units[0] + units[1]

    changed = [[rows[i][2], rows[i][1] / 10, converted(rows[i][0])] for i in order]
    if units[1] > 1e6:  # a mean is a decimal, and this offset leaves it too few digits
        rows = [[a or 1, b, c] for a, b, c in rows]
        changed = [[c, b, a or converted(1)] for c, b, a in changed]
    common = {"ks": range(1, 8), "folds": "loo", **settings}
    before = evaluate(rows, **{kind: outcomes}, **common)
    after = evaluate(changed, **{kind: [outcomes[i] for i in order]}, **common)
    for k, predictions in before.predictions.items():
        assert after.predictions[k] == pytest.approx([predictions[i] for i in order])
    assert (after.best_k, after.baseline_answer) == (before.best_k, before.baseline_answer)


def test_a_tied_vote_goes_to_the_nearest_member_and_then_by_sorting():
    assert KNNClassifier(2).fit([[2], [1]], ["a", "b"]).predict([[0]]) == ["b"]
    assert KNNClassifier(2).fit([[1], [-1]], ["b", "a"]).predict([[0]]) == ["a"]
    assert KNNClassifier(2).fit([[1], [-1]], [10, 9]).predict([[0]]) == [9]


def test_votes_that_differ_only_by_rounding_are_tied():
    model = KNNClassifier(3, "distance").fit([[10 / 3], [5], [10]], ["b", "a", "a"])
    assert 1 / 5 + 1 / 10 > 1 / (10 / 3)
    assert model.predict([[0]]) == ["b"]


def test_distances_that_differ_in_the_eighth_digit_do_not_tie():
    assert KNNRegressor(1).fit([[1], [-1.00000001]], [1, 2]).predict([[0]]) == [1]


def test_a_row_never_votes_on_itself_but_its_copies_do():
    for size in [3, 3000]:
        result = evaluate([[1]] * size, target=[size - 1] + [0] * (size - 1), ks=1, folds="loo")
        assert result.predictions[1] == [0] + [1] * (size - 1)


def files_and_functions_entered(call):
    entered = set()
    sys.setprofile(lambda frame, *_: entered.add((frame.f_code.co_filename, frame.f_code.co_name)))
    try:
        call()
    finally:
        sys.setprofile(None)
    quick = {name for path, name in entered if "fast" in Path(path).parts}
    return quick - {"<module>", "__init__", "is_large", "pays", "search_for"}, {
        name for _, name in entered
    }


@pytest.mark.parametrize(
    ("call", "idea"),
    [
        (lambda rows: KNNClassifier(3).fit(rows, list("aabbb")).predict(rows), "knn_neighbors"),
        (lambda rows: evaluate(rows, labels=list("aabbb")), "knn_dist"),
        (lambda rows: evaluate(rows, target=range(5), folds="loo"), "knn_dist"),
        (lambda rows: kknn(rows, {"c": [1, 1, -1, -1, -1]}, 1, Kernel()), "squared_distance"),
    ],
)
def test_a_toy_table_runs_only_the_plain_code(call, idea):
    rows = [[x, math.sqrt(x)] for x in [1, 2, 7, 8, 9]]
    call(rows)  # loads the modules
    quick, everything = files_and_functions_entered(lambda: call(rows))
    assert quick == set()
    assert idea in everything


def test_every_frame_of_a_toy_run_has_source():
    rows, frames = [[1], [2], [7], [8], [9]], set()

    def run():
        evaluate(rows, labels=list("aabbb"))
        KNNRegressor(2).fit(rows, range(5)).explain([3])

    run()
    sys.setprofile(lambda frame, *_: frames.add(frame.f_code.co_filename))
    try:
        run()
    finally:
        sys.setprofile(None)
    assert "<string>" not in frames


@pytest.mark.parametrize("far", [0, 40], ids=["plain", "quick"])
def test_kneighbors_lists_the_earlier_rows_of_a_near_tie(far):
    train = [[0.1], [0.3], [0.2], *([9 + i] for i in range(far))]
    assert 0.3 - 0.2 < 0.2 - 0.1
    assert KNNRegressor(2).fit(train, range(len(train))).kneighbors([[0.2]])[1] == [[2, 0]]


def test_the_best_k_is_the_smallest_that_is_as_good_to_nine_digits():
    def best_k(better_by):
        return Metric("rmse").best({1: 1.0, 2: 1 - better_by})

    assert (best_k(0), best_k(1e-12), best_k(1e-7)) == (1, 1, 2)


@pytest.mark.parametrize(
    ("distances", "message"), [([1.0], "length 1.* 2 rows"), ([1.0, -2.0], "never negative")]
)
def test_a_weighted_vote_needs_one_real_distance_per_label(distances, message):
    with pytest.raises(ValueError, match=message):
        weighted_vote(["a", "b"], distances)


def test_classes_are_not_both_equal_and_unequal_to_a_label():
    classes = KNNClassifier(1).fit([[1], [2]], ["a", "b"]).classes_
    for other in ["a", "z", ["a", "b"], ["b"]]:
        assert bool(classes == other) != bool(classes != other)


def test_labels_are_judged_once_as_a_whole(cli, write):
    grades = [1 + i % 11 * 0.3 for i in range(22)]
    rows = [[i * 7 % 13] for i in range(22)]
    assert len(evaluate(rows, labels=grades).predictions[1]) == 22
    table = write("x,y\n" + "".join(f"{x},{y:.1f}\n" for (x,), y in zip(rows, grades)))
    assert cli("evaluate", table, "--label", "y", "--test-share", 0.25)[0] == 0
    with pytest.raises(ValueError, match=r"11 of the 21 labels.*KNNRegressor"):
        KNNClassifier().fit(rows[:21], grades[:21])
    assert KNNClassifier(1).fit([[i] for i in range(40)], range(40)).predict([[7]]) == [7]
    prices = write("x,y\n" + "".join(f"{i % 5},{1000 + 7 * i}\n" for i in range(40)))
    assert "--target y" in cli("evaluate", prices, "--label", "y")[2]
