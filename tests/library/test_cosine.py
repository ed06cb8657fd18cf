import json

import numpy as np
import pytest
from sklearn.metrics.pairwise import cosine_distances
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor

import knn_lesson as knn
from knn_lesson.explain import explain

GENERATOR = np.random.default_rng(0)
ROWS, TARGET = GENERATOR.normal(1, 1, size=(200, 12)), GENERATOR.random(200)


def test_the_distance_is_scikit_learns():
    rows = [*ROWS[:5], 3 * ROWS[0], -ROWS[0], ROWS[0] + 1e-4, np.zeros(12)]
    ours = [[knn.cosine(p, q) for q in rows] for p in rows]
    assert np.allclose(ours, cosine_distances(rows, np.array(rows)), rtol=0, atol=1e-14)


@pytest.mark.parametrize("size", [20, 200], ids=["plain", "quick"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_models_and_evaluate_agree_with_scikit_learn_and_do_not_scale(size, weights, cli, write):
    rows, target, queries = ROWS[:size], TARGET[:size], ROWS[:9] + 0.5
    peer = KNeighborsRegressor(3, weights=weights, metric="cosine").fit(rows, target)
    model = knn.KNNRegressor(3, weights, "cosine").fit(rows, target)
    assert np.allclose(model.predict(queries), peer.predict(queries))
    assert np.allclose(model.kneighbors(queries), peer.kneighbors(queries))

    expected = cross_val_predict(peer, rows, target, cv=LeaveOneOut())
    result = knn.evaluate(
        rows, target=target, ks=3, folds="loo", weights=weights, distance="cosine"
    )
    assert np.allclose(result.predictions[3], expected)
    lines = [
        "a,b,c,d,e,f,g,h,i,j,k,l,y",
        *(",".join(map(str, [*x, y])) for x, y in zip(rows, target)),
    ]
    words = [
        write("\n".join(lines)),
        "--target=y",
        "-k3",
        "--distance=cosine",
        "--weights",
        weights,
    ]
    report = json.loads(cli("evaluate", *words, "--folds", "loo", "--json")[1])
    assert report["scale"] == "none"
    assert report["scores"]["3"] == pytest.approx(knn.rmse(target, expected))
    output = cli("predict", *words, "--query", ",".join(map(str, queries[0])))[1]
    assert float(output.split()[-1]) == pytest.approx(peer.predict(queries)[0])


@pytest.mark.parametrize("opposite", [1, 40], ids=["plain", "quick"])
def test_multiples_tie_at_0_and_zeros_lie_at_1(opposite):
    train = [[0.1, 0.7], [0.3, 2.1], [0, 0], [7, -1], *([-1 - i, -7] for i in range(opposite))]
    target = [1, 3, 10, 30] + [100] * opposite
    assert knn.KNNRegressor(3, "distance", "cosine").fit(train, target).predict([[1, 7]]) == [2]
    model = knn.KNNRegressor(3, distance="cosine").fit(train, target)
    assert model.predict([[1, 7], [0, 0]]) == pytest.approx([(1 + 3 + 20) / 3, np.mean(target)])


def test_the_working_shows_the_formula():
    text = str(explain([[3, 4, 0]], [0, 2, 0], 1, labels=["a"], distance="cosine"))
    assert "1 - (4 * 2) / (5 * 2) = 0.2" in text


def test_a_distance_of_your_own_may_round_below_0_but_no_further():
    assert knn.KNNRegressor(1, "distance", lambda p, q: -2e-16).fit([[1]], [5]).predict([[1]]) == [
        5
    ]
    with pytest.raises(ValueError, match="0 or more"):
        knn.KNNRegressor(1, distance=lambda p, q: -1e-6).fit([[1]], [5]).predict([[1]])
