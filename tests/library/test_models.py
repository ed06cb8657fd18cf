import math
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics, preprocessing
from sklearn.datasets import load_diabetes, load_wine
from sklearn.model_selection import GridSearchCV, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import Pipeline, make_pipeline

from knn_lesson import scores
from knn_lesson.encoding import FrequencyEncoder, OneHotEncoder
from knn_lesson.evaluation import evaluate
from knn_lesson.folds import k_fold, stratified_k_fold, train_test_split
from knn_lesson.models import KNNClassifier, KNNRegressor
from knn_lesson.preparation import Preparer
from knn_lesson.scaling import MinMaxScaler, ZScoreScaler

WINE, CULTIVAR = load_wine(return_X_y=True)
FIRST = CULTIVAR == 0  # two classes and an odd k cannot tie
PATIENTS, PROGRESS = load_diabetes(return_X_y=True)


def test_scalers_learn_from_the_training_rows_alone():
    train, new = WINE[:100], WINE[100:]
    expected = (new - train.mean(axis=0)) / train.std(axis=0, ddof=1)
    assert np.allclose(ZScoreScaler().fit(train).transform(new), expected)
    expected = preprocessing.MinMaxScaler().fit(train).transform(new)
    assert np.allclose(MinMaxScaler().fit(train).transform(new), expected)


@pytest.mark.parametrize("scaler", [ZScoreScaler, MinMaxScaler, Preparer])
def test_a_constant_column_contributes_nothing(scaler):
    assert scaler().fit([[0.1]] * 3).transform([[7]]) == [[0]]


def test_an_unseen_category_is_zero_and_reported():
    with pytest.warns(UserWarning, match="'c', never seen"):
        assert FrequencyEncoder().fit(["a", "b"]).transform(["c"]) == [0]
    with pytest.warns(UserWarning, match="'c', never seen"):
        assert OneHotEncoder().fit(["a", "b"]).transform(["c"]) == [[0, 0]]


@pytest.mark.parametrize("weights", ["uniform", "distance"])
@pytest.mark.parametrize("distance", ["euclidean", "manhattan", lambda p, q: math.dist(p, q) ** 2])
def test_models_agree_with_scikit_learn(weights, distance):
    ours = KNNClassifier(5, weights, distance).fit(WINE[::2], FIRST[::2])
    theirs = KNeighborsClassifier(5, weights=weights, metric=distance, algorithm="brute")
    theirs.fit(WINE[::2], FIRST[::2])
    assert np.allclose(ours.predict_proba(WINE[1::2]), theirs.predict_proba(WINE[1::2]))
    assert ours.score(WINE[1::2], FIRST[1::2]) == theirs.score(WINE[1::2], FIRST[1::2])

    ours = KNNRegressor(4, weights, distance).fit(PATIENTS[:90], PROGRESS[:90])
    theirs = KNeighborsRegressor(4, weights=weights, metric=distance, algorithm="brute")
    theirs.fit(PATIENTS[:90], PROGRESS[:90])
    assert np.allclose(ours.predict(PATIENTS[90:150]), theirs.predict(PATIENTS[90:150]))


def test_neighbours_at_distance_zero_take_the_whole_say():
    model = KNNRegressor(3, "distance").fit([[0], [0], [1]], [2, 4, 100])
    assert model.predict([[0]]) == [3]


@pytest.mark.parametrize("scoring", [None, "roc_auc", "neg_log_loss", "f1"])
@pytest.mark.parametrize("scaler", [ZScoreScaler, Preparer, preprocessing.StandardScaler])
def test_inside_cross_val_score(scoring, scaler):
    ours = make_pipeline(scaler(), KNNClassifier())
    theirs = make_pipeline(preprocessing.StandardScaler(), KNeighborsClassifier())
    expected = cross_val_score(theirs, WINE, FIRST, scoring=scoring)
    assert np.allclose(cross_val_score(ours, pd.DataFrame(WINE), FIRST, scoring=scoring), expected)


def test_inside_grid_search():
    pipeline = Pipeline([("scale", MinMaxScaler()), ("knn", KNNRegressor())])
    ours = GridSearchCV(pipeline, {"knn__k": [1, 9]}).fit(PATIENTS, PROGRESS)
    pipeline = Pipeline([("scale", preprocessing.MinMaxScaler()), ("knn", KNeighborsRegressor())])
    theirs = GridSearchCV(pipeline, {"knn__n_neighbors": [1, 9]}).fit(PATIENTS, PROGRESS)
    assert np.allclose(ours.cv_results_["mean_test_score"], theirs.cv_results_["mean_test_score"])
    restored = pickle.loads(pickle.dumps(ours.best_estimator_))
    assert np.allclose(restored.predict(PATIENTS[:5]), theirs.predict(PATIENTS[:5]))


@pytest.mark.parametrize("folds", [10, "loo"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_cross_validation_agrees_with_scikit_learn(folds, weights):
    result = evaluate(WINE, labels=FIRST, ks=[1, 7], folds=folds, weights=weights)
    splits = [(np.setdiff1d(range(len(WINE)), fold), fold) for fold in result.folds]
    for k, score in result.scores.items():
        model = make_pipeline(
            preprocessing.StandardScaler(), KNeighborsClassifier(k, weights=weights)
        )
        assert score == metrics.accuracy_score(
            FIRST, cross_val_predict(model, WINE, FIRST, cv=splits)
        )
    assert result.baseline == (178 - 59) / 178
    assert result.training_scores()[1] == 1


def test_scores_agree_with_scikit_learn():
    guess = np.roll(CULTIVAR, 9)
    matrix = scores.confusion_matrix(CULTIVAR, guess)
    assert [list(row.values()) for row in matrix.values()] == metrics.confusion_matrix(
        CULTIVAR, guess
    ).tolist()
    assert (
        scores.precision(CULTIVAR, guess, 1)
        == metrics.precision_score(CULTIVAR, guess, average=None)[1]
    )
    assert (
        scores.recall(CULTIVAR, guess, 0) == metrics.recall_score(CULTIVAR, guess, average=None)[0]
    )
    guess = np.roll(PROGRESS, 1)
    assert scores.rmse(PROGRESS, guess) == pytest.approx(
        metrics.root_mean_squared_error(PROGRESS, guess)
    )
    assert scores.mae(PROGRESS, guess) == pytest.approx(
        metrics.mean_absolute_error(PROGRESS, guess)
    )
    assert scores.r_squared(PROGRESS, guess) == pytest.approx(metrics.r2_score(PROGRESS, guess))


def test_folds_hold_every_row_once_and_share_each_class_out():
    folds = stratified_k_fold(CULTIVAR, 10, seed=3)
    assert sorted(i for fold in folds for i in fold) == list(range(178))
    counts = np.array([np.bincount(CULTIVAR[fold]) for fold in folds])
    assert np.ptp(counts, axis=0).max() == 1
    assert k_fold(50, seed=1) == k_fold(50, seed=1) != k_fold(50, seed=2)


def test_a_split_keeps_rows_with_their_outcomes():
    train, test, train_y, test_y = train_test_split([[i] for i in range(20)], range(20))
    assert [row[0] for row in train + test] == train_y + test_y
    assert (len(test), sorted(train_y + test_y)) == (5, list(range(20)))


def fitted(**settings):
    return KNNClassifier(1, **settings).fit(pd.DataFrame({"x": [1], "y": [2]}), ["a"])


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: KNNClassifier().predict([[1]]), "Call fit"),
        (lambda: ZScoreScaler().transform([[1]]), "Call fit"),
        (lambda: KNNClassifier().fit([[1]], ["a"]), "from 1 to 1"),
        (lambda: fitted().predict([1, 2]), "own brackets"),
        (lambda: fitted().predict([[1]]), "length 1"),
        (lambda: fitted().predict(pd.DataFrame({"y": [1], "x": [2]})), "same order"),
        (lambda: fitted().set_params(k=2).predict([[1, 2]]), "fit again"),
        (lambda: fitted(weights="near"), "'uniform' or 'distance'"),
        (lambda: fitted(distance=lambda p, q: None).predict([[1, 2]]), "must return a number"),
        (lambda: fitted(distance=lambda p, q: -1).predict([[1, 2]]), "0 or more"),
        (lambda: evaluate([[1], ["x"]], labels=["a", "b"]), r"rows\[1\]\[0\] is the text"),
        (lambda: evaluate([["x"], [3]], labels=["a", "b"]), r"rows\[1\]\[0\] is 3"),
        (lambda: evaluate([["1"], ["2"]], labels=["a", "b"]), "numbers as text"),
        (lambda: scores.accuracy(["1"], [1]), "Text never equals a number"),
        (lambda: train_test_split([[1], [2]], [1, 2], 25), "between 0 and 1"),
    ],
)
def test_mistakes_are_explained(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()


def test_over_twenty_fractions_are_amounts_however_often_they_repeat():
    rows = [[i] for i in range(100)]
    halves = KNNClassifier(k=1).fit(rows, [i % 20 + 0.5 for i in range(100)])
    assert halves.predict([[23]]) == [3.5]
    with pytest.raises(ValueError, match="21 of the 100 labels differ"):
        KNNClassifier(k=1).fit(rows, [i % 21 + 0.5 for i in range(100)])
