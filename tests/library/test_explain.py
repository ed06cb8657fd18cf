from itertools import combinations

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_lesson import knn_classification, knn_mode
from knn_lesson.explain import explain


@given(
    st.lists(st.tuples(st.integers(0, 2), st.sampled_from("abc")), min_size=1, max_size=8),
    st.data(),
)
def test_a_tie_is_blamed_exactly_when_another_choice_changes_the_answer(rows, data):
    k = data.draw(st.integers(1, len(rows)))
    train, labels = [[x] for x, _ in rows], [label for _, label in rows]
    explanation = explain(train, [0], k, labels=labels)
    assert explanation.prediction == knn_classification(train, labels, [0], k)

    ranked = sorted(rows, key=lambda row: row[0])
    nearer = [label for x, label in ranked if x < ranked[k - 1][0]]
    tied = [label for x, label in ranked if x == ranked[k - 1][0]]
    answers = {knn_mode([*nearer, *pick]) for pick in combinations(tied, k - len(nearer))}
    if len(answers) > 1:
        assert "That decided the answer" in str(explanation)
    assert ("Tie in distance" in str(explanation)) == (len(nearer) + len(tied) > k)


def test_a_harmless_tie_is_called_harmless():
    assert "Any choice gives the same" in str(explain([[1], [-1]], [0], 1, labels=["a", "a"]))
    assert "That decided the answer" in str(explain([[1], [-1]], [0], 1, target=[1, 2]))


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
