"""Every shortcut must give the answers of the plain code, and must really skip work."""

import math
import random
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_lesson import KDTree, KNNRegressor, Preparer, evaluate, knn_dist, manhattan
from knn_lesson.distances import distances_to
from knn_lesson.fast import Search
from knn_lesson.fast.grid import Grid
from knn_lesson.fast.relearning import Relearner
from knn_lesson.fast.search import unchecked_manhattan
from knn_lesson.voting import nearest_rings

CELLS = {
    "grid": lambda r: float(r.randrange(3)),
    "decimal": lambda r: r.randrange(12) / 10,
    "real": lambda r: r.gauss(0, 1),
    "offset": lambda r: 1e9 + r.randrange(20),
    "tiny": lambda r: r.randrange(50) * 1e-100,
    "mostly zero": lambda r: float(r.random() < 0.05),
    "outliers": lambda r: r.gauss(0, 1) ** 9,
    "two clumps": lambda r: r.choice([0, 1e4]) + r.random(),
    "constant": lambda r: 0.1,
}
UNTIDY = {
    "words": lambda r: r.choice("abc"),
    "rare words": lambda r: r.choice([*"aaaaaaaabbbbcdefg", None]),
    "many words": lambda r: f"word {r.randrange(12)}",
    "nearly constant": lambda r: r.choice([0.3, 0.1 + 0.2]),
    "fill value": lambda r: 1e20 if r.random() < 0.04 else float(r.randrange(9)),
    "gaps": lambda r: r.choice([None, 1.0, 2.0, 3.0, r.random()]),
    "mostly gaps": lambda r: r.random() if r.random() < 0.1 else None,
}
MEANS = ["every row", "tree", "grid"]


@st.composite
def tables(draw, sizes, cells=CELLS):
    generator = random.Random(draw(st.integers(0, 10**6)))
    kinds = draw(st.lists(st.sampled_from(list(cells)), min_size=1, max_size=4))
    if draw(st.booleans()):
        kinds = kinds[:1] * 2 * len(kinds)
    size = draw(st.sampled_from(sizes))
    return [tuple(cells[kind](generator) for kind in kinds) for _ in range(size)]


def searching(means):
    """Make every table take the plain code, or else one means of searching."""
    toy = patch("knn_lesson.fast.search.TOY_ROWS", 0 if means else math.inf)
    return toy, patch.object(Search, "costs", staticmethod(lambda *_: {means: (0, 0)}))


@settings(max_examples=300)
@given(
    tables([20, 80, 500]),
    st.integers(1, 12),
    st.sampled_from(MEANS),
    st.sampled_from([knn_dist, manhattan]),
)
def test_each_means_finds_the_plain_rings(rows, k, means, measure):
    train, queries = rows[5:], rows[:7]
    queries += [tuple(x * factor for x in rows[0]) for factor in (1.37, -2.31, 987.6)]
    search = Search(train, measure)
    with searching(means)[1]:
        found = search.for_each(queries, k, lambda rings, _: rings)
    for query, rings in zip(queries, found):
        expected = nearest_rings(dict(enumerate(distances_to(train, query, measure))), k)
        assert [sorted(r.positions) for r in rings] == [sorted(r.positions) for r in expected]
        assert [r.distance for r in rings] == pytest.approx(
            [r.distance for r in expected], 1e-12, 0
        )


METHODS = st.fixed_dictionaries(
    {
        "scale": st.sampled_from(["zscore", "zscore", "minmax", "none"]),
        "encode": st.sampled_from(["onehot", "frequency"]),
        "weights": st.sampled_from(["uniform", "distance"]),
        "distance": st.sampled_from(["euclidean", "manhattan", "cosine"]),
        "folds": st.sampled_from([2, 3, "loo", "loo"]),
    }
)


@settings(max_examples=300)
@given(
    tables([3, 4, 9, 36, 70], CELLS | UNTIDY),
    METHODS,
    st.sampled_from(MEANS),
    st.sampled_from(["labels", "target"]),
)
def test_a_quick_evaluation_is_the_plain_one(rows, method, means, kind):
    outcomes = {kind: [i * i % 7 % 3 for i in range(len(rows))]}
    ks = [k for k in (1, 2, 4) if 2 * k <= len(rows)]
    results = []
    for toy, costs in map(searching, [None, means]):
        with toy, costs:
            results.append(evaluate(rows, ks=ks, **outcomes, **method).predictions)
    for k in ks:
        assert results[1][k] == pytest.approx(results[0][k])


def random_rows(rows, columns):
    return list(map(tuple, np.random.default_rng(0).random((rows, columns)).tolist()))


def test_the_tree_finds_the_nearest_and_skips_most_rows():
    *rows, query = random_rows(5000, 2)
    tree = KDTree(rows)
    distances = np.linalg.norm(np.array(rows) - query, axis=1)
    assert tree.nearest(query, 5) == np.argsort(distances)[:5].tolist()
    assert 5 <= tree.measured < 250


@pytest.mark.parametrize("measure", [math.dist, unchecked_manhattan])
@pytest.mark.parametrize("outlier", [1, 1e12])
def test_the_grid_skips_most_rows_despite_an_outlier(measure, outlier):
    query, *rows = random_rows(3000, 20)
    grid = Grid([*rows, (outlier,) * 20], range(3000), measure)
    assert 5 <= len(grid.near(query, 5, lambda distance: distance)) < 150


@pytest.mark.parametrize(
    ("columns", "queries", "means"), [(2, 1000, "tree"), (30, 1000, "grid"), (30, 1, "every row")]
)
def test_the_means_suits_the_job(columns, queries, means):
    search = Search(random_rows(20_000, columns), knn_dist)
    search.plan(queries, 5)
    assert search.means == means


def test_a_distance_of_your_own_sees_every_row():
    farthest = KNNRegressor(1, distance=lambda p, q: 100 - abs(p[0] - q[0]))
    assert farthest.fit([[i] for i in range(60)], range(60)).predict([[0]]) == [59]


def test_a_library_call_starts_no_process():
    with patch("multiprocessing.Process") as pool:
        evaluate(random_rows(3000, 4), target=range(3000))
    assert not pool.called


def test_a_query_at_the_rim_of_the_grid_overflows_no_lane():
    rows = [(i / 100, 0.0) for i in range(-100, 101)]
    grid = Grid(rows, range(201), math.dist)
    for x in (-1.9, 1.9):
        found = grid.near((x, 0.0), 3, lambda distance: distance)
        assert {abs(rows[i][0]) for i in found} >= {0.98, 0.99, 1}
        assert all(rows[i][0] * x > 0 for i in found)


def test_leaving_out_an_outlier_leaves_the_scale_of_the_others():
    others = [i / 7 for i in range(39)]
    recipe = Relearner([3e7 + 0.1, *others], Preparer()).without([3e7 + 0.1])
    assert recipe.scale == pytest.approx((np.mean(others), np.std(others, ddof=1)))


def test_leaving_out_a_row_moves_the_gaps():
    # With 10, the mean is 9.09 away from it. Without, it is 9.38 away, and 19.2 is nearer.
    rows = [[10], [19.2], [None], *([x] for x in (-100, 100) * 15)]
    result = evaluate(rows, target=range(33), ks=1, folds="loo", scale="none")
    assert result.predictions[1][0] == 1


@pytest.mark.parametrize("folds", [5, "loo"])
@pytest.mark.parametrize("means", ["tree", "grid"])
@pytest.mark.parametrize(
    "category",
    [lambda r, i: r.randrange(35), lambda r, i: i % 35, lambda r, i: i % 33, lambda r, i: i % 2],
)
def test_many_small_categories_by_frequency_give_the_plain_answers(category, means, folds):
    generator = random.Random(0)
    rows = [[f"c{category(generator, i)}", generator.gauss(0, 1)] for i in range(140)]
    settings = {"target": range(140), "ks": [1, 6], "folds": folds, "encode": "frequency"}
    results = []
    for toy, costs in map(searching, [None, means]):
        with toy, costs, patch("knn_lesson.fast.holdout.SMALL_CATEGORY", 20):
            results.append(evaluate(rows, weights="distance", **settings).predictions)
    for k in (1, 6):
        assert results[1][k] == pytest.approx(results[0][k])


@pytest.mark.parametrize("gaps", [0, 0.3])
def test_folds_share_one_grid_however_they_stretch_its_columns(gaps):
    generator = random.Random(0)
    rows = [[generator.gauss(0, 1) ** power for power in (1, 1, 3, 5, 7)] for _ in range(300)]
    rows = [[None if generator.random() < gaps else x for x in row[2:]] + row[:2] for row in rows]
    results = []
    for toy, costs in map(searching, [None, "grid"]):
        with toy, costs, patch.object(Grid, "_pack", autospec=True, side_effect=Grid._pack) as pack:
            results.append(evaluate(rows, target=range(300), ks=[1, 7], folds=3).predictions)
    assert (pack.call_count < 3) == (not gaps)
    assert results[1][7] == pytest.approx(results[0][7])


def test_a_rescaled_grid_loses_no_row_within_reach_and_keeps_no_other_outlier():
    rows = [*random_rows(400, 30), (1e9,) * 30]
    factors = [1.0] + [0.06] * 29
    scaled = [tuple(x * factor for x, factor in zip(row, factors)) for row in rows]
    grid = Grid(rows, range(401), math.dist).rescaled(scaled, factors, range(400))
    for query in scaled[:50]:
        lanes = grid._lanes(query)
        for i in range(50, 60):
            found = grid._within(lanes, query, math.dist(query, scaled[i]))
            assert i in found
            assert 400 not in found


def test_a_huge_target_leaves_its_crowd_exactly():
    result = evaluate([[1]] * 41, target=[1e30] + [2] * 40, ks=1, folds="loo")
    assert result.predictions[1][0] == 2
