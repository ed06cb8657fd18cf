from itertools import permutations

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_lesson import KNNClassifier, KNNRegressor, knn_classification, knn_mode
from knn_lesson.explain import explain


@given(
    st.lists(st.tuples(st.integers(0, 2), st.sampled_from("abc")), min_size=1, max_size=6),
    st.data(),
)
def test_a_tie_is_blamed_exactly_when_the_models_answer_otherwise(rows, data):
    k = data.draw(st.integers(1, len(rows)))
    train, labels = [[x] for x, _ in rows], [label for _, label in rows]
    explanation = explain(train, [0], k, labels=labels)
    assert explanation.prediction == knn_classification(train, labels, [0], k)

    ranked = sorted(rows, key=lambda row: row[0])
    nearer = [label for x, label in ranked if x < ranked[k - 1][0]]
    tied = [label for x, label in ranked if x == ranked[k - 1][0]]
    orders = permutations(rows)
    answers = {knn_mode([y for _, y in sorted(o, key=lambda row: row[0])[:k]]) for o in orders}
    differs = KNNClassifier(k).fit(train, labels).predict([[0]]) != [explanation.prediction]
    assert ("Row order decided the answer" in str(explanation)) == differs
    assert ("Tie in distance" in str(explanation)) == (len(nearer) + len(tied) > k)
    if "Any choice gives the same answer" in str(explanation):
        assert len(answers) == 1


def test_a_harmless_tie_is_called_harmless():
    assert "Any choice gives the same" in str(explain([[1], [-1]], [0], 1, labels=["a", "a"]))
    assert "Row order decided the answer" in str(explain([[1], [-1]], [0], 1, target=[1, 2]))


def test_a_tied_vote_says_what_settled_it():
    text = str(explain([[2], [1]], [0], 2, labels=["a", "b"]))
    assert "Tie in the vote: b, a. b wins because it has the nearest member." in text
    assert "its row is the earlier one" in str(explain([[1], [-1]], [0], 2, labels=["a", "b"]))


def test_weights_and_manhattan_show_their_arithmetic():
    text = str(
        explain([[1], [4]], [0], 2, target=[10, 60], weights="distance", distance="manhattan")
    )
    assert "|1 - 0| = 1" in text
    assert "(1 * 10 + 0.25 * 60) / 1.25 = 20" in text


def test_it_stays_short_on_a_large_table():
    train = [[float(i)] * 50 for i in range(2000)]
    text = str(explain(train, [0] * 50, 500, labels=list(range(2000))))
    assert len(text.splitlines()) < 30
    assert len(text) < 2000


def test_a_notebook_gets_a_table_in_which_names_stay_text():
    frame = pd.DataFrame({"x": [1]}, index=["<b>pear</b>"])
    html = explain(frame, [0], 1, labels=["a"])._repr_html_()
    assert "<td>&lt;b&gt;pear&lt;/b&gt;</td>" in html
    assert "<b>" not in html


def test_it_must_be_told_what_to_predict():
    with pytest.raises(TypeError, match="either labels"):
        explain([[1]], [0], 1)


def test_a_last_digit_is_blamed_and_the_shared_answer_given():
    text = str(explain([[0.1], [0.3]], [0.2], 1, target=[10, 30]))
    assert "Rounding in the last digit of equal distances decided the answer" in text
    assert text.endswith("share their votes, which gives 20.\nPrediction: 30")


def test_a_model_shows_who_shares_a_vote():
    model = KNNClassifier(2).fit([[0], [2], [-2], [2], [9]], list("abbca"))
    explanation = model.explain([0], names=list("pqrst"))
    assert (explanation.prediction, explanation.closest) == ("a", [0, 1, 2, 3])
    assert str(explanation).splitlines() == [
        "rank  row  distance  label         neighbour",
        "1       p         0      a               yes",
        "2       q         2      b  0.3333 of a vote",
        "3       r         2      b  0.3333 of a vote",
        "4       s         2      c  0.3333 of a vote",
        "5       t         9      a",
        "",
        "Distance to p: sqrt((0 - 0)^2) = 0",
        "With k = 2, the neighbours are p, q, r, s.",
        "Tie in distance: q, r, s are equally far, so these 3 share the last vote: 0.3333 each.",
        "Their labels: b 2, c 1",
        "Vote: a 1, b 0.6667, c 0.3333",
        "Prediction: a",
    ]


def test_a_model_shows_shared_and_weighted_arithmetic():
    train, target = [[1], [2], [-2]], [10, 20, 40]
    text = str(KNNRegressor(2).fit(train, target).explain([0]))
    assert "Average: (10 + 0.5 * 20 + 0.5 * 40) / 2 = 20" in text
    text = str(KNNRegressor(2, "distance").fit(train, target).explain([0]))
    assert "(1 * 10 + 0.25 * 20 + 0.25 * 40) / 1.5 = 16.67" in text


def test_a_model_says_when_the_alphabet_settled_a_vote():
    text = str(KNNClassifier(1).fit([[1], [-1]], ["b", "a"]).explain([0]))
    assert "a wins because the nearest members tie in distance too, and it sorts first" in text


def test_a_crowd_of_tied_rows_is_explained_briefly():
    text = str(KNNClassifier(5).fit([[1]] * 4000, ["a", "b", "b", "b"] * 1000).explain([0]))
    assert "these 4,000 share the last 5 votes: 0.00125 each" in text
    assert "Vote: b 3.75, a 1.25" in text
    assert len(text.splitlines()) < 25


def test_a_tiny_difference_is_not_shown_as_none():
    assert "sqrt((1.00001 - 1)^2) = 1e-05" in str(explain([[1.00001]], [1], 1, labels=["a"]))


def test_the_terms_that_count_are_shown_and_numbers_stay_apart():
    text = str(explain([[0] * 9 + [3]], [0] * 10, 1, labels=[0]))
    assert "sqrt((3 - 0)^2 + (0 - 0)^2" in text
    assert "Vote: 0 has 1" in text
