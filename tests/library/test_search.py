"""Every quick path must give exactly the neighbours of the seven functions, ties included."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_lesson import k_closest, knn_classification, knn_neighbors, knn_regression
from knn_lesson.bundled import bundled
from knn_lesson.distances import manhattan
from knn_lesson.evaluation import evaluate
from knn_lesson.folds import leave_one_out
from knn_lesson.holdout import Method, neighbors_by_fold
from knn_lesson.preparation import Preparer
from knn_lesson.quick_loo import neighbors_of_each
from knn_lesson.search import Search
from knn_lesson.tables import read_table

pytestmark = pytest.mark.filterwarnings("ignore:.*never seen in training")

CELLS = {
    "grid": lambda r: float(r.randrange(3)),
    "decimal": lambda r: r.randrange(12) / 10,
    "real": lambda r: r.gauss(0, 1),
    "offset": lambda r: 1e9 + r.randrange(20),
    "tiny": lambda r: r.randrange(50) * 1e-163,
    "mostly zero": lambda r: float(r.random() < 0.1),
    "outliers": lambda r: r.gauss(0, 1) ** 9,
    "constant": lambda r: 0.1,
}
WORDS = {
    "words": lambda r: r.choice("abc"),
    "rare words": lambda r: r.choice("aaaaaaaabbbbcdefg"),
}


@st.composite
def tables(draw, sizes, cells=CELLS):
    generator = random.Random(draw(st.integers(0, 10**6)))
    kinds = draw(st.lists(st.sampled_from(list(cells)), min_size=1, max_size=4))
    if draw(st.booleans()):
        kinds = kinds[:1] * len(kinds)
    size = draw(st.sampled_from(sizes))
    return [tuple(cells[kind](generator) for kind in kinds) for _ in range(size)]


@given(tables([12, 60, 700]), st.integers(1, 7), st.booleans())
def test_scan_and_tree_agree_with_the_seven_functions(rows, k, use_tree):
    train, queries = rows[5:], rows[:7]
    euclid, street = Search(train, k), Search(train, k, "manhattan")
    euclid.use_tree = street.use_tree = use_tree
    for query in queries:
        assert euclid.nearest(query) == k_closest(knn_neighbors(train, query), k)
        assert street.nearest(query) == k_closest([manhattan(row, query) for row in train], k)


def test_the_near_ties_of_iris():
    iris = read_table(bundled("data/iris.csv"))
    rows = [tuple(row) for row in iris.rows(iris.names[:4])]
    search = Search(rows, 5)
    for row in rows:
        assert search.nearest(row) == k_closest(knn_neighbors(rows, row), 5)


METHODS = st.builds(
    Method,
    st.sampled_from(["zscore", "minmax", "none"]),
    st.sampled_from(["onehot", "frequency"]),
    st.sampled_from(["uniform", "distance"]),
    st.sampled_from(["euclidean", "manhattan"]),
)


@settings(max_examples=250)
@given(tables([2, 3, 8, 40], CELLS | WORDS), st.integers(1, 6), METHODS)
def test_quick_leave_one_out_equals_learning_every_fold_afresh(rows, k, method):
    columns, k = list(zip(*rows)), min(k, len(rows) - 1)
    plain = neighbors_by_fold(columns, leave_one_out(len(rows)), k, method)
    assert sorted(neighbors_of_each(columns, k, method)) == list(plain)


@given(tables([9, 20], CELLS | WORDS), METHODS, st.sampled_from([3, "loo"]), st.booleans())
def test_a_sweep_equals_the_lesson_fold_by_fold(rows, method, folds, regression):
    outcomes = [i * i % 7 % 3 for i in range(len(rows))]
    given_as = {"target" if regression else "labels": outcomes}
    predict = knn_regression if regression else knn_classification
    result = evaluate(
        rows, ks=[1, 2, 4, 5], folds=folds, scale=method.scale, encode=method.encode, **given_as
    )
    for fold in result.folds:
        train = [i for i in range(len(rows)) if i not in fold]
        preparer = Preparer(method.scale, method.encode).fit([rows[i] for i in train])
        prepared = preparer.transform([rows[i] for i in train])
        for i in fold:
            query = preparer.transform([rows[i]])[0]
            for k, predictions in result.predictions.items():
                assert predictions[i] == predict(prepared, [outcomes[j] for j in train], query, k)


def test_a_row_is_never_its_own_neighbour_even_among_duplicates():
    result = evaluate([[1]] * 4, labels=list("abcd"), ks=1, folds="loo")
    assert result.predictions[1] == ["b", "a", "a", "a"]
