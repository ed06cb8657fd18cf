"""Each option of predict and evaluate, and each number that they print, against scikit-learn."""

import csv
import io
import json
import re
from itertools import product

import numpy as np
import pytest
from sklearn import metrics
from sklearn.impute import SimpleImputer
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_lesson import Preparer, evaluate, k_fold, stratified_k_fold

GENERATOR = np.random.default_rng(0)
ROWS = GENERATOR.lognormal(size=(60, 3)) * [1, 10, 100]
TARGET = ROWS @ [10, 1, 0.1] + GENERATOR.normal(0, 20, size=60)
LABELS = np.where(TARGET > 55, "high", "low")
SCALERS = {"zscore": StandardScaler(), "minmax": MinMaxScaler(), "none": None}
METHODS = list(product(SCALERS, ["euclidean", "manhattan"], ["uniform", "distance"]))


@pytest.fixture
def table(write):
    def save(outcomes, rows=ROWS, name="table.csv"):
        lines = [",".join(map(str, [*row, y])) for row, y in zip(rows.tolist(), outcomes.tolist())]
        return write("\n".join(["a,b,c,y", *lines]), name)

    return save


def peer(model, k, scale="zscore", distance="euclidean", weights="uniform"):
    return make_pipeline(
        SimpleImputer(), SCALERS[scale], model(k, weights=weights, metric=distance)
    )


def held_out(model, outcomes, folds, rows=ROWS):
    splits = [(np.setdiff1d(range(len(rows)), fold), fold) for fold in folds]
    return cross_val_predict(model, rows, outcomes, cv=splits)


@pytest.mark.parametrize(("scale", "distance", "weights"), METHODS)
def test_both_commands_follow_their_options(scale, distance, weights, cli, table):
    options = ["--target", "y", "-k", 4, "--scale", scale, "--distance", distance]
    options += ["--weights", weights]
    model = peer(KNeighborsRegressor, 4, scale, distance, weights)

    report = json.loads(cli("evaluate", table(TARGET), *options, "--json")[1])
    expected = metrics.root_mean_squared_error(TARGET, held_out(model, TARGET, k_fold(60)))
    assert report["scores"] == {"4": pytest.approx(expected)}
    assert [report[name] for name in ("scale", "distance", "weights")] == [scale, distance, weights]

    queries = table(TARGET, ROWS[:9] * 1.3, "queries.csv")
    output = cli("predict", table(TARGET), *options, "--queries", queries)[1]
    answers = [float(row["predicted_y"]) for row in csv.DictReader(io.StringIO(output))]
    assert answers == pytest.approx(model.fit(ROWS, TARGET).predict(ROWS[:9] * 1.3))


def test_a_regression_report(cli, table):
    words = ["evaluate", table(TARGET), "--target", "y", "-k", "1-9", "--folds", 4, "--seed", 7]
    folds = k_fold(60, 4, seed=7)
    guesses = {k: held_out(peer(KNeighborsRegressor, k), TARGET, folds) for k in range(1, 10)}
    scores = {k: metrics.root_mean_squared_error(TARGET, guesses[k]) for k in guesses}
    best = min(scores, key=scores.get)
    mae = metrics.mean_absolute_error(TARGET, guesses[best])
    r_squared = metrics.r2_score(TARGET, guesses[best])

    report = json.loads(cli(*words, "--json")[1])
    assert (report["best_k"], report["folds"], report["seed"], report["rows"]) == (best, 4, 7, 60)
    numbers = [report["baseline"], report["mae"], report["r_squared"]]
    assert numbers == pytest.approx([TARGET.std(), mae, r_squared])

    text = cli(*words)[1]
    assert "4-fold cross-validation, seed 7" in text
    for k, score in scores.items():
        assert re.search(rf"\n{k} +{score:.4g} +[\d.]+{' +<- best' * (k == best)}\n", text)
    assert f"Best: k = {best}, with RMSE {scores[best]:.4g}." in text
    assert f"always answering {TARGET.mean():.4g} has RMSE {TARGET.std():.4g}." in text
    assert f"MAE is {mae:.4g} and R squared is {r_squared:.3f}." in text
    errors = guesses[best] - TARGET
    assert [line.split()[1:] for line in text.splitlines()[-5:]] == [
        [str(i + 2), f"{TARGET[i]:.4g}", f"{guesses[best][i]:.4g}", f"{errors[i]:.4g}"]
        for i in np.argsort(-abs(errors))[:5]
    ]


def test_a_classification_report(cli, table):
    words = ["evaluate", table(LABELS), "--label", "y", "-k", "1,7,15", "--seed", 3]
    folds = stratified_k_fold(LABELS, seed=3)
    guesses = {k: held_out(peer(KNeighborsClassifier, k), LABELS, folds) for k in (1, 7, 15)}
    scores = {k: metrics.accuracy_score(LABELS, guesses[k]) for k in guesses}
    best = max(scores, key=scores.get)
    (a, b), (c, d) = metrics.confusion_matrix(LABELS, guesses[best]).tolist()
    assert b != c

    report = json.loads(cli(*words, "--json")[1])
    assert report["scores"] == {str(k): score for k, score in scores.items()}
    assert report["confusion"] == {"high": {"high": a, "low": b}, "low": {"high": c, "low": d}}
    assert (report["best_k"], report["baseline"]) == (best, np.mean(LABELS == "low"))

    text = cli(*words)[1]
    assert f"Best: k = {best}, with accuracy {scores[best]:.1%}." in text
    assert [line.split() for line in text.splitlines()[-3:]] == [
        ["high", str(a), str(b), f"{a / (a + b):.1%}"],
        ["low", str(c), str(d), f"{d / (c + d):.1%}"],
        ["precision", f"{a / (a + c):.1%}", f"{d / (b + d):.1%}"],
    ]


@pytest.mark.parametrize("outcomes", [{"labels": LABELS}, {"target": TARGET}])
def test_the_seed_deals_the_folds(outcomes):
    first, again, other = (evaluate(ROWS, ks=1, seed=n, **outcomes).folds for n in (1, 1, 2))
    assert first == again != other


def test_every_fold_gets_its_share_of_each_class():
    labels = np.array(["rare"] * 10 + ["common"] * 50)
    for fold in evaluate(ROWS, labels=labels, ks=1).folds:
        assert sorted(labels[fold]) == ["common"] * 5 + ["rare"]


def test_the_smallest_of_equally_good_ks_is_the_best():
    result = evaluate([[0]] * 5 + [[9]] * 5, target=[0.1] * 5 + [0.7] * 5, folds="loo")
    assert result.best_k == 1


def test_frequencies_are_scaled_like_numbers():
    rows = [["a"], ["a"], ["a"], ["b"]]
    assert Preparer("none", "frequency").fit_transform(rows) == [[0.75]] * 3 + [[0.25]]
    assert Preparer("minmax", "frequency").fit_transform(rows) == [[1]] * 3 + [[0]]
    assert Preparer("zscore", "frequency").fit_transform(rows) == [[0.5]] * 3 + [[-1.5]]
    assert Preparer("zscore", "onehot").fit_transform(rows) == [[1, 0]] * 3 + [[0, 1]]


def test_both_commands_follow_the_encoding(cli, write):
    # Under frequencies a and b are one and the same.
    path = write("word,y\n" + "a,0\n" * 3 + "b,6\n" * 3 + "c,9\n" * 6)
    ask = ["predict", path, "--target", "y", "-k", 1, "--query", "a"]
    assert cli(*ask)[1].endswith(": 0\n")
    assert cli(*ask, "--encode", "frequency")[1].endswith(": 3\n")
    # Left out, an a makes its kind the rarest. But one of six c's makes them as common as a's.
    path = write("word,y\n" + "a,0\n" * 5 + "c,9\n" * 6)
    score = ["evaluate", path, "--target", "y", "-k", 1, "--folds", "loo", "--json"]
    assert json.loads(cli(*score)[1])["scores"]["1"] == 0
    scores = json.loads(cli(*score, "--encode", "frequency")[1])["scores"]
    assert scores["1"] == pytest.approx((6 * 4.5**2 / 11) ** 0.5)


@pytest.mark.parametrize("scale", SCALERS)
@pytest.mark.parametrize("folds", [5, "loo"])
def test_gaps_are_filled_inside_each_fold(scale, folds):
    rows = ROWS.copy()
    rows[::4, 0] = rows[1::7, 2] = np.nan
    result = evaluate(rows, target=TARGET, ks=3, folds=folds, scale=scale)
    expected = held_out(peer(KNeighborsRegressor, 3, scale), TARGET, result.folds, rows)
    assert result.predictions[3] == pytest.approx(expected)


def test_a_gap_in_a_query_gets_the_training_mean_or_a_category_of_its_own():
    preparer = Preparer("none").fit([[1, None], [None, "x"], [5, "x"]])
    assert preparer.transform([[None, None], [9, "x"]]) == [[3, 1, 0], [9, 0, 1]]


def test_a_column_with_nothing_known_counts_for_nothing():
    assert Preparer("none").fit([[None], [None]]).transform([[7]]) == [[0]]


def test_rounding_does_not_choose_between_equally_good_ks():
    # Each row's seven copies tie, so k = 1 to 7 are one and the same model.
    for seed in range(40):
        target = np.random.default_rng(seed).random(32) + 1000
        rows = [[i // 8] for i in range(32)]
        assert evaluate(rows, target=target, ks=range(1, 8), folds="loo").best_k == 1


def test_a_gaps_z_score_is_exactly_0():
    for seed in range(20):
        rows = [[x] for x in np.random.default_rng(seed).random(5)] + [[None]] * 4
        assert Preparer().fit_transform(rows)[-1] == [0]
