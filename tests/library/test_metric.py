"""Rare classes: the score that chooses k, its standard error, and answering new rows."""

import json
import re
import warnings

import numpy as np
import pandas as pd
import pytest
from scipy.stats import sem
from sklearn import metrics
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import knn_lesson as knn
from knn_lesson.bundled import bundled

ROWS = np.random.default_rng(1).normal(size=(300, 2)) * [1, 500]
LABELS = np.where(ROWS[:, 0] + np.random.default_rng(2).normal(0, 2, 300) > 2.8, "Yes", "No")
TEXT = "a,b,y\n" + "".join(f"{a},{b},{y}\n" for (a, b), y in zip(ROWS, LABELS))
PEERS = {
    "accuracy": metrics.accuracy_score,
    "balanced": metrics.balanced_accuracy_score,
    "f1": lambda actual, predicted: metrics.f1_score(actual, predicted, pos_label="Yes"),
}


def peer(k):
    return make_pipeline(StandardScaler(), KNeighborsClassifier(k))


@pytest.mark.parametrize("score", PEERS)
def test_everything_follows_the_score(score, cli, write):
    ks, of, positive = [1, 5, 25], PEERS[score], "Yes" if score == "f1" else None
    result = knn.evaluate(ROWS, labels=LABELS, ks=ks, score=score, positive=positive)
    splits = [(np.setdiff1d(range(300), fold), fold) for fold in result.folds]
    predicted = {k: cross_val_predict(peer(k), ROWS, LABELS, cv=splits) for k in ks}
    scores = {k: of(LABELS, predicted[k]) for k in ks}
    errors = {k: sem([of(LABELS[f], predicted[k][f]) for f in result.folds]) for k in ks}
    best = max(scores, key=scores.get)
    baseline = max(of(LABELS, [answer] * 300) for answer in ["No", "Yes"])
    assert (result.scores, result.standard_errors) == (pytest.approx(scores), pytest.approx(errors))
    assert (result.best_k, result.baseline) == (best, pytest.approx(baseline))
    assert (best == 25) == (score == "accuracy")
    result.predict(ROWS[:1])  # which must leave the model of the other ks alone
    ax = knn.plot_scores(result)
    assert ax.get_ylabel().lower().startswith(score)
    assert ax.lines[0].get_ydata()[2] == pytest.approx(
        of(LABELS, peer(25).fit(ROWS, LABELS).predict(ROWS))
    )
    bars = [(top - bottom) / 2 for (_, bottom), (_, top) in ax.collections[0].get_segments()]
    assert bars == pytest.approx(list(errors.values()))

    test = np.random.default_rng(3).normal(size=(300, 2)) * [1, 500]
    answers = peer(best).fit(ROWS, LABELS).predict(test)
    assert result.predict(test).tolist() == answers.tolist()
    text = "a,b,y\n" + "".join(f"{a},{b},{y}\n" for (a, b), y in zip(test, LABELS))
    words = ["evaluate", write(TEXT), "--label", "y", "-k", "1,5,25", "--score", score]
    words += ["--test", write(text, "test.csv"), *(["--positive", "yes"] if positive else [])]
    report = json.loads(cli(*words, "--json")[1])
    assert (report["metric"], report["positive"], report["best_k"]) == (score, positive, best)
    assert list(report["standard_errors"].values()) == pytest.approx(list(errors.values()))
    assert report["test"]["score"] == pytest.approx(of(LABELS, answers))
    assert report["test"]["baseline"] == pytest.approx(baseline)
    assert f"{best} {scores[best]:.1%} {errors[best]:.1%} <- best" in " ".join(
        cli(*words)[1].split()
    )


def test_the_command_says_when_nothing_was_learned(cli, write):
    output = cli("evaluate", write(TEXT), "--label", "y", "-k", 99)[1]
    assert "no better than the baseline. Try" in output
    assert "never predicts Yes. Try --score balanced, or --score f1 --positive Yes." in output
    assert output.split("precision")[1].split()[1] == "-"
    assert "no better than" in cli("evaluate", write(TEXT), "--target", "b", "-k", 1)[1]
    for outcome in ["--label", "species"], ["--target", "petal_width"]:
        assert "The best k" not in cli("evaluate", "data/iris.csv", *outcome)[1]


def test_a_gain_within_the_standard_error_is_no_gain(cli, write):
    # Three rare rows are found and two spoil a neighbour: one error fewer than the baseline.
    rows = [f"{i * i}.5,{'rare' if i in (20, 60) else 'usual'}" for i in range(100)]
    table = write("\n".join(["x,y", *rows, "-900,rare", "-901,rare", "-902,rare"]))
    words = ["evaluate", table, "--label", "y", "-k", 1, "--folds", "loo"]
    assert "its lead is within its standard error" in cli(*words)[1]


def test_too_few_folds_with_a_positive_give_no_standard_error():
    result = knn.evaluate(ROWS[:40], labels=[1] + [0] * 39, ks=1, score="f1", positive=1)
    assert result.standard_errors == {1: None}
    assert repr(result).splitlines()[1].split()[:3] == ["1", "0.0%", "-"]


def test_folds_and_test_rows_that_lack_a_class_say_nothing_of_it(cli, write):
    table = write(
        "x,y\n" + "".join(f"{i}.5,{'rare' if i in (3, 11) else 'ok'}\n" for i in range(20))
    )
    words = ["evaluate", table, "--label", "y", "-k", 5, "--score", "balanced"]
    assert json.loads(cli(*words, "--json")[1])["standard_errors"] == {"5": 0}
    assert "No test row is rare" in cli(*words, "--test", write("x,y\n1,ok\n", "test.csv"))[1]
    assert "No test row" not in cli(*words, "--test", table)[1]


def test_leave_one_out_is_dealt_into_ten_piles_for_its_standard_error():
    result = knn.evaluate(ROWS, target=ROWS[:, 0], ks=3, folds="loo")
    errors = np.array(result.predictions[3]) - ROWS[:, 0]
    piles = [np.sqrt(np.mean(errors[pile] ** 2)) for pile in knn.k_fold(300)]
    assert result.standard_errors[3] == pytest.approx(sem(piles))


@pytest.mark.parametrize(
    ("words", "settings", "message"),
    [
        ("--label y --score f1", {"labels": LABELS, "score": "f1"}, "No'?, '?Yes"),
        (
            "--label y --score f1 --positive x",
            {"labels": LABELS, "score": "f1", "positive": 1},
            "to find",
        ),
        ("--label y --positive Yes", {"labels": LABELS, "positive": "Yes"}, "f1"),
        ("--target a --score balanced", {"target": ROWS[:, 0], "score": "balanced"}, "RMSE"),
        ("--label y --score auc", {"labels": LABELS, "score": "auc"}, "balanced"),
    ],
)
def test_a_score_that_makes_no_sense_is_refused(words, settings, message, cli, write):
    with pytest.raises(ValueError, match=message):
        knn.evaluate(ROWS, **settings)
    status, _, notes = cli("evaluate", write(TEXT), *words.split())
    assert status != 0
    assert re.search(message, notes)


def test_a_positive_label_may_be_a_number(cli, write):
    table = write(TEXT.replace("Yes", "1").replace("No", "0"))
    words = ["--label", "y", "--score", "f1", "--positive", "0.0", "--json"]
    assert json.loads(cli("evaluate", table, *words)[1])["positive"] == 0


def test_a_result_checks_a_frames_columns_and_prepares_words_and_gaps():
    frame = pd.DataFrame({"x": [1, 2, 8, 9], "c": list("ppqq")})
    result = knn.evaluate(frame, labels=list("aabb"), ks=1)
    assert result.predict([[None, "q"], [1, "p"]]) == ["b", "a"]
    with pytest.raises(ValueError, match="same order"):
        result.predict(frame[["c", "x"]])


@pytest.mark.parametrize(
    ("name", "label"), [("wine", "cultivar"), ("penguins", "species"), ("iris", "species")]
)
def test_scaling_only_one_side_gets_a_warning(name, label):
    data = knn.training_data(knn.read_table(bundled(f"data/{name}.csv")), label=label)
    raw = [[x for x in row if isinstance(x, float)] for row in data.rows]
    scaled = knn.ZScoreScaler().fit_transform(raw)
    for train, queries in (raw, scaled), (scaled, raw), (raw, [[10 * x for x in raw[0]]]):
        with pytest.warns(UserWarning, match="only one of the two scaled") as caught:
            knn.KNNClassifier().fit(train, data.outcomes).score(
                queries, data.outcomes[: len(queries)]
            )
        assert caught[0].filename == __file__
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        knn.KNNClassifier().fit(raw[::3], data.outcomes[::3]).predict([*raw, [1e9] * len(raw[0])])
        knn.KNNClassifier(1).fit([[1], [2]], ["a", "b"]).predict([[9]])
        knn.KNNRegressor().fit(ROWS[:, [0, 0, 0]], ROWS[:, 0]).predict([[20, 0, 0]] * 9)
        knn.KNNClassifier(distance="cosine").fit(scaled, data.outcomes).predict(raw)
        knn.evaluate([[1], [2], [3], [1e9]], target=range(4), folds="loo")


def test_training_scores_leave_the_final_model_alone():
    result = knn.evaluate([[0], [10], [100], [1000]], target=[1, 2, 4, 8], ks=[1, 3])
    model = result.final_model
    model.fit([[0], [1], [2]], [50, 60, 70])
    assert result.training_scores()[1] == 0
    assert model.outcomes_ == [50, 60, 70]
